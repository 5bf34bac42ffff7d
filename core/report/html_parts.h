#pragma once

#include "core/verdict/run_result.h"

namespace tilescope::html {

/// Any text as text, in an element or in an attribute.
std::string escaped(const std::string& text);

/// The class that colours a call's row and its bar.
std::string_view toneOf(CallResult::State state);

/// All calls, with their operands. The branch of the culprit is open.
std::string callTree(const RunResult& result);

/// The error by call in the culprit's track, or else the first, on a logarithmic axis, as SVG.
std::string errorPlot(const RunResult& result);

/// Actual, expected and their difference, in the slice of the worst element, as figures with PNG images inside.
/// Equal sides give one figure.
std::string heatmaps(const Pair& pair, const Comparison& comparison, const Task& task);

}  // namespace tilescope::html
