#pragma once

#include <QRectF>

#include "core/view/raster.h"

namespace tilescope::ui {

/// Which part of a plane is on screen. It stays the same when a pane is resized.
struct Zoom {
    QPointF centre;  ///< In cells.
    QSizeF cell;     ///< In pixels.

    bool operator==(const Zoom&) const = default;
};

/// A plane in an area of the screen.
class Viewport {
public:
    /// Without a zoom, the whole plane fits. Its cells are square if it then has `squareShare` of the room.
    Viewport(const Rect& whole, const QRectF& area, double squareShare, const std::optional<Zoom>& zoom);

    const QSizeF& cellSize() const { return zoom_.cell; }
    bool fitsSquare() const { return fitted_.width() == fitted_.height(); }
    /// Where the plane meets the area.
    QRectF frame() const { return pixelsOf(whole_) & area_; }
    /// In cells, with fractions.
    QPointF planeAt(const QPointF& pixel) const;
    double xOf(int64_t column) const;
    double yOf(int64_t row) const;
    QRectF pixelsOf(const Rect& rect) const;
    QRectF pixelsOf(Point point) const { return pixelsOf(rectAt(point)); }
    /// The nearest cell. Not for an empty plane.
    Point pointAt(const QPointF& pixel) const;
    Rect visible() const;

    /// Each gives none where the result is the fitted view. Stretched cells become square as they grow.
    std::optional<Zoom> zoomed(double factor, const QPointF& about) const;
    std::optional<Zoom> panned(const QPointF& pixels) const;
    std::optional<Zoom> showing(Point point) const;

private:
    Zoom clamped(Zoom zoom) const;
    std::optional<Zoom> unlessFitted(const Zoom& zoom) const;

    Rect whole_;
    QRectF area_;
    QSizeF fitted_;
    Zoom zoom_;
};

}  // namespace tilescope::ui
