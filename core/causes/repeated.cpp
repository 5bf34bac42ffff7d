// Each wrong slice of actual is a copy of an earlier one.

#include "core/causes/rules.h"
#include "core/causes/slice_twins.h"

namespace tilescope {
namespace {

struct Copies {
    Index wrong;
    Index originals;  ///< For each of those, the first slice that looks like it.
    Index right;
};

std::optional<Copies> copiesAlong(const Evidence& evidence, size_t axis) {
    auto twins = SliceTwins::among(evidence, evidence.pair.a, axis, std::less());
    if (!twins) return std::nullopt;
    Copies copies;
    Index firsts;
    for (int64_t slice = 0; slice < evidence.shape()[axis]; ++slice) {
        const bool isClean = twins->mismatchesIn(slice, evidence.loose()) == 0;
        const std::optional<int64_t> twin = isClean ? std::nullopt : twins->twinOf(slice, std::less());
        if (!twin && !twins->looksRight(slice)) return std::nullopt;
        firsts.push_back(twin ? firsts[*twin] : slice);
        (twin ? copies.wrong : copies.right).push_back(slice);
        if (twin) copies.originals.push_back(firsts.back());
    }
    return copies;
}

std::string copiesText(const Copies& copies, const std::string& axis) {
    Index originals = copies.originals;
    std::ranges::sort(originals);
    originals.erase(std::unique(originals.begin(), originals.end()), originals.end());
    return originals.size() == 1 ? phrase("Actual repeats its own {0} {1} at {0} {2}, as from a stuck index.", axis,
                                          originals.front(), runsText(copies.wrong))
                                 : phrase("Actual repeats its own {0} {1} at {0} {2}, as from a stale tile.", axis,
                                          runsText(originals), runsText(copies.wrong));
}

}  // namespace

std::optional<Finding> findRepetition(const Evidence& evidence) {
    const auto before = static_cast<double>(evidence.mismatches.population);
    for (size_t axis = 0; axis < evidence.shape().rank(); ++axis) {
        const std::optional<Copies> copies = copiesAlong(evidence, axis);
        if (!copies || copies->wrong.empty()) continue;
        const double choices = static_cast<double>(copies->wrong.size()) * std::log2(evidence.shape()[axis]);
        if (evidence.surpriseOf(&Specimen::a) < kLeastSurprise + choices) continue;
        const auto slicesOf = [&](const ArrayPtr& side, const Index& indices) { return slicesAt(side, axis, indices); };
        const auto& [a, b, leeway] = evidence.pair;
        const auto inCopies =
            remainderOf(evidence, {slicesOf(a, copies->wrong), slicesOf(a, copies->originals)}, before);
        const auto inOthers =
            inCopies && !copies->right.empty()
                ? remainderOf(evidence, {slicesOf(a, copies->right), slicesOf(b, copies->right)}, before)
                : Remainder();
        if (!inCopies || !inOthers || !(*inCopies + *inOthers).isLittleOf(before)) continue;
        return Finding{Finding::Kind::Repeated,
                       copiesText(*copies, axisName(evidence, axis)) + coverText(evidence, *inCopies + *inOthers),
                       {{"axis", static_cast<int64_t>(axis)}}};
    }
    return std::nullopt;
}

}  // namespace tilescope
