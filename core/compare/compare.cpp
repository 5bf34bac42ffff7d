#include "core/compare/compare.h"

#include <algorithm>
#include <mutex>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/number/number_text.h"
#include "core/number/small_float.h"

namespace tilescope {
namespace {

constexpr size_t kWorstKept = 24;

enum class Outcome : uint8_t { MatchesAsNonFinite, Matches, Exceeds, NonFinite };

struct Candidate {
    Outcome outcome;
    double badness;
    int64_t offset;
    Scalar a;
    Scalar b;

    bool worseThan(const Candidate& other) const {
        return std::tie(outcome, badness, other.offset) > std::tie(other.outcome, other.badness, offset);
    }
};

void keepWorst(std::vector<Candidate>& worst, const Candidate& candidate) {
    worst.insert(std::ranges::find_if(worst, [&](const Candidate& other) { return candidate.worseThan(other); }),
                 candidate);
    if (worst.size() > kWorstKept) worst.pop_back();
}

/// All of a comparison that does not depend on the order in which the pieces finish.
struct Tally {
    int64_t mismatches = 0;
    int64_t nonFinite = 0;
    double passingAtol = 0;
    double maxSteps = 0;
    double peak = 0;
    std::vector<Candidate> worst;

    void merge(const Tally& other) {
        mismatches += other.mismatches;
        nonFinite += other.nonFinite;
        passingAtol = std::max(passingAtol, other.passingAtol);
        maxSteps = std::max(maxSteps, other.maxSteps);
        peak = std::max(peak, other.peak);
        for (const Candidate& candidate : other.worst) keepWorst(worst, candidate);
    }
};

/// Judges the elements of one piece. The offsets of its candidates count within the piece.
class Judge {
public:
    Judge(const PairedCells& cells, const Tolerance& tolerance, DType coarser, double signal)
        : cells_(cells), tolerance_(tolerance), coarser_(coarser), signal_(signal), mismatched_(cells.count()) {}

    template <class Value>
    void count(int64_t first, std::span<Value> a, std::span<Value> b) {
        Tally own{.passingAtol = tally_.passingAtol, .peak = tally_.peak};
        const Tolerance tolerance = tolerance_;
        uint8_t* const mismatched = mismatched_.as<uint8_t>() + first;
        for (size_t i = 0; i < a.size(); ++i) {
            const bool matches = tolerance.matches(a[i], b[i]);
            mismatched[i] = !matches;
            own.mismatches += !matches;
            if (!isFinite(a[i]) || !isFinite(b[i])) {
                own.nonFinite += !matches;
                continue;
            }
            const auto distance = std::abs(a[i] - b[i]);
            const auto magnitude = std::abs(b[i]);
            own.passingAtol = std::max(own.passingAtol, static_cast<double>(distance - tolerance.rtol * magnitude));
            if (distance > own.peak * (magnitude + signal_))
                own.peak = static_cast<double>(distance / (magnitude + signal_));
        }
        tally_.merge(own);
    }

    /// After count().
    template <class Value>
    void rank(int64_t first, std::span<Value> a, std::span<Value> b) {
        for (size_t i = 0; i < a.size(); ++i) {
            const int64_t cell = first + static_cast<int64_t>(i);
            const bool matches = mismatched()[cell] == 0;
            Outcome outcome = matches ? Outcome::MatchesAsNonFinite : Outcome::NonFinite;
            double badness = 0;
            if (isFinite(a[i]) && isFinite(b[i])) {
                const auto distance = std::abs(a[i] - b[i]);
                const auto magnitude = std::abs(b[i]);
                outcome = matches ? Outcome::Matches : Outcome::Exceeds;
                badness = static_cast<double>(matches ? distance : distance - tolerance_.around(magnitude));
                tally_.maxSteps = std::max(
                    tally_.maxSteps, static_cast<double>(distance) / stepAt(coarser_, static_cast<double>(magnitude)));
            }
            if (tally_.worst.size() < kWorstKept ||
                std::tie(outcome, badness) > std::tie(tally_.worst.back().outcome, tally_.worst.back().badness)) {
                keepWorst(tally_.worst, {outcome, badness, cell, cells_.a(cell), cells_.b(cell)});
            }
        }
    }

