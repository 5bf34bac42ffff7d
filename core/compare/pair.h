#pragma once

#include <array>
#include <cmath>
#include <complex>

#include "core/compare/vector_sums.h"
#include "core/convert/array.h"

namespace tilescope {

/// The actual array and the expected one, both addressed by the actual one's logical axes.
struct Pair {
    ArrayPtr a;
    ArrayPtr b;
    /// How much further than the tolerance each element may be off, as float32. Only a reference has one.
    ArrayPtr leeway;

    Pair(ArrayPtr actual, ArrayPtr expected) : a(std::move(actual)), b(std::move(expected)) {}
    Pair(const Tensor& actual, const Tensor& expected) : Pair(elementsOf(actual), elementsOf(expected)) {}

    /// Of the two types, the one that rounds more.
    DType coarserType() const;
    Effort effortOf(const Box& logical) const;
    Pieces pieces() const;
};

/// The cells of both sides in one logical box.
class PairedCells {
public:
    PairedCells(const Pair& pair, const Box& logical);

    int64_t count() const { return count_; }
    Scalar a(int64_t cell) const { return Scalar::at(typeA_, a_.data(), cell); }
    Scalar b(int64_t cell) const { return Scalar::at(typeB_, b_.data(), cell); }

    /// The rule for one cell.
    template <class Rule>
    Rule widened(Rule tolerance, int64_t cell) const {
        if (leeway_) tolerance.atol += leeway_.as<float>()[cell];
        return tolerance;
    }
    bool hasLeeway() const { return static_cast<bool>(leeway_); }

    int64_t batchCount() const { return ceilDiv(count_, kBatchSize); }

    /// Calls `visit(first cell, values of a, values of b)`. The values are doubles where those are enough, and else
    /// complex or Wide; `wide` asks for Wide.
    template <class Visit>
    void visitBatch(int64_t batch, bool wide, const Visit& visit) const {
        if (isComplex(typeA_) || isComplex(typeB_)) return visitAs<std::complex<double>>(batch, visit);
        if (wide || hasHugeIntegers_) return visitAs<Wide>(batch, visit);
        visitAs<double>(batch, visit);
    }

    template <class Visit>
    void forEachBatch(bool wide, const Visit& visit) const {
        for (int64_t batch = 0; batch < batchCount(); ++batch) visitBatch(batch, wide, visit);
    }

    /// What a vector kernel makes of each batch. None where it declines, for a partial batch, and if there are few.
    template <class Sums, class Kernel>
    std::vector<std::optional<Sums>> sumAbreast(bool wide, const Kernel& kernel) const {
        std::vector<std::optional<Sums>> sums(batchCount());
        if (areDoubles(wide))
            forEachAbreast(
                [&](int64_t batch, kernels::Abreast values) { std::ranges::copy(kernel(values), &sums[batch]); });
        return sums;
    }

private:
    bool areDoubles(bool wide) const;
    void forEachAbreast(const std::function<void(int64_t firstBatch, kernels::Abreast)>& visit) const;

    template <class Value, class Visit>
    void visitAs(int64_t batch, const Visit& visit) const {
        std::array<Value, kBatchSize> a;
        std::array<Value, kBatchSize> b;
        const int64_t first = batch * kBatchSize;
        const auto size = static_cast<size_t>(std::min(kBatchSize, count_ - first));
        decode(typeA_, a_.data() + first * cellBytes(typeA_), std::span(a.data(), size));
        decode(typeB_, b_.data() + first * cellBytes(typeB_), std::span(b.data(), size));
        visit(first, std::span(a.data(), size), std::span(b.data(), size));
    }

    DType typeA_;
    DType typeB_;
    Buffer a_;
    Buffer b_;
    Buffer leeway_;
    int64_t count_;
    bool hasHugeIntegers_;  ///< Such as a double cannot subtract exactly.
};

}  // namespace tilescope
