#pragma once

#include <QWidget>

#include "core/lesson/layout_scene.h"
#include "ui/heatmap/heatmap.h"

namespace tilescope::ui {

QRgb colourOfShade(double shade);

/// Lies over the heatmaps of a source and a target, and draws each cell on its way from the one to the other.
class Flight final : public QWidget, public FigurePart {
public:
    Flight(const Heatmap& source, const Heatmap& stored, QWidget* parent);

    /// To call when the two views have a new tensor.
    void plan(const LayoutScene& scene);
    const std::vector<Phase>& phases() const { return phases_; }
    /// In phases. After the last one this widget hides.
    void setProgress(double progress);
    /// Where an element is drawn now.
    QRectF rectOf(const Index& element) const;
    void drawInFigure(QPainter& painter) override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Traveller {
        std::optional<Index> element;
        double shade;
        QString label;
        Point start;  ///< Unused for padding.
        Point padded;
        Point end;
        double delay;  ///< Cells leave in the order of their offsets.
    };
    class Route;

    /// From 0 to 1, and 0 for one that this flight does not have.
    double progressOf(Phase phase) const;

    const Heatmap& source_;
    const Heatmap& stored_;
    std::vector<Phase> phases_;
    double progress_ = 0;
    std::vector<Traveller> travellers_;
    /// For each row and each column of the padded plane, the tile borders before it.
    std::vector<int> rowGaps_;
    std::vector<int> columnGaps_;
};

}  // namespace tilescope::ui
