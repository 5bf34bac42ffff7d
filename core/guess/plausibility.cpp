#include "core/guess/plausibility.h"
#include "core/base/median.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace tilescope {
namespace {

struct Cell {
    double value;
    uint64_t code;
};

/// Short runs from all over the bytes, at the same places whatever the type.
std::vector<Cell> sampledCells(const Tensor& flat) {
    constexpr int64_t kRuns = 32;
    constexpr int64_t kRunBytes = 256;
    const int64_t count = flat.shape().count();
    const int64_t runCells = kRunBytes * 8 / bitsOf(flat.dtype);
    const int64_t runs = ceilDiv(count, runCells);
    std::vector<Cell> cells;
    for (int64_t run = 0; run < runs; run += ceilDiv(runs, kRuns)) {
        const Range range = Range{run * runCells, (run + 1) * runCells}.within({0, count});
        const Buffer bytes = flat.readWindow({range});
        for (int64_t i = 0; i < range.size(); ++i) {
            const Scalar scalar = Scalar::at(flat.dtype, bytes.data(), i);
            Cell& cell = cells.emplace_back(Cell{scalar.value(), 0});
            std::memcpy(&cell.code, scalar.bytes.data(), sizeof cell.code);
        }
    }
    return cells;
}

/// Of telling which of the items have some property.
double bitsToMark(size_t some, size_t all) {
    const auto part = [&](size_t count) {
        return count == 0
                   ? 0
                   : static_cast<double>(count) * std::log2(static_cast<double>(all) / static_cast<double>(count));
    };
    return part(some) + part(all - some);
}

double bitsOfValues(DType dtype, const std::vector<Cell>& ordinary) {
    // The exponents of measured values lie about this far from their median, and that lies near 0.
    constexpr double kUsualSpread = 1.5;
    constexpr int kUsualExponent = 20;
    std::vector<int> exponents;
    uint64_t usedBits = 0;
    for (const Cell& cell : ordinary) {
        exponents.push_back(std::ilogb(cell.value));
        usedBits |= cell.code;
    }
    const int middle = median(exponents);
    // A float that was widened from a narrower one has zeros at the end of its mantissa.
    const int mantissaBits = std::max(traitsOf(dtype).mantissaBits - std::countr_zero(usedBits), 0);
    double bits =
        bitsToMark(std::ranges::count_if(ordinary, [](const Cell& cell) { return cell.value < 0; }), ordinary.size());
    for (const int exponent : exponents) {
        bits += std::log2(2 * kUsualSpread) + std::abs(exponent - middle) / kUsualSpread / std::log(2.0);
        bits += isInteger(dtype) ? exponent : mantissaBits;
        bits += std::max(std::abs(middle) - kUsualExponent, 0) / 2.0;
    }
    return bits;
}

}  // namespace

double plausibilityOf(const Tensor& flat) {
    const std::vector<Cell> cells = sampledCells(flat);
    std::vector<Cell> ordinary;
    std::ranges::copy_if(cells, std::back_inserter(ordinary),
                         [](const Cell& cell) { return cell.value != 0 && std::isfinite(cell.value); });
    const auto width = static_cast<double>(bitsOf(flat.dtype));
    const auto nan =
        static_cast<double>(std::ranges::count_if(cells, [](const Cell& cell) { return std::isnan(cell.value); }));
    const double bits = bitsToMark(ordinary.size(), cells.size()) + 2 * width * nan +
                        (ordinary.empty() ? 0 : bitsOfValues(flat.dtype, ordinary));
    return 1 / (1 + bits / (width * static_cast<double>(cells.size())));
}

}  // namespace tilescope
