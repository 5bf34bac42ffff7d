#pragma once

#include "core/ops/attributes.h"
#include "core/ops/reference.h"
#include "core/ops/signature.h"

namespace tilescope::ops {

/// What a dump and the user say about one run of an operator.
struct Call {
    /// An optional one that is left out is missing at the end, or else has no bytes.
    std::vector<Tensor> inputs;
    /// For their types, and for what is drawn at random. No reference may take a value from the output that it is for.
    std::vector<Tensor> outputs;
    Attributes attributes;

    bool has(size_t input) const { return input < inputs.size() && inputs[input].bytes != nullptr; }
};

/// Several references for one output are accepted forms, of which the first is the definition.
using References = std::vector<Reference>;

/// How a framework calls an operator.
struct Spelling {
    /// Functions without their prefix and underscores, and classes of modules, which start with a capital.
    std::string_view names;
    /// In order. `x` is the next input, which may be a number, and `x...` a list of inputs. `dim:axes` is the attribute
    /// axes, `dtype:` does not matter, and `alpha=1` may have no other value. Nothing after `*` matters.
    std::string_view parameters;
    /// Those that no parameter gives. One that a module does not record has several values to try, as `epsilon=1|2`.
    std::string_view attributes;
};

struct Operator {
    static constexpr size_t kAnyNumber = std::numeric_limits<size_t>::max();

    std::vector<std::string_view> types;  ///< In a graph. None for one that only frameworks call.
    std::string_view inputNames;          ///< As the manual and messages list them.
    size_t leastInputs = 1;
    size_t mostInputs = leastInputs;
    std::vector<Attribute> attributes;
    /// Computes nothing large yet. Throws, with the cause, if the inputs and attributes do not fit each other.
    References (*define)(const Call&) = nullptr;
    std::vector<Signature> signatures;
    size_t leastOutputs = 1;
    std::vector<Spelling> spellings;
    /// The gradient of its one input, from that input and the gradient of its output. Null for most.
    References (*defineGradient)(const Call&) = nullptr;
};

const std::vector<Operator>& allOperators();
/// Null for an unknown type. The letter case does not matter.
const Operator* findOperator(std::string_view type);

/// The families, each in a file of its own.
std::vector<Operator> movingOperators();
std::vector<Operator> fillingOperators();
std::vector<Operator> elementwiseOperators();
std::vector<Operator> reducingOperators();
std::vector<Operator> matrixOperators();
std::vector<Operator> convolutionOperators();
std::vector<Operator> poolingOperators();
std::vector<Operator> fractionalOperators();
std::vector<Operator> regionOperators();
std::vector<Operator> statusOperators();
std::vector<Operator> rowOperators();
std::vector<Operator> indexingOperators();

}  // namespace tilescope::ops
