#include "core/verdict/run_request.h"

namespace tilescope {

std::string RunRequest::command(Program program) const {
    const bool isWindow = program == Program::Window;
    const std::string common = options.forCheck().words();
    if (isCheck())
        return (isWindow ? "tilescope " + pathWord(actual) + " --check" : "tilescope-cli check " + pathWord(actual)) +
               common;
    return (isWindow ? "tilescope " : "tilescope-cli diff ") + pathWord(actual) + " " + pathWord(expected) +
           optionWords(options.both) + optionWords(options.actual, "a-") + optionWords(options.expected, "b-") +
           common + kernelWords(options.kernel) + (options.allowsUnmatched ? " --allow-unmatched" : "") +
           (options.map ? " --map " + pathWord(*options.map) : "");
}

}  // namespace tilescope
