#pragma once

#include "core/formats/tensor_file.h"
#include "core/formats/writing.h"

namespace tilescope {

/// An npy file, or a member of an archive that may be one.
struct NpyBytes {
    int64_t size;
    /// Up to so many of its first bytes.
    std::function<std::string(int64_t)> start;
    OpenBytes open;
};

/// An array as NumPy describes it, in an npy header or a pickle.
struct NumpyArray {
    std::string descr;
    Shape shape;
    bool isFortran = false;

    /// Throws NoTensors on an array of something else than numbers.
    void describe(OpenBytes cells, StoredArray& array) const;
};

/// False if the bytes do not start as npy does. Throws NoTensors on an array of something else than numbers.
bool describeNpy(const NpyBytes& npy, StoredArray& array);
std::optional<TensorFile> readNpy(const Opening& opening);

/// Everything that goes before the values. Adds a note if NumPy has no name for the type.
std::string npyHeader(DType dtype, const Shape& shape, Warnings& notes);
void writeNpy(const Writing& writing);

}  // namespace tilescope
