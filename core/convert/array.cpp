#include "core/convert/array.h"

#include "core/convert/gather.h"

namespace tilescope {
namespace {

class Elements final : public Array {
public:
    explicit Elements(const Tensor& tensor)
        : Array(tensor.dtype, tensor.shape(), tensor.layout.axes()), tensor_(tensor) {}

    Cells read(const Box& box, const Task& /*task*/) const override { return {dtype(), gatherBox(tensor_, box)}; }
    Effort effortOf(const Box& box) const override { return gatherEffort(tensor_.mapping(), box); }
    const Tensor* stored() const override { return &tensor_; }
    void fill(const Window& window, std::byte* cells) const override { gatherElements(tensor_, window, cells); }

private:
    Tensor tensor_;
};

class Computed final : public Array {
public:
    Computed(DType dtype, const Shape& shape, const Axes& axes, std::function<Cells(const Box&)> read, EffortOf effort)
        : Array(dtype, shape, axes), read_(std::move(read)), effort_(std::move(effort)) {}

    Cells read(const Box& box, const Task& /*task*/) const override { return read_(box); }
    Effort effortOf(const Box& box) const override { return effort_(box); }

private:
    std::function<Cells(const Box&)> read_;
    EffortOf effort_;
};

}  // namespace

Layout Array::layout() const {
    return stored() != nullptr ? stored()->layout : Layout::plain(shape_, axes_);
}

Pieces Array::piecesOf(const Box& box) const {
    return {box, pieceCells(dtype_), [this](const Box& piece) { return effortOf(piece); }};
}

void Array::fill(const Window& window, std::byte* cells) const {
    const Box box = window.mapping.cover(window.box);
    if (volumeOf(box) == 0) return;
    const Mapping rowMajor = Mapping::rowMajor(shape_);
    Plan({rowMajor, box}, window, box).run(cellBytes(dtype_), read(box).values.data(), cells);
}

ArrayPtr elementsOf(const Tensor& tensor) {
    return std::make_shared<Elements>(tensor);
}

ArrayPtr computedArray(DType dtype, const Shape& shape, const Axes& axes, std::function<Cells(const Box&)> read,
                       EffortOf effortOf) {
    return std::make_shared<Computed>(dtype, shape, axes, std::move(read), std::move(effortOf));
}

}  // namespace tilescope
