#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

// The core speaks English unless the window gives it a phrasebook. resources/translations/update.sh gathers the
// literals that are passed to these functions and to Error.

namespace tilescope {

/// Each English text in another language.
using Phrasebook = std::map<std::string, std::string, std::less<>>;
/// An empty one is English.
void setPhrasebook(const Phrasebook& phrases);
Phrasebook phrasebook();

std::string translated(std::string_view english);

/// Marks a text that is translated later, where it is used.
constexpr const char* translatable(const char* english) {
    return english;
}

std::string formatTranslated(fmt::string_view english, fmt::format_args args);

/// fmt::format in the user's language. A translation may number the fields, to reorder them or leave some out.
template <class... Args>
std::string phrase(fmt::format_string<Args...> english, Args&&... args) {
    return formatTranslated(english, fmt::make_format_args(args...));
}

/// "1 cell", "2 cells".
std::string counted(int64_t number, std::string_view noun);

}  // namespace tilescope
