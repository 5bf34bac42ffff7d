#pragma once

#include "core/convert/target.h"
#include "core/io/hdf5_writer.h"
#include "core/io/source.h"
#include "core/number/cast.h"

namespace tilescope {

struct ExportResult {
    std::vector<OutputTensor> tensors;
    CastLosses losses;
    Warnings warnings;
};

/// Converts the sources into one file, whose extension names its format. The file is replaced whole or left as it
/// was, and may not be one of the inputs. Among several tensors, one that the target cannot hold goes out plain.
ExportResult exportTensors(std::span<const Source> sources, const TargetOptions& target, const Path& output,
                           const Task& task = {});

}  // namespace tilescope
