#pragma once

#include "core/evidence/evidence.h"
#include "core/evidence/peek.h"
#include "core/expression/expression.h"

namespace tilescope {

// A cause is tried on the samples, and if it holds there, on every element.

/// Where an element of `pair.b` lies in `held`, as a row-major number. None if it is excused.
using Move = std::function<std::optional<int64_t>(const Index&)>;

struct Support {
    double mismatches;  ///< About how many are not excused.
    double residue;     ///< Of those, the mean distance that is left.
};

/// None unless the move puts nearly all of some mismatches right, leaves matches matching, and is no accident.
/// `choices` is, in bits, how many other moves could have been tried.
std::optional<Support> supportOf(const Evidence& evidence, Peek& held, const Move& move, double choices);

/// Tries the move on the sampled elements that `picks` takes, and counts them. None if more than strays miss.
std::optional<double> triesOf(const Evidence& evidence, Peek& held, const Move& move,
                              const std::function<bool(const Specimen&)>& picks);

/// What a cause leaves of the error.
struct Remainder {
    int64_t mismatches = 0;   ///< By the pair's tolerance.
    int64_t unexplained = 0;  ///< Of those, the ones that rounding does not excuse.

    Remainder operator+(const Remainder& other) const {
        return {mismatches + other.mismatches, unexplained + other.unexplained};
    }
    bool isLittleOf(double before) const { return static_cast<double>(unexplained) <= (1 - kNearlyAll) * before; }

    template <class Value>
    void add(const Tolerance& tolerance, double slack, Value a, Value b) {
        // Most elements match, and this comparison is false for all that are not finite.
        if (magnitudeOf(a - b) - tolerance.around(magnitudeOf(b)) < 0 || tolerance.matches(a, b)) return;
        ++mismatches;
        unexplained += Tolerance{tolerance.rtol, tolerance.atol + slack}.matches(a, b) ? 0 : 1;
    }
};

/// Sums what `judge` makes of each piece. None as soon as that is too much of `before` mismatches.
std::optional<Remainder> remainderOver(const Pieces& pieces, double before, const Task& task,
                                       const std::function<Remainder(const Box&)>& judge);

/// Calls `judge(left, tolerance, a, b)` for each element of a pair.
template <class Judge>
Remainder judgeCells(const Evidence& evidence, const PairedCells& cells, Judge judge) {
    Remainder left;
    cells.forEachBatch(false, [&](int64_t first, auto a, auto b) {
        for (size_t i = 0; i < a.size(); ++i) judge(left, cells.widened(evidence.tolerance, first + i), a[i], b[i]);
    });
    return left;
}

/// The same for all pieces of a pair.
template <class Judge>
std::optional<Remainder> remainderOfCells(const Evidence& evidence, const Pair& pair, double before,
                                          const Judge& judge) {
    return remainderOver(pair.pieces(), before, evidence.task,
                         [&](const Box& box) { return judgeCells(evidence, PairedCells(pair, box), judge); });
}

/// Of the mismatches, those for which `explains(a, b)` is false.
template <class Test>
std::optional<Remainder> remainderOfTest(const Evidence& evidence, const Test& explains) {
    const auto holds = [&](const Specimen& each) { return explains(each.a.real(), each.b.real()); };
    if (10 * evidence.mismatches.countIf(holds) < 9 * evidence.mismatches.specimens.size()) return std::nullopt;
    const auto judge = [&](Remainder& left, const Tolerance& tolerance, auto a, auto b) {
        if (!tolerance.matches(a, b) && !explains(realOf(a), realOf(b))) left = left + Remainder{1, 1};
    };
    return remainderOfCells(evidence, evidence.pair, static_cast<double>(evidence.mismatches.population), judge);
}

/// Of two arrays that should match now.
std::optional<Remainder> remainderOf(const Evidence& evidence, const Pair& pair, double before);
/// Of `held` after a mend, which has given it the shape of `pair.b`.
std::optional<Remainder> remainderOf(const Evidence& evidence, const ArrayPtr& mended);
/// The same for a view of `held`.
std::optional<Remainder> remainderOf(const Evidence& evidence, const Expression& view);

}  // namespace tilescope
