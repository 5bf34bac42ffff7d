#include "ui/state/viewport.h"

#include <cmath>

namespace tilescope::ui {
namespace {

constexpr double kLargestFittedCell = 72;
constexpr double kLargestCell = 144;

QSizeF sizeOf(const Rect& rect) {
    return {static_cast<double>(std::max<int64_t>(rect.columns.size(), 1)),
            static_cast<double>(std::max<int64_t>(rect.rows.size(), 1))};
}

QSizeF fittedCell(const Rect& whole, const QRectF& area, double squareShare) {
    const QSizeF cells = sizeOf(whole);
    const QSizeF filling = QSizeF(area.width() / cells.width(), area.height() / cells.height())
                               .boundedTo({kLargestFittedCell, kLargestFittedCell});
    const auto [square, stretched] = std::minmax({filling.width(), filling.height()});
    return square < stretched * squareShare ? filling : QSizeF(square, square);
}

double clampedCentre(double centre, double cells, double cellsInView) {
    return cellsInView >= cells ? cells / 2 : std::clamp(centre, cellsInView / 2, cells - cellsInView / 2);
}

}  // namespace

Viewport::Viewport(const Rect& whole, const QRectF& area, double squareShare, const std::optional<Zoom>& zoom)
    : whole_(whole),
      area_(area.topLeft(), area.size().expandedTo({1, 1})),
      fitted_(fittedCell(whole, area_, squareShare)),
      zoom_(clamped(zoom.value_or(Zoom{{}, fitted_}))) {}

Zoom Viewport::clamped(Zoom zoom) const {
    zoom.cell = zoom.cell.expandedTo(fitted_).boundedTo({kLargestCell, kLargestCell});
    const QSizeF cells = sizeOf(whole_);
    zoom.centre = {clampedCentre(zoom.centre.x(), cells.width(), area_.width() / zoom.cell.width()),
                   clampedCentre(zoom.centre.y(), cells.height(), area_.height() / zoom.cell.height())};
    return zoom;
}

std::optional<Zoom> Viewport::unlessFitted(const Zoom& zoom) const {
    const Zoom result = clamped(zoom);
    return result.cell == fitted_ ? std::nullopt : std::optional(result);
}

QPointF Viewport::planeAt(const QPointF& pixel) const {
    const QPointF away = pixel - area_.center();
    return zoom_.centre + QPointF(away.x() / zoom_.cell.width(), away.y() / zoom_.cell.height());
}

double Viewport::xOf(int64_t column) const {
    return area_.center().x() + (static_cast<double>(column) - zoom_.centre.x()) * zoom_.cell.width();
}

double Viewport::yOf(int64_t row) const {
    return area_.center().y() + (static_cast<double>(row) - zoom_.centre.y()) * zoom_.cell.height();
}

QRectF Viewport::pixelsOf(const Rect& rect) const {
    return {QPointF(xOf(rect.columns.begin), yOf(rect.rows.begin)), QPointF(xOf(rect.columns.end), yOf(rect.rows.end))};
}

Point Viewport::pointAt(const QPointF& pixel) const {
    const QPointF at = planeAt(pixel);
    const QSizeF cells = sizeOf(whole_);
    return {static_cast<int64_t>(std::clamp(at.y(), 0.0, cells.height() - 1)),
            static_cast<int64_t>(std::clamp(at.x(), 0.0, cells.width() - 1))};
}

Rect Viewport::visible() const {
    const Point first = pointAt(area_.topLeft());
    const Point last = pointAt(area_.bottomRight());
    return Rect{{first.row, last.row + 1}, {first.column, last.column + 1}}.within(whole_);
}

std::optional<Zoom> Viewport::zoomed(double factor, const QPointF& about) const {
    const double smaller = std::min(zoom_.cell.width(), zoom_.cell.height()) * factor;
    const QSizeF cell = clamped({{}, {smaller, smaller}}).cell;
    const QPointF away = about - area_.center();
    return unlessFitted({planeAt(about) - QPointF(away.x() / cell.width(), away.y() / cell.height()), cell});
}

std::optional<Zoom> Viewport::panned(const QPointF& pixels) const {
    return unlessFitted({planeAt(area_.center() - pixels), zoom_.cell});
}

std::optional<Zoom> Viewport::showing(Point point) const {
    const QRectF cell = pixelsOf(point);
    // A neighbour of what is in view scrolls in; anything further comes to the middle.
    const auto shift = [](double first, double last, double from, double to) {
        const double needed = first < from ? from - first : std::min(to - last, 0.0);
        return std::abs(needed) > 2 * (last - first) + 4 ? (from + to - first - last) / 2 : needed;
    };
    return panned({shift(cell.left(), cell.right(), area_.left(), area_.right()),
                   shift(cell.top(), cell.bottom(), area_.top(), area_.bottom())});
}

}  // namespace tilescope::ui
