#include "core/img2col/geometry.h"

#include "core/base/error.h"
#include "core/base/language.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

constexpr int64_t kLargestSetting = int64_t{1} << 24;
constexpr std::array<std::string_view, 3> kOrderNames{"ascend", "torch", "tensorflow"};

int64_t extentOf(const Layout& layout, char letter) {
    const auto axis = layout.axes().find(letter);
    return axis ? layout.shape()[*axis] : 1;
}

void checkSettings(const Slide& slide) {
    const auto check = [](const char* name, int64_t value, int64_t least) {
        if (value < least || value > kLargestSetting)
            throw Error("the {} must be from {} to {}, not {}", translated(name), least, kLargestSetting, value);
    };
    check(translatable("kernel"), slide.kernel, 1);
    check(translatable("stride"), slide.stride, 1);
    check(translatable("dilation"), slide.dilation, 1);
    check(translatable("padding"), slide.before, 0);
    check(translatable("padding"), slide.after, 0);
}

Slide withPads(Slide slide, PadMode mode, int64_t size) {
    if (mode == PadMode::Explicit) return slide;
    const int64_t total =
        mode == PadMode::Valid
            ? 0
            : std::max<int64_t>(0, (ceilDiv(size, slide.stride) - 1) * slide.stride + slide.span() - size);
    slide.before = mode == PadMode::SameLower ? total - total / 2 : total / 2;
    slide.after = total - slide.before;
    return slide;
}

}  // namespace

PadMode parsePadMode(std::string_view text) {
    const std::string name = upperCase(trimmed(text));
    if (name == "VALID") return PadMode::Valid;
    if (name == "SAME" || name == "SAME_UPPER") return PadMode::SameUpper;
    if (name == "SAME_LOWER") return PadMode::SameLower;
    throw Error("expected VALID, SAME, SAME_UPPER or SAME_LOWER, found '{}'", text);
}

ColumnOrder parseColumnOrder(std::string_view text) {
    const auto* found = std::ranges::find(kOrderNames, lowerCase(trimmed(text)));
    if (found == kOrderNames.end()) throw Error("expected ascend, torch or tensorflow, found '{}'", text);
    return static_cast<ColumnOrder>(found - kOrderNames.begin());
}

std::string_view nameOf(ColumnOrder order) {
    return kOrderNames[static_cast<size_t>(order)];
}

int64_t columnC0(const Layout& input, DType dtype, std::optional<int64_t> stated) {
    if (input.format()->family == Format::Family::Channels && input.format()->usesC0) return input.tiling().c0;
    return TileChoice{stated}.resolve(Format::parse("NC1HWC0"), dtype).c0;
}

size_t Geometry::spatialRankOf(const Layout& input) {
    if (!input.axes().named()) {
        throw Error("img2col needs spatial axes, and those of ND {} have no names", input.shape().text())
            .advising({{Setting::Layout}, translated("say their order with {}, such as {}"), "NCHW"});
    }
    if (!input.axes().find('H') || !input.axes().find('W')) {
        throw Error("img2col needs the spatial axes H and W, and {} has only {}", input.shape().text(),
                    input.axes().text());
    }
    return input.axes().find('D') ? 3 : 2;
}

Img2colOptions Geometry::fitted(const Layout& input, Img2colOptions options) {
    if (spatialRankOf(input) == 2) options.slides[0] = {};
    for (size_t axis = 0; axis < 3; ++axis) {
        const int64_t size = extentOf(input, kSpatialLetters[axis]);
        Slide& slide = options.slides[axis];
        slide = withPads(slide, options.padMode, size);
        slide.kernel =
            std::clamp<int64_t>((size + slide.before + slide.after - 1) / slide.dilation + 1, 1, slide.kernel);
    }
    return options;
}

Geometry::Geometry(Layout input, const Img2colOptions& options)
    : input_(std::move(input)), options_(options), channels_(extentOf(input_, 'C')) {
    if (spatialRankOf(input_) == 2) options_.slides[0] = {};
    std::vector<int64_t> rows{extentOf(input_, 'N')};
    for (size_t axis = 0; axis < 3; ++axis) {
        Slide& slide = options_.slides[axis];
        checkSettings(slide);
        size_[axis] = extentOf(input_, kSpatialLetters[axis]);
        slide = withPads(slide, options.padMode, size_[axis]);
        const int64_t padded = size_[axis] + slide.before + slide.after;
        if (slide.span() > padded) {
            throw Error("the kernel spans {} along {}, but the padded input has only {}", slide.span(),
                        kSpatialLetters[axis], padded);
        }
        rows.push_back((padded - slide.span()) / slide.stride + 1);
    }
    if (options.c0 < 1) throw Error("C0 must be at least 1, not {}", options.c0);
    const int64_t block =
        std::array{options.c0, int64_t{1}, std::max<int64_t>(channels_, 1)}[static_cast<size_t>(options.columns)];
    std::vector<int64_t> columns(5, block);
    columns[blockDigit()] = ceilDiv(channels_, block);
    for (size_t axis = 0; axis < 3; ++axis) columns[kernelDigit(axis)] = options_.slides[axis].kernel;
    rowShape_ = Shape(rows);
    columnShape_ = Shape(columns);
    shape().checkLimits();
}

