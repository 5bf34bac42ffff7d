#pragma once

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/session/tensors.h"

namespace tilescope {

using Json = nlohmann::ordered_json;

inline Json orNull(std::optional<double> number) {
    return number ? Json(*number) : Json();
}

/// One line of a command's text. Names come from files, so nothing in it may start another line or steer the terminal.
template <class... Args>
std::string line(fmt::format_string<Args...> format, Args&&... args) {
    return printable(fmt::format(format, std::forward<Args>(args)...)) + "\n";
}

/// A result as the command line prints it. It is in English, since programs read it too.
struct Printout {
    Json json;
    std::string text;  ///< Made of line()s.
};

/// With the warnings as one more key.
std::string jsonText(Json json, const Warnings& warnings);

/// `dtype`, `layout`, `origin`, `shape`, `storage_shape`, and the tile sizes that the layout uses.
Json describe(DType dtype, const Layout& layout);
/// "float16 NCHW 1×20×14×14, stored as NC1HWC0 (C0 16) 1×2×14×14×16".
std::string description(DType dtype, const Layout& layout);
/// The same two for a tensor that may have a view.
Json describe(const ReadOptions& options, const Reading& reading, const TensorFacts& viewed);
std::string description(const ReadOptions& options, const Reading& reading, const TensorFacts& viewed);

}  // namespace tilescope
