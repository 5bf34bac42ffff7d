#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/io/source.h"

namespace tilescope {

/// How to reach the machine that has the files.
struct Address {
    std::string host;     ///< For ssh.
    std::string command;  ///< In place of that: a line for the user's shell, such as `docker exec -i box`.
    std::string program;  ///< If it is not on the PATH there.

    /// One word is a host, and more are a command. Throws on a host that ssh would take for an option.
    static Address parse(std::string_view text);

    bool isLocal() const { return host.empty() && command.empty(); }
    const std::string& name() const { return command.empty() ? host : command; }
    /// The line that starts the server. No name of a file is ever part of it.
    std::string shellLine() const;
    /// Names a path of that machine as `splitHost` reads it back. Empty if only a command reaches it.
    std::string textOf(const Path& path) const;
    bool operator==(const Address&) const = default;
};

/// `HOST:PATH` as its two parts, and anything else as a path with no host.
std::pair<Address, std::string> splitHost(const std::string& text);

}  // namespace tilescope
