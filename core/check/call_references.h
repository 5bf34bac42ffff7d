#pragma once

#include "core/check/hypothesis.h"
#include "core/evidence/finding.h"
#include "core/run/operand_opener.h"

namespace tilescope {

/// What the outputs of a framework's call should be, by its own inputs. A module does not record its settings, so
/// it may have several forms, the likeliest first.
class CallReferences {
public:
    struct Output {
        uint32_t slot;
        ArrayPtr actual;
        ArrayPtr reference;  ///< Rounded to the type that the output was computed in.
        DType judgedAs;
        int64_t depth;
        ArrayPtr leeway;  ///< May be null.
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
    /// Of several for one slot, any may match. Throws if the operands do not fit the operator.
    std::vector<Output> outputs(size_t form) const;
    std::optional<Finding> mistakeIn(size_t form, uint32_t slot, const Task& task) const;

private:
    void bind(const ops::Spelling& spelling, OperandOpener& opener);
    void takeInput(std::string_view parameter, std::span<const Operand* const> tensors,
                   std::span<const Argument* const> values, OperandOpener& opener);
    void takeOutputs(std::span<const size_t> order, OperandOpener& opener);
    void checkInputCount();
    Hypothesis hypothesisOf(size_t form) const;
    void addUpRanks(OperandOpener& opener, CallId id);

    const Call& call_;
    const ops::Operator* definition_ = nullptr;
    std::vector<Tensor> inputs_;
    std::vector<Tensor> outputs_;  ///< In the operator's order. One that was not dumped has no bytes.
    std::vector<uint32_t> slots_;
    std::vector<ops::AttributeTexts> forms_;
    std::string refusal_;
    bool isCertain_ = false;
};

}  // namespace tilescope
