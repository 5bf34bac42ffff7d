#include "core/compare/statistics.h"

#include <cmath>
#include <cstring>
#include <mutex>
#include <random>

#include "core/compare/vector_sums.h"
#include "core/convert/gather.h"

namespace tilescope {
namespace {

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

/// Several times as fast as Statistics::add. It takes only a whole batch of finite values of the commonest types.
bool addAllFinite(DType dtype, const std::byte* cells, int64_t count, Statistics& statistics) {
    if (count != kBatchSize || (dtype != DType::Float32 && dtype != DType::Int32)) return false;
    const auto sums = dtype == DType::Float32 ? kernels::sumFloats(reinterpret_cast<const float*>(cells))
                                              : kernels::sumIntegers(reinterpret_cast<const int32_t*>(cells));
    if (!sums) return false;
    statistics.finite.add(sums->moments, count);
    statistics.zeros += sums->zeros;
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
        std::array<double, kBatchSize> batch;
        for (int64_t done = 0; done < elements.count; done += kBatchSize) {
            const std::span values(batch.data(), std::min(kBatchSize, elements.count - done));
            const std::byte* cells = elements.cells.data() + done * cellBytes(tensor.dtype);
            const bool isAdded = addAllFinite(tensor.dtype, cells, std::ssize(values), parts[number]);
            if (!isAdded || takesSample) decode(tensor.dtype, cells, values);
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
