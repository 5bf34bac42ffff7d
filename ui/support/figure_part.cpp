#include "ui/support/figure_part.h"

#include <QtMath>

#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

constexpr int kHatchPeriod = 6;

QBrush hatching() {
    static std::array<QBrush, 2> brushes;
    const Theme& theme = Theme::current();
    QBrush& brush = brushes[theme.dark ? 1 : 0];
    if (brush.style() != Qt::NoBrush) return brush;
    QImage tile(16 * kHatchPeriod, kHatchPeriod, QImage::Format_RGB32);
    for (int y = 0; y < tile.height(); ++y) {
        for (int x = 0; x < tile.width(); ++x)
            tile.setPixelColor(x, y, (x + y) % kHatchPeriod == 0 ? theme.hatch : theme.canvas);
    }
    return brush = tile;
}

}  // namespace

Caption::Caption(const char* name) {
    setObjectName(name);
    applyFont();
}

void Caption::applyFont() {
    QFont font = boldFont();
    font.setWeight(QFont::Normal);
    setFont(font);
    setFixedHeight(fontMetrics().height() + 6);
}

void Caption::setText(const QString& text) {
    if (std::exchange(text_, text) == text) return;
    setToolTip(plainToolTip(text));
    update();
}

void Caption::setPlate(bool isLit) {
    if (std::exchange(isLit_, isLit) != isLit) update();
}

void Caption::drawInFigure(QPainter& painter) {
    const Theme& theme = Theme::current();
    painter.setFont(font());
    if (isLit_) {
        QRect plate(0, 0, std::min(fontMetrics().horizontalAdvance(text()) + 24, width()), height());
        plate.moveCenter(rect().center());
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(withAlpha(*isLit_ ? theme.accent : theme.dimText, 36));
        painter.drawRoundedRect(plate, 5, 5);
    }
    painter.setPen(isLit_.value_or(true) ? theme.text : theme.dimText);
    painter.drawText(contentsRect(), Qt::TextSingleLine | (isLit_ ? Qt::AlignCenter : Qt::AlignVCenter),
                     fontMetrics().elidedText(text_, Qt::ElideRight, contentsRect().width()));
}

void Caption::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawInFigure(painter);
}

void fillHatched(QPainter& painter, const QRectF& rect) {
    if (!drawsVectors(painter)) return painter.fillRect(rect, hatching());
    // Qt's SVG writer cannot clip, so each stroke along x + y = sum is cut to the rectangle here.
    QList<QLineF> strokes;
    for (int stroke = qCeil((rect.left() + rect.top()) / kHatchPeriod);
         stroke * kHatchPeriod < rect.right() + rect.bottom(); ++stroke) {
        const double sum = stroke * kHatchPeriod;
        const double from = std::max(rect.left(), sum - rect.bottom());
        const double to = std::min(rect.right(), sum - rect.top());
        strokes << QLineF(from, sum - from, to, sum - to);
    }
    painter.setPen(QPen(Theme::current().hatch, 0.7));
    painter.drawLines(strokes);
}

}  // namespace tilescope::ui
