#include "core/check/hypothesis.h"

namespace tilescope {
namespace {

bool takes(ops::Takes place, DType dtype) {
    switch (place) {
        case ops::Takes::Any: return true;
        case ops::Takes::Reals: return !isInteger(dtype);
        case ops::Takes::Indices: return isInteger(dtype) && bitsOf(dtype) >= 32;
        case ops::Takes::Bytes: return isInteger(dtype) && bitsOf(dtype) == 8;
        case ops::Takes::Nothing: break;
    }
    return false;
}

bool guessFrom(size_t search, const Hypothesis& base, const VisitHypothesis& visit) {
    if (search == base.definition->searches.size()) return visit(base);
    return base.definition->searches[search](base.call, [&](const ops::AttributeTexts& guesses) {
        return guessFrom(search + 1, base.with(base.call.attributes.guessing(guesses)), visit);
    });
}

bool placeAll(std::span<const Tensor> loose, Hypothesis placed, const VisitHypothesis& visit) {
    if (loose.empty()) return visit(placed);
    const ops::Operator& definition = *placed.definition;
    std::vector<Tensor>& inputs = placed.call.inputs;
    while (inputs.size() + loose.size() <= definition.mostInputs) {
        const ops::Takes place = definition.optionalInputs[inputs.size() - definition.leastInputs];
        inputs.push_back(loose.front());
        if (takes(place, loose.front().dtype) && placeAll(loose.subspan(1), placed, visit)) return true;
        inputs.back() = {};
    }
    return false;
}

}  // namespace

ops::References Hypothesis::heads() const {
    ops::References all = definition->define(call);
    const size_t first = all.front().output;
    std::erase_if(all, [&](const ops::Reference& each) {
        return each.output != first && (each.output >= call.outputs.size() || !call.outputs[each.output].bytes ||
                                        call.outputs[each.output].shape().count() == 0);
    });
    return all;
}

ops::References Hypothesis::finished(ops::References references) const {
    for (ops::Reference& each : references) {
        if (!tail.empty() && each.output == references.front().output) each = tail.after(each, call.rounding());
    }
    return references;
}

Hypothesis Hypothesis::with(const ops::Attributes& attributes) const {
    Hypothesis other = *this;
    other.call.attributes = attributes;
    return other;
}

Hypothesis Hypothesis::with(const ops::Slip& slip) const {
    Hypothesis other = *this;
    other.call.slip = slip;
    return other;
}

bool forEachGuess(const Hypothesis& base, const VisitHypothesis& visit) {
    return guessFrom(0, base, visit);
}

bool forEachPlacement(const Hypothesis& base, const VisitHypothesis& visit) {
    const ops::Operator& definition = *base.definition;
    if (definition.optionalInputs.empty()) return base.call.inputs.size() <= definition.mostInputs && visit(base);
    std::vector<Tensor> loose;
    std::ranges::copy_if(std::span(base.call.inputs).subspan(definition.leastInputs), std::back_inserter(loose),
                         [](const Tensor& input) { return input.bytes != nullptr; });
    Hypothesis placed = base;
    placed.call.inputs.resize(definition.leastInputs);
    return placeAll(loose, std::move(placed), visit);
}

}  // namespace tilescope
