#include "core/ops/activations.h"

#include <array>
#include <numbers>

#include "core/base/text.h"

namespace tilescope::ops {

std::string_view nameOf(Activation activation) {
    constexpr std::array kNames{"Identity", "Relu", "Relu6",       "LeakyRelu", "Sigmoid",
                                "Tanh",     "Gelu", "Gelu (tanh)", "Swish",     "FastGelu"};
    return kNames[static_cast<size_t>(activation)];
}

double activated(Activation activation, double x, double slope) {
    using enum Activation;
    const auto sigmoid = [](double value) { return 1 / (1 + std::exp(-value)); };
    switch (activation) {
        case None: break;
        case Relu: return std::max(x, 0.0);
        case Relu6: return std::min(std::max(x, 0.0), 6.0);
        case LeakyRelu: return x < 0 ? slope * x : x;
        case Sigmoid: return sigmoid(x);
        case Tanh: return std::tanh(x);
        case Gelu: return x * std::erfc(-x / std::numbers::sqrt2) / 2;
        case TanhGelu:
            return x * sigmoid(2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi * (x + 0.044715 * x * x * x));
        case Swish: return x * sigmoid(x);
        case FastGelu: return x * sigmoid(1.702 * x);
    }
    return x;
}

std::string Tail::text() const {
    std::vector<std::string> steps;
    if (addend.bytes) steps.emplace_back("Add");
    if (activation != Activation::None) steps.emplace_back(nameOf(activation));
    if (activation == Activation::LeakyRelu) steps.back() += fmt::format(" ({})", slope);
    return joined(steps, ", ");
}

Reference Tail::after(const Reference& head, double rounding) const {
    Reference result = head;
    if (addend.bytes) {
        Tensor other = besideAxes(head.axes, addend);
        if (other.shape().squeezed() == head.shape.squeezed()) other = reshaped(other, head.shape);
        expectBroadcast(other.shape(), translated("the last input"), head.shape);
        result = mapped(
            result, [rounding](Estimate y, double x) { return y.rounded(rounding) + x; }, other);
    }
    if (activation == Activation::None) return result;
    // A clamp gives the same before a rounding as after it.
    const bool clamps = activation == Activation::Relu || activation == Activation::Relu6;

    return mapped(result, [rounding = clamps ? 0 : rounding, function = activation, gradient = slope](Estimate y) {
        const double value = activated(function, y.value, gradient);
        const double before = y.rounded(rounding).leeway;
        // In float32, 1 + erf(x) cancels where x is negative.
        const double cancelled =
            function == Activation::Gelu || function == Activation::TanhGelu ? 0x1p-21 * std::abs(y.value) : 0;
        if (before == 0 || before == kAnyValue) return Estimate{value, before + cancelled};
        const auto offAt = [&](double x) { return std::abs(activated(function, x, gradient) - value); };
        return Estimate{value, std::max(offAt(y.value - before), offAt(y.value + before)) + cancelled};
    });
}

}  // namespace tilescope::ops
