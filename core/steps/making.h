#pragma once

#include "core/convert/array.h"

/// Arrays that are made from nothing.
namespace tilescope {

/// Element number n, in row-major order, is start + n · step. They are int64 and float64.
ArrayPtr numbersOf(const Shape& shape, int64_t start = 0, int64_t step = 1);
ArrayPtr realsOf(const Shape& shape, double start, double step);
/// Standard normal noise in float64. An element depends on the seed and its own number alone.
ArrayPtr noiseOf(const Shape& shape, uint64_t seed);

}  // namespace tilescope
