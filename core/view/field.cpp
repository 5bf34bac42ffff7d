#include "core/view/field.h"

#include "core/convert/gather.h"
#include "core/number/cast.h"

namespace tilescope {
namespace {

class Elements final : public Field {
public:
    Elements(Tensor tensor, DType dtype) : tensor_(std::move(tensor)), dtype_(dtype) {
        checkCast(tensor_.dtype, dtype_);
    }

    const Shape& shape() const override { return tensor_.shape(); }
    DType dtype() const override { return dtype_; }
    Effort effortOf(const Box& box) const override { return gatherEffort(tensor_.mapping(), box); }
    Cells read(const Box& box) const override {
        Buffer values = gatherBox(tensor_, box);
        if (dtype_ == tensor_.dtype) return {dtype_, std::move(values), {}};
        Buffer cast(volumeOf(box) * cellBytes(dtype_));
        castCells(tensor_.dtype, values.data(), dtype_, cast.data(), volumeOf(box));
        return {dtype_, std::move(cast), {}};
    }

private:
    Tensor tensor_;
    DType dtype_;
};

class StoredCells final : public Field {
public:
    explicit StoredCells(Tensor tensor) : tensor_(std::move(tensor)) {}

    const Shape& shape() const override { return tensor_.mapping().partShape(); }
    DType dtype() const override { return tensor_.dtype; }
    Effort effortOf(const Box& box) const override { return transferEffort(shape(), box) + Effort{volumeOf(box), 0}; }
    Cells read(const Box& box) const override {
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

class Numbers final : public Field {
public:
    explicit Numbers(Shape shape) : shape_(std::move(shape)) {}

    const Shape& shape() const override { return shape_; }
    DType dtype() const override { return DType::Int64; }
    Effort effortOf(const Box& box) const override { return {2 * volumeOf(box), 0}; }
    Cells read(const Box& box) const override {
        Buffer numbers(volumeOf(box) * 8);
        forEachRun(shape_, box, [&](int64_t offset, int64_t done, int64_t count) {
            for (int64_t i = 0; i < count; ++i) numbers.as<int64_t>()[done + i] = offset + i;
        });
        return {DType::Int64, std::move(numbers), {}};
    }

private:
    Shape shape_;
};

class LaidOut final : public Field {
public:
    LaidOut(FieldPtr elements, Mapping mapping, Mark filler)
        : elements_(std::move(elements)),
          mapping_(std::move(mapping)),
          rowMajor_(Mapping::rowMajor(mapping_.shape())),
          filler_(filler) {}

    const Shape& shape() const override { return mapping_.partShape(); }
    DType dtype() const override { return elements_->dtype(); }
    Effort effortOf(const Box& box) const override {
        return elements_->effortOf(mapping_.cover(box)) + Effort{volumeOf(box), 0};
    }
    Cells read(const Box& box) const override {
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
    FieldPtr elements_;
    Mapping mapping_;
    Mapping rowMajor_;
    Mark filler_;
};

}  // namespace

Pieces Field::piecesOf(const Box& box) const {
    return {box, pieceCells(dtype()), [this](const Box& piece) { return effortOf(piece); }};
}

FieldPtr elementsOf(const Tensor& tensor, std::optional<DType> cast) {
    return std::make_shared<Elements>(tensor, cast.value_or(tensor.dtype));
}

FieldPtr numbersOf(const Shape& shape) {
    return std::make_shared<Numbers>(shape);
}

FieldPtr inSpace(const FieldPtr& elements, const Space& space) {
    if (space.cells() == elements->shape() && space.mapping().isRowMajor()) return elements;
    return std::make_shared<LaidOut>(elements, space.mapping(), space.kind() == SpaceKind::Mosaic ? kBlank : kPadding);
}

FieldPtr inSpace(const Tensor& tensor, const Space& space) {
    return space.kind() == SpaceKind::Stored ? std::make_shared<StoredCells>(tensor)
                                             : inSpace(elementsOf(tensor), space);
}

}  // namespace tilescope
