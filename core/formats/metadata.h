#pragma once

#include <map>

#include "core/formats/stored_array.h"

namespace tilescope {

/// What an export carries beside its values so that it reopens with no options. docs/formats.md defines it.
using Metadata = std::map<std::string, std::string>;

constexpr const char* kMetadataVersionKey = "tilescope_format";

Metadata metadataOf(DType dtype, const Layout& layout);
/// Overrides the array's type and shape. Throws on damaged metadata, and on that of a later version.
void applyMetadata(const Metadata& metadata, StoredArray& array);

}  // namespace tilescope