    Tally& tally() { return tally_; }
    const uint8_t* mismatched() const { return mismatched_.as<uint8_t>(); }

private:
    const PairedCells& cells_;
    Tolerance tolerance_;
    DType coarser_;
    double signal_;
    Buffer mismatched_;
    Tally tally_;
};

}  // namespace

bool Comparison::passes() const {
    if (metrics.relL2 > tolerance.largestRelL2()) return false;
    return mismatches == 0 || (nonFiniteMismatches == 0 &&
                               static_cast<double>(mismatches) / static_cast<double>(count) <= tolerance.allowedShare);
}

std::string Comparison::mismatchText() const {
    if (count == 0) return "both are empty";
    if (mismatches == 0 && !passes()) return "no element stands out, but the error as a whole is too large";
    if (mismatches == 0)
        return count == 1 ? "the one element matches" : fmt::format("all {} elements match", grouped(count));
    // A share just short of all must not round up to it.
    const double percent =
        std::min(100.0 * static_cast<double>(mismatches) / static_cast<double>(count), mismatches < count ? 99.9 : 100);
    return fmt::format("{} of {} elements {} ({}%)", grouped(mismatches), grouped(count),
                       mismatches == 1 ? "mismatches" : "mismatch", numberText(percent, 3));
}

Comparison compare(const Pair& pair, const Survey& survey, const Tolerance& tolerance, const Task& task,
                   Detail detail) {
    const Shape& shape = pair.a.shape();
    const Pieces pieces = pair.pieces();
    const bool wide = survey.a.values.extreme() || survey.b.values.extreme();
    Comparison result{.count = shape.count(), .tolerance = tolerance};
    if (detail == Detail::All) result.profile = MismatchProfile(pair.a.layout);
    std::vector<MetricSums> sums(pieces.count(), MetricSums(survey));
    Tally tally;
    std::mutex mutex;
    parallelFor(pieces.count(), task, [&](int64_t number) {
        const Box box = pieces[number];
        const PairedCells cells(pair, box);
        Judge judge(cells, tolerance, pair.coarserType(), survey.signal);
        cells.forEachBatch(wide, [&](int64_t first, auto a, auto b) {
            sums[number].add(a, b);
            judge.count(first, a, b);
            if (detail == Detail::All) judge.rank(first, a, b);
        });
        for (Candidate& candidate : judge.tally().worst)
            candidate.offset = shape.offsetOf(indexInBox(box, candidate.offset));
        std::optional<MismatchProfile> profile;
        if (detail == Detail::All && judge.tally().mismatches > 0)
            profile.emplace(pair.a.layout).add(pair.a.mapping(), box, judge.mismatched());

        const std::scoped_lock lock(mutex);
        tally.merge(judge.tally());
        if (profile) result.profile.merge(*profile);
    });

    MetricSums total(survey);
    for (const MetricSums& part : sums) total.merge(part);
    result.metrics = total.finish(isComplex(pair.a.dtype) || isComplex(pair.b.dtype));
    result.mismatches = tally.mismatches;
    result.nonFiniteMismatches = tally.nonFinite;
    result.maxSteps = tally.maxSteps;
    result.peak = tally.peak;
    if (tally.nonFinite == 0 && std::isfinite(tally.passingAtol)) result.passingAtol = tally.passingAtol;
    for (const Candidate& candidate : tally.worst) {
        result.worst.push_back(
            {shape.indexAt(candidate.offset), candidate.a, candidate.b, candidate.outcome >= Outcome::Exceeds});
    }
    return result;
}

}  // namespace tilescope
