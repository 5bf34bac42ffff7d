#pragma once

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/file/file_bytes.h"

namespace tilescope {

/// Throws an Error on bad syntax and past the limit of nesting.
nlohmann::json parseJson(std::string_view text);

/// The keys of the top object, in the order written. Throws as above.
std::vector<std::string> jsonKeys(std::string_view text);

/// The keys that lead to some values. "*" is any member of an object, and "[]" any element of a list.
using JsonPath = std::vector<std::string_view>;
/// Takes a value and the keys that lead to it. An element's key is its position.
using JsonVisit = std::function<void(std::span<const std::string> keys, const nlohmann::ordered_json& value)>;

/// Visits the values at a path, in the order written. It holds one at a time, and throws as above only after it has
/// visited those before the damage.
void forEachJsonValue(std::string_view text, const JsonPath& path, const JsonVisit& visit);

/// A whole JSON file. The NaN and Infinity that Python writes, which JSON lacks, become strings for jsonNumber.
std::string readJsonText(const FileBytes& file);
inline std::string readJsonText(const Path& path) {
    return readJsonText(FileBytes(path));
}
/// A flag counts as 0 or 1. None for any other value.
std::optional<double> jsonNumber(const nlohmann::ordered_json& value);

/// With U+FFFD for each byte that is not UTF-8.
std::string validUtf8(const std::string& text);

/// Null if there is none, or if it is no object.
const nlohmann::ordered_json& memberOf(const nlohmann::ordered_json& object, const char* key);

}  // namespace tilescope
