#pragma once

#include <functional>

#include "core/base/error.h"
#include "core/base/task.h"
#include "core/io/file_bytes.h"
#include "core/layout/layout.h"

namespace tilescope {

constexpr int64_t kMaxHeaderBytes = int64_t{100} << 20;
constexpr size_t kMaxTensors = 1'000'000;

/// What a file says about a tensor's layout.
struct Recorded {
    std::optional<Format> format;
    std::string unknownFormat;  ///< The name or number of a format that we cannot read.
    std::optional<Shape> shape;
    std::optional<Origin> origin;
    std::optional<Axes> axes;  ///< Exactly which, for a short shape.
    /// For a file that does not record the origin: the ones to try, likeliest first.
    std::vector<Origin> likelyOrigins;
    TileChoice tiles;
};

/// One tensor as a file lists it, before read options apply.
struct StoredArray {
    std::string name;
    Path file;  ///< Holds the bytes.
    std::optional<DType> dtype;
    std::string unknownType;  ///< The number of a type that we cannot read.
    int cellBits = 0;         ///< Known for some arrays whose type is not.
    std::optional<Shape> shape;
    int64_t bytes = 0;
    bool mayHaveSlack = false;  ///< `bytes` may exceed the tensor.
    Recorded recorded;
    std::string typeWarning;  ///< Why `dtype` is a guess.
    Warnings warnings;
    std::string problem;  ///< Why its values cannot be read.
    /// Little-endian and row-major. Takes time only where the bytes have to be unpacked.
    std::function<Bytes(const Task&)> open;

    void setType(DType type) {
        dtype = type;
        cellBits = bitsOf(type);
    }
    /// Points `open` at bytes that lie in the file as they are, and notes a problem if the file ends before they do.
    void lieAt(const std::shared_ptr<const FileBytes>& source, int64_t offset);
};

enum class FileKind : uint8_t { Raw, Npy, Hdf5, Dump };
std::string_view nameOf(FileKind kind);

/// A file's table of contents.
struct TensorFile {
    Path path;
    FileStamp stamp;
    FileKind kind = FileKind::Raw;
    std::string operatorName;
    std::vector<StoredArray> arrays;

    /// Reads headers only. Recognises the file by its content, then by its name; anything else is raw.
    static std::shared_ptr<const TensorFile> open(const Path& path);

    /// The name may be empty if there is one tensor. Otherwise the error lists the names.
    const StoredArray& find(std::string_view name) const;
    /// The tensor that someone who names none most likely wants: a dump's first output.
    const StoredArray& principal() const;
    bool namesItsTensors() const { return kind == FileKind::Hdf5 || kind == FileKind::Dump; }
};

}  // namespace tilescope
