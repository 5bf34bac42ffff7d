#pragma once

#include "core/check/check_options.h"
#include "core/check/operator_dump.h"
#include "core/findings/findings.h"

namespace tilescope {

/// One tensor of a dump against what its operator should have made.
struct CheckedOutput {
    /// Its expected side is called `reference.N`, and holds the values that were computed.
    Diagnosis diagnosis;
    ToleranceOptions tolerance;  ///< As it was applied.
    std::string variant;         ///< How the form that matches differs from the definition.
    std::string overflow;        ///< What a mismatch means, if the tensor is a float status.
};

struct DumpCheck {
    Path path;
    DumpName name;
    std::string attributes;     ///< As they were applied.
    ops::AttributeTexts found;  ///< Those that nobody gave, and that are not the default.
    std::string tail;           ///< What it is taken to be fused with, as "Add, Relu".
    bool areAttributesGiven = false;
    DType judgedAs = DType::Float32;
    /// Why an output that fails may be no fault of the operator's, so that a folder does not blame it.
    Problem doubt;
    std::vector<CheckedOutput> outputs;
    Warnings warnings;

    /// Throws, with the cause, if it cannot be checked. Only `Detail::All` looks for findings.
    static DumpCheck of(const OperatorDump& dump, const CheckOptions& options, const Graph& graph, const Task& task,
                        Detail detail = Detail::All);
    static DumpCheck of(const Path& path, const CheckOptions& options, const Task& task = {});

    bool passes() const { return telling().diagnosis.passes(); }
    /// The first that fails, else the first.
    const CheckedOutput& telling() const;
};

}  // namespace tilescope
