#pragma once

#include <QWidget>

#include "ui/heatmap/heatmap.h"
#include "ui/learn/lesson.h"

namespace tilescope::ui {

/// Lies over a logical and a stored heatmap, and draws each cell on its way from the one to the other.
class Flight : public QWidget {
public:
    static constexpr double kLanded = 3;

    Flight(const Heatmap& logical, const Heatmap& stored, QWidget* parent);

    /// To call when the two views have a new tensor.
    void plan(const Scene& scene);
    /// From 0 the tensor is padded, from 1 split, and from 2 its cells travel. At kLanded this widget hides.
    void setStage(double stage);
    /// Where an element is drawn at this stage.
    QRectF rectOf(const Index& element) const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Traveller {
        std::optional<Index> element;
        QRgb colour;
        Point start;  ///< In the logical plane. Unused for padding.
        Point padded;
        Point end;
        double delay;  ///< Cells leave in the order of their offsets.
    };
    class Route;

    const Heatmap& logical_;
    const Heatmap& stored_;
    double stage_ = kLanded;
    std::vector<Traveller> travellers_;
    /// For each row and each column of the padded plane, the tile borders before it.
    std::vector<int> rowGaps_;
    std::vector<int> columnGaps_;
};

}  // namespace tilescope::ui
