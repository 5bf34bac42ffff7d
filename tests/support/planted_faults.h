#pragma once

#include "core/compare/pair.h"
#include "core/evidence/finding.h"
#include "tests/support/fixtures.h"

namespace tilescope::test {

/// A pair of a random shape, layout and type. The actual side has its type's rounding, and one fault unless `kind` is
/// none. Half of the expected sides have been through a Relu.
Pair plantFault(std::optional<Finding::Kind> kind, std::mt19937& random);

/// Fast enough for large tensors, as it goes through the core's own conversion.
Tensor tensorFrom(DType dtype, const Layout& layout, const std::vector<double>& values);

}  // namespace tilescope::test
