#include "ui/heatmap/legend.h"

#include "core/number/number_text.h"
#include "ui/support/figure_part.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

constexpr int kSwatch = 10;
constexpr int kGap = 5;

/// Sets things side by side, and goes on to a second line.
class Flow {
public:
    Flow(QPainter& painter, const QRect& area) : painter_(painter), area_(area), at_(area.topLeft()) {}

    void text(const QString& words, int gapAfter) {
        const int width = painter_.fontMetrics().horizontalAdvance(words);
        painter_.setPen(Theme::current().dimText);
        painter_.drawText(QRect(at_, QSize(width + 2, lineHeight())), Qt::AlignVCenter, words);
        at_.rx() += width + gapAfter;
    }

    QRect swatch(int width) {
        const QRect rect(at_.x(), at_.y() + (lineHeight() - kSwatch) / 2, width, kSwatch);
        at_.rx() += width + kGap;
        return rect;
    }

    /// A swatch and its name, kept on one line.
    QRect key(const QString& name) {
        if (at_.x() + kSwatch + kGap + painter_.fontMetrics().horizontalAdvance(name) > area_.right())
            at_ = {area_.left(), at_.y() + lineHeight()};
        const QRect rect = swatch(kSwatch);
        text(name, 2 * kGap);
        return rect;
    }

private:
    int lineHeight() const { return area_.height() / 2; }

    QPainter& painter_;
    QRect area_;
    QPoint at_;
};

void drawScale(QPainter& painter, Flow& flow, const Colouring& colouring, int width) {
    const Ramp& ramp = rampOf(colouring.map, Theme::current().dark);
    const Interval range = colouring.scale.range;
    if (range.low == range.high)
        return painter.fillRect(flow.key(qs(numberText(range.low))), QColor(ramp[colouring.rampIndex(0.5)]));
    flow.text(qs(numberText(range.low, 3)), kGap);
    const QRect bar = flow.swatch(width);
    for (int x = 0; x < width; ++x)
        painter.fillRect(bar.adjusted(x, 0, std::min(x + 2 - width, 0), 0),
                         QColor(ramp[colouring.rampIndex(x / (width - 1.0))]));
    flow.text(qs(numberText(range.high, 3)) + (colouring.scale.linearZone > 0 ? " " + Legend::tr("(log)") : QString()),
              3 * kGap);
}

}  // namespace

int Legend::height() {
    return 2 * QFontMetrics(smallFont()).height() + 2;
}

QString Legend::nameOf(Special special) {
    const QStringList names{tr("NaN"),    tr("+Inf"),           tr("−Inf"),     tr("dirty padding"),
                            tr("above"),  tr("below"),          tr("mismatch"), tr("outlier"),
                            tr("border"), tr("padded channel"), tr("padding")};
    return names[static_cast<int>(special)];
}

void Legend::draw(QPainter& painter, const QRect& area, const Rendering& rendering) {
    const Theme& theme = Theme::current();
    const Picture& picture = rendering.picture;
    painter.setFont(smallFont());
    Flow flow(painter, area);
    if (rendering.colouring.map == ColourMap::PassFail) {
        const Ramp& ramp = rampOf(ColourMap::PassFail, theme.dark);
        painter.fillRect(flow.key(tr("pass")), QColor(ramp.front()));
        painter.fillRect(flow.key(tr("fail")), QColor(ramp.back()));
    } else if (picture.hasValues) {
        drawScale(painter, flow, rendering.colouring, std::clamp(area.width() / 4, 40, 160));
    }
    for (size_t i = 0; i < kSpecialCount; ++i) {
        const auto special = static_cast<Special>(i);
        const bool isPadding = isHatched(special);
        const bool onlyRinged = colourOf(special) == 0 && !isPadding;
        if (onlyRinged ? std::ranges::count(picture.spots, special, &Picture::Spot::special) == 0
                       : !picture.has(special))
            continue;
        const QRect swatch = flow.key(nameOf(special));
        if (onlyRinged) {
            painter.setRenderHint(QPainter::Antialiasing);
            painter.setPen(QPen(theme.text, 1.5));
            painter.drawEllipse(swatch);
            painter.setRenderHint(QPainter::Antialiasing, false);
            continue;
        }
        if (isPadding) fillHatched(painter, swatch);
        if (special != Special::Padding)
            painter.fillRect(swatch, withAlpha(QColor(picture.colours[i]), isPadding ? 160 : 255));
    }
}

}  // namespace tilescope::ui
