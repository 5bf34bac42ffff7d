#include "core/compare/alignment.h"

#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/base/language.h"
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

bool meetByName(const Axes& a, const Axes& b) {
    if (a.full() && b.full()) return true;
    return a.binds() && b.binds() && std::ranges::is_permutation(a.names(), b.names(), {}, upperCase, upperCase);
}

std::optional<AxisMap> byName(const Layout& a, const Layout& b) {
    const std::vector<std::string> names = a.axes().names();
    AxisMap axes;
    for (size_t axis = 0; axis < b.shape().rank(); ++axis) {
        const size_t place = std::ranges::find(names, upperCase(b.axes().nameAt(axis)), upperCase) - names.begin();
        const auto partner = place < names.size() ? std::optional(place) : std::nullopt;
        if (b.shape()[axis] != (partner ? a.shape()[*partner] : 1)) return std::nullopt;
        axes.push_back(partner);
    }
    return a.shape().count() == b.shape().count() ? std::optional(axes) : std::nullopt;
}

std::string shapeText(const Layout& layout) {
    const Axes& axes = layout.axes();
    if (axes.names().empty()) return layout.shape().text();
    return fmt::format("{} {}", axes.named() ? axes.letters() : axes.text(), layout.shape().text());
}

/// The ways in which a plain order of the named side gives the other side's shape, by the name of that order.
std::vector<std::pair<std::string, AxisMap>> plainOrders(const Layout& a, const Layout& b, bool aNames, bool exactly) {
    const Layout& named = aNames ? a : b;
    const Shape& other = aNames ? b.shape() : a.shape();
    std::vector<std::pair<std::string, AxisMap>> fits;
    for (const Origin origin : originsOfRank(nameOf(named.axes().origin()).size())) {
        const Order order = orderBy(named, nameOf(origin));
        if (exactly &&
            !std::ranges::equal(order, other.extents(), {}, [&](size_t axis) { return named.shape()[axis]; }))
            continue;
        const auto axes = aNames ? byPosition(a.shape(), order, other, ownOrder(other))
                                 : byPosition(other, ownOrder(other), b.shape(), order);
        if (axes && std::ranges::none_of(fits, [&](const auto& fit) { return fit.second == *axes; }))
            fits.emplace_back(nameOf(origin), *axes);
    }
    return fits;
}

}  // namespace

Alignment align(const Layout& a, const Layout& b) {
    const std::string differ = phrase("actual is {} and expected is {}", shapeText(a), shapeText(b));
    if (meetByName(a.axes(), b.axes())) {
        const auto axes = byName(a, b);
        return {axes, axes ? "" : differ};
    }
    if (auto axes = byPosition(a.shape(), ownOrder(a.shape()), b.shape(), ownOrder(b.shape()))) return {axes};
    if (!a.axes().named() && !b.axes().named()) return {std::nullopt, differ};

    // An order that gives the very shape beats one that gives it but for axes of size 1.
    const bool aNames = a.axes().full() || (a.axes().named() && !b.axes().full());
    auto fits = plainOrders(a, b, aNames, true);
    if (fits.empty()) fits = plainOrders(a, b, aNames, false);
    if (fits.empty()) return {std::nullopt, differ};
    const std::string side = aNames ? translated("expected") : translated("actual");
    if (fits.size() == 1) return {fits[0].second, phrase("{}, so {} is taken to be {}", differ, side, fits[0].first)};
    std::vector<std::string> orders;
    for (const auto& fit : fits) orders.push_back(fit.first);
    return {std::nullopt,
            {phrase("{}; {} could be {}", differ, side, enumerated(orders, translated(" or "))),
             {{aNames ? Setting::ExpectedLayout : Setting::ActualLayout}, translated("say which with {}")}}};
}

}  // namespace tilescope
