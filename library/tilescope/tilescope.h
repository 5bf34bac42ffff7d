#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

/// Tilescope's core for other programs. This is its only installed header. Names of types, layouts and axis orders are
/// those of the command line. Every function throws a std::runtime_error, whose message names the cause.
namespace tilescope::api {

/// What some bytes are.
struct TensorInfo {
    std::string dtype;           ///< "float16".
    std::vector<int64_t> shape;  ///< The logical shape, in the order of `origin`.
    std::string layout = "ND";   ///< "NC1HWC0".
    std::string origin = {};     ///< Empty for the layout's usual axis order.
    std::optional<int64_t> c0 = {};
    std::optional<int64_t> m0 = {};
    std::optional<int64_t> groups = {};
};

/// What a tensor is to become.
struct Target {
    std::string layout = "ND";  ///< ND is the logical tensor in its origin's order.
    std::string dtype = {};     ///< Empty to keep the type, and each value's bits.
    std::optional<int64_t> c0 = {};
    std::optional<int64_t> m0 = {};
    std::optional<int64_t> groups = {};
};

struct Converted {
    TensorInfo info;
    std::vector<int64_t> storageShape;
    std::vector<std::byte> bytes;  ///< Row-major in the storage shape, with zeros in the padding.
    /// What the command line would warn of, such as values that a cast lost.
    std::vector<std::string> warnings;
};

#pragma GCC visibility push(default)

/// "0.1.0".
const char* version();

/// The bytes must be exactly those of the tensor, padding included.
Converted convert(std::span<const std::byte> bytes, const TensorInfo& from, const Target& to);

/// Reads `PATH` or `PATH::NAME` from a file that describes its tensors, such as an operator's dump.
Converted load(const std::string& source, const Target& to = {});

/// Converts such a tensor, or all of a file, into another file, piece by piece. The extension chooses the format.
/// Returns the warnings.
std::vector<std::string> convertFile(const std::string& source, const std::filesystem::path& output,
                                     const Target& to = {});

#pragma GCC visibility pop

}  // namespace tilescope::api
