#pragma once

#include "core/formats/writing.h"

namespace tilescope {

/// The library only describes the datasets and makes their room. Filling them in is then a plain write, on all threads.
void writeHdf5(const Writing& writing);

}  // namespace tilescope
