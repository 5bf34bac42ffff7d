#include "ui/heatmap/heatmap_input.h"

#include <QApplication>
#include <cmath>

namespace tilescope::ui {

bool HeatmapInput::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Leave) cursor_.hover(std::nullopt);
    if (!event->isInputEvent() || !heatmap_.field() || !heatmap_.message().isEmpty()) return false;
    switch (event->type()) {
        case QEvent::MouseButtonPress: press(*static_cast<QMouseEvent*>(event)); return true;
        case QEvent::MouseMove: move(*static_cast<QMouseEvent*>(event)); return true;
        case QEvent::MouseButtonRelease: release(*static_cast<QMouseEvent*>(event)); return true;
        case QEvent::MouseButtonDblClick: view_.setZoom(std::nullopt); return true;
        case QEvent::Wheel: wheel(*static_cast<QWheelEvent*>(event)); return true;
        case QEvent::KeyPress: return key(*static_cast<QKeyEvent*>(event));
        default: return false;
    }
}

std::optional<Spot> HeatmapInput::spotAt(const QPointF& pixel) const {
    const Viewport viewport = heatmap_.viewport();
    const QPointF middle = pixel + QPointF(0.5, 0.5);
    if (!viewport.frame().contains(middle)) return std::nullopt;
    return Spot::at(view_, view_.plane().cellAt(viewport.pointAt(middle)));
}

void HeatmapInput::press(const QMouseEvent& event) {
    last_ = event.position();
    anchor_ = heatmap_.viewport().pointAt(last_);
    drag_ = event.button() == Qt::RightButton               ? Drag::RightClick
            : event.modifiers().testFlag(Qt::ShiftModifier) ? Drag::Select
                                                            : Drag::Click;
    Q_EMIT heatmap_.activated();
}

void HeatmapInput::move(const QMouseEvent& event) {
    const QPointF moved = event.position() - last_;
    if (event.buttons() == Qt::NoButton) drag_ = Drag::None;
    const bool hasMoved = moved.manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (drag_ == Drag::RightClick && hasMoved) drag_ = Drag::Select;
    if (drag_ == Drag::Click && hasMoved) {
        drag_ = Drag::Pan;
        heatmap_.setCursor(Qt::ClosedHandCursor);
    }
    if (drag_ == Drag::Pan) {
        last_ = event.position();
        view_.setZoom(heatmap_.viewport().panned(moved));
        return;
    }
    if (drag_ == Drag::Select) selectTo(heatmap_.viewport().pointAt(event.position()));
    cursor_.hover(spotAt(event.position()));
}

void HeatmapInput::release(const QMouseEvent& event) {
    heatmap_.unsetCursor();
    const Drag drag = std::exchange(drag_, Drag::None);
    if (drag != Drag::Click && drag != Drag::RightClick) return;
    if (drag == Drag::Click) view_.setRegion(std::nullopt);
    // A menu that is opened beside the cells acts on the cursor as it is.
    if (const auto spot = spotAt(event.position()); spot || drag == Drag::Click) cursor_.pin(spot);
    if (drag == Drag::RightClick) Q_EMIT heatmap_.menuAsked(event.globalPosition().toPoint());
}

void HeatmapInput::wheel(const QWheelEvent& event) {
    constexpr double kNotch = 120;
    constexpr double kFactorPerNotch = 1.3;
    view_.setZoom(
        heatmap_.viewport().zoomed(std::pow(kFactorPerNotch, event.angleDelta().y() / kNotch), event.position()));
    cursor_.hover(spotAt(event.position()));
}

bool HeatmapInput::key(const QKeyEvent& event) {
    constexpr int64_t kTile = 16;
    const bool shift = event.modifiers().testFlag(Qt::ShiftModifier);
    const int64_t step = event.modifiers().testFlag(Qt::ControlModifier) ? kTile : 1;
    switch (event.key()) {
        case Qt::Key_Left: stepCursor({0, -step}, shift); return true;
        case Qt::Key_Right: stepCursor({0, step}, shift); return true;
        case Qt::Key_Up: stepCursor({-step, 0}, shift); return true;
        case Qt::Key_Down: stepCursor({step, 0}, shift); return true;
        case Qt::Key_Menu: Q_EMIT heatmap_.menuAsked(heatmap_.mapToGlobal(heatmap_.rect().center())); return true;
        case Qt::Key_PageUp: stepSlice(-1, shift); return true;
        case Qt::Key_PageDown: stepSlice(1, shift); return true;
        default: return false;
    }
}

std::optional<Point> HeatmapInput::pinnedPoint() const {
    const auto& pinned = cursor_.pinned();
    const auto cell = pinned ? pinned->cellIn(view_) : std::nullopt;
    return cell ? std::optional(view_.plane().pointOf(*cell)) : std::nullopt;
}

void HeatmapInput::stepCursor(Point by, bool selecting) {
    const Rect whole = view_.plane().whole();
    const Rect visible = heatmap_.viewport().visible();
    const auto from = pinnedPoint();
    // The first key only shows the cursor.
    const Point to = from ? Point{std::clamp<int64_t>(from->row + by.row, 0, whole.rows.end - 1),
                                  std::clamp<int64_t>(from->column + by.column, 0, whole.columns.end - 1)}
                          : Point{visible.rows.begin, visible.columns.begin};
    if (!view_.region()) anchor_ = from.value_or(to);
    selecting ? selectTo(to) : view_.setRegion(std::nullopt);
    cursor_.pin(Spot::at(view_, view_.plane().cellAt(to)));
}

void HeatmapInput::stepSlice(int by, bool outerAxis) {
    const std::vector<size_t> sliced = view_.slicedAxes();
    if (sliced.empty()) return;
    const size_t axis = sliced[sliced.size() - (outerAxis && sliced.size() > 1 ? 2 : 1)];
    const auto point = pinnedPoint();
    view_.setSlice(axis, view_.plane().slice()[axis] + by);
    if (point) cursor_.pin(Spot::at(view_, view_.plane().cellAt(*point)));
}

void HeatmapInput::selectTo(Point corner) {
    const auto between = [](int64_t one, int64_t other) {
        return Range{std::min(one, other), std::max(one, other) + 1};
    };
    view_.setRegion(
        Rect{between(anchor_.row, corner.row), between(anchor_.column, corner.column)}.within(view_.plane().whole()));
}

}  // namespace tilescope::ui
