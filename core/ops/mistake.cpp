#include "core/ops/mistake.h"

#include <array>

namespace tilescope::ops {

std::string_view nameOf(Mistake mistake) {
    constexpr std::array kNames{"",
                                "bias_missing",
                                "transposed_operand",
                                "partial_sum",
                                "narrow_accumulator",
                                "padding",
                                "epsilon",
                                "padded_count",
                                "weight_missing",
                                "rotary_pairing",
                                "position_shift",
                                "attention_scale",
                                "mask_anchor",
                                "mask_missing",
                                "head_mapping",
                                "halves_swapped",
                                "other_activation",
                                "offset_sign",
                                "scale_axis",
                                "scale_inverted",
                                "rounding_mode"};
    return kNames[static_cast<size_t>(mistake)];
}

}  // namespace tilescope::ops
