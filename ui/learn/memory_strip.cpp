#include "ui/learn/memory_strip.h"

#include <QMouseEvent>

#include "ui/learn/flight.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {

MemoryStrip::MemoryStrip(const ViewState& view, Cursor& cursor) : view_(view), cursor_(cursor) {
    setObjectName("memory");
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&cursor_, &Cursor::moved, this, [this] {
        const auto offset = cursorOffset();
        if (offset && !Range{first_, first_ + cellsInView()}.contains(*offset)) scrollTo(*offset - cellsInView() / 2);
        update();
    });
}

void MemoryStrip::present(std::shared_ptr<const LayoutScene> scene, qsizetype longestLabel) {
    scene_ = std::move(scene);
    longestLabel_ = longestLabel;
    updateGeometry();
    scrollTo(0);
}

QSize MemoryStrip::sizeHint() const {
    return {100, 3 * QFontMetrics(smallFont()).height() + 20};
}

int MemoryStrip::cellWidth() const {
    return QFontMetrics(smallFont()).horizontalAdvance(QString(std::max<qsizetype>(longestLabel_, 3), '0')) + 7;
}

QRect MemoryStrip::rectOf(int64_t offset) const {
    const int line = QFontMetrics(smallFont()).height();
    return {10 + static_cast<int>(offset - first_) * cellWidth(), line + 4, cellWidth(), line + 10};
}

std::optional<int64_t> MemoryStrip::cursorOffset() const {
    const auto& spot = cursor_.current();
    const auto cell = spot ? spot->cellIn(view_) : std::nullopt;
    return cell ? std::optional(view_.space().cells().offsetOf(*cell)) : std::nullopt;
}

void MemoryStrip::scrollTo(int64_t first) {
    first_ = std::max<int64_t>(std::min(first, view_.space().cells().count() - cellsInView()), 0);
    update();
}

void MemoryStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (scene_) drawInFigure(painter);
}

void MemoryStrip::drawInFigure(QPainter& painter) {
    constexpr int kMarkBits = 256;
    const Theme& theme = Theme::current();
    const Mapping& mapping = view_.space().mapping();
    const int64_t count = mapping.partShape().count();
    painter.setFont(smallFont());
    painter.setPen(theme.dimText);
    painter.drawText(rect().adjusted(10, 0, 0, 0), Qt::AlignTop,
                     tr("Memory: %1 bytes, marked every 32").arg(countText(storedBytes(scene_->dtype(), count))));
    const int64_t end = std::min(count, first_ + cellsInView());
    for (int64_t offset = first_; offset < end; ++offset) {
        const QRect cell = rectOf(offset);
        const auto element = mapping.indexAt(offset);
        const QRgb colour = element ? colourOfShade(scene_->shadeOf(*element)) : 0;
        element ? painter.fillRect(cell.adjusted(0, 0, -1, 0), QColor(colour))
                : fillHatched(painter, cell.adjusted(0, 0, -1, 0));
        painter.setPen(inkOn(colour));
        if (element && longestLabel_ > 0) painter.drawText(cell, Qt::AlignCenter, qs(scene_->labelOf(*element)));
        if (offset * bitsOf(scene_->dtype()) % kMarkBits != 0) continue;
        painter.fillRect(cell.left() - 1, cell.top(), 2, height() - cell.top(), theme.text);
        painter.setPen(theme.dimText);
        painter.drawText(QRect(cell.left() + 4, cell.bottom() + 3, 200, height()), Qt::AlignTop,
                         countText(offset * bitsOf(scene_->dtype()) / 8));
    }
    if (const auto offset = cursorOffset(); offset && Range{first_, end}.contains(*offset)) {
        painter.setPen(QPen(theme.bad, 3));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rectOf(*offset));
    }
}

std::optional<Spot> MemoryStrip::spotAt(const QPointF& pixel) const {
    const int64_t offset = first_ + static_cast<int64_t>(std::max(pixel.x() - 10, 0.0)) / cellWidth();
    const Shape& cells = view_.space().cells();
    return offset < std::min(cells.count(), first_ + cellsInView())
               ? std::optional(Spot::at(view_, cells.indexAt(offset)))
               : std::nullopt;
}

void MemoryStrip::mouseMoveEvent(QMouseEvent* event) {
    cursor_.hover(spotAt(event->position()));
}

void MemoryStrip::mouseReleaseEvent(QMouseEvent* event) {
    cursor_.pin(spotAt(event->position()));
}

void MemoryStrip::leaveEvent(QEvent* /*event*/) {
    cursor_.hover(std::nullopt);
}

void MemoryStrip::wheelEvent(QWheelEvent* event) {
    scrollTo(first_ - event->angleDelta().y() / 15);
}

}  // namespace tilescope::ui
