#pragma once

#include "core/example/example.h"

namespace tilescope {

/// Classic mistakes, each small enough to see whole.
enum class ExampleFault : uint8_t {
    WrongC0,       ///< Written with half the C0 that the dump claims.
    LostTail,      ///< The last, partial block of channels is zero.
    DirtyPadding,  ///< The values are right, and the padding is not zero.
    ReadAsNd,      ///< The bytes are tiled, and the dump says ND.
};

/// Writes the dump of a ramp that should lie in `layout`, with the fault in it, beside its golden.
Example writeFault(const Path& folder, ExampleFault fault, DType dtype, const Layout& layout);

}  // namespace tilescope
