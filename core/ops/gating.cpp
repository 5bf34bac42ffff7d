#include "core/ops/activations.h"
#include "core/ops/operator.h"
#include "core/ops/rearranging.h"

namespace tilescope::ops {
namespace {

References defineSwiGlu(const Call& call) {
    const Reference x = asReference(call.inputs[0]);
    const size_t axis = axisAmong(call.attributes.integer("dim", INT64_MIN), x.shape.rank(), "dim");
    const int64_t half = x.shape[axis] / 2;
    if (x.shape[axis] % 2 != 0)
        throw Error("expected axis {} of x to have an even size, found {}", axis, x.shape.text());
    Reference gate = sliced(x, axis, {0, half});
    Reference value = sliced(x, axis, {half, 2 * half});
    if (call.makes(Mistake::HalvesSwapped)) std::swap(gate, value);
    const auto activation =
        call.makes(Mistake::OtherActivation) ? static_cast<Activation>(call.slip.amount) : Activation::Swish;
    // The sigmoid and its product with the gate may each be rounded.
    return {mapped(
        gate,
        [activation, rounding = 2 * call.rounding()](Estimate a, double b) {
            return Estimate{activated(activation, a.value) * b}.rounded(rounding);
        },
        value)};
}

Slips gatingSlips(const Call& /*call*/) {
    using enum Activation;
    Slips slips{{Mistake::HalvesSwapped, translated("with the two halves swapped")}};
    for (const Activation other : {Gelu, TanhGelu, FastGelu, Relu, Sigmoid, Tanh, None})
        slips.push_back({Mistake::OtherActivation, phrase("with {} in place of Swish", nameOf(other)),
                         static_cast<int64_t>(other)});
    return slips;
}

}  // namespace

std::vector<Operator> gatingOperators() {
    return {{.types = {"SwiGlu"},
             .inputNames = "x",
             .attributes = {{"dim", Attribute::Kind::Integers, "N", "-1"}},
             .searches = {anyAxis("dim")},
             .define = defineSwiGlu,
             .slips = gatingSlips,
             .spellings = {{"npu_swiglu", "self dim:dim"}}}};
}

}  // namespace tilescope::ops
