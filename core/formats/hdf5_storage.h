#pragma once

#include "core/formats/hdf5_library.h"
#include "core/formats/hdf5_listing.h"

namespace tilescope::h5 {

/// libhdf5 gives zeros for values whose bytes are missing. This throws in its place, and notes in `dataset` each file
/// that a read touches.
void checkStorage(hid_t object, Dataset& dataset, size_t depth = 0);

/// Opens an object, and notes the files that its links lead through. The handle may be invalid.
Handle openObject(hid_t parent, const std::string& name, Dataset& dataset);

std::string fileNameOf(hid_t object);

/// Empty unless the object's file is shorter than it says.
std::string shortfallOf(hid_t object);

}  // namespace tilescope::h5
