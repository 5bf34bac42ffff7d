// Actual's bytes lie in another layout of the catalogue.

#include "core/causes/digits.h"
#include "core/causes/rereading.h"
#include "core/causes/rules.h"
#include "core/layout/candidates.h"

namespace tilescope {
namespace {

/// What the rest of the world calls it, if that is another name.
std::string otherNameOf(const Layout& layout) {
    const std::string& name = layout.format().name();
    if (name == "NC1HWC0") return phrase(", which oneDNN calls nChw{}c", layout.tiling().c0);
    return name == "NHWC" ? translated(", which PyTorch calls channels_last") : "";
}

std::string layoutText(const Layout& layout, const Layout& own, const Layout& wanted, const std::string& gain) {
    const bool needsOrigin = layout.axes().named() && layout.axes() != wanted.axes();
    // Under one layout's name, only the axes and the shapes tell the two apart.
    const bool isSameName = layout.text() == own.text();
    const auto withShape = [](const Layout& each) {
        return each.format().plain() ? fmt::format("{} {}", each.text(), each.storageShape().text())
                                     : phrase("{} of {} {}", each.text(), each.axes().text(), each.shape().text());
    };
    const std::string found = needsOrigin || isSameName ? withShape(layout) : layout.text();
    const std::string assumed = isSameName ? withShape(own) : own.text();
    if (found == assumed) return phrase("Actual's axes lie in the order of expected's; reading them so {}.", gain);
    return phrase("Actual's bytes lie as {}, not as {}; reading them so {}.", found + otherNameOf(layout), assumed,
                  gain);
}

}  // namespace

std::optional<Finding> findLayout(const Evidence& evidence) {
    const Tensor* actual = Rereading::actualOf(evidence);
    // No option reads the result of a view in a layout.
    if (actual == nullptr || isComputed(*actual)) return std::nullopt;
    const Layout& own = actual->layout;
    const Layout wanted = evidence.linesUp() && own.axes().named() ? own : evidence.pair.b->layout();
    const Shape& stored = own.storageShape();
    Rereading rereading(evidence, *actual);
    for (const Layout& layout : candidateLayouts(wanted.shape(), wanted.axes(), actual->dtype)) {
        const int64_t cells = layout.storageShape().count();
        // A kernel that writes plain values into a padded buffer leaves its end unused.
        if (cells > stored.count() || (cells < stored.count() && own.shape() != wanted.shape())) continue;
        // Values that only have another shape lie in no other layout.
        if (own.mapping().isRowMajor() && layout.mapping().isRowMajor() && cells == wanted.shape().count()) continue;
        const auto left = rereading.remainderIn(layout);
        if (!left) continue;
        Finding finding{Finding::Kind::WrongLayout, layoutText(layout, own, wanted, gainText(evidence, *left))};
        // No option regroups the axes of a plain array.
        const bool canBeSaid = !layout.format().plain() || !own.format().plain() || stored.rank() == 1 ||
                               stored == layout.shape() || stored == layout.storageShape();
        if (cells == stored.count() && canBeSaid) finding.remedy = ReadOptions::of(layout);
        const bool isPlain = own.mapping().isRowMajor() && own.shape().count() == cells;
        if (const auto digits = isPlain ? Digits::of(layout.mapping()) : std::nullopt)
            finding.views[0] = digits->viewOf(own.shape(), wanted.shape());
        return finding;
    }
    return std::nullopt;
}

}  // namespace tilescope
