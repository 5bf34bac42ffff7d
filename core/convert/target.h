#pragma once

#include "core/base/error.h"
#include "core/layout/layout.h"

namespace tilescope {

/// What a user asks a tensor to become.
struct TargetOptions {
    std::optional<Format> format;  ///< None for the logical tensor in its origin's order.
    bool keepLayout = false;       ///< The source's own layout, in place of `format`.
    TileChoice tiles;
    std::optional<DType> cast;
    bool bits = false;  ///< Each value's code as an unsigned integer.

    bool operator==(const TargetOptions&) const = default;
};

/// Throws, with the reason, if the target cannot hold the tensor.
Layout targetLayout(const Layout& source, DType sourceType, const TargetOptions& options);

/// Names the tile options that the target has no use for.
Warnings unusedTileOptions(const Layout& target, const TargetOptions& options);

}  // namespace tilescope
