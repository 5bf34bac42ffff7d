#pragma once

#include "core/ops/operator.h"

/// Products of quantised operands.
namespace tilescope::ops {

using Given = std::optional<Reference>;

/// The operands of one product. Those that go with it broadcast to its result, or to the weight.
struct Scaled {
    Reference x;
    Reference weight;
    Given bias, scale, offset, perToken, weightScale, weightOffset;
};

Reference scaledProduct(const Call& call, const Scaled& operands);
Slips scaledSlips(const Call& call);

/// An int32 operand holds eight int4 values.
Tensor unpacked(const Tensor& operand);
/// A list with a value for each row.
Given columnOf(const Tensor& list);

}  // namespace tilescope::ops
