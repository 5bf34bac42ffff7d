#include "core/steps/making.h"

#include <cmath>
#include <numbers>

namespace tilescope {
namespace {

template <class ValueAt>
ArrayPtr byNumber(DType dtype, const Shape& shape, ValueAt valueAt) {
    using Value = decltype(valueAt(0));
    const auto read = [=](const Box& box) {
        Cells cells{dtype, Buffer(volumeOf(box) * sizeof(Value))};
        forEachRun(shape, box, [&](int64_t offset, int64_t done, int64_t count) {
            for (int64_t i = 0; i < count; ++i) cells.values.as<Value>()[done + i] = valueAt(offset + i);
        });
        return cells;
    };
    return computedArray(dtype, shape, {}, read, [](const Box& box) { return Effort{2 * volumeOf(box), 1}; });
}

/// One output of SplitMix64.
uint64_t scrambled(uint64_t seed, uint64_t number) {
    uint64_t bits = seed + (number + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

}  // namespace

ArrayPtr numbersOf(const Shape& shape, int64_t start, int64_t step) {
    return byNumber(DType::Int64, shape, [=](int64_t number) {
        return static_cast<uint64_t>(start) + static_cast<uint64_t>(number) * static_cast<uint64_t>(step);
    });
}

ArrayPtr realsOf(const Shape& shape, double start, double step) {
    return byNumber(DType::Float64, shape,
                    [=](int64_t number) { return number == 0 ? start : start + static_cast<double>(number) * step; });
}

ArrayPtr noiseOf(const Shape& shape, uint64_t seed) {
    return byNumber(DType::Float64, shape, [stream = scrambled(seed, 0)](int64_t number) {
        const auto uniform = [&](uint64_t draw) {
            return (static_cast<double>(scrambled(stream, 2 * number + draw) >> 12) + 0.5) * 0x1p-52;
        };
        return std::sqrt(-2 * std::log(uniform(0))) * std::cos(2 * std::numbers::pi * uniform(1));
    });
}

}  // namespace tilescope
