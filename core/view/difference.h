#pragma once

#include "core/compare/compare.h"
#include "core/view/colouring.h"
#include "core/view/in_space.h"

namespace tilescope {

enum class DifferenceKind : uint8_t {
    Signed,    ///< a − b; its modulus if they are complex.
    Absolute,  ///< |a − b|.
    Relative,  ///< |a − b| / |b|, and infinite where only b is 0.
    Steps,     ///< |a − b| in units of the last place of the coarser type.
    PassFail,  ///< 1 for a mismatch.
};

/// By logical axes. Mismatches are marked; a NaN or an infinity that matches gives 0.
ArrayPtr differenceOf(const Pair& pair, DifferenceKind kind, const Tolerance& tolerance);

/// Spans the whole tensor, so that a clean slice looks clean. Relative errors and steps are always logarithmic.
Colouring differenceColouring(const Comparison& comparison, DifferenceKind kind, bool logarithmic);

}  // namespace tilescope
