#pragma once

#include <variant>

#include "core/session/tensors.h"
#include "core/view/difference.h"
#include "core/view/raster.h"
#include "core/view/reduction.h"
#include "core/view/region.h"
#include "core/view/search.h"
#include "core/view/space.h"

namespace tilescope {

/// Elements to draw or to search, by their logical axes.
struct Content {
    struct Elements {
        Held<Array> array;
        bool withOwnPadding;  ///< As stored, it shows what its file holds there.
    };
    struct Difference {
        Held<Pair> pair;
        DifferenceKind kind = DifferenceKind::Signed;
        Tolerance tolerance;
    };
    /// Without values, each element's row-major number.
    struct Numbers {
        Shape shape;
        std::vector<double> values;
        std::vector<uint8_t> marks;  ///< One for each value, or none.
    };

    DType dtype = DType::Float64;  ///< They are cast to it.
    std::variant<Elements, Difference, Numbers> what;

    static Content storedAs(const TensorFacts& tensor) { return {tensor.dtype, Elements{tensor.elements, true}}; }
    static Content elementsOf(const TensorFacts& tensor) { return {tensor.dtype, Elements{tensor.elements}}; }
    static Content numbersOf(const Shape& shape) { return {DType::Int64, Numbers{shape}}; }
};

/// The same as the cells of a space.
struct Field {
    Content content;
    Space space;
};

struct Rasterised {
    Raster raster;
    /// The whole plane, finer than it is shown, so that zooming starts without reading.
    Held<Raster> overview;
};

struct ProbedElement {
    struct Origin {
        TensorFacts tensor;
        Index index;
    };

    Scalar value;
    std::optional<Origin> origin;  ///< None if it is computed.
};

struct Probed {
    std::vector<ProbedElement> elements;
    double leeway = 0;  ///< How much further than the tolerance it may be off.
};

namespace requests {

/// Advances as the cells are read, unless there is an overview to fill in.
struct Rasterise {
    using Reply = Rasterised;
    Field field;
    Plane plane;
    Grid grid;
    Held<Raster> overview;  ///< From an earlier reply on this plane.
};

struct MeasureRegion {
    using Reply = RegionSummary;
    Field field;
    Plane plane;
    Rect rect;
};

struct CopyRegion {
    using Reply = std::string;
    Field field;
    Plane plane;
    Rect rect;
};

struct FindNext {
    using Reply = std::optional<Index>;
    Content content;
    Query query;
    std::optional<Index> from;
    Direction direction = Direction::Forward;
};

/// The element of the first hit among some indices of one of the space's axes.
struct FindAlong {
    using Reply = std::optional<Index>;
    Field field;
    Query query;
    size_t axis = 0;
    Range indices;
};

struct CountHits {
    using Reply = int64_t;
    Content content;
    Query query;
};

struct Reduce {
    using Reply = AxisProfile;
    Content content;
    size_t axis = 0;
    AxisMeasure reduction = AxisMeasure::AbsMax;
};

/// One element of each array.
struct Probe {
    using Reply = Probed;
    std::vector<Held<Array>> arrays;
    Index element;
    Held<Pair> pair;  ///< That they make, if they do.
};

/// A cell of the storage, which may be padding.
struct ProbeCell {
    using Reply = Scalar;
    Held<Array> array;
    int64_t offset = 0;
};

}  // namespace requests

}  // namespace tilescope
