#pragma once

#include "core/formats/stored_array.h"

namespace tilescope {

/// AMD's 8-bit floats, which have one NaN in place of -0 and no infinity. No Ascend device computes in them, so they
/// are no DType, and open as float32.
struct Fnuz {
    int mantissaBits;

    /// By the name that safetensors or PyTorch gives it.
    static std::optional<Fnuz> named(std::string_view name);
    /// Takes an array of its codes.
    void widen(StoredArray& array) const;
};

}  // namespace tilescope
