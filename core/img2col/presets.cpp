#include "core/img2col/presets.h"

#include <cstring>

#include "core/base/error.h"
#include "core/number/small_float.h"

namespace tilescope {
namespace {

constexpr auto kPresets = std::to_array<Preset>({
    {224, 1, 7, 2}, {56, 4, 3, 1},  {56, 8, 3, 2},  {56, 4, 1, 1},  {56, 16, 1, 1}, {56, 16, 1, 2}, {28, 8, 3, 1},
    {28, 16, 3, 2}, {28, 8, 1, 1},  {28, 32, 1, 1}, {28, 32, 1, 2}, {14, 16, 3, 1}, {14, 32, 3, 2}, {14, 16, 1, 1},
    {14, 64, 1, 1}, {14, 64, 1, 2}, {7, 32, 3, 1},  {7, 32, 1, 1},  {7, 128, 1, 1},
});

/// float16 values that follow from their offsets.
class Pattern final : public ByteSource {
public:
    Pattern(int lowest, int count, std::function<int64_t(int64_t)> levelAt) : levelAt_(std::move(levelAt)) {
        for (int level = 0; level < count; ++level) codes_.push_back(smallFloatCode(DType::Float16, lowest + level));
    }

    void read(int64_t offset, std::span<std::byte> into) const override {
        for (size_t at = 0; at + 1 < into.size(); at += 2) {
            std::memcpy(&into[at], &codes_[levelAt_((offset + static_cast<int64_t>(at)) / 2) % codes_.size()], 2);
        }
    }

private:
    std::function<int64_t(int64_t)> levelAt_;
    std::vector<uint16_t> codes_;
};

Axes channelsFirst(const Shape& shape) {
    return {shape.rank() == 5 ? Origin::NCDHW : Origin::NCHW, shape.rank()};
}

}  // namespace

Img2colOptions Preset::options() const {
    const Slide slide{kernel, stride, 1, (kernel - 1) / 2, (kernel - 1) / 2};
    return {.slides = {Slide(), slide, slide}};
}

std::span<const Preset> cusImg2colPresets() {
    return kPresets;
}

Tensor sampleInput(const Shape& shape) {
    const Layout layout(Format::parse(shape.rank() == 5 ? "NDC1HWC0" : "NC1HWC0"), shape, channelsFirst(shape));
    if (shape.count() <= kLargestRamp) {
        const auto numberAt = [mapping = layout.mapping()](int64_t offset) {
            const std::optional<Index> element = mapping.indexAt(offset);
            return element ? mapping.shape().offsetOf(*element) : 0;
        };
        return {DType::Float16, layout, std::make_shared<Pattern>(0, kLargestRamp, numberAt)};
    }
    // Diagonal stripes, which a sliding window turns into a pattern that the eye can follow.
    const auto levelAt = [height = shape[shape.rank() - 2], width = shape[shape.rank() - 1],
                          blocks = ceilDiv(shape[1], 16), thickness = stripeThicknessOf(shape)](int64_t offset) {
        const int64_t row = offset / 16 / width;
        return (row % height + offset / 16 % width) / thickness + (row / height % blocks * 16 + offset % 16) / 3;
    };
    return {DType::Float16, layout, std::make_shared<Pattern>(1, 9, levelAt)};
}

Img2colOptions sampleOptions() {
    const Slide slide{3, 1, 1, 1, 1};
    return {.slides = {Slide{2}, slide, slide}};
}

void checkGroups(int64_t channels, int64_t groups) {
    if (groups < 1 || channels % groups != 0) throw Error("{} groups do not divide C = {}", groups, channels);
}

Tensor sampleFilter(const Geometry& geometry, int64_t groups) {
    checkGroups(geometry.channels(), groups);
    std::vector<int64_t> extents{sampleFilterCount(groups), geometry.channels() / groups};
    for (size_t axis = geometry.firstAxis(); axis < 3; ++axis)
        extents.push_back(geometry.options().slides[axis].kernel);
    const Shape shape(extents);
    const auto levelAt = [](int64_t offset) { return offset % 7; };
    return {DType::Float16, Layout::plain(shape, channelsFirst(shape)), std::make_shared<Pattern>(-1, 3, levelAt)};
}

}  // namespace tilescope
