#include "ui/run/error_plot.h"

#include <QMouseEvent>
#include <QPainter>

#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {

ErrorPlot::ErrorPlot(const RunModel& model) : model_(model) {
    setObjectName("error plot");
    setFixedHeight(8 * fontMetrics().height());
    setMouseTracking(true);
    setCursor(Qt::PointingHandCursor);
    connect(&model, &RunModel::dataChanged, this, &ErrorPlot::refresh);
    connect(&model, &RunModel::modelReset, this, &ErrorPlot::refresh);
}

const Track* ErrorPlot::track() const {
    const RunResult* result = model_.result().get();
    return result == nullptr ? nullptr : &result->trackOf(marked_ < result->calls.size() ? marked_.value_or(0) : 0);
}

void ErrorPlot::refresh() {
    bars_ = track() == nullptr
                ? ErrorBars()
                : ErrorBars::of(*model_.result(), *track(), std::max(static_cast<int>(area().width()) / 2, 1));
    update();
}

void ErrorPlot::mark(std::optional<uint32_t> call) {
    const Track* before = track();
    marked_ = call;
    track() == before ? update() : refresh();
}

void ErrorPlot::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

QRectF ErrorPlot::area() const {
    const QFontMetrics small(smallFont());
    return QRectF(rect()).adjusted(small.horizontalAdvance("1000%") + 4, small.height() + 8, -2, -small.height() - 1);
}

double ErrorPlot::pitch() const {
    constexpr double kWidestBar = 28;
    return std::min(area().width() / static_cast<double>(std::max<size_t>(bars_.bars.size(), 1)), kWidestBar);
}

int ErrorPlot::xOf(uint32_t call) const {
    return qRound(area().left() + (static_cast<double>(bars_.barOf(call)) + 0.5) * pitch());
}

std::optional<uint32_t> ErrorPlot::callAt(double x) const {
    const double bar = (x - area().left()) / pitch();
    if (bar < 0 || bar >= static_cast<double>(bars_.bars.size())) return std::nullopt;
    return bars_.bars[static_cast<size_t>(bar)].call;
}

void ErrorPlot::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    const QRectF frame = area();
    const auto yOf = [&](double share) { return frame.bottom() - frame.height() * share; };
    const auto leftOf = [&](size_t bar) { return frame.left() + static_cast<double>(bar) * pitch(); };
    QPainter painter(this);
    painter.setFont(smallFont());
    painter.setPen(theme.dimText);
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignTop,
                     bars_.layers.empty() ? tr("Error by call") : tr("Error by call and layer"));
    if (track() != nullptr) painter.drawText(rect(), Qt::AlignRight | Qt::AlignTop, qs(track()->text()));
    for (const int exponent : bars_.ticks()) {
        const double y = yOf(bars_.shareOf(exponent));
        painter.fillRect(QRectF(frame.left(), y, frame.width(), 1), theme.line);
        painter.drawText(QRectF(0, y - 10, frame.left() - 4, 20), Qt::AlignRight | Qt::AlignVCenter,
                         qs(ErrorBars::tickText(exponent)));
    }
    const double room = painter.fontMetrics().horizontalAdvance("000");
    for (double free = 0; const ErrorBars::Layer& layer : bars_.layers) {
        const double x = std::floor(leftOf(layer.bar));
        const bool isNamed = x >= free && x + room * 0.8 < width();
        painter.fillRect(QRectF(x, frame.bottom(), 1, isNamed ? room / 2 : 3), isNamed ? theme.dimText : theme.line);
        if (!isNamed) continue;
        painter.drawText(QRectF(x + 3, frame.bottom() + 1, 2 * room, height() - frame.bottom()), qs(layer.number));
        free = x + room;
    }
    if (marked_ && !bars_.bars.empty()) {
        const double width = std::max(pitch(), 6.0);
        painter.fillRect(QRectF(xOf(*marked_) - width / 2, frame.top() - 3, width, frame.height() + 3),
                         withAlpha(theme.accent, 90));
    }
    for (size_t number = 0; const ErrorBars::Bar& bar : bars_.bars) {
        const bool isDense = pitch() < 4;
        const double left = isDense ? std::round(leftOf(number)) : leftOf(number) + 0.15 * pitch();
        const double width = isDense ? std::round(leftOf(number + 1)) - left : 0.7 * pitch();
        const CallResult::State state = model_.result()->calls[bar.call].state;
        const QColor colour = RunModel::colourOf(state);
        painter.fillRect(QRectF(left, yOf(bar.height), width, frame.bottom() - yOf(bar.height)),
                         state == CallResult::State::Pass ? withAlpha(colour, 140) : colour);
        ++number;
    }
}

void ErrorPlot::mousePressEvent(QMouseEvent* event) {
    if (const auto call = callAt(event->position().x())) Q_EMIT chosen(*call);
}

void ErrorPlot::mouseMoveEvent(QMouseEvent* event) {
    const auto call = callAt(event->position().x());
    setToolTip(call ? plainToolTip(qs(model_.result()->labelOf(model_.result()->calls[*call]))) : QString());
}

}  // namespace tilescope::ui
