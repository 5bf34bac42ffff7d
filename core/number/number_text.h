#pragma once

#include <string>

#include "core/number/decode.h"

namespace tilescope {

/// At most `digits` significant digits, as "0.4312", "1.5e-7", "NaN" or "-Inf".
std::string numberText(double value, int digits = 4);
/// Three digits, rounded up, so that the text holds as a bound too.
std::string upperBoundText(double value);
/// Enough digits to tell the value from its neighbours in `dtype`.
std::string valueText(DType dtype, double value);
/// As above, and exact for complex numbers and 64-bit integers too.
std::string valueText(const Scalar& scalar);
/// "0xB6E6".
std::string hexText(const Scalar& scalar);
/// The bits by field, as "1 01101 1011100110". Empty for complex numbers.
std::string bitFieldsText(const Scalar& scalar);

}  // namespace tilescope
