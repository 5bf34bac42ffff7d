#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tilescope {

/// One of an operator's tensors.
struct Port {
    std::string name;  ///< "output.0", "input.1", or as msprobe has them, "input.0.2" or "parameters.weight".

    static Port output(int64_t slot) { return {"output." + std::to_string(slot)}; }
    bool isOutput() const { return name.starts_with("output"); }
    /// Buffers, workspaces and what a kernel has printed into one are none of the operator's tensors.
    bool isScratch() const {
        return name.starts_with("buffer.") || name.starts_with("workspace.") || name.starts_with("desc");
    }
    auto operator<=>(const Port&) const = default;
};

/// How an operator came to run.
enum class Launch : uint8_t {
    Graph,
    Eager,   ///< An aclnn call. Its inputs and its outputs lie in two files.
    Kernel,  ///< Inside such a call, whose name it has. It has two files too.
};

/// What a file's name says about the operator that it comes from.
struct DumpName {
    std::string operatorType;  ///< Empty for a golden.
    std::string operatorName;
    std::optional<Port> port;  ///< For a file that holds only one of the operator's tensors.
    std::optional<int64_t> task;
    std::optional<int64_t> stream;
    std::optional<int64_t> timestamp;
    std::optional<int64_t> context;  ///< Under FFTS+, where the operators of a subgraph share one task.
    std::optional<int64_t> thread;
    Launch launch = Launch::Graph;

    /// Reads `{type}.{name}.{task}.{stream}.{timestamp}` and its variants, the same before `.output.0`, a golden's
    /// `{name}.{output}.{timestamp}.npy`, and any `{name}.output.0.pt` or `{name}_output_0_shape_….bin`.
    static std::optional<DumpName> parse(const std::string& fileName);

    bool isGolden() const { return operatorType.empty(); }
    bool isOverflowRecord() const { return operatorType == "Opdebug"; }
    /// "conv1", or "conv1 output.0".
    std::string text() const;
};

}  // namespace tilescope
