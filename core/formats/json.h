#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

#include "core/file/file_bytes.h"

namespace tilescope {

/// Throws an Error on bad syntax and past the limit of nesting.
nlohmann::json parseJson(std::string_view text);

/// The keys, in the order written, of the top object, or of the one under its key `under`. Throws as above.
std::vector<std::string> jsonKeys(std::string_view text, std::optional<std::string_view> under = std::nullopt);

/// A whole JSON file. The NaN and Infinity that Python writes, which JSON lacks, become 0.
std::string readJsonText(const Path& path);

/// With U+FFFD for each byte that is not UTF-8.
std::string validUtf8(const std::string& text);

}  // namespace tilescope
