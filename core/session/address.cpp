#include "core/session/address.h"

#include "core/base/text.h"

namespace tilescope {

Address Address::parse(std::string_view text) {
    const std::string words(trimmed(text));
    if (words.starts_with('-')) throw Error("{} is no host, since it starts with '-'", excerpt(words));
    return words.find(' ') == std::string::npos ? Address{.host = words} : Address{.command = words};
}

std::string Address::shellLine() const {
    const std::string start = command.empty() ? "ssh " + shellWord(host) : command;
    std::string word = program.empty() ? "tilescope-cli" : program;
    // ssh hands its arguments to a shell on the other side, which is to expand a home folder and nothing else.
    if (Path(split(start, ' ').front()).filename() == "ssh")
        word = word.starts_with("~/") ? "~/" + shellWord(word.substr(2)) : shellWord(word);
    return start + " " + shellWord(word) + " serve";
}

std::string Address::textOf(const Path& path) const {
    if (!command.empty()) return {};
    if (host.empty()) return path;
    return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + path.native();
}

std::pair<Address, std::string> splitHost(const std::string& text) {
    // An IPv6 address stands in brackets, and "::" names a tensor.
    const size_t bracket = text.find("]:");
    const bool isBracketed = bracket != std::string::npos && (text.starts_with('[') || text.find("@[") < bracket);
    const size_t colon = isBracketed ? bracket + 1 : text.find(':');
    std::string host = text.substr(0, colon);
    if (colon == std::string::npos || host.empty() || host.find_first_of("/= ") != std::string::npos ||
        text.substr(colon).starts_with("::"))
        return {{}, text};
    std::erase_if(host, [&](char c) { return isBracketed && (c == '[' || c == ']'); });
    // The server starts in the home folder.
    std::string path = text.substr(colon + 1);
    if (path.empty() || path == "~" || path.starts_with("~/")) path.replace(0, 1, ".");
    return {Address::parse(host), path};
}

}  // namespace tilescope
