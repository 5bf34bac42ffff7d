#include "core/layout/recipe.h"

#include <fmt/core.h>
#include <algorithm>
#include <numeric>

#include "core/base/text.h"

namespace tilescope {
namespace {

using NamedShape = PackingStep::NamedShape;

bool haveSameExtents(const NamedShape& a, const NamedShape& b) {
    return std::ranges::equal(a, b, {}, &PackingStep::NamedAxis::extent, &PackingStep::NamedAxis::extent);
}

/// Notes steps, and leaves out those that change nothing.
struct Recipe {
    NamedShape shape;
    std::vector<PackingStep> steps;

    void become(PackingStep::Kind kind, NamedShape next) {
        if (!steps.empty() && kind == PackingStep::Kind::Reshape && steps.back().kind == kind) {
            shape = steps.back().from;
            steps.pop_back();
        }
        if (!haveSameExtents(shape, next)) steps.push_back({kind, shape, next});
        shape = std::move(next);
    }

    void transpose(const std::vector<size_t>& order) {
        NamedShape next;
        for (const size_t axis : order) next.push_back(shape[axis]);
        if (!std::ranges::is_sorted(order)) steps.push_back({PackingStep::Kind::Transpose, shape, next, order});
        shape = std::move(next);
    }
};

/// The positions of some things, when `order` lists them and `wanted` asks for them.
std::vector<size_t> positionsOf(const std::vector<size_t>& wanted, const std::vector<size_t>& order) {
    std::vector<size_t> positions;
    positions.reserve(wanted.size());
    for (const size_t each : wanted) positions.push_back(std::ranges::find(order, each) - order.begin());
    return positions;
}

/// The numbers below `count`, by a rising key.
template <class Key>
std::vector<size_t> sortedBy(size_t count, Key key) {
    std::vector<size_t> order(count);
    std::iota(order.begin(), order.end(), size_t{0});
    std::ranges::stable_sort(order, {}, key);
    return order;
}

/// Whether each digit feeds one virtual axis, as a digit of that axis too.
bool isNested(const Mapping& mapping) {
    std::vector<int> uses(mapping.digits().size());
    for (const Mapping::VirtualAxis& axis : mapping.virtualAxes()) {
        if (!axis.terms.empty() && axis.terms.back().weight != 1) return false;
        for (size_t i = 0; i < axis.terms.size(); ++i) {
            ++uses[axis.terms[i].digit];
            if (i > 0 && axis.terms[i - 1].weight % axis.terms[i].weight != 0) return false;
        }
    }
    int64_t places = 1;
    for (const Mapping::Digit& digit : mapping.digits()) places *= digit.extent;
    return places == mapping.shape().count() && std::ranges::count(uses, 1) == std::ssize(uses) &&
           std::ranges::none_of(mapping.parts(), &Mapping::Part::echo);
}

/// Splits the logical axes into digits, and joins those to the virtual axes that have any, in the order given.
void makeVirtualAxes(Recipe& recipe, const Layout& layout, const std::vector<size_t>& virtualOrder) {
    const Mapping& mapping = layout.mapping();
    const std::vector<Mapping::Digit>& digits = mapping.digits();
    const std::vector<size_t> digitOrder =
        sortedBy(digits.size(), [&](size_t digit) { return std::pair(digits[digit].axis, -digits[digit].divisor); });
    NamedShape split;
    for (const size_t digit : digitOrder) {
        const auto& [axis, divisor, extent] = digits[digit];
        split.push_back({layout.axes().nameAt(axis) + (divisor > 1 ? fmt::format("/{}", divisor) : ""), extent});
    }
    recipe.become(PackingStep::Kind::Reshape, split);

    std::vector<size_t> wanted;
    NamedShape merged;
    for (const size_t number : virtualOrder) {
        const Mapping::VirtualAxis& axis = mapping.virtualAxes()[number];
        for (const Mapping::Term& term : axis.terms) wanted.push_back(term.digit);
        merged.push_back(
            {axis.name, axis.terms.empty() ? 1 : digits[axis.terms[0].digit].extent * axis.terms[0].weight});
    }
    recipe.transpose(positionsOf(wanted, digitOrder));
    NamedShape padded = recipe.shape;
    auto next = padded.begin();
    for (const size_t number : virtualOrder) {
        const std::vector<Mapping::Term>& terms = mapping.virtualAxes()[number].terms;
        for (size_t i = 0; i < terms.size(); ++i, ++next) {
            if (i > 0) next->extent = terms[i - 1].weight / terms[i].weight;
        }
    }
    recipe.become(PackingStep::Kind::Pad, padded);
    recipe.become(PackingStep::Kind::Reshape, merged);
}

}  // namespace

std::optional<std::vector<PackingStep>> packingStepsOf(const Layout& layout) {
    const Mapping& mapping = layout.mapping();
    if (mapping.swizzle() || layout.format()->overlaps || !isNested(mapping)) return std::nullopt;
    const std::vector<Mapping::Part>& parts = mapping.parts();
    Recipe recipe;
    for (size_t axis = 0; axis < layout.shape().rank(); ++axis)
        recipe.shape.push_back({layout.axes().nameAt(axis), layout.shape()[axis]});

    // As the logical axes come, which saves most layouts a transposition.
    const std::vector<size_t> virtualOrder = sortedBy(mapping.virtualAxes().size(), [&](size_t axis) {
        const std::vector<Mapping::Term>& terms = mapping.virtualAxes()[axis].terms;
        if (terms.empty()) return std::pair(kMaxRank, int64_t{0});
        return std::pair(mapping.digits()[terms[0].digit].axis, -mapping.digits()[terms[0].digit].divisor);
    });
    makeVirtualAxes(recipe, layout, virtualOrder);

    const std::vector<size_t> partOrder = sortedBy(parts.size(), [&](size_t part) {
        return std::pair(positionsOf({parts[part].virtualAxis}, virtualOrder)[0], -parts[part].divisor);
    });
    NamedShape padded = recipe.shape;
    NamedShape tiled;
    for (PackingStep::NamedAxis& axis : padded) axis.extent = 1;
    for (const size_t part : partOrder) {
        padded[positionsOf({parts[part].virtualAxis}, virtualOrder)[0]].extent *= parts[part].extent;
        tiled.push_back({parts[part].name, parts[part].extent});
    }
    recipe.become(PackingStep::Kind::Pad, padded);
    recipe.become(PackingStep::Kind::Reshape, tiled);
    recipe.transpose(positionsOf(sortedBy(parts.size(), std::identity()), partOrder));

    NamedShape stored;
    for (const Mapping::Part& part : parts) {
        if (!part.joinsPrevious) {
            stored.push_back({part.name, part.extent});
            continue;
        }
        auto& [name, extent] = stored.back();
        name = fmt::format("({} {})", name.starts_with('(') ? name.substr(1, name.size() - 2) : name, part.name);
        extent *= part.extent;
    }
    recipe.become(PackingStep::Kind::Reshape, stored);
    return recipe.steps;
}

}  // namespace tilescope
