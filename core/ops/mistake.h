#pragma once

#include "core/base/box.h"

namespace tilescope::ops {

/// What people get wrong when they write an operator.
enum class Mistake : uint8_t {
    None,
    BiasMissing,
    TransposedOperand,
    PartialSum,
    NarrowAccumulator,
    Padding,
    Epsilon,
    PaddedCount,
    WeightMissing,
    RotaryPairing,
    PositionShift,
    AttentionScale,
    MaskAnchor,
    MaskMissing,
    HeadMapping,
    HalvesSwapped,
    OtherActivation,
    OffsetSign,
    ScaleAxis,
    ScaleInverted,
    RoundingMode,
};

/// "bias_missing".
std::string_view nameOf(Mistake mistake);

/// One way to make a mistake, for a definition to follow.
struct Slip {
    Mistake mistake = Mistake::None;
    std::string how;     ///< Ends the sentence "This is what MatMul gives …".
    int64_t amount = 0;  ///< Which of its ways, or by how much. The definition says what it means.
    /// For a partial sum, the stretches of the summed axis that are added up.
    std::vector<Range> terms;
};

using Slips = std::vector<Slip>;

}  // namespace tilescope::ops
