#pragma once

#include "core/layout/mapping.h"

namespace tilescope {

/// The tiles of a storage, numbered as they lie. Where only channels are tiled, a tile is 16 pixels in a row × C0.
class TileGrid {
public:
    /// None for a storage without tiles. The mapping must outlive the grid.
    static std::optional<TileGrid> of(const Mapping& mapping);

    int64_t count() const { return mapping_->partShape().count() / planeCells_ * tilesPerPlane_; }
    int64_t tileOf(const Index& element) const;
    /// Without its padding.
    int64_t elementsIn(int64_t tile) const;
    /// "C1 1, H 6–7".
    std::string text(int64_t tile) const;

private:
    TileGrid(const Mapping& mapping, int64_t planeCells, int64_t tileCells);
    /// Of the storage's parts.
    std::vector<Box> boxesOf(int64_t tile) const;

    const Mapping* mapping_;
    int64_t planeCells_;  ///< Tiles start anew in each plane.
    int64_t tileCells_;
    int64_t tilesPerPlane_;
};

}  // namespace tilescope
