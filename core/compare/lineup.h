#pragma once

#include "core/compare/tolerance.h"
#include "core/io/reading.h"

namespace tilescope {

/// Two sources, opened and brought onto the same axes.
struct Lineup {
    /// Each side in its own axes, before its view. None for a side that fits no shape.
    std::optional<Reading> a;
    std::optional<Reading> b;
    std::optional<Pair> pair;  ///< None if the shapes do not line up.
    Problem shapeMismatch;     ///< Then, why.
    Warnings warnings;
    /// Each side in its own axes, before its view and after it. None unless both could be read.
    std::vector<Tensor> stored;
    std::vector<Tensor> viewed;
};

/// Where an axis order is a guess, it tries each that fits and keeps the one that matches.
Lineup lineUp(const Source& a, const Source& b, const ToleranceOptions& options, const Task& task = {});

}  // namespace tilescope
