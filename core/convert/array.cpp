#include "core/convert/array.h"

#include "core/base/vector_move.h"
#include "core/convert/gather.h"

namespace tilescope {
namespace {

class ComputedBytes final : public ByteSource {
public:
    ComputedBytes(ArrayPtr values, DType rounding) : array(std::move(values)), precision(rounding) {}

    void read(int64_t offset, std::span<std::byte> into) const override {
        const int64_t bits = bitsOf(array->dtype());
        const int64_t width = cellBytes(array->dtype());
        const Range run{offset * 8 / bits, ceilDiv((offset + std::ssize(into)) * 8, bits)};
        const Buffer cells = Buffer::filled(run.size() * width, 0);
        std::byte* next = cells.data();
        for (const Box& box : boxesOfRange(array->shape(), run.within({0, array->shape().count()})))
            next = std::copy_n(array->read(box).values.data(), volumeOf(box) * width, next);
        if (bits == 4) return kernels::packNibbles(cells.data(), std::ssize(into), into.data());
        std::copy_n(cells.data() + offset % width, into.size(), into.begin());
    }
    Buffer computeBox(DType dtype, const Shape& shape, const Box& box) const override {
        return dtype == array->dtype() && shape == array->shape() && volumeOf(box) > 0 ? array->read(box).values
                                                                                       : Buffer();
    }
    std::optional<Effort> effortOfBox(const Shape& shape, const Box& box) const override {
        return shape == array->shape() && volumeOf(box) > 0 ? std::optional(array->effortOf(box)) : std::nullopt;
    }

    const ArrayPtr array;
    const DType precision;
};

class Elements final : public Array {
public:
    explicit Elements(const Tensor& tensor)
        : Array(tensor.dtype, tensor.shape(), tensor.layout.axes()),
          tensor_(tensor),
          computed_(dynamic_cast<const ComputedBytes*>(tensor.bytes.get())) {
        if (computed_ != nullptr && computed_->array->dtype() != dtype()) computed_ = nullptr;
    }

    Cells read(const Box& box, const Task& /*task*/) const override { return {dtype(), gatherBox(tensor_, box)}; }
    Effort effortOf(const Box& box) const override {
        if (volumeOf(box) == 0) return {};
        return tensor_.effortOfWindow(tensor_.mapping().footprint(box)) + Effort{volumeOf(box), 0};
    }
    const Tensor* stored() const override { return &tensor_; }
    std::optional<StoredElement> trace(const Index& index) const override {
        if (!isComputed(tensor_)) return StoredElement{tensor_, index};
        if (computed_ == nullptr) return std::nullopt;
        return computed_->array->trace(computed_->array->shape().indexAt(tensor_.mapping().offsetOf(index)));
    }
    DType precision() const override { return computed_ != nullptr ? computed_->precision : dtype(); }
    void fill(const Window& window, std::byte* cells) const override {
        const bool isAsComputed =
            computed_ != nullptr && computed_->array->shape() == shape() && tensor_.mapping().isRowMajor();
        isAsComputed ? computed_->array->fill(window, cells) : gatherElements(tensor_, window, cells);
    }

private:
    Tensor tensor_;
    const ComputedBytes* computed_;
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

Tensor tensorOver(const ArrayPtr& array, const Axes& axes, DType precision) {
    return {array->dtype(), Layout::plain(array->shape(), axes), std::make_shared<ComputedBytes>(array, precision)};
}

bool isComputed(const Tensor& tensor) {
    return dynamic_cast<const ComputedBytes*>(tensor.bytes.get()) != nullptr;
}

ArrayPtr computedArray(DType dtype, const Shape& shape, const Axes& axes, std::function<Cells(const Box&)> read,
                       EffortOf effortOf) {
    return std::make_shared<Computed>(dtype, shape, axes, std::move(read), std::move(effortOf));
}

}  // namespace tilescope
