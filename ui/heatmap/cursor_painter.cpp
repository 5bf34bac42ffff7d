#include "ui/heatmap/cursor_painter.h"

#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

constexpr double kLeastSide = 9;

/// Light on dark, so that it shows on any colour.
void outline(QPainter& painter, const QRectF& rect, Qt::PenStyle style, double width) {
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(QColor(0, 0, 0, 210), width + 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(rect.toRect());
    painter.setPen(QPen(Qt::white, width, style, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(rect.toRect());
}

void drawSpot(QPainter& painter, const Viewport& viewport, const ViewState& view, const Spot& spot, bool pinned,
              bool mayCross) {
    const auto cell = spot.cellIn(view);
    if (!cell) return;
    const QRectF frame = viewport.frame();
    const QRectF pixels = viewport.pixelsOf(view.plane().pointOf(*cell));
    if (!frame.adjusted(-1, -1, 1, 1).intersects(pixels)) return;
    QRectF mark({}, pixels.size().expandedTo({kLeastSide, kLeastSide}));
    mark.moveCenter(pixels.center());
    const bool inSlice = view.plane().inSlice(*cell);
    if (pinned && mayCross && inSlice && std::min(pixels.width(), pixels.height()) < kLeastSide) {
        const QPointF centre = mark.center();
        painter.setPen(QPen(Theme::current().text, 1, Qt::DotLine));
        painter.drawLines({QLineF(frame.left(), centre.y(), mark.left(), centre.y()),
                           QLineF(mark.right(), centre.y(), frame.right(), centre.y()),
                           QLineF(centre.x(), frame.top(), centre.x(), mark.top()),
                           QLineF(centre.x(), mark.bottom(), centre.x(), frame.bottom())});
    }
    outline(painter, mark, inSlice ? Qt::SolidLine : Qt::DotLine, pinned ? 2 : 1);
}

}  // namespace

void drawHighlights(QPainter& painter, const Viewport& viewport, const std::vector<Highlight>& highlights) {
    const QRectF bounds = viewport.frame().adjusted(-1, -1, 1, 1);
    painter.setBrush(Qt::NoBrush);
    for (const Highlight& highlight : highlights) {
        const QRectF pixels = viewport.pixelsOf(highlight.cells) & bounds;
        if (pixels.isEmpty()) continue;
        QRectF mark({}, pixels.size().expandedTo(highlight.strong ? QSizeF(kLeastSide, kLeastSide) : QSizeF(4, 4)));
        mark.moveCenter(pixels.center());
        if (highlight.strong) mark.adjust(-1, -1, 1, 1);
        painter.setPen(
            QPen(QColor(0, 0, 0, 200), highlight.strong ? 5 : 4, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(mark.toRect());
        painter.setPen(QPen(QColor(highlight.strong ? 0xFF5A4D : 0xFFC233), highlight.strong ? 3 : 2, Qt::SolidLine,
                            Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(mark.toRect());
    }
}

void drawCursor(QPainter& painter, const Viewport& viewport, const ViewState& view, const Cursor& cursor,
                bool mayCross) {
    constexpr double kSpill = 6;
    const QRectF bounds = viewport.frame().adjusted(-kSpill, -kSpill, kSpill, kSpill);
    painter.save();
    painter.setClipRect(bounds);
    if (const auto& region = view.region()) {
        const QRectF pixels = viewport.pixelsOf(*region) & bounds.adjusted(-kSpill, -kSpill, kSpill, kSpill);
        if (!pixels.isEmpty()) outline(painter, pixels, Qt::DashLine, 1);
    }
    if (const auto& spot = cursor.hovered()) drawSpot(painter, viewport, view, *spot, false, mayCross);
    if (const auto& spot = cursor.pinned()) drawSpot(painter, viewport, view, *spot, true, mayCross);
    painter.restore();
}

}  // namespace tilescope::ui
