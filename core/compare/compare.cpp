#include "core/compare/compare.h"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "core/base/error.h"
#include "core/base/language.h"
#include "core/base/text.h"
#include "core/compare/baseline.h"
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
    Judge(const PairedCells& cells, const Tolerance& tolerance, DType coarser, double signal, Detail detail)
        : cells_(cells),
          tolerance_(tolerance),
          coarser_(coarser),
          signal_(signal),
          detail_(detail),
          mismatched_(cells.count()) {}

    template <class Value>
    void judge(int64_t first, std::span<Value> a, std::span<Value> b) {
        uint8_t* const mismatched = mismatched_.as<uint8_t>() + first;
        if (!screened(first, a, b)) {
            for (size_t i = 0; i < a.size(); ++i) judgeOne(first + static_cast<int64_t>(i), a[i], b[i]);
        }
        tally_.mismatches +=
            std::accumulate(mismatched, mismatched + a.size(), uint16_t{0},
                            [](uint16_t sum, uint8_t mark) { return static_cast<uint16_t>(sum + mark); });
    }

    Tally& tally() { return tally_; }
    const uint8_t* mismatched() const { return mismatched_.as<uint8_t>(); }

private:
    /// Few elements break a record, and vector code finds those. False if it cannot.
    template <class Value>
    bool screened(int64_t first, std::span<Value> a, std::span<Value> b) {
        if constexpr (std::is_same_v<Value, double>) {
            if (cells_.hasLeeway()) return false;
            std::array<uint8_t, kBatchSize> notable;
            kernels::screen(a, b.data(), records(), mismatched_.as<uint8_t>() + first, notable.data());
            const std::string_view marks(reinterpret_cast<const char*>(notable.data()), a.size());
            for (size_t i = marks.find('\1'); i < a.size(); i = marks.find('\1', i + 1))
                judgeOne(first + static_cast<int64_t>(i), a[i], b[i]);
        }
        return std::is_same_v<Value, double>;
    }

    kernels::Records records() const {
        kernels::Records best{.rtol = tolerance_.rtol,
                              .atol = tolerance_.atol,
                              .passingAtol = tally_.passingAtol,
                              .peak = tally_.peak,
                              .signal = signal_,
                              .excess = HUGE_VAL,
                              .distance = HUGE_VAL,
                              .steps = HUGE_VAL,
                              .smallestStep = 1};
        if (detail_ == Detail::Figures) return best;
        best.steps = tally_.maxSteps;
        best.relativeStep = isInteger(coarser_) ? 0 : stepAt(coarser_, 1);
        best.smallestStep = stepAt(coarser_, 0);
        const Candidate least =
            tally_.worst.size() < kWorstKept ? Candidate{Outcome::MatchesAsNonFinite} : tally_.worst.back();
        const auto bar = [&](Outcome outcome) {
            return least.outcome == outcome ? least.badness : (least.outcome < outcome ? -HUGE_VAL : HUGE_VAL);
        };
        best.excess = bar(Outcome::Exceeds);
        best.distance = bar(Outcome::Matches);
        return best;
    }

    template <class Value>
    void judgeOne(int64_t cell, Value a, Value b) {
        const Tolerance tolerance = cells_.widened(tolerance_, cell);
        const bool matches = tolerance.matches(a, b);
        mismatched_.as<uint8_t>()[cell] = !matches;
        if (!isFinite(a) || !isFinite(b)) {
            tally_.nonFinite += !matches;
            return rank(matches ? Outcome::MatchesAsNonFinite : Outcome::NonFinite, 0, cell);
        }
        const auto distance = magnitudeOf(a - b);
        const auto magnitude = magnitudeOf(b);
        tally_.passingAtol = std::max(tally_.passingAtol, static_cast<double>(distance - tolerance_.rtol * magnitude));
        if (distance > tally_.peak * (magnitude + signal_))
            tally_.peak = static_cast<double>(distance / (magnitude + signal_));
        if (detail_ == Detail::Figures) return;
        tally_.maxSteps =
            std::max(tally_.maxSteps, static_cast<double>(distance) / stepAt(coarser_, static_cast<double>(magnitude)));
        rank(matches ? Outcome::Matches : Outcome::Exceeds,
             static_cast<double>(matches ? distance : distance - tolerance.around(magnitude)), cell);
    }

    void rank(Outcome outcome, double badness, int64_t cell) {
        if (detail_ == Detail::Figures) return;
        if (tally_.worst.size() < kWorstKept ||
            std::tie(outcome, badness) > std::tie(tally_.worst.back().outcome, tally_.worst.back().badness))
            keepWorst(tally_.worst, {outcome, badness, cell, cells_.a(cell), cells_.b(cell)});
    }

    const PairedCells& cells_;
    Tolerance tolerance_;
    DType coarser_;
    double signal_;
    Detail detail_;
    Buffer mismatched_;
    Tally tally_;
};

}  // namespace

