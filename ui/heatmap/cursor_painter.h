#pragma once

#include <QPainter>

#include "ui/state/cursor.h"

namespace tilescope::ui {

/// Draws the selected region, the pinned cell and the hovered one. A cell of another slice gets a dashed outline.
void drawCursor(QPainter& painter, const Viewport& viewport, const ViewState& view, const Cursor& cursor);

}  // namespace tilescope::ui
