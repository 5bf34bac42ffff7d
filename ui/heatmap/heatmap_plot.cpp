#include "ui/heatmap/heatmap_plot.h"

#include "ui/support/plot_style.h"

namespace tilescope::ui {
namespace {

constexpr const char* kCursorLayer = "overlay";

/// A plottable that draws through a function, in the widget's pixels.
class Drawing final : public QCPAbstractPlottable {
public:
    Drawing(QCustomPlot* plot, const char* layer, HeatmapPlot::Draw draw)
        : QCPAbstractPlottable(plot->xAxis, plot->yAxis), draw_(std::move(draw)) {
        setLayer(layer);
        setAntialiased(false);
    }

    double selectTest(const QPointF& /*position*/, bool /*onlySelectable*/, QVariant* /*details*/) const override {
        return -1;
    }
    QCPRange getKeyRange(bool& found, QCP::SignDomain /*domain*/) const override { return noRange(found); }
    QCPRange getValueRange(bool& found, QCP::SignDomain /*domain*/, const QCPRange& /*keys*/) const override {
        return noRange(found);
    }

protected:
    QRect clipRect() const override { return mParentPlot->viewport(); }
    void draw(QCPPainter* painter) override { draw_(*painter); }
    void drawLegendIcon(QCPPainter* /*painter*/, const QRectF& /*rect*/) const override {}

private:
    static QCPRange noRange(bool& found) {
        found = false;
        return {};
    }

    HeatmapPlot::Draw draw_;
};

void setSide(QCPAxis* axis, const HeatmapPlot::Side& side) {
    axis->setVisible(true);
    axis->setLabel(side.title);
    axis->setRange(side.from, side.to);
    QMap<double, QString>& ticks = textTicksOf(axis);
    ticks.clear();
    for (const Ruler::Tick& tick : side.ticks) ticks.insert(tick.position, tick.label);
}

}  // namespace

HeatmapPlot::HeatmapPlot(QWidget* parent, const std::function<void()>& prepare, Draw cells, Draw surround, Draw cursor)
    : plot_(makePlot(parent)) {
    plot_->yAxis->setRangeReversed(true);
    // The plot owns what is added to it.
    new Drawing(plot_, "main", std::move(cells));
    new Drawing(plot_, "axes", std::move(surround));
    new Drawing(plot_, kCursorLayer, std::move(cursor));
    QObject::connect(plot_, &QCustomPlot::beforeReplot, parent, prepare);
    applyTheme();
}

QWidget* HeatmapPlot::widget() const {
    return plot_;
}

void HeatmapPlot::setAxes(const QRect& frame, const Side& rows, const Side& columns) {
    plot_->axisRect()->setMargins(
        {frame.left(), frame.top(), plot_->width() - frame.right() - 1, plot_->height() - frame.bottom() - 1});
    setSide(plot_->yAxis, rows);
    setSide(plot_->xAxis, columns);
}

void HeatmapPlot::hideAxes() {
    plot_->xAxis->setVisible(false);
    plot_->yAxis->setVisible(false);
}

void HeatmapPlot::applyTheme() {
    stylePlot(plot_, Theme::current().canvas);
    for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis}) axis->setBasePen(Qt::NoPen);
}

void HeatmapPlot::redraw() {
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void HeatmapPlot::redrawCursor() {
    plot_->layer(kCursorLayer)->replot();
}

std::shared_ptr<QPainter> HeatmapPlot::painterOn(QPaintDevice& device) {
    auto painter = std::make_shared<QCPPainter>(&device);
    painter->setRenderHint(QPainter::LosslessImageRendering);
    if (device.devType() != QInternal::Image) painter->setMode(QCPPainter::pmVectorized);
    return painter;
}

void HeatmapPlot::draw(QPainter& painter) {
    plot_->toPainter(static_cast<QCPPainter*>(&painter));
}

}  // namespace tilescope::ui
