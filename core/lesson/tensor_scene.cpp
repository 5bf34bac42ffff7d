#include "core/lesson/tensor_scene.h"

#include <algorithm>
#include <ranges>

#include "core/base/text.h"

namespace tilescope {
namespace {

Axes usualAxes(const Shape& shape, bool needsNames) {
    if (shape.rank() == 4 || (needsNames && shape.rank() < 4)) return {Origin::NCHW, shape.rank()};
    if (shape.rank() == 5) return {Origin::NCDHW, shape.rank()};
    return shape.rank() == 2 ? Axes::parse("MN") : Axes();
}

/// Some of a lesson's axes, as A has M and K of a product.
void keepOnly(const Axes& kept, Shape& shape, Axes& axes) {
    const std::vector<std::string> names = axes.names();
    std::vector<int64_t> extents;
    for (const std::string& name : kept.names()) {
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) throw Error("expected one of {}, found {}", joined(names, ", "), excerpt(name));
        extents.push_back(shape[found - names.begin()]);
    }
    shape = Shape(extents);
    axes = kept;
}

CodeLine assigned(const std::string& name, const std::string& operand, Statement expression, Phase phase) {
    expression.code.replace(expression.code.find('x'), 1, operand);
    return {name + " = " + expression.code, expression.comment, phase};
}

std::vector<CodeLine> offsetLines(const Layout& layout, Phase phase) {
    std::vector<CodeLine> lines;
    for (const Statement& line : numPyOffsetsOf(layout)) lines.push_back({line.code, line.comment, phase});
    return lines;
}

/// Gaps would look like the padding of a tile, and strides are best seen as the sum that they are.
std::optional<std::vector<PackingStep>> stepsToTeach(const Layout& layout) {
    return layout.format()->family == Format::Family::Strides ? std::nullopt : packingStepsOf(layout);
}

}  // namespace

TensorScene::TensorScene(KeyReader& reader) : dtype_(reader.dtype()) {
    const Format format = reader.read("layout", "ND", Format::parse);
    Shape shape = format->shape ? *format->shape : reader.shape(0);
    Axes axes = reader.read("axes", "", [&](const std::string& text) {
        Axes named = text.empty() ? usualAxes(shape, format.needsNames()) : Axes::parse(text);
        if (!text.empty() && named.names().size() != shape.rank())
            throw Error("{} names {} axes, but {} has {}", named.text(), named.names().size(), shape.text(),
                        shape.rank());
        return named;
    });
    if (reader.has("only"))
        reader.read("only", "", [&](const std::string& text) { keepOnly(Axes::parse(text), shape, axes); });
    const Tiling usual = TileChoice().resolve(format, dtype_);
    constexpr int64_t kLargestTile = 128;
    if (format->usesC0 && format->fixedC0 == 0) tiles_.c0 = reader.number("c0", usual.c0, 1, kLargestTile);
    if (format->usesM0) tiles_.m0 = reader.number("m0", usual.m0, 1, kLargestTile);
    if (format->usesGroups) tiles_.groups = reader.number("groups", 1, 1, kLargestTile);
    layout_ = layoutIn(format, shape, axes, "layout");
}

Layout TensorScene::layoutIn(const Format& format, const Shape& shape, const Axes& axes, const char* key) const {
    Layout layout = about(KeyReader::subjectOf(key), [&] {
        format.checkWritable();
        TileChoice tiles = tiles_;
        if (format->fixedC0 != 0) tiles.c0.reset();
        return Layout(format, shape, axes, tiles.resolve(format, dtype_));
    });
    checkSceneCells(layout.storageShape().count());
    return layout;
}

size_t TensorScene::axisCalled(const std::string& name) const {
    const std::vector<std::string> names = layout_.axes().names();
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw Error("the tensor has no axis {}", excerpt(name));
    return found - names.begin();
}

int64_t TensorScene::elementsWhere(const std::function<bool(const Index&)>& holds) const {
    int64_t count = 0;
    for (int64_t number = 0; number < layout_.shape().count(); ++number)
        count += holds(layout_.shape().indexAt(number));
    return count;
}

