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
    FileStamps files;

    struct File {
        Path path;
        std::string realName;  ///< As for TensorFile.
    };

    /// An eager call has two files. Throws if one cannot be read whole.
    static OperatorDump open(std::span<const File> files, const DumpName& name, const Task& task);
    /// Looks for the other file of an eager call beside this one.
    static OperatorDump open(const Path& path, const Task& task);

    /// Throws unless it has the tensors that the operator needs.
    void checkCounts() const;
    /// Says which signature is nearest, if the dump has none of the operator's.
    std::optional<Problem> signatureWarning() const;
    /// The inputs in each combination of the axis orders that fit them, the likeliest first.
    std::vector<std::vector<Tensor>> readingsOfInputs() const;
};

}  // namespace tilescope
