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

/// Made-up float16 feature maps in NC1HWC0, or NDC1HWC0 for five axes: whole numbers from 1 to 9, computed as they are
/// read, so that any size costs no memory.
Tensor sampleInput(const Shape& shape);
/// Four made-up filters of −1, 0 and 1 that fit a geometry.
Tensor sampleFilter(const Geometry& geometry);
/// A 3×3 kernel with a border of 1, and a depth of 2 in a volume.
Img2colOptions sampleOptions();
inline const Shape kSampleImage{1, 12, 7, 7};

}  // namespace tilescope
