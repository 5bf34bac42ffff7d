#include "core/view/in_space.h"

#include <numeric>
#include "core/convert/gather.h"

namespace tilescope {
namespace {

class StoredCells final : public Array {
public:
    explicit StoredCells(Tensor tensor)
        : Array(tensor.dtype, tensor.mapping().partShape()), tensor_(std::move(tensor)) {}

    Effort effortOf(const Box& box) const override { return tensor_.effortOfWindow(box) + Effort{volumeOf(box), 0}; }
    Cells read(const Box& box, const Task& /*task*/) const override {
        Cells cells{tensor_.dtype, tensor_.readWindow(box), markPadding({tensor_.mapping(), box}, kPadding)};
        const int64_t width = cellBytes(tensor_.dtype);
        for (int64_t cell = 0, count = cells.marks ? volumeOf(box) : 0; cell < count; ++cell) {
            uint8_t& mark = cells.marks.as<uint8_t>()[cell];
            if (mark != 0 && anyBitSet(cells.values.data() + cell * width, width)) mark |= kDirty;
        }
        return cells;
    }

private:
    Tensor tensor_;
};

class LaidOut final : public Array {
public:
    LaidOut(ArrayPtr elements, Mapping mapping, Mark filler)
        : Array(elements->dtype(), mapping.partShape()),
          elements_(std::move(elements)),
          mapping_(std::move(mapping)),
          rowMajor_(Mapping::rowMajor(mapping_.shape())),
          filler_(filler) {}

    Effort effortOf(const Box& box) const override {
        return elements_->effortOf(mapping_.cover(box)) + Effort{volumeOf(box), 0};
    }
    Cells read(const Box& box, const Task& /*task*/) const override {
        const Window window{mapping_, box};
        Cells cells{dtype(), Buffer::filled(volumeOf(box) * cellBytes(dtype()), 0), markPadding(window, filler_)};
        // The cover of a box that straddles two groups can be far larger than the box.
        const Pieces pieces = elements_->piecesOf(mapping_.cover(box));
        for (int64_t number = 0; number < pieces.count(); ++number) {
            const Box logical = pieces[number];
            const Plan plan({rowMajor_, logical}, window, logical);
            if (plan.boxes().empty()) continue;
            const Cells elements = elements_->read(logical);
            plan.run(cellBytes(dtype()), elements.values.data(), cells.values.data());
            if (!elements.marks) continue;
            if (!cells.marks) cells.marks = Buffer::filled(volumeOf(box), 0);
            plan.run(1, elements.marks.data(), cells.marks.data());
        }
        return cells;
    }

private:
    ArrayPtr elements_;
    Mapping mapping_;
    Mapping rowMajor_;
    Mark filler_;
};

/// Cells in the order of their parts, moved to where a swizzle puts them.
ArrayPtr swizzled(const ArrayPtr& cells, const Swizzle& swizzle) {
    if (!swizzle) return cells;
    // A cell stays within its block, so whole blocks hold all that a box needs.
    const auto around = [shape = cells->shape(), swizzle](Box box) {
        const std::vector<int64_t> strides = shape.strides();
        for (size_t axis = box.size(); axis-- > 0 && strides[axis] % swizzle.block() != 0;) {
            const int64_t step = swizzle.block() / std::gcd(strides[axis], swizzle.block());
            const Range aligned{box[axis].begin / step * step, ceilDiv(box[axis].end, step) * step};
            if (axis == 0 || shape[axis] % step == 0) {
                box[axis] = aligned.within({0, shape[axis]});
                break;
            }
            box[axis] = {0, shape[axis]};
        }
        return box;
    };
    const auto read = [=](const Box& box) {
        const Shape& shape = cells->shape();
        const int64_t width = cellBytes(cells->dtype());
        const Box wide = around(box);
        const Shape frame = shapeOf(wide);
        const Cells plain = cells->read(wide);
        Cells moved{plain.dtype, Buffer(volumeOf(box) * width), plain.marks ? Buffer(volumeOf(box)) : Buffer()};
        forEachRun(shape, box, [&](int64_t offset, int64_t done, int64_t count) {
            Index first = shape.indexAt(offset);
            for (size_t axis = 0; axis < first.size(); ++axis) first[axis] -= wide[axis].begin;
            const int64_t shift = frame.offsetOf(first) - offset;
            for (int64_t i = 0; i < count; ++i) {
                const int64_t from = swizzle(offset + i) + shift;
                std::copy_n(plain.values.data() + from * width, width, moved.values.data() + (done + i) * width);
                if (plain.marks) moved.marks.data()[done + i] = plain.marks.data()[from];
            }
        });
        return moved;
    };
    return computedArray(cells->dtype(), cells->shape(), {}, read, [=](const Box& box) {
        return cells->effortOf(around(box)) + Effort{volumeOf(box), 0};
    });
}

}  // namespace

ArrayPtr inSpace(const ArrayPtr& elements, const Space& space) {
    if (space.cells() == elements->shape() && space.mapping().isRowMajor()) return elements;
    return swizzled(
        std::make_shared<LaidOut>(elements, space.mapping(), space.kind() == SpaceKind::Mosaic ? kBlank : kPadding),
        space.mapping().swizzle());
}

ArrayPtr inSpace(const Tensor& tensor, const Space& space) {
    return space.kind() == SpaceKind::Stored
               ? swizzled(std::make_shared<StoredCells>(tensor), tensor.mapping().swizzle())
               : inSpace(elementsOf(tensor), space);
}

}  // namespace tilescope
