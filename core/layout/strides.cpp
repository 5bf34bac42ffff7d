#include "core/layout/strides.h"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "core/base/scanner.h"
#include "core/base/text.h"
#include "core/layout/mapping_builder.h"

namespace tilescope {
namespace {

constexpr size_t kMostModes = 32;

/// A nested tuple of numbers.
struct Nest {
    std::string text;
    std::string form;                                ///< The text without its numbers.
    std::vector<std::pair<size_t, int64_t>> leaves;  ///< Each with the outermost mode that it lies in.

    void take(Scanner& scanner, int64_t least, int depth = 0, size_t mode = 0) {
        if (depth > Scanner::kMaxNesting || leaves.size() == kMostModes)
            throw scanner.errorAt(scanner.place(), phrase("a layout has at most {} modes, in {} levels", kMostModes,
                                                          Scanner::kMaxNesting));
        const auto takeMark = [&](const char* mark) {
            const bool is = scanner.take(mark);
            text += is ? mark : "";
            form += is ? mark : "";
            return is;
        };
        if (!takeMark("(")) {
            scanner.take("_");
            text += std::to_string(leaves.emplace_back(mode, scanner.expectCount(least, kMaxElements)).second);
            return;
        }
        size_t number = 0;
        do {
            take(scanner, least, depth + 1, depth == 0 ? number++ : mode);
        } while (takeMark(","));
        if (!takeMark(")")) scanner.expect(")");
    }
};

/// One digit of a logical axis, and its stride.
struct Mode {
    size_t axis;
    int64_t divisor;
    int64_t extent;
    int64_t stride;
};

Swizzle takeSwizzle(Scanner& scanner) {
    constexpr int kLongestBlock = 16;
    constexpr int kLongestShift = 40;
    if (!scanner.take("Swizzle") && !scanner.take("Sw")) return {};
    Swizzle swizzle;
    scanner.expect("<");
    swizzle.bits = static_cast<int>(scanner.expectCount(0, kLongestBlock));
    scanner.expect(",");
    swizzle.base = static_cast<int>(scanner.expectCount(0, kLongestBlock - swizzle.bits));
    scanner.expect(",");
    swizzle.shift = static_cast<int>(scanner.expectCount(swizzle.bits, kLongestShift));
    scanner.expect(">");
    scanner.expect("o");
    // CuTe prints the offset that it adds before the swizzle.
    if (scanner.take("_0") || scanner.take("0")) scanner.expect("o");
    return swizzle;
}

struct Strides {
    Shape shape;
    std::vector<Mode> modes;  ///< Those longer than 1, by falling stride.
    Swizzle swizzle;
    int64_t length = 1;
    bool overlaps = false;

    void measure() {
        std::erase_if(modes, [](const Mode& mode) { return mode.extent == 1; });
        std::ranges::stable_sort(modes, std::greater(), &Mode::stride);
        int64_t span = 1;
        for (const Mode& mode : std::views::reverse(modes)) {
            overlaps = overlaps || mode.stride < span;
            span += (mode.extent - 1) * mode.stride;
        }
        length = std::max(length, span);
        // A swizzle can carry the cells of a last, partial block past its end.
        if (length % swizzle.block() != 0 && swizzle(length - 1) != length - 1)
            length = ceilDiv(length, swizzle.block()) * swizzle.block();
    }

    /// The modes of another shape that differs only in axes of size 1.
    std::vector<Mode> modesFor(const Shape& other, const std::string& name) const {
        if (other.squeezed() != shape.squeezed())
            throw Error("{} holds the shape {}, not {}", name, shape.text(), other.text());
        std::vector<size_t> places(shape.rank());
        for (size_t own = 0, theirs = 0; own < shape.rank(); ++own) {
            while (shape[own] != 1 && other[theirs] == 1) ++theirs;
            if (shape[own] != 1) places[own] = theirs++;
        }
        std::vector<Mode> moved = modes;
        for (Mode& mode : moved) mode.axis = places[mode.axis];
        return moved;
    }

    /// Each stride that divides all larger ones starts a part of its own, so that a box is read without its gaps.
    /// The modes between two such strides add up to one virtual axis.
    void build(MappingBuilder& b, const std::string& name) const {
        const std::vector<Mode> own = modesFor(b.shape(), name);
        int64_t above = length;
        for (auto first = own.begin(); first != own.end() || above > 1;) {
            auto end = first;
            int64_t step = 1;
            for (int64_t common = above; step == 1 && end != own.end(); ++end) {
                common = std::gcd(common, end->stride);
                if (common == end->stride && !overlaps) step = common;
            }
            std::vector<MappingBuilder::Summand> summands;
            std::vector<std::string> names;
            int64_t extent = 1;
            for (; first != end; ++first) {
                const auto digit = b.digitAt(first->axis, first->divisor, first->extent);
                if (first->stride != 0) summands.push_back({digit, first->stride / step});
                extent += (first->extent - 1) * (first->stride / step);
                names.push_back(nameOf(*first, b));
            }
            b.part(b.sum(names.empty() ? "gap" : joined(names, "+"), extent, summands), 1, above / step);
            above = step;
        }
        if (length == 1 && own.empty()) b.whole(b.axisAt(std::nullopt, "d0"));
        b.joinAll().swizzle(swizzle);
    }

    static std::string nameOf(const Mode& mode, const MappingBuilder& b) {
        std::string name = b.axes().nameAt(mode.axis);
        if (mode.divisor > 1) name += fmt::format("/{}", mode.divisor);
        return mode.divisor * mode.extent < b.shape()[mode.axis] ? fmt::format("{}%{}", name, mode.extent) : name;
    }
};

}  // namespace

bool looksLikeStrides(std::string_view text) {
    Scanner scanner(text);
    return scanner.sees("(") || scanner.sees("Sw") || scanner.sees("_") ||
           (!scanner.takeNumber().empty() && scanner.sees(":"));
}

Format::Definition parseStrides(std::string_view text) {
    Scanner scanner(text);
    Strides strides{.swizzle = takeSwizzle(scanner)};
    Nest extents;
    Nest steps;
    extents.take(scanner, 1);
    scanner.expect(":");
    const size_t place = scanner.place();
    steps.take(scanner, 0);
    scanner.expectEnd();
    if (steps.form != extents.form)
        throw scanner.errorAt(place, phrase("expected strides in the same brackets as the shape {}", extents.text));

    std::vector<int64_t> shape(extents.leaves.back().first + 1, 1);
    for (size_t i = 0; i < extents.leaves.size(); ++i) {
        const auto [axis, extent] = extents.leaves[i];
        strides.modes.push_back({axis, shape[axis], extent, steps.leaves[i].second});
        shape[axis] = Shape{shape[axis], extent}.count();
        strides.length = std::max(strides.length, Shape{extent, steps.leaves[i].second}.count());
    }
    strides.shape = Shape(shape);
    strides.shape.checkLimits();
    strides.measure();
    Shape{strides.length}.checkLimits();

    const Swizzle& swizzle = strides.swizzle;
    const std::string name =
        (swizzle ? fmt::format("Sw<{},{},{}> o ", swizzle.bits, swizzle.base, swizzle.shift) : "") + extents.text +
        ":" + steps.text;
    return {.name = name,
            .family = Format::Family::Strides,
            .home = Origin::ND,
            .build = [strides, name](MappingBuilder& b, const Tiling&) { strides.build(b, name); },
            .shape = strides.shape,
            .overlaps = strides.overlaps};
}

}  // namespace tilescope