Scene::Figures TensorScene::figures() const {
    using Word = const std::string&;
    const Mapping& mapping = layout_.mapping();
    const Shape& shape = layout_.shape();
    const Tiling& tiling = layout_.tiling();
    const auto c0Of = [](const char* format, Word type) {
        return grouped(TileChoice().resolve(Format::parse(format), parseDType(type)).c0);
    };
    const auto strideOf = [&](Word name) {
        const size_t axis = axisCalled(name);
        if (shape[axis] < 2) throw Error("this step needs at least {} along {}", 2, name);
        return grouped(mapping.offsetOf(shape.indexAt(shape.strides()[axis])));
    };
    const auto tiles = [&](Word) {
        std::vector<int64_t> counts;
        for (size_t axis = 0; axis < shape.rank(); ++axis) {
            if (const int64_t tile = mapping.tileAlong(axis)) counts.push_back(ceilDiv(shape[axis], tile));
        }
        return Shape(counts).text();
    };
    const auto isInPlace = [&](const Index& at) { return mapping.offsetOf(at) == shape.offsetOf(at); };
    return {{"dtype", [this](Word) { return std::string(nameOf(dtype_)); }},
            {"layout", [this](Word) { return layout_.format().name(); }},
            {"shape", [&](Word) { return shape.text(); }},
            {"storage", [this](Word) { return layout_.storageShape().text(); }},
            {"count", [&](Word) { return grouped(shape.count()); }},
            {"padding", [&](Word) { return grouped(mapping.paddingCount()); }},
            {"size ", [&](Word name) { return grouped(shape[axisCalled(name)]); }},
            {"stride ", strideOf},
            {"tiles", tiles},
            {"tile",
             [&](Word) {
                 return Shape{tiling.m0, tiling.c0}.text();
             }},
            {"c0", [&](Word) { return grouped(tiling.c0); }},
            {"m0", [&](Word) { return grouped(tiling.m0); }},
            {"groups", [&](Word) { return grouped(tiling.groups); }},
            {"row bytes", [&](Word) { return grouped(storedBytes(dtype_, tiling.c0)); }},
            {"tile bytes", [&](Word) { return grouped(storedBytes(dtype_, tiling.m0 * tiling.c0)); }},
            {"c0 ", [=](Word type) { return c0Of("NZ", type); }},
            {"per row ", [=](Word type) { return c0Of("ND_ALIGN", type); }},
            {"in place", [=, this](Word) { return grouped(elementsWhere(isInPlace)); }}};
}

std::vector<CodeLine> packingCode(const Layout& layout) {
    const auto steps = stepsToTeach(layout);
    std::vector<CodeLine> lines;
    if (!steps) {
        lines = offsetLines(layout, Phase::Travel);
        lines.push_back({fmt::format("y = np.zeros({}, int)", layout.storageShape().count()), "", Phase::Travel});
        lines.push_back({"y[offset] = x", "each element to its cell", Phase::Travel});
        return lines;
    }
    // The cells travel from the last transposition on, and are split after the last padding.
    size_t travel = steps->size();
    size_t split = 0;
    for (size_t number = 0; number < steps->size(); ++number) {
        if ((*steps)[number].kind == PackingStep::Kind::Transpose) travel = number;
        if ((*steps)[number].kind == PackingStep::Kind::Pad) split = number + 1;
    }
    for (const PackingStep& step : *steps) {
        const size_t number = lines.size();
        const Phase phase = number < split ? Phase::Pad : (number < travel ? Phase::Split : Phase::Travel);
        lines.push_back(assigned("y", number == 0 ? "x" : "y", numPyExpressionOf(step, false), phase));
    }
    if (lines.empty() || lines.back().phase != Phase::Travel)
        lines.push_back({lines.empty() ? "y = x.ravel()" : "y = y.ravel()", "one line of memory", Phase::Travel});
    return lines;
}

std::vector<CodeLine> unpackingCode(const Layout& layout, const std::string& name) {
    const auto steps = stepsToTeach(layout);
    std::vector<CodeLine> lines;
    if (!steps) {
        lines = offsetLines(layout, Phase::Unpack);
        lines.push_back({fmt::format("{0} = {0}.ravel()[offset]", name), "", Phase::Unpack});
        return lines;
    }
    for (const PackingStep& step : std::views::reverse(*steps))
        lines.push_back(assigned(name, name, numPyExpressionOf(step, true), Phase::Unpack));
    return lines;
}

}  // namespace tilescope
