#include "core/guess/plausibility.h"
#include "core/base/median.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

namespace tilescope {
namespace {

struct Cell {
    double value;
    uint64_t code;
};

/// Short runs from all over the bytes, at the same places whatever the type.
std::vector<Cell> sampledCells(const Tensor& flat, int64_t mostRuns = 32) {
    constexpr int64_t kRunBytes = 256;
    const int64_t count = flat.shape().count();
    const int64_t runCells = kRunBytes * 8 / bitsOf(flat.dtype);
    const int64_t runs = ceilDiv(count, runCells);
    std::vector<Cell> cells;
    for (int64_t run = 0; run < runs; run += ceilDiv(runs, mostRuns)) {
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

std::optional<DType> halfTypeOf(const Tensor& flat) {
    constexpr uint64_t kBinade = 128;
    constexpr uint64_t kNear = 16;
    std::vector<double> counts(1 << 15);
    for (const Cell& cell : sampledCells(flat, 256)) ++counts[cell.code % counts.size()];
    // A few distinct values show no density.
    if (std::ranges::count_if(counts, [](double count) { return count > 0; }) < 200) return std::nullopt;
    double forBFloat16 = 0;
    for (uint64_t border = kBinade; border < counts.size(); border += kBinade) {
        const double below = std::accumulate(&counts[border - kNear], &counts[border], 0.0);
        const double above = std::accumulate(&counts[border + 1], &counts[border + 1 + kNear], 0.0);
        // Leave out the borders that both types have, and those at which the values end.
        if (border % (8 * kBinade) == 0 || 6 * std::min(below, above) < std::max(below, above)) continue;
        forBFloat16 += above * std::log(2 * 0.64) + below * std::log(2 * 0.36);
    }
    if (std::abs(forBFloat16) < 8) return std::nullopt;
    return forBFloat16 > 0 ? DType::BFloat16 : DType::Float16;
}

int64_t headerBytesOf(const Tensor& flat, int64_t lead) {
    constexpr int64_t kLongestHeader = 8192;
    const int64_t width = cellBytes(flat.dtype);
    const int64_t count = flat.shape().count();
    const int64_t cells = std::min(kLongestHeader / width, count / 4);
    if (cells == 0 || bitsOf(flat.dtype) < 8) return 0;
    std::vector<double> sizes;
    for (const Cell& cell :
         sampledCells({flat.dtype, Layout::plain({count - cells}), bytesFrom(flat.bytes, cells * width)}))
        sizes.push_back(std::isfinite(cell.value) ? std::abs(cell.value) : HUGE_VAL);
    std::ranges::sort(sizes);
    const double low = sizes[sizes.size() / 200];
    const double high = 2 * sizes.back();
    const double leastPositive = sizes.back() > 0 ? *std::ranges::upper_bound(sizes, 0.0) : 0;

    const Buffer head = flat.readWindow({{0, cells}});
    const int roundness = std::countr_zero(static_cast<uint64_t>(lead + count * width));
    int64_t best = 0;
    double bestScore = 6;
    double score = 0;
    int64_t strange = 0;
    for (int64_t cell = 0; cell < cells; ++cell) {
        const double size = std::abs(Scalar::at(flat.dtype, head.data(), cell).value());
        const bool isUsual = size <= high && (size == 0 ? low == 0 : size >= std::max(low, leastPositive) / 4);
        score += isUsual ? -1 : 2;
        strange += !isUsual && size != 0 ? 1 : 0;
        // Tensors have round sizes. Without that sign, zeros at the start may be a first row of zeros.
        const int gained = std::countr_zero(static_cast<uint64_t>((count - cell - 1) * width)) - roundness;
        if (gained < 2 && strange < 4) continue;
        if (const double own = score + std::max(gained, 0); own > bestScore && score > 0)
            std::tie(best, bestScore) = std::pair(lead + (cell + 1) * width, own);
    }
    return best;
}

}  // namespace tilescope
