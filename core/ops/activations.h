#pragma once

#include "core/ops/pointwise.h"

namespace tilescope::ops {

/// A function of one value that may also end another operator, or gate one.
enum class Activation : uint8_t { None, Relu, Relu6, LeakyRelu, Sigmoid, Tanh, Gelu, TanhGelu, Swish, FastGelu };

std::string_view nameOf(Activation activation);
/// The slope is a LeakyRelu's.
double activated(Activation activation, double x, double slope = 0);

/// What a compiler fuses into the operator before it: an add, and then an activation.
struct Tail {
    Tensor addend;  ///< Without bytes if there is no add.
    Activation activation = Activation::None;
    double slope = 0;

    bool empty() const { return !addend.bytes && activation == Activation::None; }
    /// "Add, Relu".
    std::string text() const;
    /// `rounding` is the relative size of one between the steps. Throws if the addend does not fit.
    Reference after(const Reference& head, double rounding) const;
};

}  // namespace tilescope::ops
