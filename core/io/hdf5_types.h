#pragma once

#include <optional>

#include "core/io/hdf5_library.h"
#include "core/number/dtype.h"

namespace tilescope::h5 {

/// How the cells of an HDF5 type read.
struct CellType {
    std::optional<DType> dtype;  ///< None for an opaque byte, and for a number type that we lack.
    bool opaque = false;
    bool bigEndian = false;
    bool needsWidening = false;  ///< An integer that does not fill its bytes.
};

/// None for what is not a number at all, such as text.
std::optional<CellType> cellTypeOf(hid_t type);

/// The type that h5py reads as `dtype`. Types that HDF5 lacks go out as unsigned bytes.
Handle fileTypeOf(DType dtype);

}  // namespace tilescope::h5
