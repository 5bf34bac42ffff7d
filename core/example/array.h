#pragma once

#include "core/convert/convert.h"

namespace tilescope::example {

/// A small NCHW tensor that is computed element by element.
struct Activations {
    Shape shape;
    std::vector<float> values;

    template <class ValueAt>
    static Activations of(const Shape& shape, const ValueAt& valueAt) {
        Activations array{shape, {}};
        for (int64_t i = 0; i < shape.count(); ++i)
            array.values.push_back(static_cast<float>(valueAt(shape.indexAt(i))));
        return array;
    }

    double at(const Index& index) const { return shape.contains(index) ? values[shape.offsetOf(index)] : 0; }

    Tensor onDevice(std::string_view formatName) const {
        const Axes axes(Origin::NCHW, shape.rank());
        const Tensor plain{DType::Float32, Layout::plain(shape, axes),
                           std::make_shared<MemoryBytes>(std::as_bytes(std::span(values)))};
        return converted(plain, Layout(Format::parse(formatName), shape, axes), DType::Float16);
    }
};

/// The first convolution of the examples: a picture, and edge detectors.
Activations image();
Activations filters();
/// A faulty kernel stops after the filter's first row in the last, partial block of channels.
Activations convolved(const Activations& image, const Activations& filter, bool faulty);

}  // namespace tilescope::example
