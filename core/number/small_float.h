#pragma once

#include "core/number/dtype.h"

namespace tilescope {

/// The value of a code of a float type of at most 16 bits.
double smallFloatValue(DType dtype, uint32_t code);

/// The code nearest to `value`, by the type's own rules for ties, overflow and NaN.
uint32_t smallFloatCode(DType dtype, double value);

/// The distance between neighbouring values of any type at this magnitude: one unit in the last place.
double stepAt(DType dtype, double magnitude);

}  // namespace tilescope
