#pragma once

#include "ui/tree/source_node.h"

namespace tilescope::ui {

/// The tensor among the open files that goes with `actual`: the same operator's golden or dump in another folder, or
/// a file of the same name. The folder of `last` wins, and then a golden. Of just two open files, it is the other.
std::optional<SourceName> findPartner(const SourceNode& top, const SourceName& actual, const SourceName& last);

}  // namespace tilescope::ui
