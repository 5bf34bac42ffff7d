#pragma once

#include "core/convert/array.h"
#include "core/expression/expression.h"

namespace tilescope {

/// Opens what load() names, perhaps as raw bytes of a type.
using Loader = std::function<ArrayPtr(const std::string& name, std::optional<DType> dtype)>;

/// Builds the lazy array of an expression. `x` is null where there is none. Throws an error that points at the place.
ArrayPtr evaluate(const Expression& expression, const ArrayPtr& x, const Loader& load);

}  // namespace tilescope
