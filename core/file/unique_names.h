#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <unordered_set>

namespace tilescope {

/// Turns any texts into names that a container can hold and that all differ. A name that is fine stays as it is, and a
/// later one that would clash gains "~2", "~3" and so on.
class UniqueNames {
public:
    enum class Rule : uint8_t {
        AnyText,  ///< Not empty, and without zero bytes.
        Tree,     ///< Slashes make groups, which no tensor may share a name with. No part is empty, "." or "..".
        Files,    ///< As a tree, but parts are short and not hidden, and letter case tells none apart.
    };

    explicit UniqueNames(Rule rule) : rule_(rule) {}
    std::string claim(std::string_view wanted, std::string_view extension = {});

private:
    std::string cleaned(std::string_view part) const;
    std::string keyOf(const std::string& name) const;
    std::string claimFree(const std::string& stem, std::string_view extension);

    Rule rule_;
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, int64_t> clashes_;
    std::unordered_map<std::string, std::string> groups_;  ///< From the name wanted to the one given.
};

}  // namespace tilescope
