#include <fcntl.h>
#include <unistd.h>

#include "app/cli/command.h"
#include "app/process.h"
#include "core/wire/server.h"

namespace tilescope::cli {

Action declareServe(Arguments& /*arguments*/) {
    return [](Console& /*console*/) {
        if (::isatty(STDIN_FILENO) != 0 || ::isatty(STDOUT_FILENO) != 0)
            throw Error(
                "serve talks to a window, not to a terminal. Run 'tilescope HOST:PATH' on your desk, and give --via no "
                "-t");
        // Whatever a library prints must not land among the messages.
        const int output = ::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
        ::dup2(STDERR_FILENO, STDOUT_FILENO);
        serve(localSession(), STDIN_FILENO, output, wasSignalled);
        return kSuccess;
    };
}

}  // namespace tilescope::cli
