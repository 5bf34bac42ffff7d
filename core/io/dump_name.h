#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tilescope {

/// What the name of an operator dump or of a golden output says.
struct DumpName {
    std::string operatorType;  ///< Empty for a golden.
    std::string operatorName;
    std::optional<int64_t> output;  ///< Only a golden names one.
    int64_t timestamp = 0;

    /// Reads `{type}.{name}.{task}.{stream}.{timestamp}`, its variants, and `{name}.{output}.{timestamp}.npy`.
    static std::optional<DumpName> parse(std::string_view fileName);
};

}  // namespace tilescope
