#pragma once

#include <span>

#include "app/cli/command.h"

namespace tilescope::cli {

struct Command {
    const char* name;
    const char* description;
    const char* example;
    Action (*declareOwn)(Arguments&);

    /// Its own arguments, and --threads.
    Action declare(Arguments& arguments) const;
};

std::span<const Command> commands();

/// All that tilescope-cli does.
ExitCode runProgram(int argc, const char* const* argv);

}  // namespace tilescope::cli
