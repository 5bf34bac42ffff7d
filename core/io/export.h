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

/// Lays out the result's tensors in a file that is none of the inputs, and has `fill` write the values of each.
void writeTensors(ExportResult& result, std::span<const Source> inputs, const Path& output, const Task& task,
                  const std::function<CastLosses(size_t, ByteSink&, const Task&)>& fill);

/// Converts the sources into one file, whose extension names its format. The file is replaced whole or left as it
/// was, and may not be one of the inputs. Among several tensors, one that the target cannot hold goes out plain.
ExportResult exportTensors(std::span<const Source> sources, const TargetOptions& target, const Path& output,
                           const Task& task = {});

}  // namespace tilescope
