#pragma once

#include "core/layout/format.h"

namespace tilescope {

/// Whether a text is meant as shape and strides, rightly written or not.
bool looksLikeStrides(std::string_view text);
/// Reads "(300,520):(528,1)" or "Sw<3,3,3> o (8,64):(64,1)", as CuTe prints them.
Format::Definition parseStrides(std::string_view text);

}  // namespace tilescope
