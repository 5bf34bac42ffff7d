#pragma once

#include <functional>

#include "core/base/error.h"
#include "core/base/task.h"
#include "core/convert/strided_view.h"
#include "core/file/file_bytes.h"
#include "core/layout/layout.h"

namespace tilescope {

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

/// Gives a tensor's bytes. Takes time only where they have to be unpacked or verified.
using OpenBytes = std::function<Bytes(const Task&)>;

/// One tensor as a file lists it, before read options apply.
struct StoredArray {
    std::string name;

    std::optional<DType> dtype;
    std::string unknownType;  ///< The name or number of a type that we cannot read.
    int cellBits = 0;         ///< Known for some arrays whose type is not.
    std::optional<Shape> shape;
    int64_t bytes = 0;
    bool mayHaveSlack = false;  ///< `bytes` may exceed the tensor.
    bool printed = false;       ///< The values were text, so they have no bits or shape that options must respect.
    Recorded recorded;
    /// The part of `shape` that the bytes hold, if threads have shared the tensor out.
    std::optional<Box> slice;
    std::optional<int64_t> core;  ///< That printed it.
    std::string goldenName;       ///< Of the operator that a compiled one stands for, and which of its outputs.
    int64_t goldenOutput = 0;
    Problem typeWarning;  ///< Why `dtype` is a guess.
    Warnings warnings;
    std::string problem;  ///< Why its values cannot be read.
    OpenBytes open;       ///< Little-endian and row-major.

    void setType(DType type) {
        dtype = type;
        cellBits = bitsOf(type);
    }
    /// Throws past the limits of a storage shape, which has more axes than a tensor may.
    void setShape(const Shape& stored);
    /// For cells of two bytes that the file gives no meaning.
    void guessBFloat16();
    /// Points `open` at bytes that lie in the file as they are, and notes a problem if the file ends before they do.
    void lieAt(const SharedFile& source, int64_t offset);
    /// Runs `describe`, and keeps an Error as the problem, so that one bad tensor blocks no other.
    void attempt(const std::function<void()>& describe);

    /// Each of these adds a step to `open`, for bytes that are not yet as it must give them.
    void swapBytes();
    void gather(const StridedView& view);
};

}  // namespace tilescope
