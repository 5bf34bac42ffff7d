#pragma once

#include "core/layout/layout.h"

namespace tilescope {

/// One storage cell, in every way of naming it.
struct Location {
    std::optional<Index> index;  ///< None in padding.
    Index storageIndex;
    int64_t offset = 0;
    int64_t byteOffset = 0;
    bool highNibble = false;
};

/// Both throw if the place is outside the tensor.
Location locateIndex(const Layout& layout, DType dtype, const Index& index);
Location locateOffset(const Layout& layout, DType dtype, int64_t offset);

/// How an index turns into parts: "c1 = 17/16 = 1", "c0 = 17%16 = 1". Empty for a plain layout.
std::vector<std::string> partArithmetic(const Layout& layout, const Index& index);
/// How parts turn into an offset: "1·3136 + 1·224 + 2·16 + 1 = 3393".
std::string offsetArithmetic(const Layout& layout, int64_t offset);

}  // namespace tilescope
