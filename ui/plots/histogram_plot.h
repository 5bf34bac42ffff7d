#pragma once

#include <QWidget>

#include "core/compare/statistics.h"
#include "core/session/tensors.h"
#include "core/view/colouring.h"

class QCustomPlot;
class QCPBars;
class QCPGraph;
class QCPItemPixmap;
class QCPItemRect;

namespace tilescope::ui {

/// The values of one or two tensors over their colours. Either end of the colour range can be dragged.
class HistogramPlot : public QWidget {
    Q_OBJECT

public:
    HistogramPlot();

    void present(const Summaries& summaries, const Colouring& colouring);
    /// Where a value lies, in this widget's pixels.
    double xOf(double value) const;

signals:
    void rangeDragged(tilescope::Interval range);
    void resetAsked();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void chooseDomain();
    void redraw();

    Summaries summaries_;
    Colouring colouring_;
    Scale domain_;
    double Interval::*dragged_ = nullptr;
    QCustomPlot* plot_;
    QCPBars* bars_;
    QCPGraph* outline_;  ///< Of the second tensor.
    std::array<QCPItemRect*, 2> shades_{};
    QCPItemPixmap* strip_;
};

}  // namespace tilescope::ui
