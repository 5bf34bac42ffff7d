#pragma once

#include "core/convert/target.h"
#include "core/io/destination.h"
#include "core/number/cast.h"

namespace tilescope {

struct ExportResult {
    std::vector<OutputTensor> tensors;
    CastLosses losses;
    Warnings warnings;
};

/// What to do about a tensor or a file that cannot be read, among several.
enum class Unreadable : uint8_t { Refuse, LeaveOut };

/// Converts tensors of one file. Among several, one that the target cannot hold goes out plain.
ExportResult exportTensors(std::span<const Source> sources, const TargetOptions& target, const Destination& output,
                           const Task& task = {}, Unreadable unreadable = Unreadable::Refuse);

/// Converts all tensors in and below a folder.
ExportResult exportFolder(const Path& folder, const ReadOptions& options, const TargetOptions& target,
                          const Destination& output, const Task& task = {}, Unreadable unreadable = Unreadable::Refuse);

}  // namespace tilescope
