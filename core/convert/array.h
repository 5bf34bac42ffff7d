#pragma once

#include "core/base/pieces.h"
#include "core/base/task.h"
#include "core/convert/plan.h"
#include "core/tensor/tensor.h"

namespace tilescope {

/// What a cell is, besides its value. Cells carry those of the low byte; the others arise in a raster.
enum Mark : uint16_t {
    kPadding = 1,
    kDirty = 2,  ///< Comes with kPadding.
    kMismatch = 4,
    kBlank = 8,            ///< Nothing at all, as after a mosaic's last channel.
    kBorder = 16,          ///< Outside the image, where a convolution reads its pad value.
    kChannelPadding = 32,  ///< A column of img2col for a channel that only fills a block.
    kNaN = 256,
    kPlusInfinity = 512,
    kMinusInfinity = 1024,
    kUnread = 2048,
    kNoElement = kPadding | kBlank | kBorder | kChannelPadding,
};

/// A box of cells, row-major.
struct Cells {
    DType dtype;
    Buffer values;
    Buffer marks;  ///< May be missing, if all would be 0. NaN and the infinities show in the values alone.

    uint8_t markAt(int64_t cell) const { return marks ? marks.as<uint8_t>()[cell] : 0; }
};

/// An element of a stored tensor.
struct StoredElement {
    Tensor tensor;
    Index index;
};

/// Anything that gives a box of elements on demand, to any thread, without computing the rest: a stored tensor, a
/// shard of one, an img2col matrix, a reference operator. All that converts, compares or draws takes one.
class Array {
public:
    Array(DType dtype, Shape shape, Axes axes = {}) : dtype_(dtype), shape_(std::move(shape)), axes_(std::move(axes)) {}
    Array(const Array&) = delete;
    Array& operator=(const Array&) = delete;
    virtual ~Array() = default;

    DType dtype() const { return dtype_; }
    const Shape& shape() const { return shape_; }
    const Axes& axes() const { return axes_; }
    /// The stored tensor's, or else the plain one.
    Layout layout() const;

    virtual Cells read(const Box& box, const Task& task = {}) const = 0;
    virtual Effort effortOf(const Box& box) const = 0;
    /// The tensor whose elements these are, if there is one. Only that has bytes, tiles and padding.
    virtual const Tensor* stored() const { return nullptr; }
    /// Where an element comes from, if it has only been moved.
    virtual std::optional<StoredElement> trace(const Index& /*index*/) const { return std::nullopt; }
    /// The type whose rounding the values carry: their own, or a coarser one that they were computed from.
    virtual DType precision() const { return dtype_; }
    /// A box cut into pieces that are good to read.
    virtual Pieces piecesOf(const Box& box) const;
    /// Puts the elements into a window of a mapping of this shape, and leaves the padding alone.
    virtual void fill(const Window& window, std::byte* cells) const;

private:
    DType dtype_;
    Shape shape_;
    Axes axes_;
};

using ArrayPtr = std::shared_ptr<const Array>;

/// A tensor's elements by their logical axes.
ArrayPtr elementsOf(const Tensor& tensor);
/// The other way round: a plain tensor whose bytes are computed whenever they are read.
Tensor tensorOver(const ArrayPtr& array, const Axes& axes, DType precision);
inline Tensor tensorOver(const ArrayPtr& array) {
    return tensorOver(array, array->axes(), array->precision());
}
/// Whether it is such a tensor, so that its bytes lie nowhere.
bool isComputed(const Tensor& tensor);
/// An array that is no more than its two functions.
ArrayPtr computedArray(DType dtype, const Shape& shape, const Axes& axes, std::function<Cells(const Box&)> read,
                       EffortOf effortOf);

}  // namespace tilescope
