#include "core/findings/findings.h"

#include <array>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/findings/by_order.h"
#include "core/findings/by_place.h"
#include "core/findings/by_value.h"
#include "core/findings/padding.h"

namespace tilescope {
namespace {

void append(Findings& findings, std::optional<Finding> finding) {
    if (finding) findings.push_back(std::move(*finding));
}

/// What the mismatches are, and then where.
Findings describeMismatches(const Evidence& evidence, const Sample& mismatches) {
    Findings findings;
    append(findings, findNonFinite(evidence, mismatches));
    append(findings, findSaturation(evidence, mismatches));
    append(findings, findPlace(evidence, mismatches));
    return findings;
}

Findings explain(const Evidence& evidence, const Metrics& metrics, const Task& task) {
    Findings described = describeMismatches(evidence, evidence.mismatches);
    if (!described.empty() && described.front().kind <= Finding::Kind::Saturated) return described;
    // These undo the error, so they beat a mere place.
    Findings findings = findScaleOrBias(evidence, task);
    if (findings.empty()) append(findings, findOrder(evidence, task));
    if (!findings.empty()) return findings;
    if (!described.empty()) return described;

    append(findings, findNoise(evidence, metrics));
    const int64_t slight = evidence.mismatches.population - evidence.gross.population;
    if (findings.empty() && slight > 0 && 4 * slight < evidence.all.population) {
        findings = describeMismatches(evidence, evidence.gross);
        for (Finding& finding : findings) {
            finding.message += phrase(" That leaves aside {} more that only just miss the tolerance.", grouped(slight));
        }
    }
    if (findings.empty()) append(findings, findUnrelated(evidence));
    return findings;
}

}  // namespace

std::string_view nameOf(Finding::Kind kind) {
    constexpr std::array kNames{"non_finite",   "saturated",  "scale",    "bias",          "transposed",
                                "wrong_layout", "tail_block", "tile",     "slice",         "periodic",
                                "noise",        "unrelated",  "overflow", "dirty_padding", "mistake"};
    return kNames[static_cast<size_t>(kind)];
}

void putFirst(Finding mistake, Findings& findings) {
    std::erase_if(findings, [](const Finding& each) { return each.kind == Finding::Kind::Unrelated; });
    findings.insert(findings.begin(), std::move(mistake));
}

Findings findingsOf(const Pair& pair, const Survey& survey, const Comparison& comparison, const Task& task) {
    Findings findings;
    if (!comparison.passes()) {
        const Evidence evidence = Evidence::gather(pair, survey, comparison.tolerance, task.between(0, 0.5));
        findings = explain(evidence, comparison.metrics, task.between(0.5, 1));
    }
    // Under a wrong layout, what counts as padding is no padding.
    if (findings.empty() || findings.front().kind != Finding::Kind::WrongLayout)
        append(findings, findDirtyPadding(pair, {task.cancelled}));
    return findings;
}

Findings findingsOf(const Lineup& mismatched, const ToleranceOptions& options, const Task& task) {
    Findings findings;
    if (!mismatched.viewed.empty())
        append(findings, findOrder(mismatched.viewed[0], mismatched.viewed[1], options, task));
    return findings;
}

Diagnosis Diagnosis::of(const Source& a, const Source& b, const ToleranceOptions& options, const Task& task) {
    Diagnosis result{a, b, lineUp(a, b, options, task)};
    result.complete(options, task);
    return result;
}

void Diagnosis::complete(const ToleranceOptions& options, const Task& task) {
    const std::optional<Pair>& pair = lineup.pair;
    if (!pair) {
        findings = findingsOf(lineup, options, task);
        return;
    }
    const Survey& surveyed = survey.emplace(tilescope::survey(*pair, task.between(0, 0.25)));
    std::ranges::move(warningsAbout(a.label(), underflowWarnings(*pair, surveyed)),
                      std::back_inserter(lineup.warnings));
    comparison = compare(*pair, surveyed, Tolerance::resolve(options, *pair, surveyed), task.between(0.25, 0.75));
    findings = findingsOf(*pair, surveyed, *comparison, task.between(0.75, 1));
}

}  // namespace tilescope