bool Comparison::passes() const {
    if (baseline) return nonFiniteMismatches == 0 && baseline->areAcceptable();
    return mismatches == 0 || (nonFiniteMismatches == 0 &&
                               static_cast<double>(mismatches) / static_cast<double>(count) <= tolerance.allowedShare);
}

std::string Comparison::verdictText() const {
    if (!baseline) return mismatchText();
    return nonFiniteMismatches > 0
               ? phrase("a NaN or an infinity is at {} of the mismatches, which no baseline excuses",
                        grouped(nonFiniteMismatches))
               : baseline->text();
}

std::string Comparison::mismatchText() const {
    if (count == 0) return translated("both are empty");

    if (mismatches == 0)
        return count == 1 ? translated("the one element matches") : phrase("all {} elements match", grouped(count));
    // A share just short of all must not round up to it.
    const double percent =
        std::min(100.0 * static_cast<double>(mismatches) / static_cast<double>(count), mismatches < count ? 99.9 : 100);
    if (mismatches == 1) return phrase("1 of {} elements mismatches ({}%)", grouped(count), numberText(percent, 3));
    return phrase("{} of {} elements mismatch ({}%)", grouped(mismatches), grouped(count), numberText(percent, 3));
}

Comparison compare(const Pair& pair, const Survey& survey, const Tolerance& tolerance, const Task& task,
                   Detail detail) {
    const Shape& shape = pair.a->shape();
    const Pieces pieces = pair.pieces();
    const bool wide = survey.a.values.extreme() || survey.b.values.extreme();
    Comparison result{.count = shape.count(), .tolerance = tolerance};
    const Layout layout = detail == Detail::All ? pair.a->layout() : Layout();
    if (detail == Detail::All) result.profile = MismatchProfile(layout);
    std::vector<MetricSums> sums(pieces.count(), MetricSums(survey));
    Tally tally;
    Lottery all;
    Lottery mismatches;
    std::mutex mutex;
    parallelFor(pieces.count(), task, [&](int64_t number) {
        const Box box = pieces[number];
        const PairedCells cells(pair, box);
        Judge judge(cells, tolerance, pair.coarserType(), survey.signal, detail);
        sums[number].add(cells, wide);
        cells.forEachBatch(wide, [&](int64_t first, auto a, auto b) { judge.judge(first, a, b); });
        for (Candidate& candidate : judge.tally().worst)
            candidate.offset = shape.offsetOf(indexInBox(box, candidate.offset));
        std::optional<MismatchProfile> profile;
        const int64_t wrong = judge.tally().mismatches;
        if (detail == Detail::All && wrong > 0) {
            profile.emplace(layout).add(layout.mapping(), box, judge.mismatched());
            mismatches.enter(number, cells, wrong, judge.mismatched());
        }
        if (detail == Detail::All && (wrong > 0 || pieces.count() > 1)) all.enter(number, cells, cells.count());

        const std::scoped_lock lock(mutex);
        tally.merge(judge.tally());
        if (profile) result.profile.merge(*profile);
    });

    MetricSums total(survey);
    for (const MetricSums& part : sums) total.merge(part);
    result.metrics = total.finish(isComplex(pair.a->dtype()) || isComplex(pair.b->dtype()));
    result.mismatches = tally.mismatches;
    result.nonFiniteMismatches = tally.nonFinite;
    result.maxSteps = tally.maxSteps;
    result.peak = tally.peak;
    if (detail == Detail::All && tally.mismatches > 0)
        result.samples = std::make_shared<const Samples>(Samples{all.draw(pieces), mismatches.draw(pieces)});
    if (tally.nonFinite == 0 && std::isfinite(tally.passingAtol)) result.passingAtol = tally.passingAtol;
    for (const Candidate& candidate : tally.worst) {
        result.worst.push_back(
            {shape.indexAt(candidate.offset), candidate.a, candidate.b, candidate.outcome >= Outcome::Exceeds});
    }
    return result;
}

}  // namespace tilescope
