#pragma once

#include "core/ops/reference.h"

namespace tilescope::ops {

/// A value, and how far from it a healthy kernel may be.
struct Estimate {
    double value = 0;
    double leeway = 0;

    Estimate operator+(double addend) const { return {value + addend, leeway}; }
    Estimate operator*(double factor) const {
        return {value * factor, leeway == kAnyValue ? leeway : leeway * std::abs(factor)};
    }
    /// After a rounding of this relative size.
    Estimate rounded(double rounding) const { return {value, leeway + rounding * std::abs(value)}; }
};

/// What a float32 accumulator may lose of a sum, as a share of the sum of its terms' sizes.
inline double accumulationOf(int64_t terms) {
    return std::sqrt(static_cast<double>(terms)) * 0x1p-23;
}

inline const Reference& asReference(const Reference& reference) {
    return reference;
}
inline Reference asReference(const Tensor& tensor) {
    checkReal(tensor.dtype);
    return Reference::of(tensor);
}

/// `function(estimate, operands' values…)` for each element. The operands are tensors or references that broadcast to
/// the source's shape.
template <class Function, class... Operands>
Reference mapped(const Reference& source, Function function, const Operands&... operands) {
    checkReal(source.dtype);
    Reference result = source;
    result.dtype = DType::Float64;
    result.hasLeeway = true;
    result.isExact = result.wraps = false;
    result.compute = [function, source, ... others = Reference(asReference(operands))](const Box& box,
                                                                                       const Task& task) {
        Estimates cells = source.estimates(box, task);
        const auto apply = [&](const auto&... values) {
            for (int64_t i = 0, count = volumeOf(box); i < count; ++i) {
                const Estimate next = function(Estimate{cells.values[i], cells.leeway[i]}, values[i]...);
                cells.values[i] = next.value;
                cells.leeway[i] = next.leeway;
            }
        };
        apply(others.template numbers<double>(box, task)...);
        return cells.release();
    };
    return result;
}

/// Every element may be anything.
inline Reference undefined(const Shape& shape) {
    return mapped(Reference::of(orScalar({}, 0), shape), [](Estimate) { return Estimate{0, kAnyValue}; });
}

}  // namespace tilescope::ops
