#include "core/base/vector_move.h"

#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/base/vector_move.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilescope::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

/// The lines to ask for while so many bytes move. The rest are asked for while the result is streamed out.
constexpr int64_t linesFor(int64_t bytes) {
    return (bytes * 5 / 8 + kCacheLine - 1) / kCacheLine;
}

/// Moves units of `Size` bytes if `Exact`, and else longer ones in steps of `Size`, of which the last overlaps.
template <int64_t Size, bool Exact>
Lookahead moveUnits(const Block& block, Lookahead ahead) {
    constexpr int64_t kAtOnce = 8;
    const bool alongSource = block.columns.count >= std::min(block.rows.count, kAtOnce);
    const auto [sheets, outer, inner] =
        std::array{block.sheets, alongSource ? block.rows : block.columns, alongSource ? block.columns : block.rows};
    const int64_t last = Exact ? 0 : block.unit - Size;
    const auto move = [=](const std::byte* from, std::byte* to) HWY_ATTR {
        for (int64_t at = 0; at < last; at += Size) std::memcpy(to + at, from + at, Size);
        std::memcpy(to + last, from + last, Size);
    };
    for (int64_t sheet = 0; sheet < sheets.count; ++sheet) {
        for (int64_t o = 0; o < outer.count; ++o) {
            const std::byte* from = block.from + sheet * sheets.fromStride + o * outer.fromStride;
            std::byte* to = block.to + sheet * sheets.toStride + o * outer.toStride;
            int64_t i = 0;
            for (; Exact && i + kAtOnce <= inner.count; i += kAtOnce) {
                ahead.fetch(linesFor(kAtOnce * Size));
#pragma GCC unroll 8
                for (int64_t k = i; k < i + kAtOnce; ++k) move(from + k * inner.fromStride, to + k * inner.toStride);
            }
            for (; i < inner.count; ++i) {
                ahead.fetch(linesFor(last + Size));
                move(from + i * inner.fromStride, to + i * inner.toStride);
            }
        }
    }
    return ahead;
}

template <int64_t Size = kCacheLine>
Lookahead moveAnyUnits(const Block& block, Lookahead ahead) {
    if constexpr (Size > 1) {
        if (block.unit < Size) return moveAnyUnits<Size / 2>(block, ahead);
        if (block.unit > Size) return moveUnits<Size, false>(block, ahead);
    }
    return moveUnits<Size, true>(block, ahead);
}

#if HWY_TARGET == HWY_SCALAR

template <class Cell>
Lookahead transpose(const Block& block, Lookahead ahead) {
    return moveAnyUnits(block, ahead);
}

#else

/// Every target shuffles within 16 bytes, so a transpose is made of squares of this side.
template <class Cell>
constexpr int64_t kSide = 16 / sizeof(Cell);

template <class D>
using Square = hn::Vec<D>[kSide<hn::TFromD<D> >];  // NOLINT(*-c-arrays): std::array drops a vector's attributes

/// A vector of which each 16 bytes come from `step` bytes further on.
template <class D>
HWY_INLINE hn::Vec<D> loadSpread(D d, const std::byte* from, int64_t step) {
    using Cell = hn::TFromD<D>;
    constexpr int64_t kParts = hn::MaxLanes(D()) / kSide<Cell>;
    if constexpr (kParts == 1) {
        return hn::LoadU(d, reinterpret_cast<const Cell*>(from));
    } else {
        const hn::Half<D> half;
        return hn::Combine(d, loadSpread(half, from + kParts / 2 * step, step), loadSpread(half, from, step));
    }
}

/// Transposes the square in each 16 bytes, by as many perfect shuffles as its side has bits.
template <class D>
HWY_INLINE void transposeSquare(D d, Square<D>& square) {
    constexpr int64_t kHalf = kSide<hn::TFromD<D> > / 2;
#pragma GCC unroll 4
    for (int64_t round = 1; round <= kHalf; round *= 2) {
        Square<D> next;
#pragma GCC unroll 8
        for (int64_t i = 0; i < kHalf; ++i) {
            next[2 * i] = hn::InterleaveLower(d, square[i], square[i + kHalf]);
            next[2 * i + 1] = hn::InterleaveUpper(d, square[i], square[i + kHalf]);
        }
#pragma GCC unroll 16
        for (int64_t i = 0; i < 2 * kHalf; ++i) square[i] = next[i];
    }
}

