#pragma once

#include <sys/types.h>
#include <vector>

#include "core/wire/link.h"

namespace tilescope::wire {

/// A line of the shell, running with pipes for its input and output. It has no terminal, so that ssh asks its
/// questions in a dialog.
class Launched {
public:
    Launched(const std::string& line, const std::vector<std::string>& variables);
    Launched(const Launched&) = delete;
    Launched& operator=(const Launched&) = delete;
    ~Launched() { stop({}); }

    Link& link() { return *link_; }
    /// The last lines that it has written to its standard error. Call it now and then, lest that pipe fill up.
    const std::string& complaints();
    /// Closes the pipes, and gives it this long to end by itself. Returns its exit code if it did.
    std::optional<int> stop(std::chrono::milliseconds patience);

private:
    pid_t process_ = -1;
    std::optional<Link> link_;
    Descriptor errors_;
    std::string complaints_;
};

}  // namespace tilescope::wire
