#pragma once

#include <optional>

#include "core/formats/hdf5_library.h"
#include "core/number/dtype.h"

namespace tilescope::h5 {

/// How the cells of an HDF5 type read.
struct CellType {
    std::optional<DType> dtype;  ///< None for an opaque byte, and for a number type that we lack.
    bool opaque = false;
    bool bigEndian = false;
    bool needsConverting = false;  ///< An integer that does not fill its bytes, or a float of other fields.
};

/// A dataset's element may itself be an array of numbers.
struct Element {
    Handle number;
    std::vector<int64_t> extents;
};
Element elementOf(hid_t type);

/// None for what is not a number at all, such as text.
std::optional<CellType> cellTypeOf(hid_t type);

/// The type that h5py reads as `dtype`. Types that HDF5 lacks go out as unsigned bytes.
Handle fileTypeOf(DType dtype);

}  // namespace tilescope::h5
