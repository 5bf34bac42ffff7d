#include "ui/learn/flight.h"

#include <numeric>

#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

/// The virtual axis that is this logical one and nothing else, if there is one.
std::optional<size_t> virtualTwinOf(const Mapping& mapping, size_t axis) {
    for (size_t number = 0; number < mapping.virtualAxes().size(); ++number) {
        const std::vector<Mapping::Term>& terms = mapping.virtualAxes()[number].terms;
        if (terms.size() != 1 || terms[0].weight != 1) continue;
        const Mapping::Digit& digit = mapping.digits()[terms[0].digit];
        if (digit.axis == axis && digit.extent == mapping.shape()[axis]) return number;
    }
    return std::nullopt;
}

/// The tensor grown to whole tiles. The padding of a grouped filter is no such margin.
Shape paddedShapeOf(const Mapping& mapping) {
    std::vector<int64_t> extents = mapping.shape().extents();
    for (size_t axis = 0; axis < extents.size(); ++axis) {
        const std::optional<size_t> twin = virtualTwinOf(mapping, axis);
        if (twin) extents[axis] = 1;
        for (const Mapping::Part& part : mapping.parts())
            extents[axis] *= part.virtualAxis == twin && !part.echo ? part.extent : 1;
    }
    return Shape(extents);
}

/// Of a cell of that padded tensor.
int64_t offsetOfPadded(const Mapping& mapping, const Index& index) {
    Index parts = mapping.partsOf(index);
    for (size_t axis = 0; axis < index.size(); ++axis) {
        for (size_t part = 0; index[axis] >= mapping.shape()[axis] && part < parts.size(); ++part) {
            if (mapping.parts()[part].virtualAxis == virtualTwinOf(mapping, axis))
                parts[part] = mapping.parts()[part].of(index[axis]);
        }
    }
    return mapping.swizzle()(mapping.partShape().offsetOf(parts));
}

