#pragma once

#include "core/img2col/geometry.h"
#include "core/view/plane.h"

namespace tilescope {

/// The units in which the filling of an img2col matrix can be played.
enum class SweepUnit : uint8_t {
    Window,   ///< One row.
    Fractal,  ///< 16 rows of C0 columns, in the order of FRACTAL_NZ.
    Load3d,   ///< C0 columns, for all output positions of one image.
};

int64_t sweepLength(const Geometry& geometry, SweepUnit unit);
/// The cells of the matrix that one step fills.
Rect sweepStep(const Geometry& geometry, SweepUnit unit, int64_t step);
/// The step that fills a cell.
int64_t sweepStepOf(const Geometry& geometry, SweepUnit unit, Point cell);

/// What some cells of the matrix read, in rows and columns of the padded image, over all its channels and depths.
/// Where that is too many pieces to draw, the rectangle around them.
std::vector<Rect> footprintInImage(const Geometry& geometry, const Rect& cells);

}  // namespace tilescope
