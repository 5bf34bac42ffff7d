#pragma once

#include <QPainter>
#include <QWidget>
#include <functional>

#include "ui/heatmap/ruler.h"

class QCustomPlot;

namespace tilescope::ui {

/// The QCustomPlot under a heatmap: its axes, and three layers that the heatmap draws on. It takes no input.
class HeatmapPlot {
public:
    using Draw = std::function<void(QPainter&)>;
    struct Side {
        QString title;
        double from = 0;  ///< In cells.
        double to = 1;
        std::vector<Ruler::Tick> ticks;
    };

    /// `prepare` runs before each frame. The cursor's layer can be redrawn alone.
    HeatmapPlot(QWidget* parent, const std::function<void()>& prepare, Draw cells, Draw surround, Draw cursor);

    QWidget* widget() const;
    void setAxes(const QRect& frame, const Side& rows, const Side& columns);
    void hideAxes();
    void applyTheme();

    /// In the next turn of the event loop.
    void redraw();
    void redrawCursor();
    /// Of the kind that draw() needs.
    static std::shared_ptr<QPainter> painterOn(QPaintDevice& device);
    void draw(QPainter& painter);

private:
    QCustomPlot* plot_;
};

}  // namespace tilescope::ui
