#include "core/evidence/trial.h"

#include <mutex>

#include "core/expression/evaluate.h"
#include "core/steps/moving.h"

namespace tilescope {
namespace {

constexpr size_t kTriedSpecimens = 96;

struct Probing {
    const Evidence& evidence;
    Peek& held;
    const Move& move;
    double tried = 0;
    double misses = 0;
    double surprise = 0;
    double distance = 0;

    /// False once the misses are more than strays can be.
    bool goesOn(const Specimen& specimen) {
        const std::optional<int64_t> offset = move(specimen.index);
        if (!offset) return true;
        const double found = held.at(*offset);
        const double wanted = evidence.levelOf(specimen.b);
        ++tried;
        if (!evidence.isNear(found, wanted)) return ++misses <= 2 + tried / 10;
        surprise += evidence.surpriseOf(wanted);
        if (std::isfinite(wanted)) distance += std::abs(found - wanted);
        return true;
    }
};

}  // namespace

std::optional<Support> supportOf(const Evidence& evidence, Peek& held, const Move& move, double choices) {
    const std::span<const Specimen> wrong = evidence.mismatches.first(kTriedSpecimens);
    Probing probing{evidence, held, move};
    for (const Specimen& each : wrong) {
        if (!probing.goesOn(each)) return std::nullopt;
    }
    const double scale = static_cast<double>(evidence.mismatches.population) / static_cast<double>(wrong.size());
    if (probing.surprise * scale < kLeastSurprise + choices) return std::nullopt;
    const Support support{scale * probing.tried, probing.distance / probing.tried};
    const auto matches = [&](const Specimen& each) { return evidence.tolerance.matches(each.a, each.b); };
    return triesOf(evidence, held, move, matches) ? std::optional(support) : std::nullopt;
}

std::optional<double> triesOf(const Evidence& evidence, Peek& held, const Move& move,
                              const std::function<bool(const Specimen&)>& picks) {
    Probing probing{evidence, held, move};
    for (size_t picked = 0; const Specimen& each : evidence.all.specimens) {
        if (!picks(each)) continue;
        if (!probing.goesOn(each)) return std::nullopt;
        if (++picked == 4 * kTriedSpecimens) break;
    }
    return probing.tried;
}

std::optional<Remainder> remainderOver(const Pieces& pieces, double before, const Task& task,
                                       const std::function<Remainder(const Box&)>& judge) {
    Remainder whole;
    std::mutex mutex;
    std::atomic<bool> isTooMuch = false;
    parallelFor(pieces.count(), task, [&](int64_t number) {
        if (isTooMuch) return;
        const Remainder own = judge(pieces[number]);
        const std::scoped_lock lock(mutex);
        whole = whole + own;
        isTooMuch = !whole.isLittleOf(before);
    });
    return isTooMuch ? std::nullopt : std::optional(whole);
}

std::optional<Remainder> remainderOf(const Evidence& evidence, const Pair& pair, double before) {
    const auto judge = [slack = evidence.slack](Remainder& left, const Tolerance& tolerance, auto a, auto b) {
        left.add(tolerance, slack, a, b);
    };
    return remainderOfCells(evidence, pair, before, judge);
}

std::optional<Remainder> remainderOf(const Evidence& evidence, const ArrayPtr& mended) {
    Pair pair = evidence.pair;
    pair.a = reshaped(mended, evidence.shape());
    if (evidence.holdsExpected) std::swap(pair.a, pair.b);
    return remainderOf(evidence, pair, static_cast<double>(evidence.mismatches.population));
}

std::optional<Remainder> remainderOf(const Evidence& evidence, const Expression& view) {
    return remainderOf(evidence, evaluate(view, evidence.held, {}));
}

}  // namespace tilescope
