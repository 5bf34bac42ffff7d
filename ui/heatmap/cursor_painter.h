#pragma once

#include <QPainter>

#include "ui/state/cursor.h"

namespace tilescope::ui {

/// Cells that go with what is pointed at elsewhere.
struct Highlight {
    Rect cells;
    bool strong = false;  ///< The very cell, as against those around it.

    bool operator==(const Highlight&) const = default;
};

void drawHighlights(QPainter& painter, const Viewport& viewport, const std::vector<Highlight>& highlights);

/// Draws the selected region, the pinned cell and the hovered one. A cell of another slice gets a dashed outline.
/// With `mayCross`, a pinned cell that is hard to see gets a crosshair.
void drawCursor(QPainter& painter, const Viewport& viewport, const ViewState& view, const Cursor& cursor,
                bool mayCross);

}  // namespace tilescope::ui
