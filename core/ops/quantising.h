#pragma once

#include "core/number/packed_scale.h"
#include "core/ops/operator.h"
#include "core/ops/pointwise.h"

namespace tilescope::ops {

/// What a scale that the hardware cuts to 19 bits, or keeps in float16, may lose.
constexpr double kScaleRounding = 0x1p-10;

/// Packed scales without their unused high bits, so that a double holds each whole. Other scales stay as they are.
Tensor unpackable(const Tensor& scales);
inline PackedScale unpackedScale(double code) {
    return PackedScale::of(static_cast<uint64_t>(code));
}

/// How a call applies scales and offsets and then rounds, with its slip if it makes one.
class Quantiser {
public:
    explicit Quantiser(const Call& call);

    double factor(double scale) const { return mistake_ == Mistake::ScaleInverted ? 1 / scale : scale; }
    double addend(double offset) const { return mistake_ == Mistake::OffsetSign ? -offset : offset; }
    /// For an integer output, which may be a step off only where the value lies within its leeway of a tie.
    Estimate finished(Estimate value) const;

private:
    enum class Rounding : uint8_t { Even, Floor, Ceil, Trunc };
    friend Slips quantisingSlips(const Call& call);

    double whole(double value) const;

    Mistake mistake_;
    bool isWhole_;
    Rounding rounding_ = Rounding::Even;
};

/// A list that goes along one of the last two axes, or along the other or not at all if the call makes that mistake.
Reference asApplied(const Call& call, const Reference& list);
Slips quantisingSlips(const Call& call);

}  // namespace tilescope::ops
