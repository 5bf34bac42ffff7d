#pragma once

#include <string_view>

namespace tilescope {

// What both programs do as processes.

/// From here on, Ctrl+C and its kin are only noted, so that the work can end and leave no temporary file.
void catchSignals();
bool wasSignalled();
/// Dies of the signal that was caught, as a shell expects.
void passOnSignal();

/// Never throws: if stderr is full too, only the exit code is left to tell.
void writeToStderr(std::string_view text);
/// "error: " and the message, as one line.
void printError(std::string_view message);

}  // namespace tilescope
