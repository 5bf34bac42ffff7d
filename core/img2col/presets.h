#pragma once

#include "core/img2col/geometry.h"
#include "core/tensor/tensor.h"

namespace tilescope {

/// One of the ResNet-50 shapes that MindSpore's CusImg2Col takes: 32 square float16 images in NC1HWC0.
struct Preset {
    int64_t side;
    int64_t blocks;  ///< C1.
    int64_t kernel;
    int64_t stride;

    Shape shape() const { return {32, 16 * blocks, side, side}; }
    Img2colOptions options() const;
};

std::span<const Preset> cusImg2colPresets();

constexpr int kLargestRamp = 512;
/// Made-up float16 feature maps in NC1HWC0, or NDC1HWC0 for five axes, computed as they are read, so that any size
/// costs no memory. Up to kLargestRamp elements are 0, 1, 2 and so on. More are 1 + ((h + w)/thickness + c/3) % 9.
Tensor sampleInput(const Shape& shape);
inline int64_t stripeThicknessOf(const Shape& shape) {
    return ceilDiv(shape[shape.rank() - 1], 18);
}

void checkGroups(int64_t channels, int64_t groups);
/// Made-up filters that fit a geometry. Their weight number i is i % 7 % 3 − 1.
Tensor sampleFilter(const Geometry& geometry, int64_t groups = 1);
inline int64_t sampleFilterCount(int64_t groups) {
    return ceilDiv(4, groups) * groups;
}

/// A 3×3 kernel with a border of 1, and a depth of 2 in a volume.
Img2colOptions sampleOptions();
inline const Shape kSampleImage{1, 12, 7, 7};

}  // namespace tilescope
