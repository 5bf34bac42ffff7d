#pragma once

#include "core/base/error.h"
#include "core/base/task.h"
#include "core/file/output_file.h"
#include "core/layout/layout.h"

namespace tilescope {

/// A tensor as it will lie in an output.
struct OutputTensor {
    std::string name;
    DType dtype;
    Layout layout;

    int64_t bytes() const { return storedBytes(dtype, layout.storageShape().count()); }
    /// The storage shape in bytes, for a container that lacks a 4-bit type.
    Shape packedShape() const;
};

/// A tensor is written in scattered runs, which take much longer if they straddle pages. So one of at least
/// kAlignedFrom bytes starts at a multiple of kPageBytes, where its format allows that.
constexpr int64_t kPageBytes = 4096;
constexpr int64_t kAlignedFrom = int64_t{4} << 20;

/// What a writer is given. It asks for the values of each tensor once, in order.
struct Writing {
    OutputFile& file;
    std::span<const OutputTensor> tensors;
    std::function<void(size_t, ByteSink&)> fill;
    Warnings& notes;
    const Task& task;

    void writeAt(int64_t offset, std::string_view text) const;
    /// Has a tensor's values written straight into the file, by all threads.
    void fillAt(size_t number, int64_t offset) const;
    /// A tensor's values, for a writer that must go through them in order.
    Bytes spooled(size_t number) const;
};

}  // namespace tilescope
