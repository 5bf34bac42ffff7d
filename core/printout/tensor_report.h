#pragma once

#include "core/io/overflow.h"
#include "core/printout/printout.h"

namespace tilescope {

/// What `info` says of one tensor.
struct TensorReport {
    Json json;
    std::string text;
    std::string statistics;
    Warnings warnings;
    std::string problem;          ///< Why it cannot be read. The JSON and the text then hold what the file itself says.
    bool showsNonFinite = false;  ///< A mask aside. Known only with the statistics.

    static TensorReport of(const Source& source, bool withStatistics, const Task& task);

    std::string lines(const std::string& name) const;
};

/// Adds what an overflow record says to a report's `overflows` and to its text.
void reportOverflows(const TensorFile& record, const std::vector<BlamedOverflow>& overflows, Json& report,
                     std::string& text);

}  // namespace tilescope
