#pragma once

#include "core/io/output_file.h"
#include "core/layout/layout.h"

namespace tilescope {

/// A tensor as it will lie in an output.
struct OutputTensor {
    std::string name;
    DType dtype;
    Layout layout;
};

/// Writes an HDF5 file whose datasets are described and have their room, and returns where each one's values go.
/// Filling them in is then a plain write, which needs no library and runs on all threads.
std::vector<int64_t> layOutHdf5(OutputFile& file, std::span<const OutputTensor> tensors);

}  // namespace tilescope
