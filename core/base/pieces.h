#pragma once

#include <functional>

#include "core/base/box.h"

namespace tilescope {

/// What it takes to work on one box.
struct Effort {
    int64_t cells = 0;  ///< Held in memory at once.
    int64_t runs = 0;   ///< Separate reads and writes.

    /// Both stop growing far past anything that could be done, and never overflow.
    Effort operator+(const Effort& other) const;
    Effort operator*(int64_t times) const;
    /// The same time, for work that holds only so many cells at once.
    Effort holding(int64_t most) const;
    /// A rough time, in units of moving one cell.
    double cost() const;
};

using EffortOf = std::function<Effort(const Box&)>;

/// The effort of reading or writing a box of a row-major array.
Effort transferEffort(const Shape& shape, const Box& box);

/// A box cut into a grid of pieces. The cut never depends on the number of threads, so neither does a result.
class Pieces {
public:
    /// Halves the piece, each time along the axis where that costs least, until it holds at most `maxCells`.
    Pieces(Box whole, int64_t maxCells, const EffortOf& effortOf);
    /// Pieces of the given size.
    Pieces(Box whole, const Shape& piece);

    int64_t count() const { return grid_.count(); }
    Box operator[](int64_t number) const;

private:
    Box whole_;
    Shape piece_;
    Shape grid_;
};

}  // namespace tilescope
