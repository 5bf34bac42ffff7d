#pragma once

#include "core/evidence/trial.h"

namespace tilescope {

// The parts that the sentences of findings share.

/// "All 342 mismatches", or "About 97% of the 9,000 mismatches".
std::string shareText(const Sample& mismatches, size_t explained);
/// What a mend does: "removes all 342 mismatches", or "leaves only 3 of the 342 mismatches".
std::string gainText(const Evidence& evidence, const Remainder& left);
/// " That explains all 342 mismatches."
std::string coverText(const Evidence& evidence, const Remainder& left);
/// " That holds for all but 3 of the 3,712 elements that both sides have."
std::string overlapText(int64_t checked, const Remainder& left);

/// "C", or for unnamed axes "row", "column" and "d0".
std::string axisName(const Evidence& evidence, size_t axis);
/// "3, 6–9 and 12", of rising numbers.
std::string runsText(const std::vector<int64_t>& numbers);

}  // namespace tilescope
