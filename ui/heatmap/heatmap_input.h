#pragma once

#include <QKeyEvent>
#include <QMouseEvent>

#include "ui/heatmap/heatmap.h"

namespace tilescope::ui {

/// Turns the mouse and the keys on a heatmap into changes of its view and of the cursor.
class HeatmapInput : public QObject {
public:
    explicit HeatmapInput(Heatmap& heatmap)
        : QObject(&heatmap), heatmap_(heatmap), view_(heatmap.view()), cursor_(heatmap.pageCursor()) {}

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Drag : uint8_t { None, Click, RightClick, Pan, Select };

    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void wheel(const QWheelEvent& event);
    bool key(const QKeyEvent& event);
    void stepCursor(Point by, bool selecting);
    void stepSlice(int by, bool outerAxis);
    std::optional<Spot> spotAt(const QPointF& pixel) const;
    std::optional<Point> pinnedPoint() const;
    void selectTo(Point corner);

    Heatmap& heatmap_;
    ViewState& view_;
    Cursor& cursor_;
    Drag drag_ = Drag::None;
    QPointF last_;
    Point anchor_;
};

}  // namespace tilescope::ui
