#include "core/compare/alignment.h"

#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

using Order = std::vector<size_t>;

Order ownOrder(const Shape& shape) {
    Order order(shape.rank());
    std::iota(order.begin(), order.end(), 0);
    return order;
}

/// The layout's axes as `letters` lists them; any that it leaves out go first.
Order orderBy(const Layout& layout, std::string_view letters) {
    Order order = ownOrder(layout.shape());
    std::ranges::stable_sort(order, {}, [&](size_t axis) { return letters.find(layout.axes().letters()[axis]) + 1; });
    return order;
}

/// Pairs the axes off in the orders given, passing over those of size 1.
std::optional<AxisMap> byPosition(const Shape& a, Order orderA, const Shape& b, Order orderB) {
    std::erase_if(orderA, [&](size_t axis) { return a[axis] == 1; });
    std::erase_if(orderB, [&](size_t axis) { return b[axis] == 1; });
    if (!std::ranges::equal(orderA, orderB, [&](size_t axisA, size_t axisB) { return a[axisA] == b[axisB]; }))
        return std::nullopt;
    AxisMap axes(b.rank());
    for (size_t i = 0; i < orderA.size(); ++i) axes[orderB[i]] = orderA[i];
    return axes;
}

std::optional<AxisMap> byName(const Layout& a, const Layout& b) {
    AxisMap axes;
    for (size_t axis = 0; axis < b.shape().rank(); ++axis) {
        const auto partner = a.axes().find(b.axes().letters()[axis]);
        if (b.shape()[axis] != (partner ? a.shape()[*partner] : 1)) return std::nullopt;
        axes.push_back(partner);
    }
    return a.shape().count() == b.shape().count() ? std::optional(axes) : std::nullopt;
}

std::string shapeText(const Layout& layout) {
    return layout.axes().named() ? fmt::format("{} {}", layout.axes().letters(), layout.shape().text())
                                 : layout.shape().text();
}

}  // namespace

Alignment align(const Layout& a, const Layout& b) {
    const std::string differ = fmt::format("actual is {} and expected is {}", shapeText(a), shapeText(b));
    if (a.axes().full() && b.axes().full()) {
        const auto axes = byName(a, b);
        return {axes, axes ? "" : differ};
    }
    if (auto axes = byPosition(a.shape(), ownOrder(a.shape()), b.shape(), ownOrder(b.shape()))) return {axes, ""};

    const bool aNames = a.axes().full() || (a.axes().named() && !b.axes().full());
    const Layout& named = aNames ? a : b;
    if (!named.axes().named()) return {std::nullopt, differ};
    std::vector<AxisMap> fits;
    std::vector<std::string> orders;
    // An order that gives the very shape beats one that gives it but for axes of size 1.
    for (const bool exactly : {true, false}) {
        for (const Origin origin : originsOfRank(nameOf(named.axes().origin()).size())) {
            const Order order = orderBy(named, nameOf(origin));
            const Shape& other = aNames ? b.shape() : a.shape();
            if (exactly &&
                !std::ranges::equal(order, other.extents(), {}, [&](size_t axis) { return named.shape()[axis]; }))
                continue;
            const auto axes = byPosition(a.shape(), aNames ? order : ownOrder(a.shape()), b.shape(),
                                         aNames ? ownOrder(b.shape()) : order);
            if (!axes || std::ranges::count(fits, *axes) > 0) continue;
            fits.push_back(*axes);
            orders.emplace_back(nameOf(origin));
        }
        if (!fits.empty()) break;
    }
    const char* side = aNames ? "expected" : "actual";
    if (fits.size() == 1) return {fits[0], fmt::format("{}, so {} is taken to be {}", differ, side, orders[0])};
    if (fits.empty()) return {std::nullopt, differ};
    return {std::nullopt, fmt::format("{}; {} could be {}, so say which with --{}-layout", differ, side,
                                      joined(orders, " or "), aNames ? 'b' : 'a')};
}

}  // namespace tilescope