std::vector<int> gapsAlong(const Mapping& mapping, const std::vector<size_t>& side, const Shape& extents) {
    std::vector<int> gaps(extents.count());
    for (int64_t position = 1; position < extents.count(); ++position) {
        const Index at = extents.indexAt(position);
        size_t level = at.size() - 1;
        while (at[level] == 0) --level;
        const int64_t tile = mapping.tileAlong(side[level]);
        gaps[position] = static_cast<int>(tile > 0 ? at[level] % tile == 0 : mapping.tileAlong(side.back()) > 0);
    }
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
          logical_(flight.source_.viewport()),
          stored_(flight.stored_.viewport()),
          logicalCorner_(flight.source_.pos() - flight.pos()),
          storedCorner_(flight.stored_.pos() - flight.pos()),
          room_(flight.source_.pictureArea().translated(logicalCorner_.toPoint())) {}

    QRectF destination() const { return stored_.frame().translated(storedCorner_); }

    QRectF rectOf(const Traveller& cell) const {
        constexpr double kSpread = 0.6;
        // Cells make room for the padding in the first half of the first phase, or while they are unpacked.
        const Phase first = flight_.phases_.front();
        const double settled = first == Phase::Travel ? 0 : eased(flight_.progress_ * (first == Phase::Unpack ? 1 : 2));
        const QRectF padded = paddedRect(cell.padded, eased(flight_.progressOf(Phase::Split)));
        const QRectF waiting =
            cell.element ? between(logical_.pixelsOf(cell.start).translated(logicalCorner_), padded, settled) : padded;
        return between(waiting, stored_.pixelsOf(cell.end).translated(storedCorner_),
                       eased((flight_.progressOf(Phase::Travel) - kSpread * cell.delay) / (1 - kSpread)));
    }

private:
    QRectF paddedRect(Point point, double split) const {
        const std::vector<int>& rows = flight_.rowGaps_;
        const std::vector<int>& columns = flight_.columnGaps_;
        const double gap =
            split * std::min({16.0, room_.width() / 4 / (columns.back() + 1), room_.height() / 4 / (rows.back() + 1)});
        const QSizeF gaps(gap * columns.back(), gap * rows.back());
        const QSizeF cells(static_cast<double>(columns.size()), static_cast<double>(rows.size()));
        const QSizeF most((room_.width() - gaps.width()) / cells.width(),
                          (room_.height() - gaps.height()) / cells.height());
        const QSizeF usual = logical_.cellSize();
        const QSizeF cell = flight_.phases_.front() == Phase::Unpack
                                ? most.boundedTo(1.5 * usual.expandedTo(usual.transposed()))
                                : usual * std::min({1.0, most.width() / usual.width(), most.height() / usual.height()});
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

QRgb colourOfShade(double shade) {
    return rampOf(ColourMap::Ocean, Theme::current().dark)[Colouring::rampIndex(shade, {0, 1})];
}

Flight::Flight(const Heatmap& source, const Heatmap& stored, QWidget* parent)
    : QWidget(parent), source_(source), stored_(stored) {
    setObjectName("flight");
    hide();
}

void Flight::plan(const LayoutScene& scene) {
    const ViewState& from = source_.view();
    const ViewState& to = stored_.view();
    const Mapping& mapping = scene.layout().mapping();
    phases_ = scene.phases();
    const Shape padded = std::ranges::count(phases_, Phase::Pad) > 0 ? paddedShapeOf(mapping) : mapping.shape();
    const Plane plane(padded, scene.logical().arrangement, Index(padded.rank()));
    rowGaps_ = gapsAlong(mapping, plane.arrangement().rows, plane.rowShape());
    columnGaps_ = gapsAlong(mapping, plane.arrangement().columns, plane.columnShape());
    travellers_.clear();
    for (int64_t number = 0; number < padded.count(); ++number) {
        const Index index = padded.indexAt(number);
        const int64_t offset = offsetOfPadded(mapping, index);
        Traveller& cell = travellers_.emplace_back(
            Traveller{.padded = plane.pointOf(index),
                      .end = to.plane().pointOf(to.space().cells().indexAt(offset)),
                      .delay = static_cast<double>(offset) / static_cast<double>(to.space().cells().count())});
        if (!mapping.shape().contains(index)) continue;
        cell.element = index;
        cell.shade = scene.shadeOf(index);
        cell.label = qs(scene.labelOf(index));
        cell.start = from.plane().pointOf(from.space().cellOf(index));
    }
}

void Flight::setProgress(double progress) {
    progress_ = progress;
    setVisible(progress < static_cast<double>(phases_.size()));
    raise();
    update();
}

double Flight::progressOf(Phase phase) const {
    const auto found = std::ranges::find(phases_, phase);
    return found == phases_.end() ? 0 : std::clamp(progress_ - static_cast<double>(found - phases_.begin()), 0.0, 1.0);
}

QRectF Flight::rectOf(const Index& element) const {
    return Route(*this).rectOf(*std::ranges::find(travellers_, element, &Traveller::element));
}

void Flight::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    drawInFigure(painter);
}

void Flight::drawInFigure(QPainter& painter) {
    const Theme& theme = Theme::current();
    const Route route(*this);
    // The logical picture's ticks would not fit its padded form, so they go with it.
    const QRect area = source_.pictureArea();
    painter.fillRect(QRect(QPoint(0, area.top() - 6), source_.rect().bottomRight()).translated(source_.pos() - pos()),
                     theme.canvas);
    // The result shows through faintly, as the place to which the cells will go.
    painter.fillRect(route.destination().adjusted(-7, -7, 7, 1), withAlpha(theme.canvas, 205));
    painter.setPen(theme.line);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(route.destination());

    const QColor padding = withAlpha(theme.hatch, static_cast<int>(150 * eased(2 * progressOf(Phase::Pad) - 1)));
    std::vector<QRectF> rects;
    QSizeF smallest = size();
    for (const Traveller& cell : travellers_)
        smallest = smallest.boundedTo(rects.emplace_back(route.rectOf(cell)).size());
    const std::optional<QFont> font = source_.cellPainter().labelFont(smallest);
    if (font) painter.setFont(*font);
    for (size_t number = 0; const Traveller& cell : travellers_) {
        const QRectF& rect = rects[number++];
        const double seam = std::min(rect.width(), rect.height()) > 6 ? 1 : 0;
        const QRgb colour = colourOfShade(cell.shade);
        painter.fillRect(rect.adjusted(0, 0, -seam, -seam), cell.element ? QColor(colour) : padding);
        if (!font) continue;
        painter.setPen(inkOn(colour));
        source_.cellPainter().drawCentred(painter, rect.center(), cell.label);
    }
}

}  // namespace tilescope::ui
