#include "ui/plots/axis_bars.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <numeric>

#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

constexpr int kGap = 14;
constexpr int kWidestChart = 240;

QString chartsCaption() {
    return AxisBars::tr("Mismatches") + "\n" + AxisBars::tr("by axis");
}

/// The fewest neighbouring indices that hold this share of the mismatches, if those are at most half of the axis.
std::optional<Range> gathering(const AxisCounts& axis, double share) {
    const double needed =
        share * static_cast<double>(std::accumulate(axis.counts.begin(), axis.counts.end(), int64_t{0}));
    Range best{0, axis.extent};
    int64_t held = 0;
    for (int64_t first = 0, end = 0; needed > 0 && end < std::ssize(axis.counts);) {
        for (held += axis.counts[end++]; static_cast<double>(held) >= needed; held -= axis.counts[first++]) {
            const Range indices{first * axis.binSize, std::min(end * axis.binSize, axis.extent)};
            if (indices.size() < best.size()) best = indices;
        }
    }
    return 2 * best.size() <= axis.extent ? std::optional(best) : std::nullopt;
}

}  // namespace

AxisBars::AxisBars() {
    setObjectName("axis bars");
    setFixedHeight(QFontMetrics(smallFont()).height() + 38);
}

void AxisBars::present(const Layout& layout, const MismatchProfile& profile) {
    clear();
    for (size_t axis = 0; axis < profile.logical().size(); ++axis)
        charts_.push_back({profile.logical()[axis], false, axis});
    for (size_t number = 0; number < profile.stored().size(); ++number) {
        const Mapping::Part& part = layout.mapping().parts()[number];
        const std::vector<size_t> axes = layout.mapping().axesOf(part);
        const bool isLogical = axes.size() == 1 && part.divisor == 1 && part.extent >= layout.shape()[axes[0]];
        if (!isLogical) charts_.push_back({profile.stored()[number], true, number});
    }
    std::erase_if(charts_, [](const Chart& chart) { return chart.counts.extent <= 1; });
    if (!charts_.empty()) setFocusPolicy(Qt::TabFocus);
}

void AxisBars::clear() {
    charts_.clear();
    current_.reset();
    setFocusPolicy(Qt::NoFocus);
    update();
}

QRect AxisBars::areaOf(size_t chart) const {
    const int left = QFontMetrics(smallFont()).size(0, chartsCaption()).width() + 10 + kGap;
    const int pitch = std::min((width() - left) / static_cast<int>(charts_.size()), kWidestChart);
    const int top = QFontMetrics(smallFont()).height() + 5;
    return {left + static_cast<int>(chart) * pitch, top, std::max(pitch - kGap, 2), height() - top - 7};
}

std::vector<AxisBars::Bar> AxisBars::barsOf(size_t chart) const {
    const AxisCounts& axis = charts_[chart].counts;
    const QRectF area = areaOf(chart);
    const int64_t bins = std::ssize(axis.counts);
    const int64_t merged = ceilDiv(bins, static_cast<int64_t>(area.width() / 2));
    const double width = area.width() / static_cast<double>(ceilDiv(bins, merged));
    std::vector<Bar> bars;
    for (int64_t bin = 0; bin < bins; bin += merged) {
        const int64_t end = std::min(bin + merged, bins);
        bars.push_back(
            {&charts_[chart],
             {bin * axis.binSize, std::min(end * axis.binSize, axis.extent)},
             std::accumulate(axis.counts.begin() + bin, axis.counts.begin() + end, int64_t{0}),
             QRectF(area.left() + static_cast<double>(bars.size()) * width, area.top(), width, area.height())});
    }
    return bars;
}

std::optional<AxisBars::Bar> AxisBars::barAt(const QPointF& pixel) const {
    for (size_t chart = 0; chart < charts_.size(); ++chart) {
        for (const Bar& bar : barsOf(chart)) {
            if (bar.column.contains(pixel)) return bar;
        }
    }
    return std::nullopt;
}

