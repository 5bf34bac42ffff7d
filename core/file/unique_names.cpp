#include "core/file/unique_names.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"

namespace tilescope {

std::string UniqueNames::cleaned(std::string_view part) const {
    constexpr size_t kLongestFileName = 230;  // Leaves room for a number and an extension in 255 bytes.
    std::string name(part);
    std::ranges::replace(name, '\0', '_');
    if (rule_ != Rule::AnyText && (name == "." || name == "..")) name.assign(name.size(), '_');
    if (rule_ == Rule::Files) {
        std::ranges::replace_if(
            name, [](unsigned char c) { return c < ' ' || c == '\\'; }, '_');
        if (name.starts_with('.')) name.front() = '_';
        // The end of a name tells the most.
        if (name.size() > kLongestFileName) {
            name = fmt::format("{}~{}", firstBytes(name, kLongestFileName / 2), lastBytes(name, kLongestFileName / 2));
        }
    }
    return name.empty() ? "_" : name;
}

std::string UniqueNames::keyOf(const std::string& name) const {
    return rule_ == Rule::Files ? lowerCase(name) : name;
}

std::string UniqueNames::claimFree(const std::string& stem, std::string_view extension) {
    std::string name = stem + std::string(extension);
    while (!taken_.insert(keyOf(name)).second)
        name = fmt::format("{}~{}{}", stem, ++clashes_[keyOf(stem)] + 1, extension);
    return name;
}

std::string UniqueNames::claim(std::string_view wanted, std::string_view extension) {
    if (rule_ == Rule::AnyText) return claimFree(cleaned(wanted), extension);
    std::vector<std::string_view> parts = split(wanted, '/');
    const std::string_view leaf = parts.back();
    parts.pop_back();
    std::erase(parts, "");
    std::string prefix;
    for (const std::string_view part : parts) {
        const auto [group, isNew] = groups_.try_emplace(prefix + std::string(part));
        if (isNew) group->second = claimFree(prefix + cleaned(part), {});
        prefix = group->second + "/";
    }
    return claimFree(prefix + cleaned(leaf), extension);
}

}  // namespace tilescope
