#include <cmath>
#include <cstring>
#include <mutex>

#include "core/base/error.h"
#include "core/number/cast.h"
#include "core/steps/step.h"
#include "core/steps/values.h"

namespace tilescope {
namespace {

class Reduced final : public Step {
public:
    Reduced(Reduction reduction, ArrayPtr source, std::vector<bool> axes, DType dtype, const Shape& shape)
        : Step(dtype, shape), reduction_(reduction), source_(std::move(source)), reduces_(std::move(axes)) {}

    Effort effortOf(const Box& box) const override {
        constexpr int64_t kCellsPerTotal = 4;
        return source_->effortOf(sourceOf(box)).holding(volumeOf(box)) + Effort{kCellsPerTotal * volumeOf(box), 0};
    }

private:
    Box sourceOf(Box box) const {
        for (size_t axis = 0; axis < box.size(); ++axis) {
            if (reduces_[axis]) box[axis] = {0, source_->shape()[axis]};
        }
        return box;
    }

    void compute(const Box& box, std::byte* cells) const override {
        if (shape().count() > kMostRemembered) return reduce(box, cells);
        const int64_t width = cellBytes(dtype());
        const std::scoped_lock lock(mutex_);
        if (known_.empty()) {
            known_.resize(shape().count());
            remembered_ = Buffer(shape().count() * width);
        }
        bool isKnown = true;
        forEachRun(shape(), box, [&](int64_t offset, int64_t /*done*/, int64_t count) {
            isKnown = isKnown && std::count(&known_[offset], &known_[offset] + count, 0) == 0;
        });
        if (isKnown) return copyBox(remembered_.data(), wholeBox(shape()), cells, box, width);
        reduce(box, cells);
        copyBox(cells, box, remembered_.data(), wholeBox(shape()), width);
        forEachRun(shape(), box,
                   [&](int64_t offset, int64_t /*done*/, int64_t count) { std::fill_n(&known_[offset], count, 1); });
    }

    void reduce(const Box& box, std::byte* cells) const {
        if (isWideInteger(dtype())) {
            for (const Wide value : totalsOf<Wide>(box)) {
                const uint64_t bits = value.bits();
                cells = std::copy_n(reinterpret_cast<const std::byte*>(&bits), sizeof(bits), cells);
            }
            return;
        }
        std::vector<double> totals = totalsOf<double>(box);
        const double terms = static_cast<double>(volumeOf(sourceOf(box))) / static_cast<double>(volumeOf(box));
        for (double& total : totals) total /= reduction_ == Reduction::Mean ? terms : 1;
        castCells(DType::Float64, reinterpret_cast<const std::byte*>(totals.data()), dtype(), cells,
                  std::ssize(totals));
    }

    template <class Real>
    std::vector<Real> totalsOf(const Box& box) const {
        const Real infinity = HUGE_VAL;
        if (reduction_ == Reduction::Max)
            return fold(box, -infinity, [](Real a, Real b) { return b > a || isNaN(b) ? b : a; });
        if (reduction_ == Reduction::Min)
            return fold(box, infinity, [](Real a, Real b) { return b < a || isNaN(b) ? b : a; });
        return fold(box, Real{0}, std::plus());
    }

    template <class Real, class Join>
    std::vector<Real> fold(const Box& box, Real start, Join join) const {
        std::vector<Real> totals(volumeOf(box), start);
        const Box all = sourceOf(box);
        if (volumeOf(all) == 0) return totals;
        std::vector<int64_t> strides = shapeOf(box).strides();
        for (size_t axis = 0; axis < box.size(); ++axis) strides[axis] *= reduces_[axis] ? 0 : 1;
        const Pieces pieces = source_->piecesOf(all);
        std::vector<Real> values;
        for (int64_t number = 0; number < pieces.count(); ++number) {
            TaskScope::check();
            const Box piece = pieces[number];
            values.resize(volumeOf(piece));
            decode(source_->dtype(), source_->read(piece).values.data(), std::span(values));
            Index at = cornerOf(piece);
            const Real* value = values.data();
            do {
                Real* total = totals.data();
                for (size_t axis = 0; axis < at.size(); ++axis) total += (at[axis] - all[axis].begin) * strides[axis];
                for (int64_t i = 0; i < piece.back().size(); ++i, total += strides.back())
                    *total = join(*total, *value++);
            } while (advance(at, piece, piece.size() - 1));
        }
        return totals;
    }

    Reduction reduction_;
    ArrayPtr source_;
    std::vector<bool> reduces_;
    mutable std::mutex mutex_;
    mutable std::vector<uint8_t> known_;
    mutable Buffer remembered_;
};

}  // namespace

ArrayPtr reduced(Reduction reduction, const ArrayPtr& array, const std::vector<bool>& axes) {
    const bool picks = reduction == Reduction::Max || reduction == Reduction::Min;
    const DType summed = arithmeticTypeOf(array->dtype());
    if (axes.empty()) return picks ? array : asType(array, summed);
    std::vector<int64_t> extents = array->shape().extents();
    for (size_t axis = 0; axis < axes.size(); ++axis) {
        if (axes[axis] && std::exchange(extents[axis], 1) == 0 && picks)
            throw Error("axis {} of {} has no element to pick", axis, sizeText(array->shape()));
    }
    return std::make_shared<Reduced>(reduction, array, axes, picks ? array->dtype() : summed, Shape(extents));
}

}  // namespace tilescope
