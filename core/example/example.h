#pragma once

#include "core/io/source.h"

namespace tilescope {

struct Example {
    SourceName actual;
    SourceName expected;
};

/// Writes an operator's dump into `folder`/npu, and its float32 golden into `folder`/golden.
Example writePair(const Path& folder, const std::string& type, const std::string& name, const std::string& dump,
                  const Shape& shape, std::span<const float> golden, int64_t task = 1);

/// Writes a convolution's dump and its golden. The dump has a planted
/// fault: in the last, partial block of channels, the kernel stops after the filter's first row.
Example writeExample(const Path& folder);

/// Writes a small network as two runs, and returns their folders. In block3_add, one tile of the output is stale.
Example writeExampleRuns(const Path& folder);

}  // namespace tilescope
