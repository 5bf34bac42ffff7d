#pragma once

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/file/file_bytes.h"

namespace tilescope {

/// Throws an Error on bad syntax and past the limit of nesting.
nlohmann::json parseJson(std::string_view text);

/// The keys of the top object, in the order written. Throws as above.
std::vector<std::string> jsonKeys(std::string_view text);

/// Visits the members of the top object, or of the one under its key `under`, in the order written. It holds one at a
/// time, and throws as above only after it has visited those before the damage.
void forEachJsonMember(std::string_view text, std::optional<std::string_view> under,
                       const std::function<void(const std::string& key, const nlohmann::ordered_json& value)>& visit);

/// A whole JSON file. The NaN and Infinity that Python writes, which JSON lacks, become strings for jsonNumber.
std::string readJsonText(const Path& path);
/// A flag counts as 0 or 1. None for any other value.
std::optional<double> jsonNumber(const nlohmann::ordered_json& value);

/// With U+FFFD for each byte that is not UTF-8.
std::string validUtf8(const std::string& text);

}  // namespace tilescope
