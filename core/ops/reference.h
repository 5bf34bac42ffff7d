#pragma once

#include "core/convert/array.h"
#include "core/ops/arrays.h"

namespace tilescope::ops {

/// The leeway of an element that the operator leaves undefined.
constexpr double kAnyValue = std::numeric_limits<double>::infinity();

/// A box of a reference, row-major.
struct Computed {
    Buffer values;
    /// As doubles: how far the roundings inside a healthy kernel may take each value, before the last one.
    Buffer leeway;

    Computed(Buffer cells, Buffer allowed = {}) : values(std::move(cells)), leeway(std::move(allowed)) {}
};

/// The same, to compute with.
struct Estimates {
    Numbers<double> values;
    Numbers<double> leeway;

    /// All zero.
    explicit Estimates(const Shape& shape) : values(shape), leeway(shape) {}
    Estimates(const Shape& shape, DType dtype, Computed cells);
    Computed release() { return {values.release(), leeway.release()}; }
};

/// The definition of one output of an operator: how to compute it, and how to judge the output by it.
struct Reference {
    Shape shape;
    Axes axes;
    DType dtype = DType::Float64;  ///< Of what `compute` gives. It is then rounded to the output's type.
    /// It is called on many threads at once.
    std::function<Computed(const Box&, const Task&)> compute;
    /// Without it, a box takes as many cells as it has.
    EffortOf effortOf;
    /// The axes that `compute` is given whole.
    std::vector<size_t> wholeAxes;

    int64_t depth = 1;  ///< The products behind each element.
    /// The length of the axis that a slip's terms count along. 0 if it is no product or convolution.
    int64_t summed = 0;
    size_t output = 0;
    /// The dump's tensor that it is compared with is this input, and no output.
    std::optional<size_t> input;
    bool hasLeeway = false;  ///< `compute` gives one.
    bool isExact = false;    ///< The operator only moves or chooses values.
    bool wraps = false;      ///< An integer that overflows keeps its low bits, and does not saturate.
    /// For a form other than the definition, what is different about it, unless that is only where it rounds.
    std::string variant;
    /// What a mismatch means, if not that the operator is wrong.
    std::string overflow;

    /// A tensor's own values.
    static Reference of(const Tensor& tensor);
    /// The same, as they broadcast to a shape.
    static Reference of(const Tensor& tensor, const Shape& shape);

    Layout layout() const { return Layout::plain(shape, axes.full() ? axes : Axes()); }
    Effort effortOfBox(const Box& box) const;
    /// Any box, rounded to a type.
    Computed rounded(const Box& box, DType target, const Task& task) const;
    /// A box of the shape to which it broadcasts, without the leeway.
    template <class Number>
    Numbers<Number> numbers(const Box& box, const Task& task) const {
        const Box own = broadcastSource(shape, box);
        return spreadOver(box, Numbers<Number>(shapeOf(own), rounded(own, kTypeOf<Number>, task).values));
    }
    Estimates estimates(const Box& box, const Task& task) const {
        return {shapeOf(box), DType::Float64, rounded(box, DType::Float64, task)};
    }
    /// Rounded to a type, and computed as it is read.
    ArrayPtr values(DType target) const;
    /// As float32, and computed as it is read. Null if it has none.
    ArrayPtr leeway() const;
    /// Both, computed once. Without a leeway the second has no bytes.
    std::pair<Tensor, Tensor> stored(DType target, const Task& task) const;

    Reference asOutput(size_t number) const;
    /// With leeway only where it is undefined.
    Reference strict() const;
};

Reference constant(const Shape& shape, const Axes& axes, const Scalar& value);

/// The part `to` of the cells of a box `from`, which are so many bytes wide.
Buffer cropped(Buffer cells, int64_t width, const Shape& shape, const Box& from, const Box& to);

/// Several references for one output are accepted forms, of which the first is the definition.
using References = std::vector<Reference>;

}  // namespace tilescope::ops