QRectF AxisBars::barOf(const std::string& axis, int64_t index) const {
    for (size_t chart = 0; chart < charts_.size(); ++chart) {
        for (const Bar& bar : barsOf(chart)) {
            if (bar.chart->counts.name == axis && bar.indices.contains(index)) return bar.column;
        }
    }
    return {};
}

void AxisBars::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.setFont(smallFont());
    painter.setPen(hasFocus() ? theme.accent : theme.dimText);
    if (!charts_.empty()) painter.drawText(rect().adjusted(10, 0, 0, 0), Qt::AlignVCenter, chartsCaption());
    for (size_t chart = 0; chart < charts_.size(); ++chart) {
        const QRect area = areaOf(chart);
        // Rounding leaves a few mismatches everywhere, even where the fault is in one place.
        const auto all = gathering(charts_[chart].counts, 1);
        const auto gathered = all ? all : gathering(charts_[chart].counts, 0.9);
        const QString name = qs(charts_[chart].counts.name);
        // A long axis is counted in bins, which reach further than the mismatches do.
        const QString form = !all                                 ? tr("%1: 90% in %2")
                             : charts_[chart].counts.binSize == 1 ? tr("%1: only %2")
                                                                  : tr("%1: within %2");
        const QString title = gathered ? form.arg(name, qs(gathered->text())) : name;
        painter.setPen(gathered ? theme.text : theme.dimText);
        painter.drawText(QRect(area.left(), 3, area.width() + kGap / 2, area.top() - 3), Qt::AlignTop,
                         painter.fontMetrics().elidedText(title, Qt::ElideRight, area.width() + kGap / 2));
        painter.fillRect(area, theme.canvas);
        const std::vector<Bar> bars = barsOf(chart);
        const auto most = static_cast<double>(std::ranges::max(bars, {}, &Bar::count).count);
        for (const Bar& bar : bars) {
            if (bar.count == 0) continue;
            QRectF filled = bar.column.adjusted(0, 0, bar.column.width() >= 4 ? -1 : 0, 0);
            filled.setTop(filled.bottom() - std::max(2.0, filled.height() * static_cast<double>(bar.count) / most));
            const QColor colour = gathered ? theme.bad : withAlpha(theme.dimText, 150);
            painter.fillRect(filled, hasFocus() && isCurrent(bar) ? theme.accent : colour);
        }
    }
}

void AxisBars::mousePressEvent(QMouseEvent* event) {
    if (const auto bar = barAt(event->position()); bar && bar->count > 0) choose(*bar);
}

void AxisBars::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool byChart = key == Qt::Key_Up || key == Qt::Key_Down;
    if (!byChart && key != Qt::Key_Left && key != Qt::Key_Right) return QWidget::keyPressEvent(event);
    std::vector<Bar> bars;
    for (size_t chart = 0; chart < charts_.size(); ++chart)
        std::ranges::copy_if(barsOf(chart), std::back_inserter(bars), [](const Bar& bar) { return bar.count > 0; });
    if (key == Qt::Key_Left || key == Qt::Key_Up) std::ranges::reverse(bars);
    const auto from = std::ranges::find_if(bars, [this](const Bar& bar) { return isCurrent(bar); });
    const auto isStop = [&](const Bar& bar) { return !byChart || bar.chart != from->chart; };
    const auto to = from == bars.end() ? bars.begin() : std::find_if(from + 1, bars.end(), isStop);
    if (to != bars.end()) choose(*to);
}

void AxisBars::choose(const Bar& bar) {
    current_ = {bar.chart, bar.indices.begin};
    update();
    Q_EMIT chosen(bar.chart->stored, bar.chart->axis, bar.indices);
}

bool AxisBars::isCurrent(const Bar& bar) const {
    return current_ && current_->first == bar.chart && bar.indices.contains(current_->second);
}

bool AxisBars::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto bar = barAt(help->pos());
    const QString tip = bar ? tr("%1 = %2: %3 mismatches. Click to go to the first.")
                                  .arg(qs(bar->chart->counts.name), qs(bar->indices.text()), countText(bar->count))
                            : QString();
    QToolTip::showText(help->globalPos(), plainToolTip(tip), this);
    return true;
}

}  // namespace tilescope::ui
