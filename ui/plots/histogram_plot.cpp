#include "ui/plots/histogram_plot.h"

#include "core/number/number_text.h"
#include "core/view/picture.h"
#include "ui/support/plot_style.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

constexpr int kBins = 56;
constexpr int kSideMargin = 4;
constexpr double kStripHeight = 0.13;

QPixmap colourStrip(const Scale& domain, const Colouring& colouring) {
    const Ramp& ramp = rampOf(colouring.map, Theme::current().dark);
    const Interval range = colouring.scale.range;
    QImage strip(256, 1, QImage::Format_RGB32);
    for (int x = 0; x < strip.width(); ++x) {
        const double value = domain.valueAt((x + 0.5) / strip.width());
        const Argb inside = ramp[colouring.rampIndex(colouring.scale.positionOf(value))];
        strip.setPixel(
            x, 0,
            value < range.low ? colourOf(Special::Below) : (value > range.high ? colourOf(Special::Above) : inside));
    }
    return QPixmap::fromImage(strip);
}

}  // namespace

HistogramPlot::HistogramPlot()
    : plot_(makePlot(this)),
      bars_(new QCPBars(plot_->xAxis, plot_->yAxis)),
      outline_(plot_->addGraph()),
      strip_(new QCPItemPixmap(plot_)) {
    setObjectName("histogram");
    setFixedHeight(96 + QFontMetrics(smallFont()).height());
    setCursor(Qt::SizeHorCursor);
    setToolTip(tr("Drag either end of the colour range; double-click to reset it."));
    plot_->axisRect()->setMargins({kSideMargin, 2, kSideMargin, 2 * QFontMetrics(smallFont()).height() + 6});
    plot_->yAxis->setVisible(false);
    plot_->yAxis->setRange(-kStripHeight, 1);
    plot_->xAxis->setRange(0, 1);
    bars_->setWidth(1.0 / kBins);
    bars_->setPen(Qt::NoPen);
    bars_->setAntialiasedFill(false);
    outline_->setLineStyle(QCPGraph::lsStepCenter);
    outline_->setAntialiased(false);
    for (QCPItemRect*& shade : shades_) {
        shade = new QCPItemRect(plot_);
        shade->setClipToAxisRect(false);
    }
    strip_->setScaled(true, Qt::IgnoreAspectRatio, Qt::FastTransformation);
    strip_->topLeft->setCoords(0, -0.03);
    strip_->bottomRight->setCoords(1, -kStripHeight);
    redraw();
}

void HistogramPlot::present(const Summaries& summaries, const Colouring& colouring) {
    summaries_ = summaries;
    colouring_ = colouring;
    if (dragged_ == nullptr) chooseDomain();
    redraw();
}

/// All values, unless far outliers would squeeze the range into a sliver.
void HistogramPlot::chooseDomain() {
    const Interval range = colouring_.scale.range;
    const double reach =
        colouring_.scale.linearZone > 0 || range.low == range.high ? HUGE_VAL : 4 * (range.high - range.low);
    domain_ = colouring_.scale;
    for (const auto& summary : summaries_) {
        const Moments& values = summary->statistics.finite;
        domain_.range.low = std::min(domain_.range.low, std::max(values.min().value_or(range.low), range.low - reach));
        domain_.range.high =
            std::max(domain_.range.high, std::min(values.max().value_or(range.high), range.high + reach));
    }
}

void HistogramPlot::redraw() {
    const Theme& theme = Theme::current();
    stylePlot(plot_, theme.window);
    plot_->xAxis->setBasePen(Qt::NoPen);
    const bool constant = domain_.range.low == domain_.range.high;
    std::vector<double> edges;
    for (int edge = 0; edge <= (constant ? 1 : kBins); ++edge)
        edges.push_back(domain_.valueAt(static_cast<double>(edge) / kBins));
    std::vector<std::vector<double>> counts;
    double most = 1;
    for (const auto& summary : summaries_)
        most = std::max(most, std::ranges::max(counts.emplace_back(summary->distribution.histogram(edges))));
    const auto fill = [&](auto* plottable, size_t side) {
        plottable->data()->clear();
        for (size_t bin = 0; side < counts.size() && bin < counts[side].size(); ++bin) {
            plottable->addData(constant ? 0.5 : (static_cast<double>(bin) + 0.5) / kBins,
                               std::log1p(counts[side][bin]) / std::log1p(most));
        }
    };
    fill(bars_, 0);
    fill(outline_, 1);
    bars_->setBrush(withAlpha(theme.accent, 190));
    outline_->setPen(theme.caution);

    const bool shown =
        std::ranges::any_of(summaries_, [](const auto& summary) { return !summary->distribution.empty(); });
    const std::array ends{constant ? 0 : domain_.positionOf(colouring_.scale.range.low),
                          constant ? 1 : domain_.positionOf(colouring_.scale.range.high)};
    for (size_t end = 0; end < ends.size(); ++end) {
        // Each shade starts out of sight, so that only its inner edge shows, as the handle.
        shades_[end]->topLeft->setCoords(end == 0 ? -1 : 2, 2);
        shades_[end]->bottomRight->setCoords(ends[end], 0);
        shades_[end]->setBrush(withAlpha(theme.window, 150));
        shades_[end]->setPen(QPen(theme.dimText, 1.5));
        shades_[end]->setVisible(shown);
    }
    strip_->setPixmap(colourStrip(domain_, colouring_));
    strip_->setVisible(shown);
    plot_->xAxis->setLabel(shown ? tr("counts on a log scale") : QString());
    QMap<double, QString>& ticks = textTicksOf(plot_->xAxis);
    ticks.clear();
    for (const double position : {0.12, 0.5, 0.88}) {
        if (!shown || (constant && position != 0.5)) continue;
        // The roundest value nearby.
        const double exact = domain_.valueAt(position);
        const auto isNear = [&](double value) {
            return constant ? value == exact : std::abs(domain_.positionOf(value) - position) < 0.05;
        };
        double value = 0;
        for (int digits = 1; !isNear(value) && digits <= 17; ++digits)
            value = QString::number(exact, 'g', digits).toDouble();
        ticks.insert(domain_.positionOf(value), qs(numberText(value, 6)));
    }
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

double HistogramPlot::xOf(double value) const {
    return kSideMargin + domain_.positionOf(value) * (width() - 2 * kSideMargin);
}

void HistogramPlot::mousePressEvent(QMouseEvent* event) {
    const Interval range = colouring_.scale.range;
    if (!summaries_.empty())
        dragged_ = event->position().x() < (xOf(range.low) + xOf(range.high)) / 2 ? &Interval::low : &Interval::high;
}

void HistogramPlot::mouseMoveEvent(QMouseEvent* event) {
    if (dragged_ == nullptr) return;
    Interval range = colouring_.scale.range;
    range.*dragged_ = domain_.valueAt((event->position().x() - kSideMargin) / (width() - 2 * kSideMargin));
    if (range.low < range.high) Q_EMIT rangeDragged(range);
}

void HistogramPlot::mouseReleaseEvent(QMouseEvent* /*event*/) {
    dragged_ = nullptr;
    present(summaries_, colouring_);
}

void HistogramPlot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    Q_EMIT resetAsked();
}

void HistogramPlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) redraw();
}

}  // namespace tilescope::ui
