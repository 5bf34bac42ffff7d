#pragma once

#include "core/base/pieces.h"
#include "core/tensor/tensor.h"
#include "core/view/space.h"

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

/// An array that can be drawn: any box of it can be had, from any thread, without computing the rest.
class Field {
public:
    Field() = default;
    Field(const Field&) = delete;
    Field& operator=(const Field&) = delete;
    virtual ~Field() = default;

    virtual const Shape& shape() const = 0;
    virtual DType dtype() const = 0;
    virtual Cells read(const Box& box) const = 0;
    virtual Effort effortOf(const Box& box) const = 0;

    /// A box cut into pieces that are good to read.
    Pieces piecesOf(const Box& box) const;
};

using FieldPtr = std::shared_ptr<const Field>;

/// A tensor's elements by their logical axes, after a cast if one is given.
FieldPtr elementsOf(const Tensor& tensor, std::optional<DType> cast = std::nullopt);
/// Each element's row-major number, which makes a layout visible without any data.
FieldPtr numbersOf(const Shape& shape);
/// Logical elements laid out in a space, with clean padding.
FieldPtr inSpace(const FieldPtr& elements, const Space& space);
/// A tensor in a space of its own layout. As stored, its padding is what the file holds.
FieldPtr inSpace(const Tensor& tensor, const Space& space);

}  // namespace tilescope
