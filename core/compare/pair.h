#pragma once

#include <array>
#include <cmath>
#include <complex>

#include "core/base/pieces.h"
#include "core/tensor/tensor.h"

namespace tilescope {

/// The actual tensor and the expected one, both addressed by the actual one's logical axes.
struct Pair {
    Tensor a;
    Tensor b;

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

    /// Calls `visit(first cell, values of a, values of b)` in order. The values are doubles where those are enough,
    /// and else complex or long double; `wide` asks for long double.
    template <class Visit>
    void forEachBatch(bool wide, const Visit& visit) const {
        if (isComplex(typeA_) || isComplex(typeB_)) return batchesOf<std::complex<double>>(visit);
        if (wide || isWideInteger(typeA_) || isWideInteger(typeB_)) return batchesOf<long double>(visit);
        batchesOf<double>(visit);
    }

    static constexpr int64_t kBatch = 1024;

private:
    template <class Value, class Visit>
    void batchesOf(const Visit& visit) const {
        std::array<Value, kBatch> a;
        std::array<Value, kBatch> b;
        for (int64_t first = 0; first < count_; first += kBatch) {
            const auto size = static_cast<size_t>(std::min(kBatch, count_ - first));
            decode(typeA_, a_.data() + first * cellBytes(typeA_), std::span(a.data(), size));
            decode(typeB_, b_.data() + first * cellBytes(typeB_), std::span(b.data(), size));
            visit(first, std::span(a.data(), size), std::span(b.data(), size));
        }
    }

    DType typeA_;
    DType typeB_;
    Buffer a_;
    Buffer b_;
    int64_t count_;
};

template <class Value>
bool isFinite(Value value) {
    return std::isfinite(std::real(value)) && std::isfinite(std::imag(value));
}

template <class Value>
bool isNaN(Value value) {
    return std::isnan(std::real(value)) || std::isnan(std::imag(value));
}

}  // namespace tilescope
