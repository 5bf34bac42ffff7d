#pragma once

#include "core/layout/format.h"

namespace tilescope {

/// The layout that a tag such as "nChw8c" or "OIhw4i16o4i" spells, or none if the text is no such tag.
std::optional<Format::Definition> parseOneDnnTag(std::string_view tag);

}  // namespace tilescope
