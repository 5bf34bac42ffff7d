#include "core/view/fold.h"

#include <bit>
#include <cmath>
#include <numeric>

#include "core/number/cast.h"

namespace tilescope {
namespace {

/// Turns a float's bits into an integer that sorts as the float does, and back. NaN sorts beyond the infinities,
/// so the two extremes of a block tell whether all of it is finite.
template <class Bits>
Bits sortable(Bits bits) {
    return static_cast<Bits>(bits ^ ((bits >> (8 * sizeof(Bits) - 1)) & std::numeric_limits<Bits>::max()));
}

template <class Bits, class ValueOf>
class Folder {
public:
    Folder(const Bits* cells, const uint8_t* marks, int64_t width, ValueOf valueOf)
        : cells_(cells), marks_(marks), width_(width), valueOf_(valueOf), low_(width), high_(width), anyMarks_(width) {}

    std::vector<Extremes> fold(const std::vector<Range>& rows, const std::vector<Range>& columns) {
        std::vector<Extremes> blocks;
        blocks.reserve(rows.size() * columns.size());
        for (const Range band : rows) {
            foldDown(band);
            for (const Range span : columns) blocks.push_back(foldAcross(band, span));
        }
        return blocks;
    }

private:
    /// The hot loop, which the compiler turns into vector code.
    void foldDown(Range band) {
        Bits* __restrict low = low_.data();
        Bits* __restrict high = high_.data();
        uint8_t* __restrict anyMarks = anyMarks_.data();
        const int64_t width = width_;
        std::fill_n(low, width, std::numeric_limits<Bits>::max());
        std::fill_n(high, width, std::numeric_limits<Bits>::min());
        for (int64_t row = band.begin; row < band.end; ++row) {
            const Bits* cells = cells_ + row * width;
            for (int64_t column = 0; column < width; ++column) {
                const Bits key = sortable(cells[column]);
                low[column] = std::min(low[column], key);
                high[column] = std::max(high[column], key);
            }
        }
        if (marks_ == nullptr) return;
        std::fill_n(anyMarks, width, 0);
        for (int64_t row = band.begin; row < band.end; ++row) {
            const uint8_t* marks = marks_ + row * width;
            for (int64_t column = 0; column < width; ++column) anyMarks[column] |= marks[column];
        }
    }

    Extremes foldAcross(Range band, Range span) const {
        Bits low = std::numeric_limits<Bits>::max();
        Bits high = std::numeric_limits<Bits>::min();
        uint8_t marks = 0;
        for (int64_t column = span.begin; column < span.end; ++column) {
            low = std::min(low, low_[column]);
            high = std::max(high, high_[column]);
            marks |= anyMarks_[column];
        }
        const Extremes block{valueOf_(sortable(low)), valueOf_(sortable(high)), marks};
        const bool ordinary = std::isfinite(block.low) && std::isfinite(block.high) && (marks & kNoElement) == 0;
        return ordinary ? block : cellByCell(band, span);
    }

    Extremes cellByCell(Range band, Range span) const {
        Extremes block;
        for (int64_t row = band.begin; row < band.end; ++row) {
            for (int64_t cell = row * width_ + span.begin; cell < row * width_ + span.end; ++cell) {
                const uint8_t mark = marks_ == nullptr ? 0 : marks_[cell];
                block.marks |= mark;
                if ((mark & kNoElement) != 0) continue;
                if (const double value = valueOf_(cells_[cell]); std::isfinite(value)) {
                    block.merge({value, value, 0});
                } else {
                    block.marks |= std::isnan(value) ? kNaN : (value > 0 ? kPlusInfinity : kMinusInfinity);
                }
            }
        }
        return block;
    }

    const Bits* cells_;
    const uint8_t* marks_;
    int64_t width_;
    ValueOf valueOf_;
    std::vector<Bits> low_;
    std::vector<Bits> high_;
    std::vector<uint8_t> anyMarks_;
};

/// bfloat16 holds every value of every type of up to 8 bits.
Buffer asBFloat16(const Cells& cells, int64_t count) {
    std::array<uint8_t, 256> codes{};
    std::iota(codes.begin(), codes.end(), 0);
    std::array<int16_t, 256> table{};
    castCells(cells.dtype, reinterpret_cast<const std::byte*>(codes.data()), DType::BFloat16,
              reinterpret_cast<std::byte*>(table.data()), int64_t{1} << bitsOf(cells.dtype));
    Buffer wide(count * 2);
    std::transform(cells.values.as<uint8_t>(), cells.values.as<uint8_t>() + count, wide.as<int16_t>(),
                   [&](uint8_t code) { return table[code]; });
    return wide;
}

}  // namespace

std::vector<Extremes> fold(const PlaneTile& tile, const std::vector<Range>& rows, const std::vector<Range>& columns) {
    const Cells& cells = tile.cells;
    const int64_t count = rows.back().end * tile.width;
    const auto run = [&](const auto* bits, auto valueOf) {
        return Folder(bits, cells.marks.as<uint8_t>(), tile.width, valueOf).fold(rows, columns);
    };
    const auto runHalves = [&](const Buffer& halves, DType dtype) {
        return run(halves.as<int16_t>(), [table = valueTable(dtype).data()](int16_t bits) -> double {
            return table[static_cast<uint16_t>(bits)];
        });
    };
    const auto runDoubles = [&](const Buffer& doubles) {
        return run(doubles.as<int64_t>(), [](int64_t bits) { return std::bit_cast<double>(bits); });
    };

    if (cells.dtype == DType::Float16 || cells.dtype == DType::BFloat16) return runHalves(cells.values, cells.dtype);
    if (cells.dtype == DType::Float32)
        return run(cells.values.as<int32_t>(), [](int32_t bits) -> double { return std::bit_cast<float>(bits); });
    if (cells.dtype == DType::Float64) return runDoubles(cells.values);
    if (bitsOf(cells.dtype) <= 8) return runHalves(asBFloat16(cells, count), DType::BFloat16);
    const Buffer doubles(count * 8);
    decode(cells.dtype, cells.values.data(), std::span(doubles.as<double>(), count));
    return runDoubles(doubles);
}

}  // namespace tilescope
