#pragma once

#include <random>

#include "core/tensor/tensor.h"

/// The layouts once more, straight from their formulas and index by index. It shares no arithmetic with the core.
namespace tilescope::oracle {

struct Place {
    std::vector<int64_t> storageShape;
    int64_t offset;
};

/// Reads only a layout's name, axes, shape and tiling.
Place place(const Layout& layout, const Index& index);

/// The storage of `cells` (row-major, one value to a cell of `width` bytes), with `filler` in the padding.
std::vector<std::byte> pack(const Layout& layout, const std::vector<std::byte>& cells, int64_t width,
                            std::byte filler = {});
/// Two cells to a byte, the even one low.
std::vector<std::byte> packNibbles(const std::vector<std::byte>& cells);

/// Any layout of the catalogue, or a oneDNN tag, that can hold this shape, with odd tile sizes and groups.
Layout randomLayout(std::mt19937& random, const Shape& shape, const Axes& axes);
/// Small, ragged, and of any origin and rank.
std::pair<Shape, Axes> randomShape(std::mt19937& random);
Box randomBox(std::mt19937& random, const Shape& shape);

}  // namespace tilescope::oracle
