// Two axes of actual are swapped.

#include <numeric>

#include "core/causes/rereading.h"
#include "core/causes/rules.h"
#include "core/compare/alignment.h"

namespace tilescope {
namespace {

std::string axesText(const Layout& layout, size_t first, size_t second) {
    if (!layout.axes().names().empty())
        return phrase("axes {} and {}", layout.axes().nameAt(first), layout.axes().nameAt(second));
    return layout.shape().rank() == 2 ? translated("rows and columns") : phrase("axes {} and {}", first, second);
}

/// The same storage with two axes swapped.
Layout swapped(const Layout& layout, size_t first, size_t second) {
    std::vector<int64_t> extents = layout.shape().extents();
    AxisMap axes(extents.size());
    std::iota(axes.begin(), axes.end(), size_t{0});
    std::swap(extents[first], extents[second]);
    std::swap(axes[first], axes[second]);
    return layout.seenAs(Layout::plain(Shape(extents)), axes);
}

Expression viewOfSwap(const Layout& layout, size_t first, size_t second, bool keptShape) {
    const std::string swap = layout.shape().rank() == 2 ? ".T" : fmt::format(".swapaxes({}, {})", first, second);
    if (!keptShape) return Expression::parse("x" + swap);
    return Expression::parse(
        fmt::format("x.reshape({}){}", joined(swapped(layout, first, second).shape().extents(), ", "), swap));
}

std::optional<Finding> trySwap(const Evidence& evidence, Rereading& rereading, const Layout& a, size_t first,
                               size_t second) {
    const Shape& shape = a.shape();
    const Layout target = Layout::plain(evidence.shape());
    if (shape[first] == 1 && shape[second] == 1) return std::nullopt;
    Layout turned = swapped(a, first, second);
    // To swap with an axis of size 1 moves the other, which a layout says better.
    if ((shape[first] == 1 || shape[second] == 1) && turned.shape() != target.shape()) return std::nullopt;
    // A matrix that was transposed in its buffer keeps its old shape.
    const bool keptShape = shape == target.shape() && shape[first] != shape[second] && a.mapping().isRowMajor();
    if (keptShape) turned = swapped(Layout::plain(turned.shape()), first, second);
    const auto axes = align(target, Layout::plain(turned.shape())).axes;
    const auto left = axes ? rereading.remainderIn(turned.seenAs(target, *axes)) : std::nullopt;
    if (!left) return std::nullopt;
    const std::string swap = axesText(a, first, second);
    const std::string gain = gainText(evidence, *left);
    return mendedBy(viewOfSwap(a, first, second, keptShape), evidence,
                    {Finding::Kind::Transposed,
                     keptShape ? phrase("Actual's values lie as if its {} were swapped; undoing that {}.", swap, gain)
                               : phrase("Actual has its {} swapped; swapping them back {}.", swap, gain)});
}

}  // namespace

std::optional<Finding> findSwap(const Evidence& evidence) {
    const Tensor* actual = Rereading::actualOf(evidence);
    if (actual == nullptr) return std::nullopt;
    Rereading rereading(evidence, *actual);
    for (size_t second = actual->shape().rank(); second-- > 1;) {
        for (size_t first = second; first-- > 0;) {
            if (auto finding = trySwap(evidence, rereading, actual->layout, first, second)) return finding;
        }
    }
    return std::nullopt;
}

}  // namespace tilescope
