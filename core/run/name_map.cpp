#include "core/run/name_map.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/formats/name_mapping.h"

namespace tilescope {

std::string asInFileName(std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return c == '/' || c == '\\' || c == '.' || c == ' '; }, '_');
    return name;
}

NameMap::NameMap(const std::optional<Path>& path) : path_(path.value_or(Path())) {
    if (!path) return;
    const auto pairs = readNamePairs(*path);
    for (const auto& [actual, expected] : pairs) {
        if (lines_.emplace(actual, Line{actual, expected}).first->second.expected != expected)
            throw Error("it maps {} to two names", excerpt(actual)).about(path_);
    }
    for (const auto& [actual, expected] : pairs) lines_.emplace(asInFileName(actual), Line{actual, expected});
    // A header is no line.
    if (!pairs.empty() && lowerCase(pairs.front().first).starts_with("actual")) used_.insert(pairs.front().first);
}

const std::string& NameMap::mapped(const std::string& name) const {
    const auto found = lines_.find(name);
    return found == lines_.end() ? name : found->second.expected;
}

const NameMap::Line* NameMap::lineForPath(std::string path) const {
    while (!lines_.empty() && !path.empty()) {
        if (const auto found = lines_.find(path); found != lines_.end()) return &found->second;
        const size_t dot = path.rfind('.');
        path.resize(dot == std::string::npos ? 0 : dot);
    }
    return nullptr;
}

std::string NameMap::mappedPath(const std::string& path) const {
    const Line* line = lineForPath(path);
    return line == nullptr ? path : line->expected + path.substr(line->actual.size());
}

void NameMap::noteMatch(const std::string& name) {
    if (const Line* line = lineForPath(name)) used_.insert(line->actual);
}

Warnings NameMap::unusedLines() const {
    Warnings warnings;
    for (const auto& [key, line] : lines_) {
        if (key == line.actual && !used_.contains(key))
            warnings.push_back(
                Problem(phrase("the line for {} and {} pairs nothing", excerpt(key), excerpt(line.expected)))
                    .about(path_));
    }
    return warnings;
}

}  // namespace tilescope
