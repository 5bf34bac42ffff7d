#include "ui/plots/reduction_plot.h"

#include <bit>
#include "core/number/number_text.h"
#include "ui/support/plot_style.h"
#include "ui/support/table_copy.h"
#include "ui/support/text.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

ReductionPlot::ReductionPlot(SessionPtr session)
    : session_(std::move(session)),
      axis_(comboBox("reduced axis")),
      largest_(new QTreeWidget),
      plot_(makePlot(new QWidget)),
      reducing_(tr("Reading all values")) {
    setObjectName("reduction");
    setFixedHeight(140);
    plot_->axisRect()->setMargins({64, 8, 12, 2 * QFontMetrics(smallFont()).height() + 10});
    plot_->yAxis->setTicker(QSharedPointer<QCPAxisTicker>::create());
    plot_->yAxis->ticker()->setTickCount(3);
    plot_->yAxis->setNumberFormat("g");
    plot_->yAxis->grid()->setVisible(true);
    largest_->setObjectName("largest");
    largest_->setColumnCount(2);
    largest_->setHeaderHidden(true);
    largest_->setFont(smallFont());
    largest_->setRootIsDecorated(false);
    largest_->setFrameShape(QFrame::NoFrame);
    largest_->setToolTip(tr("The largest. A click goes to the largest element there."));
    largest_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    largest_->header()->setStretchLastSection(false);
    largest_->header()->setSectionResizeMode(QHeaderView::Stretch);
    offerCopy(largest_);
    auto* side = new QWidget;
    side->setFixedWidth(fontMetrics().horizontalAdvance('0') * 25);
    auto* choices = box<QVBoxLayout>(side, 4, 6);
    choices->addWidget(axis_);
    choices->addWidget(largest_);
    auto* layout = box<QHBoxLayout>(this, 0);
    layout->addWidget(plot_->parentWidget(), 1);
    layout->addWidget(side);

    connect(axis_, &QComboBox::activated, this, &ReductionPlot::reduce);
    const auto choose = [this](QTreeWidgetItem* item) {
        if (item != nullptr) Q_EMIT chosen(reduced_.largest[largest_->indexOfTopLevelItem(item)].element);
    };
    connect(largest_, &QTreeWidget::itemClicked, this, choose);
    connect(largest_, &QTreeWidget::itemSelectionChanged, this,
            [=, this] { choose(largest_->selectedItems().value(0)); });
    redraw();
}

void ReductionPlot::present(std::optional<Subject> subject) {
    subject_ = std::move(subject);
    if (subject_) {
        const Layout& layout = subject_->layout;
        const int rank = static_cast<int>(layout.shape().rank());
        const int usual = static_cast<int>(layout.axes().find('C').value_or(rank - 1));
        const int wanted = rank == axis_->count() ? axis_->currentIndex() : usual;
        axis_->clear();
        for (int axis = 0; axis < rank; ++axis)
            axis_->addItem(tr("For each %1 (%2)").arg(qs(layout.axes().nameAt(axis)), countText(layout.shape()[axis])));
        axis_->setCurrentIndex(wanted);
    }
    reduce();
}

void ReductionPlot::reduce() {
    reducing_.drop();
    showFigures({}, {});
    if (!subject_ || axis_->currentIndex() < 0) return;
    reducing_.ask(
        session_, requests::Reduce{subject_->content, static_cast<size_t>(axis_->currentIndex()), subject_->reduction},
        [this](AxisProfile reduced) { showFigures(std::move(reduced), {}); },
        [this](const QString& problem) { showFigures({}, problem); });
}

void ReductionPlot::showFigures(AxisProfile reduced, const QString& problem) {
    const QSignalBlocker quiet(largest_);
    reduced_ = std::move(reduced);
    problem_ = problem;
    largest_->clear();
    for (const AxisProfile::Peak& peak : reduced_.largest) {
        const size_t axis = axis_->currentIndex();
        const QString index = qs(fmt::format("{} = {}", subject_->layout.axes().nameAt(axis), peak.element[axis]));
        (new QTreeWidgetItem(largest_, {index, qs(numberText(peak.figure))}))->setTextAlignment(1, Qt::AlignRight);
    }
    redraw();
}

void ReductionPlot::redraw() {
    const Theme& theme = Theme::current();
    stylePlot(plot_, theme.canvas);
    plot_->yAxis->grid()->setPen(withAlpha(theme.line, 110));
    plot_->yAxis->grid()->setZeroLinePen(theme.line);
    plot_->clearGraphs();
    plot_->clearItems();
    QMap<double, QString>& ticks = textTicksOf(plot_->xAxis);
    ticks.clear();
    plot_->yAxis->setVisible(!reduced_.bins.empty());
    plot_->xAxis->setLabel(problem_);
    plot_->replot(QCustomPlot::rpQueuedReplot);
    if (reduced_.bins.empty()) return;

    QCPGraph* graph = plot_->addGraph();
    graph->setPen(theme.accent);
    graph->setLineStyle(QCPGraph::lsImpulse);
    if (reduced_.bins.size() <= 64) graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 4));
    Extremes all{0, 0};
    for (size_t bin = 0; bin < reduced_.bins.size(); ++bin) {
        const Extremes& figures = reduced_.bins[bin];
        const double x = static_cast<double>(bin) * static_cast<double>(reduced_.binSize);
        all.merge(figures);
        if (figures.hasValue()) graph->addData({x, x}, {figures.low, figures.high});
        if (figures.marks != 0) addMark(plot_, x, figures.marks);
    }
    const int64_t extent = subject_->layout.shape()[axis_->currentIndex()];
    const auto step = static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(ceilDiv(extent, 8))));
    for (int64_t index = 0; index < extent; index += step)
        ticks.insert(static_cast<double>(index), QString::number(index));
    const double margin = static_cast<double>(extent) / 100 + 0.5;
    plot_->xAxis->setRange(-margin, static_cast<double>(extent - 1) + margin);
    plot_->yAxis->setRange(std::max(1.08 * all.low, -1e240), all.high > all.low ? std::min(1.08 * all.high, 1e240) : 1);
    plot_->xAxis->setLabel(subject_->name.arg(qs(subject_->layout.axes().nameAt(axis_->currentIndex()))));
}

void ReductionPlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) redraw();
}

}  // namespace tilescope::ui
