#pragma once

#include "core/causes/digits.h"
#include "core/compare/tolerance.h"
#include "core/evidence/peek.h"

namespace tilescope {

/// Looks for the digits by which `stored` holds the elements of `plain`, and gives the first that `accepts` takes.
/// `shape` is that of `plain`, or any with the same count. May throw SearchTooLong.
///
/// Element 0 stays in place, and every stride divides the stored count. So it takes the axes from the last to the
/// first, tries each divisor as the next stride, and sees how far the values keep matching. At a dead end it steps
/// back.
std::optional<Digits> searchDigits(Peek& stored, Peek& plain, const Shape& shape, const Tolerance& tolerance,
                                   const std::function<bool(const Digits&)>& accepts);

}  // namespace tilescope
