#pragma once

#include <map>
#include <set>

#include "core/base/problem.h"
#include "core/file/file_bytes.h"

namespace tilescope {

/// As a dump's file name spells it: with '_' for each slash, backslash, dot and blank.
std::string asInFileName(std::string name);

/// The user's own list of what the expected run calls the actual run's operators, modules and tensors.
class NameMap {
public:
    /// Throws, naming the file, if it is not what it should be.
    explicit NameMap(const std::optional<Path>& path);

    bool empty() const { return lines_.empty(); }
    /// Any other name stays as it is.
    const std::string& mapped(const std::string& name) const;
    /// A line for a module applies to the modules inside it too.
    std::string mappedPath(const std::string& path) const;
    /// Says that an actual name has found a partner.
    void noteMatch(const std::string& name);
    /// One for each line that has paired nothing.
    Warnings unusedLines() const;

private:
    struct Line {
        std::string actual;
        std::string expected;
    };
    const Line* lineForPath(std::string path) const;

    Path path_;
    std::map<std::string, Line> lines_;
    std::set<std::string> used_;
};

}  // namespace tilescope
