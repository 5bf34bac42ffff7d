#pragma once

#include <atomic>
#include <map>

#include "core/compare/compare.h"

namespace tilescope {

/// One element of a pair.
struct Specimen {
    Index index;
    std::complex<double> a;
    std::complex<double> b;

    /// After a Relu many are zero on both sides, and those say nothing about an error.
    bool isLive() const { return a != 0.0 || b != 0.0; }
    bool isFinite() const { return tilescope::isFinite(a) && tilescope::isFinite(b); }
};

/// An even draw from a set of elements: all of them, unless they are many. The same at any number of threads.
struct Sample {
    int64_t population = 0;
    std::vector<Specimen> specimens;  ///< In no order, so that any few of them are an even draw too.

    /// How many of the population a number of specimens stand for.
    double scaled(size_t count) const;
    size_t countIf(const std::function<bool(const Specimen&)>& test) const;
    /// How many specimens lie at each index of an axis that has any.
    std::map<int64_t, size_t> countsAlong(size_t axis) const;
    /// The first in logical order.
    std::optional<Index> firstIf(const std::function<bool(const Specimen&)>& test) const;
};

/// What findings are drawn from. A guess is made on the samples, so its cost does not grow with the tensor.
struct Evidence {
    const Pair& pair;
    const Survey& survey;
    Tolerance tolerance;
    Sample all;
    Sample mismatches;
    /// Those that are too far beyond the tolerance to be rounding.
    Sample gross;

    /// One pass over the pair.
    static Evidence gather(const Pair& pair, const Survey& survey, const Tolerance& tolerance, const Task& task);

    bool isComplex() const { return tilescope::isComplex(pair.a->dtype()) || tilescope::isComplex(pair.b->dtype()); }
};

/// A finding must explain this share of the mismatches.
constexpr double kNearlyAll = 0.95;

/// Counts, in one pass, the elements for which `test(a, b)` holds.
template <class Test>
int64_t countElements(const Pair& pair, const Task& task, const Test& test) {
    const Pieces pieces = pair.pieces();
    std::atomic<int64_t> total = 0;
    parallelFor(pieces.count(), task, [&](int64_t number) {
        int64_t count = 0;
        PairedCells(pair, pieces[number]).forEachBatch(false, [&](int64_t /*first*/, auto a, auto b) {
            for (size_t i = 0; i < a.size(); ++i) count += test(a[i], b[i]) ? 1 : 0;
        });
        total += count;
    });
    return total;
}

/// "All 342 mismatches", or "About 97% of the 9,000 mismatches".
std::string shareText(const Sample& mismatches, size_t explained);
/// "removes all 342 mismatches", or "leaves 3 of the 342 mismatches".
std::string remainderText(int64_t before, int64_t after);

}  // namespace tilescope
