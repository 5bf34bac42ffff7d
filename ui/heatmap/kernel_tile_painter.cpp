#include "ui/heatmap/kernel_tile_painter.h"

#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

/// A tick or a cross, which need no colour to be told apart, and where there is room the tile's name.
void drawVerdict(QPainter& painter, const QRectF& pixels, const KernelTiles& tiles, int64_t tile) {
    const Theme& theme = Theme::current();
    const bool fails = tiles.fails(tile);
    const double side = std::min({pixels.width() - 2, pixels.height() - 2, 16.0});
    if (side < 9 && !fails) return;
    const double inset = std::min(pixels.width(), pixels.height()) >= 24 ? 3 : 1;
    const QRectF mark(pixels.topLeft() + QPointF(inset, inset), QSizeF(side, side));
    const QString name = qs(tiles.nameOf(tile));
    const QRectF label = mark.adjusted(0, 0, painter.fontMetrics().horizontalAdvance(name) + 6, 0);
    const bool isNamed = fails && side >= 14 && label.right() < pixels.right();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(side < 9 ? theme.bad : withAlpha(theme.canvas, 225));
    painter.drawRoundedRect(isNamed ? label : mark, 3, 3);
    if (side < 9) return;
    const auto at = [&](double x, double y) { return mark.topLeft() + side * QPointF(x, y); };
    painter.setPen(QPen(fails ? theme.bad : theme.good, 1.8, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines(fails ? QList<QLineF>{{at(0.3, 0.3), at(0.7, 0.7)}, {at(0.3, 0.7), at(0.7, 0.3)}}
                            : QList<QLineF>{{at(0.25, 0.52), at(0.43, 0.7)}, {at(0.43, 0.7), at(0.75, 0.3)}});
    painter.setPen(theme.text);
    if (isNamed) painter.drawText(label.adjusted(side, 0, 0, 0), Qt::AlignVCenter, name);
}

}  // namespace

void drawKernelTiles(QPainter& painter, const Viewport& viewport, const ViewState& view, const KernelTiles& tiles,
                     bool marks) {
    constexpr double kSmallestTile = 5;
    const Plane& plane = view.plane();
    const Arrangement& shown = plane.arrangement();
    if (view.space().kind() != SpaceKind::Logical || plane.cells() != tiles.shape() || shown.rows.size() > 1 ||
        shown.columns.size() > 1)
        return;
    const int64_t height = shown.rows.empty() ? 1 : tiles.tile()[shown.rows.front()];
    const int64_t width = shown.columns.empty() ? 1 : tiles.tile()[shown.columns.front()];
    if (std::min(viewport.cellSize().height() * static_cast<double>(height),
                 viewport.cellSize().width() * static_cast<double>(width)) < kSmallestTile)
        return;

    painter.save();
    painter.setClipRect(viewport.frame());
    painter.setFont(smallFont());
    const Rect visible = viewport.visible();
    for (int64_t row = visible.rows.begin / height * height; row < visible.rows.end; row += height) {
        for (int64_t column = visible.columns.begin / width * width; column < visible.columns.end; column += width) {
            const QRectF pixels =
                viewport.pixelsOf(Rect{{row, row + height}, {column, column + width}}.within(plane.whole())) &
                viewport.frame().adjusted(-2, -2, 2, 2);
            painter.setRenderHint(QPainter::Antialiasing, false);
            painter.setBrush(Qt::NoBrush);
            painter.setPen(withAlpha(Theme::current().text, 170));
            painter.drawRect(pixels);
            if (marks)
                drawVerdict(painter, pixels & viewport.frame(), tiles, tiles.tileOf(plane.cellAt({row, column})));
        }
    }
    painter.restore();
}

}  // namespace tilescope::ui
