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
    connect(&model, &RunModel::dataChanged, this, qOverload<>(&QWidget::update));
    connect(&model, &RunModel::modelReset, this, [this] { mark(std::nullopt); });
}

void ErrorPlot::mark(std::optional<int> row) {
    marked_ = row;
    update();
}

QRectF ErrorPlot::area() const {
    const QFontMetrics small(smallFont());
    return QRectF(rect()).adjusted(small.horizontalAdvance("1e-10") + 4, small.height() + 8, -2, -small.height() / 2.0);
}

int64_t ErrorPlot::mostBars() const {
    return std::max<int64_t>(static_cast<int64_t>(area().width()) / 2, 1);
}

double ErrorPlot::pitch() const {
    constexpr double kWidestBar = 28;
    const int64_t count = std::max(model_.rowCount(), 1);
    return std::min(area().width() / static_cast<double>(ceilDiv(count, ceilDiv(count, mostBars()))), kWidestBar);
}

int ErrorPlot::xOf(int row) const {
    const int64_t bar = row / ceilDiv(std::max(model_.rowCount(), 1), mostBars());
    return qRound(area().left() + (static_cast<double>(bar) + 0.5) * pitch());
}

std::optional<int> ErrorPlot::rowAt(double x) const {
    const std::vector<size_t> rows = ErrorAxis::of(model_.pairs()).barsOf(model_.pairs(), mostBars());
    const double bar = (x - area().left()) / pitch();
    if (bar < 0 || bar >= static_cast<double>(rows.size())) return std::nullopt;
    return static_cast<int>(rows[static_cast<size_t>(bar)]);
}

void ErrorPlot::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    const std::vector<RunPair>& pairs = model_.pairs();
    const ErrorAxis axis = ErrorAxis::of(pairs);
    const QRectF frame = area();
    const auto yOf = [&](double exponent) { return frame.bottom() - frame.height() * axis.shareOf(exponent); };
    QPainter painter(this);
    painter.setFont(smallFont());
    painter.setPen(theme.dimText);
    painter.drawText(rect(), Qt::AlignLeft | Qt::AlignTop, tr("rel_l2 in execution order"));
    for (const int exponent : axis.ticks()) {
        painter.fillRect(QRectF(frame.left(), yOf(exponent), frame.width(), 1), theme.line);
        painter.drawText(QRectF(0, yOf(exponent) - 10, frame.left() - 4, 20), Qt::AlignRight | Qt::AlignVCenter,
                         qs(ErrorAxis::tickText(exponent)));
    }
    if (marked_) {
        const double width = std::max(pitch(), 4.0);
        painter.fillRect(QRectF(xOf(*marked_) - width / 2, frame.top() - 3, width, frame.height() + 6),
                         withAlpha(theme.accent, 90));
    }
    const double width = pitch() < 4 ? std::ceil(pitch()) : 0.7 * pitch();
    for (const size_t row : axis.barsOf(pairs, mostBars())) {
        const double top = yOf(axis.heightOf(pairs[row]));
        painter.fillRect(QRectF(xOf(static_cast<int>(row)) - width / 2, top, width, frame.bottom() - top),
                         RunModel::colourOf(pairs[row]));
    }
}

void ErrorPlot::mousePressEvent(QMouseEvent* event) {
    if (const auto row = rowAt(event->position().x())) Q_EMIT chosen(*row);
}

void ErrorPlot::mouseMoveEvent(QMouseEvent* event) {
    const auto row = rowAt(event->position().x());
    setToolTip(row ? plainToolTip(qs(model_.pairs()[*row].label())) : QString());
}

}  // namespace tilescope::ui
