#include "ui/learn/flight.h"

#include <numeric>

#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

/// The tensor grown to whole tiles, if that has the same storage. The padding of a grouped filter is no such margin.
Layout paddedLayout(const Layout& layout) {
    std::vector<int64_t> extents = layout.shape().extents();
    for (size_t axis = 0; axis < extents.size(); ++axis) {
        const int64_t tile = std::max<int64_t>(layout.mapping().tileAlong(axis), 1);
        extents[axis] = ceilDiv(extents[axis], tile) * tile;
    }
    if (layout.tiling().groups > 1) return layout;
    return {layout.format(), Shape(extents), layout.axes(), layout.tiling()};
}

std::vector<int> gapsAlong(const Space& space, const std::vector<size_t>& side, Range cells) {
    std::vector<int> gaps(cells.size());
    const bool splits = space.layout().format().plain() || (!side.empty() && space.axes()[side.back()].tile > 0);
    if (!splits) return gaps;
    for (const Ruler::Border& border : Ruler(space, side).borders(cells, 100)) gaps[border.position] = 1;
    std::partial_sum(gaps.begin(), gaps.end(), gaps.begin());
    return gaps;
}

double eased(double t) {
    const double inside = std::clamp(t, 0.0, 1.0);
    return inside * inside * (3 - 2 * inside);
}

QRectF between(const QRectF& from, const QRectF& to, double t) {
    return {from.topLeft() + (to.topLeft() - from.topLeft()) * t, from.size() + (to.size() - from.size()) * t};
}

}  // namespace

/// The places of one frame, in the flight's own pixels.
class Flight::Route {
public:
    explicit Route(const Flight& flight)
        : flight_(flight),
          logical_(flight.logical_.viewport()),
          stored_(flight.stored_.viewport()),
          logicalCorner_(flight.logical_.pos() - flight.pos()),
          storedCorner_(flight.stored_.pos() - flight.pos()),
          room_(flight.logical_.pictureArea().translated(logicalCorner_.toPoint())) {}

    QRectF destination() const { return stored_.frame().translated(storedCorner_); }

    QRectF rectOf(const Traveller& cell) const {
        constexpr double kSpread = 0.6;
        const double stage = flight_.stage_;
        if (stage <= 1) {
            const QRectF padded = paddedRect(cell.padded, 0);
            return cell.element
                       ? between(logical_.pixelsOf(cell.start).translated(logicalCorner_), padded, eased(stage * 2))
                       : padded;
        }
        return between(paddedRect(cell.padded, eased(stage - 1)), stored_.pixelsOf(cell.end).translated(storedCorner_),
                       eased((stage - 2 - kSpread * cell.delay) / (1 - kSpread)));
    }

private:
    QRectF paddedRect(Point point, double split) const {
        const std::vector<int>& rows = flight_.rowGaps_;
        const std::vector<int>& columns = flight_.columnGaps_;
        const double gap =
            split * std::min({16.0, room_.width() / 4 / (columns.back() + 1), room_.height() / 4 / (rows.back() + 1)});
        const QSizeF gaps(gap * columns.back(), gap * rows.back());
        const QSizeF cells(static_cast<double>(columns.size()), static_cast<double>(rows.size()));
        const QSizeF usual = logical_.cellSize();
        const QSizeF cell = usual * std::min({1.0, (room_.width() - gaps.width()) / cells.width() / usual.width(),
                                              (room_.height() - gaps.height()) / cells.height() / usual.height()});
        const QPointF corner =
            room_.center() -
            QPointF(cells.width() * cell.width() + gaps.width(), cells.height() * cell.height() + gaps.height()) / 2;
        return {corner + QPointF(static_cast<double>(point.column) * cell.width() + gap * columns[point.column],
                                 static_cast<double>(point.row) * cell.height() + gap * rows[point.row]),
                cell};
    }

    const Flight& flight_;
    Viewport logical_;
    Viewport stored_;
    QPointF logicalCorner_;
    QPointF storedCorner_;
    QRectF room_;
};

Flight::Flight(const Heatmap& logical, const Heatmap& stored, QWidget* parent)
    : QWidget(parent), logical_(logical), stored_(stored) {
    setObjectName("flight");
    hide();
}

void Flight::plan(const Scene& scene) {
    const ViewState& from = logical_.view();
    const ViewState& to = stored_.view();
    const Layout& layout = to.space().layout();
    const Space padded(paddedLayout(layout), SpaceKind::Logical);
    const Plane plane(padded.cells(), from.plane().arrangement(), from.plane().slice());
    rowGaps_ = gapsAlong(padded, plane.arrangement().rows, plane.whole().rows);
    columnGaps_ = gapsAlong(padded, plane.arrangement().columns, plane.whole().columns);
    travellers_.clear();
    for (int64_t number = 0; number < padded.cells().count(); ++number) {
        const Index index = padded.cells().indexAt(number);
        const Index cell = padded.layout().mapping().partsOf(index);
        const bool real = layout.shape().contains(index);
        const double delay =
            static_cast<double>(to.space().cells().offsetOf(cell)) / static_cast<double>(to.space().cells().count());
        travellers_.push_back({real ? std::optional(index) : std::nullopt, real ? scene.colourOf(index) : 0,
                               real ? from.plane().pointOf(index) : Point(), plane.pointOf(index),
                               to.plane().pointOf(cell), delay});
    }
}

void Flight::setStage(double stage) {
    stage_ = stage;
    setVisible(stage < kLanded);
    raise();
    update();
}

QRectF Flight::rectOf(const Index& element) const {
    return Route(*this).rectOf(*std::ranges::find(travellers_, element, &Traveller::element));
}

void Flight::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    const Route route(*this);
    QPainter painter(this);
    // The logical picture's ticks would not fit its padded form, so they go with it.
    const QRect area = logical_.pictureArea();
    painter.fillRect(QRect(0, area.top() - 6, logical_.width(), logical_.height()).translated(logical_.pos() - pos()),
                     theme.canvas);
    // The result shows through faintly, as the place to which the cells will go.
    painter.fillRect(route.destination().adjusted(-7, -7, 7, 1), withAlpha(theme.canvas, 205));
    painter.setPen(theme.line);
    painter.drawRect(route.destination());

    const QColor padding = withAlpha(theme.hatch, static_cast<int>(150 * eased(2 * stage_ - 1)));
    for (const Traveller& cell : travellers_) {
        const QRectF rect = route.rectOf(cell);
        const double seam = std::min(rect.width(), rect.height()) > 6 ? 1 : 0;
        painter.fillRect(rect.adjusted(0, 0, -seam, -seam), cell.element ? QColor(cell.colour) : padding);
    }
}

}  // namespace tilescope::ui
