#pragma once

#include "core/io/source.h"

namespace tilescope {

struct Example {
    SourceName actual;
    SourceName expected;
};

/// Writes a convolution's dump into `folder`/npu and its golden output into `folder`/golden. The dump has a planted
/// fault: in the last, partial block of channels, the kernel stops after the filter's first row.
Example writeExample(const Path& folder);

}  // namespace tilescope
