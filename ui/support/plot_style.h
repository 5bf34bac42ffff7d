#pragma once

// QCustomPlot's header is slow to compile, so only the few sources that draw with it include this one.
#include <qcustomplot.h>

#include "core/view/picture.h"
#include "ui/support/theme.h"

namespace tilescope::ui {

/// A bare plot that fills its parent, takes no input and has ticks of text.
inline QCustomPlot* makePlot(QWidget* parent) {
    auto* plot = new QCustomPlot(parent);
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->addWidget(plot);
    plot->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot->setFocusPolicy(Qt::NoFocus);
    plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    plot->axisRect()->setAutoMargins(QCP::msNone);
    plot->axisRect()->setMinimumMargins({});
    plot->axisRect()->setMinimumSize(1, 1);
    for (QCPAxis* axis : {plot->xAxis, plot->yAxis}) {
        axis->setTicker(QSharedPointer<QCPAxisTickerText>::create());
        axis->grid()->setVisible(false);
        axis->setSubTicks(false);
        axis->setTickLength(0, 3);
        axis->setTickLabelPadding(2);
        axis->setLabelPadding(2);
    }
    return plot;
}

inline QMap<double, QString>& textTicksOf(QCPAxis* axis) {
    return axis->ticker().staticCast<QCPAxisTickerText>()->ticks();
}

/// An upright line where a NaN or an infinity is.
inline void addMark(QCustomPlot* plot, double x, uint16_t marks) {
    auto* line = new QCPItemStraightLine(plot);
    line->point1->setCoords(x, 0);
    line->point2->setCoords(x, 1);
    const Special infinity = (marks & kPlusInfinity) != 0 ? Special::PlusInfinity : Special::MinusInfinity;
    line->setPen(QColor(colourOf((marks & kNaN) != 0 ? Special::NaN : infinity)));
}

inline void stylePlot(QCustomPlot* plot, const QColor& background) {
    const Theme& theme = Theme::current();
    plot->setBackground(background);
    for (QCPAxis* axis : {plot->xAxis, plot->yAxis}) {
        axis->setBasePen(theme.line);
        axis->setTickPen(theme.line);
        axis->setTickLabelColor(theme.dimText);
        axis->setLabelColor(theme.dimText);
        axis->setTickLabelFont(smallFont());
        axis->setLabelFont(smallFont());
    }
}

}  // namespace tilescope::ui
