#include "ui/plots/line_plot.h"

#include "ui/support/plot_style.h"

namespace tilescope::ui {
namespace {

constexpr int kLeftMargin = 64;

}  // namespace

LinePlot::LinePlot() : plot_(makePlot(this)), marker_(new QCPItemStraightLine(plot_)) {
    setObjectName("line plot");
    setFixedHeight(128);
    plot_->axisRect()->setMargins({kLeftMargin, 8, 12, 2 * QFontMetrics(smallFont()).height() + 10});
    plot_->yAxis->setTicker(QSharedPointer<QCPAxisTicker>::create());
    plot_->yAxis->ticker()->setTickCount(3);
    plot_->yAxis->setNumberFormat("g");
    plot_->yAxis->grid()->setVisible(true);
    plot_->legend->setBorderPen(Qt::NoPen);
    plot_->legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
    plot_->legend->setIconSize(14, 8);
    plot_->legend->setMargins({4, 0, 4, 0});
    plot_->axisRect()->insetLayout()->setMargins({});
    redraw();
}

void LinePlot::plot(const std::vector<Heatmap*>& heatmaps, LineMode mode) {
    const Heatmap& first = *heatmaps.front();
    const Plane& plane = first.view().plane();
    const auto& spot = first.pageCursor().pinned();
    const auto cell = spot ? spot->cellIn(first.view()) : std::nullopt;
    std::vector<FieldPtr> fields;
    QStringList names;
    for (Heatmap* heatmap : heatmaps) {
        fields.push_back(heatmap->field());
        names << heatmap->title();
    }
    for (JobSlot& slot : reading_) slot.drop();
    const auto clear = [this](const QString& /*reason*/) {
        subject_.reset();
        curves_.clear();
        redraw();
    };
    if ((mode != LineMode::Row && mode != LineMode::Column) || !cell || std::ranges::count(fields, nullptr) > 0) {
        return clear({});
    }

    const bool alongRow = mode == LineMode::Row;
    const Point point = plane.pointOf(*cell);
    Rect line = first.viewport().visible();
    (alongRow ? line.rows : line.columns) =
        alongRow ? Range{point.row, point.row + 1} : Range{point.column, point.column + 1};
    const double perPixel = static_cast<double>(line.count()) / std::max(width(), 1);
    const Grid grid = Grid::covering(line, plane.whole(), alongRow ? 1 : perPixel, alongRow ? perPixel : 1);
    const Subject subject{
        names, Ruler(first.view().space(), alongRow ? plane.arrangement().columns : plane.arrangement().rows), alongRow,
        alongRow ? line.columns : line.rows, alongRow ? point.column : point.row};
    const auto curves = std::make_shared<std::vector<Raster>>(fields.size());
    for (size_t side = 0; side < fields.size(); ++side) {
        reading_.at(side).ask(
            first.renderer().session(), requests::Rasterise{*fields[side], plane, grid},
            [this, subject, curves, side](Rasterised reply) {
                (*curves)[side] = std::move(reply.raster);
                if (std::ranges::any_of(*curves, [](const Raster& curve) { return curve.blocks.empty(); })) return;
                subject_ = subject;
                curves_ = *curves;
                redraw();
            },
            clear);
    }
}

void LinePlot::addCurve(const Raster& curve, bool alongRow, const QColor& colour, const QString& name) {
    const auto start = static_cast<double>(alongRow ? curve.grid.rect.columns.begin : curve.grid.rect.rows.begin);
    const auto step = static_cast<double>(alongRow ? curve.grid.columnStep : curve.grid.rowStep);
    QCPGraph* graph = plot_->addGraph();
    graph->setName(name);
    graph->setPen(colour);
    if (curve.blocks.size() <= 64) graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 4));
    for (size_t i = 0; i < curve.blocks.size(); ++i) {
        const Extremes& block = curve.blocks[i];
        const double x = start + (static_cast<double>(i) + 0.5) * step;
        graph->addData(x, block.hasValue() ? block.low : qQNaN());
        if (block.high > block.low) graph->addData(x, block.high);
        if ((block.marks & (kNaN | kPlusInfinity | kMinusInfinity)) != 0) addMark(plot_, x, block.marks);
    }
}

void LinePlot::redraw() {
    const Theme& theme = Theme::current();
    stylePlot(plot_, theme.canvas);
    plot_->yAxis->grid()->setPen(withAlpha(theme.line, 110));
    plot_->yAxis->grid()->setZeroLinePen(theme.line);
    plot_->legend->setBrush(withAlpha(theme.canvas, 190));
    plot_->legend->setTextColor(theme.dimText);
    plot_->legend->setFont(smallFont());
    plot_->legend->setVisible(curves_.size() > 1);
    plot_->clearGraphs();
    while (plot_->itemCount() > 1) plot_->removeItem(plot_->itemCount() - 1);
    QMap<double, QString>& ticks = textTicksOf(plot_->xAxis);
    ticks.clear();
    marker_->setVisible(subject_.has_value());
    plot_->yAxis->setVisible(subject_.has_value());
    plot_->xAxis->setLabel(tr("Click a cell to plot its row or column."));

    if (subject_) {
        const Subject& subject = *subject_;
        Extremes all;
        for (size_t i = curves_.size(); i-- > 0;) {
            addCurve(curves_[i], subject.alongRow, i == 0 ? theme.accent : theme.caution,
                     subject.names[static_cast<int>(i)]);
            for (const Extremes& block : curves_[i].blocks) all.merge(block);
        }
        if (!all.hasValue()) all = {0, 0};
        const double room = all.high > all.low ? all.high / 12 - all.low / 12 : std::max(std::abs(all.high), 1.0);
        plot_->yAxis->setRange(std::max(all.low - room, -1e240), std::min(all.high + room, 1e240));
        plot_->xAxis->setRange(static_cast<double>(subject.cells.begin), static_cast<double>(subject.cells.end));
        const QFontMetrics metrics(smallFont());
        const double cellPixels = std::max(width() - kLeftMargin, 1) / static_cast<double>(subject.cells.size());
        const Ruler::Marks marks = subject.ruler.marks(
            subject.cells, cellPixels, [&](const QString& label) { return metrics.horizontalAdvance(label) + 16; });
        plot_->xAxis->setLabel(marks.title);
        for (const Ruler::Tick& tick : marks.ticks) ticks.insert(tick.position, tick.label);
        marker_->setPen(QPen(theme.dimText, 1, Qt::DashLine));
        marker_->point1->setCoords(static_cast<double>(subject.pinned) + 0.5, 0);
        marker_->point2->setCoords(static_cast<double>(subject.pinned) + 0.5, 1);
    }
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void LinePlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) redraw();
}

}  // namespace tilescope::ui
