#pragma once

#include "core/formats/dump_name.h"
#include "core/io/reading.h"
#include "core/ops/operator.h"

namespace tilescope {

/// What a dump's name says, by way of a mapping.csv if it is a number. Throws if that is no operator's type.
DumpName dumpNameOf(const Path& path);
/// Throws, with the known types, if there is no definition.
const ops::Operator& definitionOf(const DumpName& name);

/// The open inputs and outputs of one run of an operator.
struct OperatorDump {
    struct Operand {
        Source source;
        Reading reading;
        Tensor tensor;  ///< Without bytes for an optional input that is left out.
    };

    Path path;
    DumpName name;
    const ops::Operator* definition = nullptr;
    std::vector<Operand> inputs;
    std::vector<Operand> outputs;
    Warnings warnings;

    /// Throws if the file cannot be read whole. `realName` is as for TensorFile.
    static OperatorDump open(const Path& path, const DumpName& name, const Task& task,
                             const std::string& realName = {});

    /// Throws unless it has the tensors that the operator needs.
    void checkCounts() const;
    /// Says which signature is nearest, if the dump has none of the operator's.
    std::optional<Problem> signatureWarning() const;
    /// The inputs in each combination of the axis orders that fit them, the likeliest first.
    std::vector<std::vector<Tensor>> readingsOfInputs() const;
};

}  // namespace tilescope
