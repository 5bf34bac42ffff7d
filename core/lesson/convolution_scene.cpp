#include "core/lesson/convolution_scene.h"

#include "core/base/text.h"
#include "core/img2col/presets.h"

namespace tilescope {
namespace {

Geometry geometryOf(KeyReader& reader) {
    constexpr int64_t kLargest = 32;
    constexpr int64_t kMostElements = int64_t{1} << 24;
    const Shape shape = reader.shape(4);
    checkSceneCells(shape.count(), kMostElements);
    const int64_t pad = reader.number("pad", 0, 0, kLargest);
    const Slide slide{reader.number("kernel", 3, 1, kLargest), reader.number("stride", 1, 1, kLargest), 1, pad, pad};
    const Img2colOptions options{.slides = {Slide(), slide, slide},
                                 .columns = reader.read("columns", "torch", parseColumnOrder)};
    const Layout input = Layout::plain(shape, {Origin::NCHW, 4});
    return about(KeyReader::subjectOf("kernel"),
                 [&] { return Geometry(input, reader.isEdited() ? Geometry::fitted(input, options) : options); });
}

}  // namespace

ConvolutionScene::ConvolutionScene(KeyReader& reader)
    : geometry_(geometryOf(reader)), isStored_(reader.flag("as stored")) {
    if (reader.flag("filter")) {
        const int64_t groups = reader.number("groups", 1, 1, 4096);
        about(KeyReader::subjectOf("groups"), [&] { checkGroups(geometry_.channels(), groups); });
        groups_ = groups;
    }
    const int unit = reader.choice<int>("sweep", {"window", "fractal", "load3d", "copies"});
    if (unit < 3) sweep_ = static_cast<SweepUnit>(unit);
    const Shape output{geometry_.batch(), 1, geometry_.outputSize(1), geometry_.outputSize(2)};
    mark_ = reader.markIn(sweep_ ? output : geometry_.input().shape(), false).value_or(Index(4));
}

Scene::Figures ConvolutionScene::figures() const {
    using Word = const std::string&;
    const Img2colOptions& options = geometry_.options();
    const auto copies = [this](Word) {
        return grouped(std::ssize(geometry_.copiesOf(mark_[0], mark_[1], {0, mark_[2], mark_[3]})));
    };
    return {{"shape", [this](Word) { return geometry_.input().shape().text(); }},
            {"count", [this](Word) { return grouped(geometry_.input().shape().count()); }},
            {"kernel",
             [&](Word) {
                 return Shape{options.slides[1].kernel, options.slides[2].kernel}.text();
             }},
            {"matrix", [this](Word) { return geometry_.shape().text(); }},
            {"matrix cells", [this](Word) { return grouped(geometry_.shape().count()); }},
            {"rows", [this](Word) { return grouped(geometry_.shape()[0]); }},
            {"columns", [this](Word) { return grouped(geometry_.shape()[1]); }},
            {"copies", copies},
            {"c0", [&](Word) { return grouped(options.c0); }},
            {"m0", [](Word) { return grouped(Tiling().m0); }},
            {"tile bytes", [&](Word) { return grouped(storedBytes(DType::Float16, Tiling().m0 * options.c0)); }},
            {"groups", [this](Word) { return grouped(groups_.value_or(1)); }},
            {"group channels", [this](Word) { return grouped(geometry_.channels() / groups_.value_or(1)); }}};
}

std::string ConvolutionScene::columnsCode(const std::string& name, const Shape& shape) const {
    const Img2colOptions& options = geometry_.options();
    const bool isSplit = options.columns == ColumnOrder::Ascend;
    std::vector<int64_t> extents = shape.extents();
    if (isSplit) {
        extents[1] = ceilDiv(extents[1], options.c0);
        extents.insert(extents.begin() + 2, options.c0);
    }
    const int64_t rank = std::ssize(extents);
    std::vector<int64_t> order{0};
    for (int64_t axis = isSplit ? 3 : 2; axis < rank - 2; ++axis) order.push_back(axis);
    if (options.columns != ColumnOrder::TensorFlow) order.push_back(1);
    order.insert(order.end(), {rank - 2, rank - 1});
    if (options.columns != ColumnOrder::Torch) order.push_back(isSplit ? 2 : 1);
    return fmt::format("{}{}{}.reshape(-1, {})", name, isSplit ? ".reshape" + tupleOf(extents) : "",
                       std::ranges::is_sorted(order) ? "" : ".transpose" + tupleOf(order), geometry_.shape()[1]);
}

std::vector<CodeLine> ConvolutionScene::code() const {
    const Shape& shape = geometry_.input().shape();
    const Img2colOptions& options = geometry_.options();
    const auto& [unused, down, across] = options.slides;
    const int64_t spare =
        options.columns == ColumnOrder::Ascend ? ceilDiv(shape[1], options.c0) * options.c0 - shape[1] : 0;
    std::vector<CodeLine> lines{{"x = " + arangeCode(shape), "N, C, H, W"}};
    if (shape.count() > kLargestRamp) {
        lines = {{"n, c, h, w = np.indices(" + tupleOf(shape.extents()) + ")"},
                 {fmt::format("x = 1 + ((h + w) // {} + c // 3) % 9", stripeThicknessOf(shape)), "stripes"}};
    }
    if (spare + down.before > 0)
        lines.push_back({fmt::format("x = np.pad(x, [(0, 0), (0, {0}), ({1}, {1}), ({1}, {1})])", spare, down.before)});
    lines.push_back({"windows = np.lib.stride_tricks.sliding_window_view"});
    lines.push_back({fmt::format("v = windows(x, ({}, {}), axis=(2, 3)){}", down.kernel, across.kernel,
                                 down.stride > 1 ? fmt::format("[:, :, ::{0}, ::{0}]", down.stride) : ""),
                     "N, C, Ho, Wo, kh, kw"});
    lines.push_back({"m = " + columnsCode("v", {shape[0], shape[1], geometry_.outputSize(1), geometry_.outputSize(2),
                                                down.kernel, across.kernel}),
                     "", Phase::Compute});
    if (!groups_) return lines;

    const Shape filter{sampleFilterCount(*groups_), shape[1] / *groups_, down.kernel, across.kernel};
    lines.push_back({"f = " + arangeCode(filter) + " % 7 % 3 - 1"});
    if (*groups_ > 1) {
        lines.push_back(
            {fmt::format("own = np.kron(np.eye({}), np.ones(({}, {})))", *groups_, filter[0] / *groups_, filter[1])});
        lines.push_back({fmt::format("f = np.tile(f, (1, {}, 1, 1)) * own[:, :, None, None]", *groups_)});
    }
    if (spare > 0) lines.push_back({fmt::format("f = np.pad(f, [(0, 0), (0, {}), (0, 0), (0, 0)])", spare)});
    lines.push_back(
        {"y = m @ " + columnsCode("f", {filter[0], shape[1], filter[2], filter[3]}) + ".T", "", Phase::Compute});
    return lines;
}

}  // namespace tilescope
