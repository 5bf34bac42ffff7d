#pragma once

#include "core/ops/operator.h"
#include "core/run/operand_opener.h"

namespace tilescope {

/// What the first output of a framework's call should be, by its own inputs. A module does not record its settings, so
/// it may have several forms, the likeliest first.
class CallReferences {
public:
    struct Output {
        uint32_t slot;
        ArrayPtr actual;
        ArrayPtr reference;  ///< Rounded to the type that the output was computed in.
        DType judgedAs;
        int64_t depth;
    };

    /// Opens the operands if there is a reference. Throws if they cannot be read.
    CallReferences(OperandOpener& opener, CallId id);

    size_t formCount() const { return forms_.size(); }
    /// Why there is no form.
    const std::string& refusal() const { return refusal_; }
    /// Whether it is the framework's own function or class, and not one that only has a name like it.
    bool isCertain() const { return isCertain_; }
    /// "epsilon=1e-5".
    std::string formText(size_t form) const;
    /// Throws if the operands do not fit the operator.
    Output output(size_t form) const;

private:
    void bind(const ops::Spelling& spelling, OperandOpener& opener);
    void checkInputCount();
    void addUpRanks(OperandOpener& opener, CallId id);

    const Call& call_;
    const ops::Operator* definition_ = nullptr;
    std::vector<Tensor> inputs_;
    uint32_t slot_ = 0;
    Tensor output_;
    std::vector<ops::AttributeTexts> forms_;
    std::string refusal_;
    bool isCertain_ = false;
};

/// The coarsest float type of 16 bits or more among a call's operands, or the output's own if that is coarser still.
DType judgedTypeOf(DType output, std::span<const Tensor> inputs);

}  // namespace tilescope
