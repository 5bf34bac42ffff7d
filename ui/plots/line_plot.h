#pragma once

#include <QWidget>

#include "ui/heatmap/heatmap.h"
#include "ui/state/preferences.h"

class QCustomPlot;
class QCPItemStraightLine;

namespace tilescope::ui {

/// The values along the pinned row or column, as far as it is in view. Zoomed out, it shows each pixel's extremes.
class LinePlot : public QWidget {
    Q_OBJECT

public:
    LinePlot();

    /// One curve for each of one or two heatmaps. They share a view.
    void plot(const std::vector<Heatmap*>& heatmaps, LineMode mode);
    const std::vector<Raster>& curves() const { return curves_; }

protected:
    void changeEvent(QEvent* event) override;

private:
    struct Subject {
        QStringList names;
        Ruler ruler;
        bool alongRow;
        Range cells;
        int64_t pinned;
    };
    void redraw();
    void addCurve(const Raster& curve, bool alongRow, const QColor& colour, const QString& name);

    QCustomPlot* plot_;
    QCPItemStraightLine* marker_;
    std::optional<Subject> subject_;
    std::vector<Raster> curves_;
    std::array<JobSlot, 2> reading_{JobSlot(), JobSlot()};
};

}  // namespace tilescope::ui
