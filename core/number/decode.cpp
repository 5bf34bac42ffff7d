#include "core/number/decode.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <mutex>
#include <vector>

#include "core/number/small_float.h"
#include "core/number/vector_cast.h"

namespace tilescope {
namespace {

static_assert(std::endian::native == std::endian::little, "cells are little-endian, in memory as in files");

template <class Cell, class Value, class Read>
void decodeEach(const std::byte* cells, std::span<Value> values, Read read) {
    for (size_t i = 0; i < values.size(); ++i) {
        Cell cell;
        std::memcpy(&cell, cells + i * sizeof(Cell), sizeof(Cell));
        values[i] = read(cell);
    }
}

template <class Cell, class Value>
void decodeNative(const std::byte* cells, std::span<Value> values) {
    using Real = decltype(magnitudeOf(Value{}));
    decodeEach<Cell>(cells, values, [](Cell cell) { return static_cast<Real>(cell); });
}

template <class Component, class Value>
void decodeComplex(const std::byte* cells, std::span<Value> values) {
    decodeEach<std::array<Component, 2>>(cells, values, [](const std::array<Component, 2>& cell) -> Value {
        const std::complex<double> value(cell[0], cell[1]);
        if constexpr (!kIsComplexValue<Value>) {
            return std::isnan(cell[0]) || std::isnan(cell[1]) ? std::numeric_limits<double>::quiet_NaN()
                                                              : std::abs(value);
        } else {
            return value;
        }
    });
}

template <class Value>
void decodeAs(DType dtype, const std::byte* cells, std::span<Value> values) {
    const auto lookUp = [&] { return [table = valueTable(dtype).data()](uint16_t code) { return table[code]; }; };
    switch (dtype) {
        case DType::Bool: return decodeEach<uint8_t>(cells, values, [](uint8_t cell) { return cell != 0 ? 1.0 : 0.0; });
        case DType::Int4: return decodeEach<uint8_t>(cells, values, [](uint8_t cell) { return (cell ^ 8) - 8.0; });
        case DType::Int8: return decodeNative<int8_t>(cells, values);
        case DType::UInt8: return decodeNative<uint8_t>(cells, values);
        case DType::Int16: return decodeNative<int16_t>(cells, values);
        case DType::UInt16: return decodeNative<uint16_t>(cells, values);
        case DType::Int32: return decodeNative<int32_t>(cells, values);
        case DType::UInt32: return decodeNative<uint32_t>(cells, values);
        case DType::Int64: return decodeNative<int64_t>(cells, values);
        case DType::UInt64: return decodeNative<uint64_t>(cells, values);
        case DType::Float32: return decodeNative<float>(cells, values);
        case DType::Float64: return decodeNative<double>(cells, values);
        case DType::Complex64: return decodeComplex<float>(cells, values);
        case DType::Complex128: return decodeComplex<double>(cells, values);
        case DType::Float16:
        case DType::BFloat16: return decodeEach<uint16_t>(cells, values, lookUp());
        default: return decodeEach<uint8_t>(cells, values, lookUp());
    }
}

}  // namespace

void decode(DType dtype, const std::byte* cells, std::span<double> values) {
    const int64_t done = kernels::isVectorSource(dtype) ? kernels::vectorShare(dtype, cells, std::ssize(values)) : 0;
    if (done > 0) kernels::decodeDoubles(dtype, cells, values.first(done));
    decodeAs(dtype, cells + done * cellBytes(dtype), values.subspan(done));
}

void decode(DType dtype, const std::byte* cells, std::span<Wide> values) {
    decodeAs(dtype, cells, values);
}

void decode(DType dtype, const std::byte* cells, std::span<std::complex<double>> values) {
    decodeAs(dtype, cells, values);
}

std::span<const float> valueTable(DType dtype) {
    struct Table {
        std::once_flag made;
        std::vector<float> values;
    };
    static std::vector<Table> tables(allDTypes().size());
    Table& table = tables[static_cast<size_t>(dtype)];
    std::call_once(table.made, [&] {
        table.values.resize(size_t{1} << bitsOf(dtype));
        for (uint32_t code = 0; code < table.values.size(); ++code) {
            table.values[code] = static_cast<float>(smallFloatValue(dtype, code));
        }
    });
    return table.values;
}

bool anyBitSet(const std::byte* cell, int64_t bytes) {
    return std::any_of(cell, cell + bytes, [](std::byte byte) { return byte != std::byte{0}; });
}

Scalar Scalar::at(DType dtype, const std::byte* cells, int64_t number) {
    Scalar scalar{dtype};
    std::copy_n(cells + number * cellBytes(dtype), cellBytes(dtype), scalar.bytes.begin());
    return scalar;
}

double Scalar::value() const {
    double result = 0;
    decode(dtype, bytes.data(), {&result, 1});
    return result;
}

}  // namespace tilescope
