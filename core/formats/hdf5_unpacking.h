#pragma once

#include "core/formats/hdf5_listing.h"

namespace tilescope::h5 {

/// Has the library write a dataset's values, row-major, to a spool's sink. Each chunk is inflated once.
void unpack(const Dataset& dataset, ByteSink& sink, const Task& task);

}  // namespace tilescope::h5
