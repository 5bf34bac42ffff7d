#include "core/view/in_space.h"

#include "core/convert/gather.h"

namespace tilescope {
namespace {

class StoredCells final : public Array {
public:
    explicit StoredCells(Tensor tensor)
        : Array(tensor.dtype, tensor.mapping().partShape()), tensor_(std::move(tensor)) {}

    Effort effortOf(const Box& box) const override { return transferEffort(shape(), box) + Effort{volumeOf(box), 0}; }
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

class Numbers final : public Array {
public:
    explicit Numbers(Shape shape) : Array(DType::Int64, std::move(shape)) {}

    Effort effortOf(const Box& box) const override { return {2 * volumeOf(box), 0}; }
    Cells read(const Box& box, const Task& /*task*/) const override {
        Buffer numbers(volumeOf(box) * 8);
        forEachRun(shape(), box, [&](int64_t offset, int64_t done, int64_t count) {
            for (int64_t i = 0; i < count; ++i) numbers.as<int64_t>()[done + i] = offset + i;
        });
        return {DType::Int64, std::move(numbers), {}};
    }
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

}  // namespace

ArrayPtr numbersOf(const Shape& shape) {
    return std::make_shared<Numbers>(shape);
}

ArrayPtr inSpace(const ArrayPtr& elements, const Space& space) {
    if (space.cells() == elements->shape() && space.mapping().isRowMajor()) return elements;
    return std::make_shared<LaidOut>(elements, space.mapping(), space.kind() == SpaceKind::Mosaic ? kBlank : kPadding);
}

ArrayPtr inSpace(const Tensor& tensor, const Space& space) {
    return space.kind() == SpaceKind::Stored ? std::make_shared<StoredCells>(tensor)
                                             : inSpace(elementsOf(tensor), space);
}

}  // namespace tilescope
