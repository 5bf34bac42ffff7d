#include "core/findings/findings.h"

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/causes/causes.h"
#include "core/findings/by_kernel_tile.h"
#include "core/findings/by_place.h"
#include "core/findings/clues.h"
#include "core/findings/extremes.h"
#include "core/findings/mends.h"
#include "core/findings/padding.h"

namespace tilescope {
namespace {

void append(Findings& findings, std::optional<Finding> finding) {
    if (finding) findings.push_back(std::move(*finding));
}

/// It speaks of the elements that match too, so a place would only show where it happens to matter.
bool coversAll(const Finding& cause) {
    using enum Finding::Kind;
    return cause.isAny({Inverted, Transposed, WrongLayout, WrongType, Rearranged, Shifted, WrongStride, Rotated}) ||
           cause.figures.contains("factor") || cause.figures.contains("shift");
}

bool leavesNoQuestion(const Finding& finding) {
    using enum Finding::Kind;
    return coversAll(finding) || finding.isAny({Permuted, Scale, Bias, Affine, SameMembers});
}

Findings placeAndCause(const Evidence& evidence, bool wantsPlace) {
    Findings findings;
    append(findings, findNonFinite(evidence));
    append(findings, findSaturation(evidence));
    std::optional<Finding> cause = findings.empty() ? findCause(evidence) : std::nullopt;
    if (cause && coversAll(*cause)) return {*cause};
    std::optional<Finding> place =
        evidence.comparison.tiles ? findKernelTiles(evidence, *evidence.comparison.tiles) : std::nullopt;
    if (place && place->isClue()) append(findings, std::exchange(place, std::nullopt));
    if (!place && wantsPlace) place = findPlace(evidence);
    // Both of these say that the error is everywhere.
    if (place && cause && cause->isAny({Finding::Kind::Noise, Finding::Kind::Unrelated})) cause.reset();
    append(findings, place);
    append(findings, cause);
    return findings;
}

/// Rounding may make many elements miss the tolerance narrowly, and so hide a gross fault in fewer.
Findings explainGrossOnes(const Evidence& evidence) {
    constexpr double kGrossFactor = 8;
    const Tolerance wide{kGrossFactor * evidence.tolerance.rtol, kGrossFactor * evidence.tolerance.atol};
    const WorstElement& worst = evidence.comparison.worst.front();
    const size_t slightOnes =
        evidence.mismatches.countIf([&](const Specimen& each) { return wide.matches(each.a, each.b); });
    if (wide.matches(worst.a.value(), worst.b.value()) || 40 * slightOnes <= evidence.mismatches.specimens.size())
        return {};
    Comparison gross = compare(evidence.pair, evidence.survey, wide, evidence.task);
    if (!gross.samples) return {};
    if (const auto& tiles = evidence.comparison.tiles)
        gross.tiles = KernelTiles::judge(tiles->tiling(), evidence.pair, wide, evidence.task);
    const int64_t slight = evidence.mismatches.population - gross.mismatches;
    // Where rounding is everywhere, its largest errors gather wherever the values are large.
    Findings findings = placeAndCause({evidence.pair, evidence.survey, gross, evidence.task}, 4 * slight < gross.count);
    std::erase_if(findings, [](const Finding& each) {
        return each.isAny({Finding::Kind::Noise, Finding::Kind::Unrelated, Finding::Kind::Clue});
    });
    if (!findings.empty())
        findings.front().message +=
            phrase(" That leaves aside {} more that only just miss the tolerance.", grouped(slight));
    return findings;
}

Findings explain(const Evidence& evidence) {
    Findings findings = placeAndCause(evidence, true);
    if (std::ranges::all_of(findings, &Finding::isClue))
        std::ranges::move(explainGrossOnes(evidence), std::back_inserter(findings));
    if (std::ranges::none_of(findings, leavesNoQuestion)) addClues(evidence, findings);
    return findings;
}

std::optional<Finding> findCauseApart(const Pair& sides, bool holdsExpected, const ToleranceOptions& options,
                                      const Task& task) {
    const ArrayPtr& sought = holdsExpected ? sides.a : sides.b;
    const ArrayPtr& held = holdsExpected ? sides.b : sides.a;
    const DType dtype = held->dtype();
    const auto readZeros = [dtype](const Box& box) {
        return Cells{dtype, Buffer::filled(volumeOf(box) * cellBytes(dtype), 0)};
    };
    const Pair alone(computedArray(dtype, sought->shape(), {}, readZeros,
                                   [](const Box& box) {
                                       return Effort{volumeOf(box), 0};
                                   }),
                     sought);
    const Survey surveyed = survey(alone, task.between(0, 0.2));
    const Comparison comparison =
        compare(alone, surveyed, Tolerance::resolve(options, sides, surveyed), task.between(0.2, 0.6));
    if (!comparison.samples) return std::nullopt;
    const Task rest = task.between(0.6, 1);
    Evidence evidence(alone, surveyed, comparison, rest);
    evidence.held = held;
    evidence.holdsExpected = holdsExpected;
    return findCause(evidence);
}

}  // namespace

Findings findingsOf(const Pair& pair, const Survey& survey, const Comparison& comparison, const Task& task) {
    Findings findings;
    if (!comparison.passes() && comparison.samples) findings = explain({pair, survey, comparison, task});
    if (!comparison.passes() && comparison.baseline && findings.empty())
        findings.push_back(
            {Finding::Kind::Clue, phrase("No element misses the tolerance, but {}.", comparison.baseline->text())});
    // Under a wrong layout, what counts as padding is no padding.
    if (findings.empty() || findings.front().kind != Finding::Kind::WrongLayout)
        append(findings, findDirtyPadding(pair, {task.cancelled}));
    std::ranges::stable_partition(findings, std::not_fn(&Finding::isClue));
    return findings;
}

Findings findingsOf(const Lineup& mismatched, const ToleranceOptions& options, const Task& task) {
    if (mismatched.viewed.empty()) return {};
    const Pair sides(mismatched.viewed[0], mismatched.viewed[1]);
    // Its padding may hold what its shape lacks.
    const int64_t cells = mismatched.viewed[0].layout.storageShape().count();
    std::optional<Finding> cause;
    if (cells >= sides.b->shape().count()) cause = findCauseApart(sides, false, options, task);
    if (!cause && sides.a->shape().count() < sides.b->shape().count())
        cause = findCauseApart(sides, true, options, task);
    return {cause ? *cause : clueOfCounts(sides.a->shape(), sides.b->shape())};
}

Diagnosis Diagnosis::of(const Source& a, const Source& b, const ToleranceOptions& options, const Task& task,
                        const KernelStandard& kernel) {
    Diagnosis result{a, b, lineUp(a, b, options, task)};
    result.complete(options, task, kernel);
    return result;
}

void Diagnosis::measure(const ToleranceOptions& options, const Task& task, const KernelStandard& kernel,
                        const std::function<void()>& surveyed) {
    if (!lineup.pair) return;
    const Pair& pair = *lineup.pair;
    if (!survey) survey = tilescope::survey(pair, task.between(0, 0.33));
    for (const Problem& warning : warningsAbout(a.label(), underflowWarnings(pair, *survey))) {
        if (std::ranges::count(lineup.warnings, warning) == 0) lineup.warnings.push_back(warning);
    }
    if (surveyed) surveyed();
    comparison = compare(pair, *survey, Tolerance::resolve(options, pair, *survey), task.between(0.33, 1));
    kernel.addTo(*comparison, pair, *survey, {task.cancelled});
}

void Diagnosis::explain(const ToleranceOptions& options, const Task& task) {
    findings = lineup.pair ? findingsOf(*lineup.pair, *survey, *comparison, task) : findingsOf(lineup, options, task);
}

void Diagnosis::complete(const ToleranceOptions& options, const Task& task, const KernelStandard& kernel) {
    survey.reset();
    measure(options, task.between(0, 0.75), kernel);
    explain(options, task.between(lineup.pair ? 0.75 : 0, 1));
    completeViews(findings, {a, b}, lineup);
}

}  // namespace tilescope
