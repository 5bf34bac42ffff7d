#include "core/evidence/finding.h"

namespace tilescope {

std::string_view nameOf(Finding::Kind kind) {
    constexpr std::array kNames{
        "non_finite",    "saturated",    "tail_block", "tile",         "slice",      "periodic",   "block",
        "inverted",      "part",         "transposed", "wrong_layout", "wrong_type", "rearranged", "shifted",
        "permuted",      "wrong_stride", "clamped",    "constant",     "repeated",   "scale",      "bias",
        "affine",        "rotated",      "steps",      "same_members", "noise",      "unrelated",  "overflow",
        "dirty_padding", "mistake",      "clue"};
    static_assert(kNames.size() == static_cast<size_t>(Finding::Kind::Clue) + 1);
    return kNames[static_cast<size_t>(kind)];
}

void putFirst(Finding mistake, Findings& findings) {
    std::erase_if(findings, [](const Finding& each) {
        return each.isAny({Finding::Kind::Unrelated, Finding::Kind::Clue});
    });
    findings.insert(findings.begin(), std::move(mistake));
}

}  // namespace tilescope