/// Where the square after the one at `at` starts. The last overlaps its neighbour, so that none is partial.
HWY_INLINE int64_t nextSquare(int64_t at, int64_t side, int64_t count) {
    return at + side >= count ? count : std::min(at + side, count - side);
}

/// How many go by squares. One that is left over, as the ninth tap of a filter is, moves faster on its own.
HWY_INLINE int64_t countInSquares(int64_t count, int64_t side) {
    return count > side && count % side == 1 ? count - 1 : count;
}

template <class Cell>
HWY_INLINE void moveCells(const std::byte* from, std::byte* to, Loop loop) {
#pragma GCC unroll 8
    for (int64_t i = 0; i < loop.count; ++i)
        std::memcpy(to + i * loop.toStride, from + i * loop.fromStride, sizeof(Cell));
}

/// For at least a vector's worth of rows. Fewer columns than a square has are read as if they were there.
template <class D>
Lookahead transposeWholeRows(D d, const Block& block, Lookahead ahead) {
    using Cell = hn::TFromD<D>;
    constexpr int64_t kColumns = kSide<Cell>;
    constexpr int64_t kRows = hn::MaxLanes(D());
    const auto [sheets, rows, columns] = std::array{block.sheets, block.rows, block.columns};
    const int64_t rowCount = countInSquares(rows.count, kRows);
    const int64_t columnCount = countInSquares(columns.count, kColumns);
    for (int64_t sheet = 0; sheet < sheets.count; ++sheet) {
        const std::byte* const from = block.from + sheet * sheets.fromStride;
        std::byte* const to = block.to + sheet * sheets.toStride;
        for (int64_t row = 0; row < rowCount; row = nextSquare(row, kRows, rowCount)) {
            const std::byte* const source = from + row * rows.fromStride;
            std::byte* const target = to + row * sizeof(Cell);
            for (int64_t column = 0; column < columnCount; column = nextSquare(column, kColumns, columnCount)) {
                ahead.fetch(linesFor(kRows * 16));
                Square<D> square;
#pragma GCC unroll 16
                for (int64_t i = 0; i < kColumns; ++i)
                    square[i] =
                        loadSpread(d, source + column * sizeof(Cell) + i * rows.fromStride, kColumns * rows.fromStride);
                transposeSquare(d, square);
#pragma GCC unroll 16
                for (int64_t i = 0; i < kColumns; ++i) {
                    if (i < columnCount)
                        hn::StoreU(square[i], d, reinterpret_cast<Cell*>(target + (column + i) * columns.toStride));
                }
            }
            if (columnCount < columns.count) {
                moveCells<Cell>(source + columnCount * sizeof(Cell), target + columnCount * columns.toStride,
                                {kRows, rows.fromStride, sizeof(Cell)});
            }
        }
        if (rowCount < rows.count) {
            moveCells<Cell>(from + rowCount * rows.fromStride, to + rowCount * sizeof(Cell),
                            {columns.count, sizeof(Cell), columns.toStride});
        }
    }
    return ahead;
}

/// Touches no other byte, since another thread may be writing it.
template <class D>
HWY_INLINE void storeFirst(D d, hn::Vec<D> vector, int64_t count, std::byte* to) {
    using Cell = hn::TFromD<D>;
    if constexpr (HWY_TARGET <= HWY_AVX3) {
        hn::BlendedStore(vector, hn::FirstN(d, count), d, reinterpret_cast<Cell*>(to));
    } else {
        std::array<Cell, kSide<Cell> > cells;
        hn::StoreU(vector, d, cells.data());
        const auto* from = reinterpret_cast<const std::byte*>(cells.data());
#pragma GCC unroll 4
        for (size_t size = 8; size >= sizeof(Cell); size /= 2) {
            if ((count * sizeof(Cell) & size) == 0) continue;
            std::memcpy(to, from, size);
            from += size;
            to += size;
        }
    }
}

