#pragma once

#include "core/evidence/evidence.h"

namespace tilescope {

/// Whether one shift or one factor for each index of some axis explains nearly all of the error, as with a lost bias
/// vector or a wrong scale for each channel. Rounding does not look like that.
bool followsAnAxis(const Evidence& evidence);

/// Whether expected values that are nearly the same have nearly the same error, as under another activation.
bool followsTheValue(const Evidence& evidence);

/// Of some figure of each finite element, such as its error. NaN if either is constant.
double correlationWithExpected(const Sample& sample, double (*figureOf)(double a, double b));

}  // namespace tilescope
