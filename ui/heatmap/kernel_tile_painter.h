#pragma once

#include <QPainter>

#include "core/compare/kernel_tiles.h"
#include "ui/state/view_state.h"

namespace tilescope::ui {

/// Draws the grid of a kernel's tiles over a logical view, and with `marks` whether each has a mismatch.
void drawKernelTiles(QPainter& painter, const Viewport& viewport, const ViewState& view, const KernelTiles& tiles,
                     bool marks);

}  // namespace tilescope::ui
