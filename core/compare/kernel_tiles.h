#pragma once

#include "core/compare/tolerance.h"

namespace tilescope {

/// How a kernel cuts the last axes of its output into tiles, and hands those to its cores.
struct KernelTiling {
    enum class Deal : uint8_t {
        Rounds,  ///< Tile n goes to core n % cores.
        Blocks,  ///< Each core takes ⌈tiles / cores⌉ neighbours.
    };

    std::optional<Shape> tile;
    std::optional<int64_t> cores;
    Deal deal = Deal::Rounds;

    /// Sets "tiling", "cores" or "deal" from its text. An empty text unsets it.
    void set(std::string_view name, std::string_view text);
    /// Those that are set, as names and texts.
    std::vector<std::pair<std::string, std::string>> texts() const;

    bool operator==(const KernelTiling&) const = default;
};

/// The mismatches in each of a kernel's tiles. Tiles count in row-major order, through the leading axes too.
class KernelTiles {
public:
    /// One pass over the pair. Null if the tiling has no tile; throws if it does not suit the shape.
    static std::shared_ptr<const KernelTiles> judge(const KernelTiling& tiling, const Pair& pair,
                                                    const Tolerance& tolerance, const Task& task = {});
    KernelTiles(const KernelTiling& tiling, const Shape& shape, std::vector<int64_t> mismatches = {},
                double allowedShare = 0);

    const KernelTiling& tiling() const { return tiling_; }
    const Shape& shape() const { return shape_; }
    /// With all axes of the tensor.
    const Shape& tile() const { return tile_; }
    int64_t count() const { return grid_.count(); }
    const std::vector<int64_t>& mismatches() const { return mismatches_; }
    double allowedShare() const { return allowedShare_; }
    int64_t mismatchesIn(int64_t tile) const { return mismatches_[tile]; }

    /// With more mismatches than the tolerance's share of them.
    bool fails(int64_t tile) const {
        return static_cast<double>(mismatches_[tile]) > allowedShare_ * static_cast<double>(volumeOf(boxOf(tile)));
    }

    int64_t tileOf(const Index& element) const;
    Box boxOf(int64_t tile) const;
    int64_t coreOf(int64_t tile) const { return isInRounds() ? tile % cores() : tile / turns(); }
    /// How many tiles its core has done before it.
    int64_t turnOf(int64_t tile) const { return isInRounds() ? tile / cores() : tile % turns(); }
    /// "tile 12 on core 4".
    std::string nameOf(int64_t tile) const;

private:
    bool isInRounds() const { return tiling_.deal == KernelTiling::Deal::Rounds; }
    int64_t cores() const { return tiling_.cores.value_or(1); }
    int64_t turns() const { return ceilDiv(count(), cores()); }
    void add(const Box& box, const std::vector<uint8_t>& mismatched);

    KernelTiling tiling_;
    Shape shape_;
    Shape tile_;
    Shape grid_;
    std::vector<int64_t> mismatches_;
    double allowedShare_;
};

}  // namespace tilescope
