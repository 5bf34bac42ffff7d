#pragma once

#include "core/convert/array.h"

/// Steps that compute values.
namespace tilescope {

/// The shape that both have after broadcasting. Throws if there is none.
Shape broadcastShape(const Shape& a, const Shape& b);
/// The box of an operand that a box of the result reads.
Box broadcastSource(const Shape& operand, const Box& box);

enum class Operation : uint8_t { Add, Subtract, Multiply, Divide };
/// With broadcasting, in float64, and rounded to `dtype`.
ArrayPtr combined(Operation operation, const ArrayPtr& a, const ArrayPtr& b, DType dtype);

/// As NumPy does these three, where integers are cut towards zero and wrap.
ArrayPtr negated(const ArrayPtr& array);
ArrayPtr absoluteOf(const ArrayPtr& array);
ArrayPtr asType(const ArrayPtr& array, DType dtype);

enum class Reduction : uint8_t { Sum, Mean, Max, Min };
/// The axes that are marked stay, with size 1.
ArrayPtr reduced(Reduction reduction, const ArrayPtr& array, const std::vector<bool>& axes);

/// The type of arithmetic on a tensor of this type: float32, or float64. Throws on complex numbers.
DType arithmeticTypeOf(DType dtype);

/// A reduction of at most so many elements keeps those that it has computed, as broadcasting asks for them often.
constexpr int64_t kMostRemembered = int64_t{1} << 20;

}  // namespace tilescope
