#include "core/layout/pattern.h"

#include <algorithm>
#include <ranges>

#include "core/base/text.h"
#include "core/layout/mapping_builder.h"

namespace tilescope {
namespace {

/// NumPy holds no more axes.
constexpr size_t kMostParts = 32;
/// A tile is read whole, so a larger one is only a split.
constexpr int64_t kLargestTile = int64_t{1} << 14;

/// Stands for one axis that joins all those of the ellipsis.
constexpr std::string_view kJoinedEllipsis = "(...)";

/// Where each part is named.
using Places = std::map<std::string, size_t>;

std::string takePart(Scanner& scanner, Places& places) {
    const size_t place = scanner.place();
    std::string name = scanner.take(Pattern::kEllipsis) ? std::string(Pattern::kEllipsis) : scanner.takeName();
    if (name.empty()) throw scanner.expected(translated("the name of an axis"));
    if (!places.emplace(name, place).second)
        throw scanner.errorAt(place, phrase("{} stands twice on one side", excerpt(name)));
    if (places.size() > kMostParts) throw scanner.errorAt(place, phrase("a side has at most {} parts", kMostParts));
    return name;
}

Pattern::Side takeSide(Scanner& scanner, Places& places) {
    Pattern::Side side;
    while (!scanner.atEnd() && !scanner.sees("->") && !scanner.sees(",")) {
        if (side.size() == kMostParts)
            throw scanner.errorAt(scanner.place(), phrase("a side has at most {} parts", kMostParts));
        std::vector<std::string>& axis = side.emplace_back();
        if (scanner.take("(")) {
            while (!scanner.take(")")) {
                if (scanner.atEnd() || scanner.sees("->")) scanner.expect(")");
                if (!scanner.take("1")) axis.push_back(takePart(scanner, places));
            }
            if (axis.size() == 1 && axis[0] == Pattern::kEllipsis) axis[0] = kJoinedEllipsis;
        } else if (!scanner.take("1")) {
            axis.push_back(takePart(scanner, places));
        }
    }
    return side;
}

bool isEllipsis(const std::vector<std::string>& axis) {
    return axis.size() == 1 && axis[0] == Pattern::kEllipsis;
}

std::string sideText(const Pattern::Side& side) {
    std::vector<std::string> axes;
    for (const auto& axis : side) axes.push_back(axis.size() == 1 ? axis[0] : "(" + joined(axis, " ") + ")");
    return joined(axes, " ");
}

struct PatternPart {
    MappingBuilder::Axis axis;
    int64_t divisor;
    int64_t extent;
    bool isInner;
};

std::map<std::string, PatternPart> splitAxes(MappingBuilder& b, const Pattern& pattern) {
    std::map<std::string, PatternPart> parts;
    for (size_t position = 0; position < pattern.left.size(); ++position) {
        const std::vector<std::string>& names = pattern.left[position];
        const int64_t extent = b.shape()[position];
        if (names.empty() && extent != 1)
            throw Error("{} needs axis {} of {} to be 1", pattern.text(), position, b.shape().text());
        const MappingBuilder::Axis axis = b.axisAt(position, b.axes().nameAt(position));
        int64_t divisor = 1;
        for (size_t i = names.size(); i-- > 0;) {
            const auto stated = pattern.sizes.find(names[i]);
            const int64_t size = stated != pattern.sizes.end() ? stated->second : ceilDiv(extent, divisor);
            parts[names[i]] = {axis, divisor, size, i > 0};
            divisor = Shape{divisor, size}.count();
        }
        if (divisor < extent)
            throw Error("{} has room for {} along axis {} of {}", pattern.text(), divisor, position, b.shape().text());
    }
    return parts;
}

void buildPattern(MappingBuilder& b, const Pattern& pattern) {
    std::map<std::string, PatternPart> parts = splitAxes(b, pattern);
    // The tile is the inner parts that the storage ends in.
    std::vector<std::string> order;
    for (const auto& axis : pattern.right) order.insert(order.end(), axis.begin(), axis.end());
    int64_t room = kLargestTile;
    for (const std::string& name : std::views::reverse(order)) {
        PatternPart& part = parts[name];
        room = part.isInner ? room / part.extent : 0;
        part.isInner = room > 0;
    }
    for (const auto& axis : pattern.right) {
        if (axis.empty()) b.whole(b.axisAt(std::nullopt, "1"));
        for (const std::string& name : axis) {
            const PatternPart& part = parts[name];
            part.isInner ? b.inTile(part.axis, part.extent, part.divisor)
                         : b.part(part.axis, part.divisor, part.extent);
            if (!name.starts_with('.')) b.called(name);
            if (&name != axis.data()) b.join();
        }
    }
}

}  // namespace

Pattern Pattern::parse(std::string_view text) {
    Scanner scanner(text);
    Pattern pattern;
    Places left;
    Places right;
    pattern.left = takeSide(scanner, left);
    scanner.expect("->");
    pattern.right = takeSide(scanner, right);
    for (const auto& [own, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
        for (const auto& [name, place] : *own) {
            if (!other->contains(name))
                throw scanner.errorAt(place, phrase("{} is missing on the other side", excerpt(name)));
        }
    }
    if (const auto dots = left.find(std::string(kEllipsis));
        dots != left.end() && std::ranges::none_of(pattern.left, isEllipsis))
        throw scanner.errorAt(dots->second, translated("on the left, ... cannot stand in brackets"));
    while (scanner.take(",") && !scanner.atEnd()) {
        const size_t place = scanner.place();
        const std::string name = scanner.takeName();
        if (!left.contains(name) || pattern.sizes.contains(name))
            throw scanner.errorAt(place, translated("expected a part of the pattern that has no size yet"));
        scanner.expect("=");
        pattern.sizes[name] = scanner.expectCount(1, kMaxElements);
    }
    scanner.expectEnd();
    return pattern;
}

void Pattern::setSize(const std::string& name, int64_t size) {
    if (std::ranges::none_of(left, [&](const auto& axis) { return std::ranges::count(axis, name) > 0; }))
        throw Error("the pattern has no part {}", excerpt(name));
    if (size < 1) throw Error("the size of {} must be at least 1, not {}", excerpt(name), size);
    sizes[name] = size;
}

Pattern Pattern::expandedFor(const Shape& shape) const {
    const bool hasEllipsis = std::ranges::any_of(left, isEllipsis);
    const size_t named = left.size() - (hasEllipsis ? 1 : 0);
    if (hasEllipsis ? shape.rank() < named : shape.rank() != named)
        throw Error("{} names {} axes, but {} has {}", sideText(left), named, shape.text(), shape.rank());
    std::vector<std::string> hidden;
    for (size_t i = named; i < shape.rank(); ++i) hidden.push_back(fmt::format(".{}", i));
    const auto expanded = [&](const Side& side) {
        Side result;
        for (std::vector<std::string> axis : side) {
            if (isEllipsis(axis)) {
                for (const std::string& name : hidden) result.push_back({name});
                continue;
            }
            if (axis.size() == 1 && axis[0] == kJoinedEllipsis) axis = hidden;
            if (const auto dots = std::ranges::find(axis, kEllipsis); dots != axis.end())
                axis.insert(axis.erase(dots), hidden.begin(), hidden.end());
            result.push_back(std::move(axis));
        }
        return result;
    };
    return {expanded(left), expanded(right), sizes};
}

std::string Pattern::text() const {
    std::string text = sideText(left) + " -> " + sideText(right);
    for (const auto& axis : left) {
        for (const std::string& name : axis) {
            if (sizes.contains(name)) text += fmt::format(", {}={}", name, sizes.at(name));
        }
    }
    return text;
}

Format::Definition parsePatternLayout(std::string_view text) {
    const Pattern pattern = Pattern::parse(text);
    for (const auto& axis : pattern.left) {
        for (size_t i = 1; i < axis.size(); ++i) {
            if (!pattern.sizes.contains(axis[i]))
                throw errorIn(text, text.size(),
                              phrase("expected the size of the inner part {0}, as in ', {0}=16'", axis[i]));
        }
    }
    const auto isWhole = [](const auto& axis) { return axis.size() == 1 && axis[0] != kJoinedEllipsis; };
    const bool onlyReorders = pattern.sizes.empty() && std::ranges::all_of(pattern.left, isWhole) &&
                              std::ranges::all_of(pattern.right, isWhole);
    return {pattern.text(), "", onlyReorders ? Format::Family::Plain : Format::Family::Pattern, Origin::ND,
            [pattern](MappingBuilder& b, const Tiling&) { buildPattern(b, pattern.expandedFor(b.shape())); }};
}

}  // namespace tilescope
