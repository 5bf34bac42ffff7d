#pragma once

#include "core/layout/layout.h"

namespace tilescope {

/// What is known of some bytes whose logical axes are still open.
struct Storage {
    Format format;
    DType dtype;
    TileChoice tiles;            ///< Stated; they win over what the storage shape shows.
    std::optional<Shape> shape;  ///< None for bytes without one.
    int64_t bytes = 0;

    /// The stated tile sizes, else those that the storage shape shows, else the defaults.
    Tiling tiling() const;
};

/// How closely a layout's storage shape must agree with the one found.
enum class Agreement : uint8_t {
    Exact,
    Loose,      ///< The same cells in the same order: flat, or with more or fewer axes of size 1.
    SameBytes,  ///< Only the size agrees.
};

/// The layout that lays this logical shape out as `storage`, if there is one.
std::optional<Layout> fitLayout(const Storage& storage, const Shape& shape, const Axes& axes, Agreement agreement);

/// The largest logical tensor that a storage shape holds, so that padding counts as data. None where the storage
/// shape does not tell, as in FRACTAL_Z, which merges axes.
std::optional<Layout> fillStorage(const Storage& storage, Origin origin);

}  // namespace tilescope
