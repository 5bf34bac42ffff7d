#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/base/error.h"
#include "core/file/file_bytes.h"

namespace tilescope {

/// The rows of a CSV file of two columns of names. Throws, naming the line, on any other row.
std::vector<std::pair<std::string, std::string>> readNamePairs(const Path& path);

/// A dump whose name is too long for the file system gets a number in its place, which mapping.csv explains.
class NameMapping {
public:
    static constexpr std::string_view kFileName = "mapping.csv";
    static bool isNumber(const std::string& fileName);

    /// Of a folder that may have no such file. A damaged one maps nothing, with a warning.
    NameMapping(const Path& folder, Warnings& warnings);
    /// Any other name stays as it is.
    std::string realName(const std::string& fileName) const;

private:
    std::unordered_map<std::string, std::string> names_;
};

/// Of one file.
std::string realNameOf(const Path& path, Warnings& warnings);

}  // namespace tilescope