/// For fewer rows than a square has, as with the nine taps of an 8-bit filter.
template <class Cell>
Lookahead transposeFewRows(const Block& block, Lookahead ahead) {
    constexpr int64_t kColumns = kSide<Cell>;
    const hn::Full128<Cell> d;
    const auto [sheets, rows, columns] = std::array{block.sheets, block.rows, block.columns};
    // Where the columns follow each other in the target, the next one overwrites what a store spills.
    const int64_t maySpill = columns.toStride == rows.count * block.unit ? columns.count - kColumns / rows.count : 0;
    for (int64_t sheet = 0; sheet < sheets.count; ++sheet) {
        for (int64_t column = 0; column < columns.count; column = nextSquare(column, kColumns, columns.count)) {
            const std::byte* from = block.from + sheet * sheets.fromStride + column * sizeof(Cell);
            std::byte* to = block.to + sheet * sheets.toStride + column * columns.toStride;
            ahead.fetch(linesFor(kColumns * 16));
            Square<hn::Full128<Cell> > square;
#pragma GCC unroll 16
            for (int64_t i = 0; i < kColumns; ++i)
                square[i] = i < rows.count ? loadSpread(d, from + i * rows.fromStride, 0) : hn::Zero(d);
            transposeSquare(d, square);
#pragma GCC unroll 16
            for (int64_t i = 0; i < kColumns; ++i) {
                if (column + i < maySpill) {
                    hn::StoreU(square[i], d, reinterpret_cast<Cell*>(to + i * columns.toStride));
                } else if (i < columns.count) {
                    storeFirst(d, square[i], rows.count, to + i * columns.toStride);
                }
            }
        }
    }
    return ahead;
}

/// Joins three planes into pixels, or splits them, where a square would be mostly empty. For at least a vector's
/// worth of pixels.
template <bool Joins, class Cell>
Lookahead transposePixels(const Block& block, Lookahead ahead) {
    const hn::ScalableTag<Cell> d;
    const int64_t count = Joins ? block.columns.count : block.rows.count;
    const int64_t plane = Joins ? block.rows.fromStride : block.columns.toStride;
    for (int64_t sheet = 0; sheet < block.sheets.count; ++sheet) {
        const auto from = [&](int64_t channel) {
            return reinterpret_cast<const Cell*>(block.from + sheet * block.sheets.fromStride + channel * plane);
        };
        const auto to = [&](int64_t channel) {
            return reinterpret_cast<Cell*>(block.to + sheet * block.sheets.toStride + channel * plane);
        };
        const std::array sources{from(0), from(Joins ? 1 : 0), from(Joins ? 2 : 0)};
        const std::array targets{to(0), to(Joins ? 0 : 1), to(Joins ? 0 : 2)};
        for (int64_t at = 0; at < count; at = nextSquare(at, HWY_LANES(Cell), count)) {
            ahead.fetch(linesFor(3 * HWY_LANES(uint8_t)));
            if constexpr (Joins) {
                hn::StoreInterleaved3(hn::LoadU(d, sources[0] + at), hn::LoadU(d, sources[1] + at),
                                      hn::LoadU(d, sources[2] + at), d, targets[0] + 3 * at);
            } else {
                auto red = hn::Zero(d);
                auto green = red;
                auto blue = red;
                hn::LoadInterleaved3(d, sources[0] + 3 * at, red, green, blue);
                hn::StoreU(red, d, targets[0] + at);
                hn::StoreU(green, d, targets[1] + at);
                hn::StoreU(blue, d, targets[2] + at);
            }
        }
    }
    return ahead;
}

/// Whether missing columns can be read without leaving the source.
bool hasRoomForSquares(const Block& block, int64_t side) {
    if (block.columns.count >= side) return true;
    int64_t end = side * block.unit;
    for (const Loop& loop : {block.sheets, block.rows}) end += (loop.count - 1) * std::max<int64_t>(loop.fromStride, 0);
    return end <= block.fromEnd - block.from;
}

template <class Cell, int64_t Rows = HWY_LANES(Cell)>
Lookahead transposeSquares(const Block& block, Lookahead ahead) {
    if (block.rows.count >= Rows) return transposeWholeRows(hn::FixedTag<Cell, Rows>(), block, ahead);
    if constexpr (Rows > kSide<Cell>) {
        return transposeSquares<Cell, Rows / 2>(block, ahead);
    } else {
        return transposeFewRows<Cell>(block, ahead);
    }
}

