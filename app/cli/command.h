#pragma once

#include "app/arguments.h"
#include "app/cli/console.h"
#include "core/io/reading.h"

namespace tilescope::cli {

/// A command declares its arguments, and returns the function that runs once they are parsed.
using Action = std::function<ExitCode(Console&)>;

Action declareInfo(Arguments& arguments);
Action declareConvert(Arguments& arguments);
Action declareDiff(Arguments& arguments);
Action declareCheck(Arguments& arguments);
Action declareShow(Arguments& arguments);
Action declareGuess(Arguments& arguments);
Action declareLocate(Arguments& arguments);
Action declareCode(Arguments& arguments);
Action declareImg2col(Arguments& arguments);
Action declareExample(Arguments& arguments);
Action declareServe(Arguments& arguments);

/// For a command that has no file. Throws unless the options give a shape and a type.
Layout layoutOf(const ReadOptions& options, std::string_view command);

inline void throwIfAny(const Problem& problem) {
    if (!problem.empty()) throw Error(problem);
}

}  // namespace tilescope::cli
