#pragma once

#include "core/formats/json.h"

namespace tilescope {

/// Visits the messages at a path of field names in protobuf's text format, one at a time. Each is an object whose
/// values are texts or objects, or lists of them where a field comes more than once. Throws on bad syntax.
void forEachTextMessage(std::string_view text, const JsonPath& path,
                        const std::function<void(const nlohmann::ordered_json&)>& visit);

}  // namespace tilescope
