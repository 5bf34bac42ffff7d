#pragma once

#include "core/compare/tolerance.h"
#include "core/io/reading.h"

namespace tilescope {

/// Two sources, opened and brought onto the same axes.
struct Lineup {
    /// Each side in its own axes. None for a side that fits no shape.
    std::optional<Reading> a;
    std::optional<Reading> b;
    std::optional<Pair> pair;                            ///< None if the shapes do not line up.
    Problem shapeMismatch;                               ///< Then, why.
    std::optional<std::pair<Tensor, Tensor>> unaligned;  ///< And the two sides, if both could be read.
    Warnings warnings;
};

/// Where an axis order is a guess, it tries each that fits and keeps the one that matches.
Lineup lineUp(const Source& a, const Source& b, const ToleranceOptions& options, const Task& task = {});

}  // namespace tilescope
