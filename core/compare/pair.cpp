#include "core/compare/pair.h"

#include "core/base/vector_move.h"
#include "core/convert/gather.h"

namespace tilescope {
namespace {

bool holdsHugeIntegers(DType dtype, const Buffer& cells, int64_t count) {
    if (!isWideInteger(dtype)) return false;
    const uint64_t lift = dtype == DType::Int64 ? uint64_t{1} << 52 : 0;
    uint64_t seen = 0;
    for (const uint64_t cell : std::span(cells.as<uint64_t>(), count)) seen |= cell + lift;
    return seen >> 53 != 0;
}

}  // namespace

DType Pair::coarserType() const {
    if (isInteger(a->dtype()) != isInteger(b->dtype())) return isInteger(a->dtype()) ? a->dtype() : b->dtype();
    return traitsOf(b->precision()).defaultRtol > traitsOf(a->precision()).defaultRtol ? b->precision()
                                                                                       : a->precision();
}

Effort Pair::effortOf(const Box& logical) const {
    return a->effortOf(logical) + b->effortOf(logical);
}

Pieces Pair::pieces() const {
    return {wholeBox(a->shape()), pieceCells(a->dtype()) + pieceCells(b->dtype()),
            [this](const Box& box) { return effortOf(box); }};
}

PairedCells::PairedCells(const Pair& pair, const Box& logical)
    : typeA_(pair.a->dtype()),
      typeB_(pair.b->dtype()),
      a_(pair.a->read(logical).values),
      b_(pair.b->read(logical).values),
      leeway_(pair.leeway ? pair.leeway->read(logical).values : Buffer()),
      count_(volumeOf(logical)),
      hasHugeIntegers_(holdsHugeIntegers(typeA_, a_, count_) || holdsHugeIntegers(typeB_, b_, count_)) {}

bool PairedCells::areDoubles(bool wide) const {
    return !wide && !isComplex(typeA_) && !isComplex(typeB_) && !hasHugeIntegers_;
}

void PairedCells::forEachAbreast(const std::function<void(int64_t, kernels::Abreast)>& visit) const {
    constexpr int64_t kCells = kernels::kAbreast * kBatchSize;
    if (count_ < kCells) return;
    const Buffer mixed(kCells * sizeof(double));
    const Buffer values(2 * kCells * sizeof(double));
    const std::span<double> a(values.as<double>(), kCells);
    const std::span<double> b(values.as<double>() + kCells, kCells);
    const auto interleave = [&](DType dtype, const std::byte* cells, int64_t first, std::span<double> into) {
        const int64_t width = cellBytes(dtype);
        kernels::moveBlock({.rows = {kernels::kAbreast, kBatchSize * width, width},
                            .columns = {kBatchSize, width, kernels::kAbreast * width},
                            .unit = width,
                            .from = cells + first * width,
                            .to = mixed.data(),
                            .fromEnd = cells + count_ * width},
                           {});
        decode(dtype, mixed.data(), into);
    };
    const int64_t wholeBatches = count_ / kBatchSize;
    for (int64_t next = 0; next < wholeBatches; next += kernels::kAbreast) {
        // The last group reaches back into the one before, which is quicker than scalar code for what is left.
        const int64_t batch = std::min(next, wholeBatches - kernels::kAbreast);
        interleave(typeA_, a_.data(), batch * kBatchSize, a);
        interleave(typeB_, b_.data(), batch * kBatchSize, b);
        visit(batch, {a.data(), b.data()});
    }
}

}  // namespace tilescope
