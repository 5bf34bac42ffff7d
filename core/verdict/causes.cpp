#include "core/verdict/causes.h"

#include "core/base/text.h"

namespace tilescope::causes {
namespace {

/// "weight" for "parameters.weight", and "output" for the first one.
std::string wordFor(const Call& call, const Operand& operand) {
    const std::string& port = operand.port.name;
    if (operand.role == Operand::Role::Parameter && call.kind != Call::Kind::Module)
        return &operand == call.operands.data() ? translated("weight") : translated("bias");
    if (port.empty() || port == "output.0") return call.isBackward ? translated("gradient") : translated("output");
    if (port == "input.0") return translated("input");
    if (port.starts_with("parameters_grad.")) return phrase("gradient of {}", port.substr(port.find('.') + 1));
    return port.starts_with("parameters.") || port.starts_with("kwargs.") ? port.substr(port.find('.') + 1) : port;
}

std::string wordFor(const RunResult& result, const RunPair& pair) {
    return wordFor(pair.actual ? (*result.actual)[pair.actual->call] : (*result.expected)[pair.expected->call],
                   result.operandOf(pair));
}

/// What is wrong with an operand, as the rest of a sentence about it.
std::string complaint(const RunPair& pair, const PairEvidence& evidence) {
    if (pair.outcome == RunPair::Outcome::ShapeMismatch) return phrase("has another shape: {}", pair.reason().message);
    if (evidence.gap.nonFinite > 0) return translated("is NaN or infinite on one side only");
    if (evidence.gap.oneSided > 0) {
        return evidence.isOfStatistics
                   ? translated("has a mask on one side only")
                   : phrase("has a mask with {} visible on one side only", counted(evidence.gap.oneSided, "position"));
    }
    if (evidence.outcome == RunPair::Outcome::Fail) return translated("differs from the golden's");
    return translated("is too far from the golden's");
}

}  // namespace

std::string weight(const RunResult& result, const RunPair& pair) {
    const std::string word = wordFor(result, pair);
    if (!pair.actual) return phrase("It has no {}, and the golden has one", word);
    if (!pair.expected) return phrase("It has a {}, and the golden has none", word);
    if (pair.outcome == RunPair::Outcome::ShapeMismatch)
        return phrase("Its {} has another shape: {}", word, pair.reason().message);
    return phrase("Its {} differs from the golden's", word);
}

std::string argument(const Argument& own, const Argument& golden) {
    const std::string& port = own.port.name;
    return phrase("Its argument {} is {}, and the golden's is {}",
                  port.starts_with("kwargs.") ? port.substr(port.find('.') + 1) : port, own.text(), golden.text());
}

std::string input(const RunResult& result, uint32_t blamed, const RunPair& pair, const PairEvidence& evidence) {
    if (blamed == pair.call)
        return phrase("Its {} {}, so the fault lies before this call", wordFor(result, pair),
                      complaint(pair, evidence));
    const Call& taker = result.callOf(result.calls[pair.call]);
    return phrase("The fault is in its own code, between two calls: the {} of {} {}", wordFor(result, pair),
                  taker.kind == Call::Kind::Module ? taker.module.substr(taker.module.rfind('.') + 1) : taker.type,
                  complaint(pair, evidence));
}

std::string output(const RunResult& result, const RunPair& pair, const PairEvidence& evidence) {
    if (result.callOf(result.calls[pair.call]).kind == Call::Kind::Tensor) return {};
    return phrase("Its {} {}", wordFor(result, pair), complaint(pair, evidence));
}

std::string kernel(const RunResult& result, const RunPair& pair, const Recomputation& recomputation) {
    if (const auto& forms = recomputation.forms)
        return phrase("It computes with {}, and the golden with {}", forms->first, forms->second);
    return phrase("Its {} is not what its own inputs give", wordFor(result, pair));
}

std::string constant() {
    return translated(
        "Its output is right for its inputs but far from the golden's, so a weight that the golden lacks is likely "
        "wrong");
}

std::string overflow(DType dtype) {
    return phrase("Its output is right for its inputs, but {} cannot hold it", nameOf(dtype));
}

std::string unpartnered() {
    return translated("The golden has no such call, and its output is the first value that is off");
}

std::string narrowType(DType own, DType golden, bool reroutes) {
    return reroutes ? phrase("Its output is {} where the golden's is {}, so some tokens get other experts", nameOf(own),
                             nameOf(golden))
                    : phrase("Its output is {} where the golden's is {}, and the next call fails", nameOf(own),
                             nameOf(golden));
}

std::string unreducedSum() {
    return translated("Its output is a partial sum, and is used before an all-reduce has added the other ranks' parts");
}

std::string firstNonFinite(const Operand& operand, bool hasSuchInput) {
    return hasSuchInput
               ? phrase("Its {} is the first to hold NaN or infinity, and an input has some already", operand.port.name)
               : phrase("Its {} is the first to hold NaN or infinity", operand.port.name);
}

}  // namespace tilescope::causes
