#pragma once

#include "core/expression/term.h"

namespace tilescope {

/// A function of a view. `x.f(…)` is `f(x, …)`.
struct ViewFunction {
    std::string_view name;
    ArrayPtr (*call)(CallArguments&);
    bool isMethod = true;
};

/// Throws, with the names, if there is none. load() is not among them, since it needs files.
const ViewFunction& viewFunction(std::string_view name, bool asMethod);

}  // namespace tilescope
