#pragma once

#include "core/runs/run_result.h"

namespace tilescope::html {

/// Any text as text, in an element or in an attribute.
std::string escaped(const std::string& text);

/// The class that colours a pair's row and its bar.
std::string_view toneOf(const RunResult& result, const RunPair& pair);

/// rel_l2 by pair, on a logarithmic axis, as SVG.
std::string errorPlot(const RunResult& result);

/// Actual, expected and their difference, in the slice of the worst element, as figures with PNG images inside.
std::string heatmaps(const Pair& pair, const Comparison& comparison, const Task& task);

}  // namespace tilescope::html
