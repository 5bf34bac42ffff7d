#pragma once

#include <array>
#include <complex>
#include <cstddef>
#include <span>

#include "core/number/any_value.h"
#include "core/number/dtype.h"

namespace tilescope {

/// Cells to values. A complex cell gives its modulus, except as a complex value; a Wide holds every integer.
void decode(DType dtype, const std::byte* cells, std::span<double> values);
void decode(DType dtype, const std::byte* cells, std::span<Wide> values);
void decode(DType dtype, const std::byte* cells, std::span<std::complex<double>> values);

/// The value of every code of a float type of at most 16 bits.
std::span<const float> valueTable(DType dtype);

/// Whether any bit of a cell is set.
bool anyBitSet(const std::byte* cell, int64_t bytes);

/// One value with its exact bits.
struct Scalar {
    DType dtype = DType::Float64;
    std::array<std::byte, 16> bytes{};

    static Scalar at(DType dtype, const std::byte* cells, int64_t number);
    double value() const;
};

}  // namespace tilescope
