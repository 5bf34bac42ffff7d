#include "core/base/pieces.h"

#include <bit>
#include <limits>

namespace tilescope {
namespace {

/// A system call takes about as long as moving this many cells.
constexpr double kCellsPerRun = 2048;

int64_t capped(double amount) {
    return static_cast<int64_t>(std::min(amount, 0x1p60));
}

/// About half, and a multiple of the usual tile sizes where the size allows.
int64_t halved(int64_t size) {
    constexpr int64_t kTile = 64;
    if (size > 4 * kTile) return ceilDiv(size, 2 * kTile) * kTile;
    return static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(size - 1)));
}

Shape choosePiece(const Box& whole, int64_t maxCells, const EffortOf& effortOf) {
    Box piece = whole;
    while (volumeOf(piece) > 1 && effortOf(piece).cells > maxCells) {
        Box best;
        double leastCost = std::numeric_limits<double>::infinity();
        for (size_t axis = 0; axis < piece.size(); ++axis) {
            if (piece[axis].size() == 1) continue;
            Box half = piece;
            half[axis].end = half[axis].begin + halved(half[axis].size());
            const double cost = effortOf(half).cost() / static_cast<double>(volumeOf(half));
            // An outer axis wins a near tie, which keeps the pieces in file order.
            if (cost < leastCost * 0.999) {
                leastCost = cost;
                best = half;
            }
        }
        piece = best;
    }
    return shapeOf(piece);
}

Shape gridOf(const Box& whole, const Shape& piece) {
    std::vector<int64_t> grid;
    for (size_t axis = 0; axis < whole.size(); ++axis) {
        grid.push_back(ceilDiv(whole[axis].size(), std::max<int64_t>(piece[axis], 1)));
    }
    return Shape(std::move(grid));
}

}  // namespace

Effort Effort::operator+(const Effort& other) const {
    return {capped(static_cast<double>(cells + other.cells)), capped(static_cast<double>(runs + other.runs))};
}

Effort Effort::operator*(int64_t times) const {
    const auto factor = static_cast<double>(times);
    return {capped(static_cast<double>(cells) * factor), capped(static_cast<double>(runs) * factor)};
}

Effort Effort::holding(int64_t most) const {
    return cells <= most ? *this : Effort{most, capped(cost() / kCellsPerRun)};
}

double Effort::cost() const {
    return static_cast<double>(cells) + kCellsPerRun * static_cast<double>(runs);
}

Effort transferEffort(const Shape& shape, const Box& box) {
    const int64_t cells = volumeOf(box);
    return {cells, cells == 0 ? 0 : cells / runLength(shape, box)};
}

Pieces::Pieces(Box whole, int64_t maxCells, const EffortOf& effortOf)
    : whole_(std::move(whole)), piece_(choosePiece(whole_, maxCells, effortOf)), grid_(gridOf(whole_, piece_)) {}

Pieces::Pieces(Box whole, const Shape& piece)
    : whole_(std::move(whole)), piece_(piece), grid_(gridOf(whole_, piece_)) {}

Box Pieces::operator[](int64_t number) const {
    const Index at = grid_.indexAt(number);
    Box box = whole_;
    for (size_t axis = 0; axis < box.size(); ++axis) {
        box[axis].begin += at[axis] * piece_[axis];
        box[axis].end = std::min(box[axis].end, box[axis].begin + piece_[axis]);
    }
    return box;
}

}  // namespace tilescope
