#pragma once

#include "core/check/check_options.h"
#include "core/compare/kernel.h"
#include "core/view/command_line.h"

namespace tilescope {

/// All that the user says about a comparison.
struct DiffOptions {
    ReadOptions actual;
    ReadOptions expected;
    ReadOptions both;  ///< Its type and skip are for the raw side alone, where only one side of a pair is raw.
    ToleranceOptions tolerance;
    bool allowsUnmatched = false;
    std::optional<Path> graph;
    std::optional<Path> map;
    AttributeBook attributes;
    KernelOptions kernel;

    /// Sets the option that the command line calls --`name`. False if there is none such.
    bool set(std::string_view name, const std::string& text);
    /// Those that are set, as names and texts that set() reads back.
    std::vector<std::pair<std::string, std::string>> texts() const;

    CheckOptions forCheck() const { return {attributes, graph, tolerance}; }
    /// With a tolerance of the user's own or a baseline, each pair is judged alone.
    bool usesElementRule() const { return tolerance.rtol || tolerance.atol || kernel.baseline; }
};

/// A run and its golden, or a run alone, whose calls are then checked against their own inputs.
struct RunRequest {
    Path actual;
    Path expected;
    DiffOptions options;

    bool isCheck() const { return expected.empty(); }
    /// The line for a shell that makes this request.
    std::string command(Program program) const;
};

}  // namespace tilescope
