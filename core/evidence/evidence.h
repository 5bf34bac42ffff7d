#pragma once

#include "core/compare/compare.h"

namespace tilescope {

/// A finding must explain this share of the mismatches.
constexpr double kNearlyAll = 0.95;
/// A match must be so unlikely by chance, in bits, beyond what it takes to say which of the guesses it is.
constexpr double kLeastSurprise = 14;

/// What findings are drawn from. A guess is made on the samples, so its cost does not grow with the tensor.
///
/// Two sides whose shapes differ have evidence too. The smaller one stands as `pair.b` against zeros, so that its
/// non-zero elements are the mismatches, and the larger one is `held`.
class Evidence {
public:
    /// The comparison must have mismatches. All arguments must outlive it.
    Evidence(const Pair& sides, const Survey& surveyed, const Comparison& compared, const Task& work);

    const Pair& pair;
    const Survey& survey;
    const Comparison& comparison;
    const Task& task;
    const Tolerance& tolerance;
    const Sample& all;
    const Sample& mismatches;
    /// The side in which the values of `pair.b` are sought.
    ArrayPtr held;
    bool holdsExpected = false;  ///< Whether that is the expected side.
    /// How much further than the tolerance a value may lie from where a cause puts it. The pair has its rounding with
    /// or without the fault, and this is a small share of both the values and the error.
    double slack = 0;

    bool linesUp() const { return held == pair.a; }
    const Shape& shape() const { return pair.b->shape(); }
    bool isComplex() const { return tilescope::isComplex(pair.a->dtype()) || tilescope::isComplex(pair.b->dtype()); }
    /// As a Peek gives it.
    double levelOf(std::complex<double> value) const { return isComplex() ? std::abs(value) : value.real(); }
    Tolerance loose() const { return {tolerance.rtol, tolerance.atol + slack}; }
    bool isNear(double a, double b) const { return loose().matches(a, b); }
    /// Of the elements that are not zero on both sides, about how many mismatch.
    double wrongShare() const;
    std::optional<Index> firstMismatch() const;

    /// In bits, how unlikely it is that another of the expected values is near this one. 0 for the value of a constant
    /// tensor, about 1 in a mask, and at most 5.
    double surpriseOf(double value) const;
    /// The same for one side's values at all mismatches together.
    double surpriseOf(std::complex<double> Specimen::*side) const;

private:
    std::vector<double> sortedExpected_;
};

bool isNearlyAll(const Sample& mismatches, size_t explained);

}  // namespace tilescope
