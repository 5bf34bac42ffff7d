#include "core/wire/forms.h"

#include <cmath>

#include "core/wire/checks.h"

namespace tilescope::wire {
namespace {

template <class Item>
BytePlanes planesOf(const std::vector<Item>& items, double Item::*field) {
    BytePlanes planes{std::string(items.size() * sizeof(double), '\0')};
    for (size_t number = 0; number < items.size(); ++number) {
        const auto bytes = std::bit_cast<std::array<char, sizeof(double)>>(items[number].*field);
        for (size_t plane = 0; plane < bytes.size(); ++plane)
            planes.bytes[plane * items.size() + number] = bytes[plane];
    }
    return planes;
}

template <class Item>
void fillFrom(const BytePlanes& planes, std::vector<Item>& items, double Item::*field) {
    require(planes.bytes.size() == items.size() * sizeof(double));
    for (size_t number = 0; number < items.size(); ++number) {
        std::array<char, sizeof(double)> bytes{};
        for (size_t plane = 0; plane < bytes.size(); ++plane)
            bytes[plane] = planes.bytes[plane * items.size() + number];
        items[number].*field = std::bit_cast<double>(bytes);
    }
}

}  // namespace

WideReal formOf(const Wide& value, As<Wide> /*type*/) {
    return {value.high(), value.low(), value.scale()};
}

Wide fromForm(const WideReal& plain, As<Wide> /*type*/) {
    constexpr int kFarthest = 1 << 16;
    return Wide::ofParts(plain.high, plain.low, std::clamp(plain.exponent, -kFarthest, kFarthest));
}

std::string formOf(const Path& value, As<Path> /*type*/) {
    return value.native();
}

Path fromForm(const std::string& plain, As<Path> /*type*/) {
    return plain;
}

Index formOf(const Shape& value, As<Shape> /*type*/) {
    return value.extents();
}

Shape fromForm(const Index& plain, As<Shape> /*type*/) {
    return Shape(plain);
}

std::string formOf(const Format& value, As<Format> /*type*/) {
    return value.name();
}

Format fromForm(const std::string& plain, As<Format> /*type*/) {
    return Format::parse(plain);
}

std::string formOf(const Expression& value, As<Expression> /*type*/) {
    return value.text();
}

Expression fromForm(const std::string& plain, As<Expression> /*type*/) {
    return Expression::parse(plain);
}

std::tuple<std::string, std::string, std::optional<Remedy>> formOf(const Problem& value, As<Problem> /*type*/) {
    return {value.subject, value.message, value.remedy};
}

Problem fromForm(const std::tuple<std::string, std::string, std::optional<Remedy>>& plain, As<Problem> /*type*/) {
    Problem problem;
    std::tie(problem.subject, problem.message, problem.remedy) = plain;
    return problem;
}

LayoutRecipe formOf(const Layout& value, As<Layout> /*type*/) {
    return {value.format(), value.shape(), value.axes(), value.tiling(),
            value.basis() != nullptr ? std::optional(*value.basis()) : std::nullopt};
}

Layout fromForm(const LayoutRecipe& plain, As<Layout> /*type*/) {
    const auto namesAll = [](const Axes& axes, const Shape& shape) {
        return axes.names().size() == shape.rank() || (axes.names().empty() && !axes.named());
    };
    require(namesAll(plain.axes, plain.shape));
    if (!plain.basis) return {plain.format, plain.shape, plain.axes, plain.tiling};
    const auto& [shape, axes, renumbering] = *plain.basis;
    require(namesAll(axes, shape) && renumbering.size() == shape.rank());
    Index extents(plain.shape.rank(), 1);
    std::vector<bool> isTaken(extents.size());
    for (size_t axis = 0; axis < shape.rank(); ++axis) {
        const std::optional<size_t> to = renumbering[axis];
        require(to ? *to < extents.size() && !isTaken[*to] : shape[axis] == 1);
        if (!to) continue;
        isTaken[*to] = true;
        extents[*to] = shape[axis];
    }
    require(extents == plain.shape.extents());
    return Layout(plain.format, shape, axes, plain.tiling).seenAs(Layout::plain(plain.shape, plain.axes), renumbering);
}

std::tuple<Layout, SpaceKind, double> formOf(const Space& value, As<Space> /*type*/) {
    return {value.layout(), value.kind(), value.aspect()};
}

Space fromForm(const std::tuple<Layout, SpaceKind, double>& plain, As<Space> /*type*/) {
    require(std::get<double>(plain) > 0.01 && std::get<double>(plain) < 100);
    return std::make_from_tuple<Space>(plain);
}

std::tuple<Shape, Arrangement, Index> formOf(const Plane& value, As<Plane> /*type*/) {
    return {value.cells(), value.arrangement(), value.slice()};
}

Plane fromForm(const std::tuple<Shape, Arrangement, Index>& plain, As<Plane> /*type*/) {
    const auto& [cells, arrangement, slice] = plain;
    require(Plane::fits(cells, arrangement, slice));
    return {cells, arrangement, slice};
}

RasterPlanes formOf(const Raster& value, As<Raster> /*type*/) {
    RasterPlanes plain{value.grid, planesOf(value.blocks, &Extremes::low), planesOf(value.blocks, &Extremes::high)};
    for (const Extremes& block : value.blocks) plain.marks.push_back(block.marks);
    return plain;
}

Raster fromForm(const RasterPlanes& plain, As<Raster> /*type*/) {
    require(std::ssize(plain.marks) == plain.grid.rows() * plain.grid.columns());
    Raster raster{plain.grid, std::vector<Extremes>(plain.marks.size())};
    fillFrom(plain.lows, raster.blocks, &Extremes::low);
    fillFrom(plain.highs, raster.blocks, &Extremes::high);
    for (size_t number = 0; number < raster.blocks.size(); ++number) {
        Extremes& block = raster.blocks[number];
        require(!block.hasValue() || (std::isfinite(block.low) && std::isfinite(block.high)));
        block.marks = plain.marks[number];
    }
    return raster;
}

DistributionPlanes formOf(const Distribution& value, As<Distribution> /*type*/) {
    // Every code of a 16-bit type fits. More would only keep the user waiting.
    const std::vector<Distribution::Entry> entries = value.entries(1 << 16);
    return {planesOf(entries, &Distribution::Entry::value), planesOf(entries, &Distribution::Entry::weight),
            value.sampled() || entries.size() < value.size()};
}

Distribution fromForm(const DistributionPlanes& plain, As<Distribution> /*type*/) {
    std::vector<Distribution::Entry> entries(plain.values.bytes.size() / sizeof(double));
    fillFrom(plain.values, entries, &Distribution::Entry::value);
    fillFrom(plain.weights, entries, &Distribution::Entry::weight);
    for (const auto& [value, weight] : entries) require(std::isfinite(value) && weight >= 0 && weight <= kMaxElements);
    return {std::move(entries), plain.sampled};
}

std::tuple<Layout, Img2colOptions> formOf(const Geometry& value, As<Geometry> /*type*/) {
    return {value.input(), value.options()};
}

Geometry fromForm(const std::tuple<Layout, Img2colOptions>& plain, As<Geometry> /*type*/) {
    return std::make_from_tuple<Geometry>(plain);
}

std::tuple<KernelTiling, Shape, std::vector<int64_t>, double> formOf(const KernelTiles& value,
                                                                     As<KernelTiles> /*type*/) {
    return {value.tiling(), value.shape(), value.mismatches(), value.allowedShare()};
}

KernelTiles fromForm(const std::tuple<KernelTiling, Shape, std::vector<int64_t>, double>& plain,
                     As<KernelTiles> /*type*/) {
    return std::make_from_tuple<KernelTiles>(plain);
}

}  // namespace tilescope::wire
