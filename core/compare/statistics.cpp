#include "core/compare/statistics.h"

#include <cmath>
#include <cstring>
#include <mutex>
#include <random>

#include "core/convert/gather.h"

namespace tilescope {
namespace {

constexpr int64_t kBatch = 2048;
constexpr int64_t kSampleSize = int64_t{1} << 18;
constexpr int64_t kCodes = int64_t{1} << 16;

/// The elements of a window, packed together, with its padding counted and dropped.
struct Elements {
    Buffer cells;
    int64_t count;
};

Elements readElements(const Tensor& tensor, const Box& window, Statistics& statistics) {
    Buffer cells = tensor.readWindow(window);
    const int64_t total = volumeOf(window);
    const Buffer padding = markPadding({tensor.mapping(), window}, 1);
    if (!padding) return {std::move(cells), total};

    const int64_t width = cellBytes(tensor.dtype);
    const uint8_t* marks = padding.as<uint8_t>();
    int64_t kept = 0;
    for (int64_t at = 0; at < total;) {
        const int64_t end = std::find(marks + at, marks + total, 1) - marks;
        std::memmove(cells.data() + kept * width, cells.data() + at * width, (end - at) * width);
        kept += end - at;
        for (at = end; at < total && marks[at] != 0; ++at)
            statistics.dirtyPadding += anyBitSet(cells.data() + at * width, width);
    }
    statistics.padding += total - kept;
    return {std::move(cells), kept};
}

Pieces storagePieces(const Tensor& tensor) {
    const Shape& parts = tensor.mapping().partShape();
    return {wholeBox(parts), pieceCells(tensor.dtype) / 2,
            [&](const Box& window) { return tensor.effortOfWindow(window); }};
}

template <class Code>
void tally(const Elements& elements, uint32_t* counts) {
    const Code* codes = elements.cells.as<Code>();
#pragma GCC unroll 8
    for (int64_t i = 0; i < elements.count; ++i) ++counts[codes[i]];
}

/// A narrow type has few codes, and counting them is faster than decoding.
bool hasFewCodes(const Tensor& tensor) {
    return bitsOf(tensor.dtype) <= 16 && tensor.shape().count() > kCodes;
}

Summary summarizeByCodes(const Tensor& tensor, const Task& task) {
    const Pieces pieces = storagePieces(tensor);
    Statistics statistics;
    std::vector<int64_t> totals(int64_t{1} << bitsOf(tensor.dtype));
    std::mutex mutex;
    parallelFor(pieces.count(), task, [&](int64_t number) {
        Statistics padding;
        const Elements elements = readElements(tensor, pieces[number], padding);
        const Buffer counts = Buffer::filled(std::ssize(totals) * 4, 0);
        (bitsOf(tensor.dtype) == 16 ? tally<uint16_t> : tally<uint8_t>)(elements, counts.as<uint32_t>());
        const std::scoped_lock lock(mutex);
        statistics.merge(padding);
        for (size_t code = 0; code < totals.size(); ++code) totals[code] += counts.as<uint32_t>()[code];
    });

    std::vector<Distribution::Entry> entries;
    for (size_t code = 0; code < totals.size(); ++code) {
        const int64_t times = totals[code];
        if (times == 0) continue;
        const double value = Scalar::at(tensor.dtype, reinterpret_cast<const std::byte*>(&code), 0).value();
        if (std::isnan(value)) {
            statistics.nan += times;
        } else if (std::isinf(value)) {
            (value > 0 ? statistics.plusInfinity : statistics.minusInfinity) += times;
        } else {
            statistics.zeros += value == 0 ? times : 0;
            statistics.finite.addRepeated(value, times);
            entries.push_back({value, static_cast<double>(times)});
        }
    }
    return {statistics, Distribution(std::move(entries), false)};
}

/// Several times as fast as Statistics::add, for values of at most 32 bits, whose squares a double holds. It takes none
/// unless all are finite. Its lanes are the same on every processor, and so is the result.
bool addAllFinite(const std::array<double, kBatch>& values, Statistics& statistics) {
    using Two = double __attribute__((vector_size(16)));
    constexpr size_t kVectors = 2;
    const auto forEachTwo = [&](const auto& visit) {
        for (size_t at = 0; at < kBatch; at += 2 * kVectors) {
#pragma GCC unroll 2
            for (size_t i = 0; i < kVectors; ++i) visit(i, Two{values[at + 2 * i], values[at + 2 * i + 1]});
        }
    };
    const auto total = [](const std::array<Two, kVectors>& sums) {
        const Two both = sums[0] + sums[1];
        return both[0] + both[1];
    };
    const double first = values[0];
    std::array<Two, kVectors> sums{};
    std::array<Two, kVectors> lows;
    lows.fill(Two{first, first});
    std::array<Two, kVectors> highs = lows;
    auto minusZeros = Two{} < Two{};
    forEachTwo([&](size_t i, Two two) {
        sums[i] += two - first;
        lows[i] = lows[i] < two ? lows[i] : two;
        highs[i] = highs[i] > two ? highs[i] : two;
        minusZeros += two == 0;
    });
    MomentSums moments{first, first, first, total(sums) / kBatch};
    if (!std::isfinite(moments.shift)) return false;
    for (size_t i = 0; i < kVectors; ++i) {
        moments.low = std::min({moments.low, lows[i][0], lows[i][1]});
        moments.high = std::max({moments.high, highs[i][0], highs[i][1]});
    }
    sums = {};
    forEachTwo([&](size_t i, Two two) { sums[i] += (two - first - moments.shift) * (two - first - moments.shift); });
    moments.squares = total(sums);
    statistics.finite.add(moments, kBatch);
    statistics.zeros -= minusZeros[0] + minusZeros[1];
    return true;
}

Summary summarizeByValues(const Tensor& tensor, bool takesSample, const Task& task) {
    const Pieces pieces = storagePieces(tensor);
    const int64_t spacing = std::max<int64_t>(ceilDiv(tensor.shape().count(), kSampleSize), 1);
    std::vector<Statistics> parts(pieces.count());
    std::vector<Distribution::Entry> entries;
    std::mutex mutex;
    parallelFor(pieces.count(), task, [&](int64_t number) {
        const Elements elements = readElements(tensor, pieces[number], parts[number]);
        // Uneven gaps, or the sample could meet the same channel every time.
        std::minstd_rand random(number + 1);
        std::uniform_int_distribution<int64_t> gap(1, 2 * spacing - 1);
        int64_t next = gap(random) - 1;
        std::vector<Distribution::Entry> sample;
        std::array<double, kBatch> batch;
        for (int64_t done = 0; done < elements.count; done += kBatch) {
            const std::span values(batch.data(), std::min(kBatch, elements.count - done));
            decode(tensor.dtype, elements.cells.data() + done * cellBytes(tensor.dtype), values);
            const bool isAdded =
                bitsOf(tensor.dtype) <= 32 && values.size() == kBatch && addAllFinite(batch, parts[number]);
            const std::span<const double> finite = isAdded ? values : parts[number].add(values);
            for (; takesSample && next < std::ssize(finite); next += gap(random))
                sample.push_back({finite[next], static_cast<double>(spacing)});
            next -= std::ssize(finite);
        }
        const std::scoped_lock lock(mutex);
        entries.insert(entries.end(), sample.begin(), sample.end());
    });

    Statistics statistics;
    for (const Statistics& part : parts) statistics.merge(part);
    for (const auto extreme : {statistics.finite.min(), statistics.finite.max()}) {
        if (extreme && spacing > 1) entries.push_back({*extreme, 1});
    }
    return {statistics, Distribution(std::move(entries), spacing > 1)};
}

}  // namespace

std::span<double> Statistics::add(std::span<double> values) {
    size_t kept = 0;
    for (const double value : values) {
        if (std::isfinite(value)) {
            zeros += value == 0;
            values[kept++] = value;
        } else {
            ++(std::isnan(value) ? nan : (value > 0 ? plusInfinity : minusInfinity));
        }
    }
    finite.add(values.first(kept));
    return values.first(kept);
}

void Statistics::merge(const Statistics& other) {
    finite.merge(other.finite);
    nan += other.nan;
    plusInfinity += other.plusInfinity;
    minusInfinity += other.minusInfinity;
    zeros += other.zeros;
    padding += other.padding;
    dirtyPadding += other.dirtyPadding;
}

Summary summarize(const Tensor& tensor, const Task& task) {
    return hasFewCodes(tensor) ? summarizeByCodes(tensor, task) : summarizeByValues(tensor, true, task);
}

Statistics statisticsOf(const Tensor& tensor, const Task& task) {
    return (hasFewCodes(tensor) ? summarizeByCodes(tensor, task) : summarizeByValues(tensor, false, task)).statistics;
}

}  // namespace tilescope
