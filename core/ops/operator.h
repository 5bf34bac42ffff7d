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

    Slip slip;

    bool has(size_t input) const { return input < inputs.size() && inputs[input].bytes != nullptr; }
    /// Without bytes if it is left out.
    Tensor optional(size_t input) const { return has(input) ? inputs[input] : Tensor(); }
    bool makes(Mistake mistake) const { return slip.mistake == mistake; }
    /// The slip's amount if it is of this mistake, and else 0.
    int64_t amountOf(Mistake mistake) const { return makes(mistake) ? slip.amount : 0; }
    /// The stretches of a summed axis that are added up.
    std::vector<Range> termsOf(int64_t length) const;
    /// The coarsest float type of 16 bits or more among the operands, and float32 if there is none.
    DType judgedType() const;
    /// The largest relative error of one rounding to that type.
    double rounding() const;
};

/// Takes values for some attributes, and returns true if no more are wanted.
using Offer = std::function<bool(const AttributeTexts&)>;
/// Offers what the shapes allow for attributes that are not settled, the likeliest first. True if it was stopped.
using Search = std::function<bool(const Call&, const Offer&)>;
using Choices = std::vector<std::string>;

/// For one attribute. With no choices it stays as it is.
Search among(std::string_view name, std::function<Choices(const Call&)> choices);
Search among(std::string_view name, Choices choices);
inline Search eitherWay(std::string_view flag) {
    return among(flag, {"false", "true"});
}
/// Each axis of an input, the last first.
Search anyAxis(std::string_view name, size_t input = 0);

/// Each combination of one number from each list, with the last list running fastest. True if `visit` stopped it.
bool forEachCombination(const std::vector<std::vector<int64_t>>& lists,
                        const std::function<bool(const std::vector<int64_t>&)>& visit);

/// Where a stretch may start within a longer one: the likeliest places first, and no more than a search can try.
std::vector<int64_t> placesWithin(int64_t length, int64_t room);

/// How a framework calls an operator.
struct Spelling {
    /// Functions without their prefix and underscores, and classes of modules, which start with a capital.
    std::string_view names;
    /// In order. `x` is the next input, which may be a number or a list of them. `x@2` is input 2, and `x...` is a list
    /// of inputs. `dim:axes` is the attribute axes, `dtype:` does not matter, and `alpha=1` may have no other value.
    /// Nothing after `*` matters.
    std::string_view parameters;
    /// Those that no parameter gives. One that a module does not record has several values to try, as `epsilon=1|2`.
    std::string_view attributes;
    /// For each output of the operator, which of the call's it is, if they have another order.
    std::vector<size_t> outputs;
};

/// The types that an optional input may have.
enum class Takes : uint8_t { Any, Reals, Indices, Bytes, Nothing };

struct Operator {
    static constexpr size_t kAnyNumber = std::numeric_limits<size_t>::max();

    std::vector<std::string_view> types;  ///< In a graph. None for one that only frameworks call.
    std::string_view inputNames;          ///< As the manual and messages list them.
    size_t leastInputs = 1;
    /// A dump leaves absent inputs out, so those that follow the required ones are tried in each place that takes them.
    std::vector<Takes> optionalInputs;
    size_t mostInputs = leastInputs + optionalInputs.size();
    std::vector<Attribute> attributes;
    /// Each sees what those before it have guessed.
    std::vector<Search> searches;
    /// Computes nothing large yet. Throws, with the cause, if the inputs and attributes do not fit each other.
    References (*define)(const Call&) = nullptr;
    /// The mistakes that `define` can make in this call, besides partial sums and other values of attributes.
    Slips (*slips)(const Call&) = nullptr;
    std::vector<Signature> signatures;
    size_t leastOutputs = 1;
    /// Its output has the shape that its operands give, whatever is fused into it.
    bool isProduct = false;
    /// It takes integers to floats or back by itself, and not only with something fused behind it.
    bool convertsTypes = false;
    std::vector<Spelling> spellings;
    /// The gradient of its one input, from that input and the gradient of its output. Null for most.
    References (*defineGradient)(const Call&) = nullptr;
};

const std::vector<Operator>& allOperators();
/// Null for an unknown type. It takes any letter case, and the names of eager calls and kernels: aclnnAdd, MatMulNd.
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
std::vector<Operator> normOperators();
std::vector<Operator> rotaryOperators();
std::vector<Operator> attentionOperators();
std::vector<Operator> gatingOperators();
std::vector<Operator> quantisingOperators();
std::vector<Operator> scaledProductOperators();
std::vector<Operator> groupedProductOperators();
std::vector<Operator> routingOperators();

}  // namespace tilescope::ops