Shape Geometry::paddedShape() const {
    std::vector<int64_t> extents{batch(), channels_};
    for (size_t axis = 0; axis < 3; ++axis)
        extents.push_back(size_[axis] + options_.slides[axis].before + options_.slides[axis].after);
    return Shape(extents);
}

Layout Geometry::matrixLayout(const Format& format, DType dtype, const TileChoice& tiles) const {
    if (format.needsNames() && format.name() != "FRACTAL_Z")
        throw Error("{} cannot hold a matrix; use ND or a layout such as FRACTAL_NZ", format.name());
    format.checkWritable();
    const bool followsColumns =
        options_.columns == ColumnOrder::Ascend && format->fixedC0 == 0 && format->family != Format::Family::Aligned;
    return {format, shape(), Axes::parse("MK").asCaptions(),
            (followsColumns ? tiles.orElse({options_.c0}) : tiles).resolve(format, dtype)};
}

Tap Geometry::tapAt(int64_t row, int64_t column) const {
    const Index position = rowShape_.indexAt(row);
    const Index digits = columnShape_.indexAt(column);
    Tap tap{position[0], digits[blockDigit()] * columnShape_[4] + digits[4]};
    for (size_t axis = 0; axis < 3; ++axis) {
        tap.out[axis] = position[axis + 1];
        tap.k[axis] = digits[kernelDigit(axis)];
        tap.in[axis] = options_.slides[axis].reach(tap.out[axis], tap.k[axis]);
        if (!Range{0, size_[axis]}.contains(tap.in[axis])) tap.kind = Tap::Kind::Border;
    }
    if (tap.c >= channels_) tap.kind = Tap::Kind::ChannelPadding;
    return tap;
}

int64_t Geometry::columnOf(int64_t c, const Spatial<int64_t>& k) const {
    Index digits(5, c % columnShape_[4]);
    digits[blockDigit()] = c / columnShape_[4];
    for (size_t axis = 0; axis < 3; ++axis) digits[kernelDigit(axis)] = k[axis];
    return columnShape_.offsetOf(digits);
}

Index Geometry::elementAt(int64_t n, int64_t c, const Spatial<int64_t>& in) const {
    const std::array values{n, c, in[0], in[1], in[2]};
    Index index;
    for (const char letter : input_.axes().letters()) index.push_back(values[nameOf(Origin::NCDHW).find(letter)]);
    return index;
}

std::vector<std::pair<int64_t, int64_t>> Geometry::readersOf(size_t axis, int64_t in) const {
    const Slide& slide = options_.slides[axis];
    std::vector<std::pair<int64_t, int64_t>> readers;
    for (int64_t tap = slide.kernel - 1; tap >= 0; --tap) {
        const int64_t start = in - slide.reach(0, tap);
        if (start >= 0 && start % slide.stride == 0 && start / slide.stride < outputSize(axis))
            readers.emplace_back(start / slide.stride, tap);
    }
    return readers;
}

std::vector<Index> Geometry::copiesOf(int64_t n, int64_t c, const Spatial<int64_t>& in) const {
    std::vector<Index> cells;
    for (const auto& [d, kd] : readersOf(0, in[0])) {
        for (const auto& [h, kh] : readersOf(1, in[1])) {
            for (const auto& [w, kw] : readersOf(2, in[2]))
                cells.push_back({rowShape_.offsetOf({n, d, h, w}), columnOf(c, {kd, kh, kw})});
        }
    }
    return cells;
}

std::vector<int64_t> Geometry::unread(size_t axis) const {
    std::vector<int64_t> positions;
    for (int64_t in = 0; in < size_[axis]; ++in) {
        if (readersOf(axis, in).empty()) positions.push_back(in);
    }
    return positions;
}

std::string Geometry::outputArithmetic(size_t axis) const {
    const Slide& slide = options_.slides[axis];
    return fmt::format("{}o = ({} + {} − {})/{} + 1 = {}", kSpatialLetters[axis], size_[axis],
                       slide.before + slide.after, slide.span(), slide.stride, outputSize(axis));
}

}  // namespace tilescope
