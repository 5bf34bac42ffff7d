#pragma once

#include "core/evidence/trial.h"

namespace tilescope {

/// Tries other readings of the actual side's bytes against the expected side.
class Rereading {
public:
    /// Null if the evidence holds no stored actual side.
    static const Tensor* actualOf(const Evidence& evidence) {
        return evidence.holdsExpected ? nullptr : evidence.held->stored();
    }

    Rereading(const Evidence& evidence, const Tensor& actual)
        : evidence_(evidence),
          actual_(actual),
          cells_(elementsOf({actual.dtype, Layout::plain(actual.layout.storageShape()), actual.bytes})) {}

    /// The layout is addressed by the expected side's axes.
    std::optional<Remainder> remainderIn(const Layout& layout) {
        constexpr double kChoices = 4;
        const Move move = [&](const Index& at) { return layout.mapping().offsetOf(at); };
        if (!supportOf(evidence_, cells_, move, kChoices) || passesLeft_-- <= 0) return std::nullopt;
        return remainderOf(evidence_, elementsOf({actual_.dtype, layout, actual_.bytes}));
    }

private:
    const Evidence& evidence_;
    const Tensor& actual_;
    Peek cells_;
    int passesLeft_ = 2;  ///< Bounds the time, however many readings pass the samples.
};

}  // namespace tilescope
