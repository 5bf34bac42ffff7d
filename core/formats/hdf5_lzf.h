#pragma once

namespace tilescope::h5 {

/// Lets libhdf5 read what h5py's LZF filter wrote. It replaces that filter, so it is only for a process of our own.
void registerLzf();

}  // namespace tilescope::h5
