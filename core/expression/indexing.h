#pragma once

#include "core/expression/term.h"

namespace tilescope {

/// NumPy's `array[indices]`, with at most one list or integer tensor among them. `blamed` follows the place of the
/// index that an error would be about.
ArrayPtr subscripted(const ArrayPtr& array, const Term::List& indices, size_t& blamed);

/// The other way round: "[:300, 8:520]" for a box of a shape.
std::string subscriptOf(const Box& box, const Shape& shape);

}  // namespace tilescope
