#pragma once

#include "core/session/held.h"
#include "core/verdict/run_request.h"

/// How a program asks the user's window to show something. It leaves an entry in a folder that only this user can
/// read, and a window that is connected to this machine collects it.
namespace tilescope {

struct Listening;

struct Posted {
    bool isHeard = false;  ///< A window is collecting entries now.
    Path entry;
};

struct Showing {
    std::vector<SourceName> sources;
    DiffOptions options;
    Problem problem;  ///< Why its entry cannot be read.
};

struct Collected {
    Held<Listening> listening;
    std::vector<Showing> showings;  ///< The oldest first.
};

namespace requests {

/// Lent arrays are copied into the entry. Throws if a source does not open.
struct Post {
    using Reply = Posted;
    std::vector<SourceName> sources;
    std::vector<std::pair<std::string, std::string>> options;  ///< For DiffOptions::set().
};

/// Each entry goes to one window only.
struct Collect {
    using Reply = Collected;
    Held<Listening> listening;  ///< From the last reply. Entries count as heard while it is held.
};

}  // namespace requests
}  // namespace tilescope