template <class Cell>
Lookahead transpose(const Block& block, Lookahead ahead) {
    constexpr int64_t kLanes = HWY_LANES(Cell);
    if (block.rows.count == 3 && block.columns.toStride == 3 * block.unit && block.columns.count >= kLanes)
        return transposePixels<true, Cell>(block, ahead);
    if (block.columns.count == 3 && block.rows.fromStride == 3 * block.unit && block.rows.count >= kLanes)
        return transposePixels<false, Cell>(block, ahead);
    return hasRoomForSquares(block, kSide<Cell>) ? transposeSquares<Cell>(block, ahead) : moveAnyUnits(block, ahead);
}

#endif

/// Fewer than 64 bytes, without a call.
template <int64_t Size = kCacheLine / 2>
HWY_INLINE void moveFew(const std::byte* from, std::byte* to, int64_t count) {
    if (count >= Size) {
        std::memcpy(to, from, Size);
        std::memcpy(to + count - Size, from + count - Size, Size);
    } else if constexpr (Size > 1) {
        moveFew<Size / 2>(from, to, count);
    }
}

}  // namespace

Lookahead moveBlock(const Block& block, Lookahead ahead) {
    if (block.rows.toStride == block.unit && block.columns.fromStride == block.unit) {
        if (block.unit == 1) return transpose<uint8_t>(block, ahead);
        if (block.unit == 2) return transpose<uint16_t>(block, ahead);
        if (block.unit == 4) return transpose<uint32_t>(block, ahead);
        if (block.unit == 8) return transpose<uint64_t>(block, ahead);
    }
    return moveAnyUnits(block, ahead);
}

Lookahead streamRuns(const std::byte* from, std::byte* to, int64_t length, Loop runs, Lookahead ahead) {
    const hn::ScalableTag<uint8_t> d;
    for (int64_t run = 0; run < runs.count; ++run) {
        const std::byte* const source = from + run * runs.fromStride;
        std::byte* const target = to + run * runs.toStride;
        const int64_t head = std::min<int64_t>(-reinterpret_cast<intptr_t>(target) & (kCacheLine - 1), length);
        const int64_t tail = length - (length - head) % kCacheLine;
        if (head > 0) moveFew(source, target, head);
        for (int64_t line = head; line < tail; line += kCacheLine) {
            if ((line & kCacheLine) == 0) ahead.fetch(1);
            for (int64_t at = line; at < line + kCacheLine; at += HWY_LANES(uint8_t))
                hn::Stream(hn::LoadU(d, reinterpret_cast<const uint8_t*>(source + at)), d,
                           reinterpret_cast<uint8_t*>(target + at));
        }
        if (tail < length) moveFew(source + tail, target + tail, length - tail);
    }
    return ahead;
}

void unpackNibbles(const std::byte* HWY_RESTRICT packed, int64_t count, std::byte* HWY_RESTRICT cells) {
    for (int64_t i = 0; i < count; ++i) {
        const auto pair = static_cast<uint16_t>(packed[i]);
        const auto spread = static_cast<uint16_t>((pair | pair << 4) & 0x0F0F);
        std::memcpy(cells + 2 * i, &spread, 2);
    }
}

void packNibbles(const std::byte* HWY_RESTRICT cells, int64_t count, std::byte* HWY_RESTRICT packed) {
    for (int64_t i = 0; i < count; ++i) {
        uint16_t spread = 0;
        std::memcpy(&spread, cells + 2 * i, 2);
        packed[i] = static_cast<std::byte>(spread | spread >> 4);
    }
}

}  // namespace tilescope::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescope::kernels {

HWY_EXPORT(moveBlock);
HWY_EXPORT(streamRuns);
HWY_EXPORT(unpackNibbles);
HWY_EXPORT(packNibbles);

Lookahead moveBlock(const Block& block, Lookahead ahead) {
    return HWY_DYNAMIC_DISPATCH(moveBlock)(block, ahead);
}

Lookahead streamRuns(const std::byte* from, std::byte* to, int64_t length, Loop runs, Lookahead ahead) {
    return HWY_DYNAMIC_DISPATCH(streamRuns)(from, to, length, runs, ahead);
}

void finishStreaming() {
    hwy::FlushStream();
}

void unpackNibbles(const std::byte* packed, int64_t count, std::byte* cells) {
    HWY_DYNAMIC_DISPATCH(unpackNibbles)(packed, count, cells);
}

void packNibbles(const std::byte* cells, int64_t count, std::byte* packed) {
    HWY_DYNAMIC_DISPATCH(packNibbles)(cells, count, packed);
}

}  // namespace tilescope::kernels
#endif
