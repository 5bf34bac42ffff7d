#include "core/runs/summary.h"

#include <algorithm>
#include <array>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/number/number_text.h"
#include "core/view/command_line.h"

namespace tilescope {
namespace {

std::string headlineOf(const RunResult& result) {
    const RunResult::Counts counts = result.counts();
    if (const RunPair* first = result.firstDivergence()) {
        return fmt::format("{}{}{}", result.pairs.size() > 1 ? translated("First divergence: ") : "", first->label(),
                           first->operatorType.empty() ? "" : fmt::format(" ({})", first->operatorType));
    }
    if (result.checkWords) {
        if (counts.pass == 0) return translated("Nothing could be checked");
        if (counts.unreadable > 0) return translated("No operator fails, but not all dumps could be read");
        if (counts.unchecked > 0)
            return phrase("No operator fails, but {} of {} could not be checked", grouped(counts.unchecked),
                          grouped(std::ssize(result.pairs)));
        return counts.pass == 1 ? translated("The operator matches its reference")
                                : phrase("All {} operators match their references", grouped(counts.pass));
    }
    if (counts.unreadable > 0) return translated("No pair fails, but not all could be read");
    if (!result.passes()) return translated("No pair fails, but not all tensors have a partner");
    return counts.pass == 1 ? translated("The pair matches") : phrase("All {} pairs match", grouped(counts.pass));
}

std::string errorText(const RunResult& result) {
    const Diagnosis& diagnosis = result.divergence->diagnosis;
    if (!diagnosis.comparison) return phrase("the shapes do not line up: {}", diagnosis.lineup.shapeMismatch.text());
    const Comparison& comparison = *diagnosis.comparison;
    std::optional<double> before;
    for (const RunPair& pair : std::span(result.pairs).first(result.divergence->pair)) {
        if (pair.figures) before = std::max(before, pair.figures->metrics.relL2);
    }
    std::string text = comparison.mismatchText();
    if (comparison.nonFiniteMismatches == comparison.mismatches && comparison.mismatches > 0) return text;
    if (!comparison.metrics.relL2) return text;
    const std::string now = numberText(*comparison.metrics.relL2, 2);
    if (result.checkWords || !before || *before >= *comparison.metrics.relL2)
        return phrase("{}; rel_l2 is {}", text, now);
    return phrase("{}; rel_l2 jumps from {} to {}", text, numberText(*before, 2), now);
}

std::string inputsText(const std::vector<Divergence::Input>& inputs) {
    constexpr size_t kMostListed = 4;
    std::vector<std::string> good;
    std::vector<std::string> unknown;
    for (const Divergence::Input& input : inputs) {
        std::vector<std::string>& names = input.good ? good : unknown;
        if (names.size() < kMostListed)
            names.push_back(input.from.empty() ? input.port.name : phrase("{} (from {})", input.port.name, input.from));
        else if (names.size() == kMostListed)
            names.emplace_back("…");
    }
    if (unknown.empty()) return phrase("all good, so the fault is this operator's own: {}", joined(good, ", "));
    const std::string rest =
        phrase("not checked, as no golden has {}: {}", unknown.size() == 1 ? "it" : "them", joined(unknown, ", "));
    return good.empty() ? rest : phrase("good: {}; {}", joined(good, ", "), rest);
}

void describeDivergence(const RunResult& result, RunSummary& summary) {
    const Divergence& divergence = *result.divergence;
    const Diagnosis& diagnosis = divergence.diagnosis;
    const RunPair& first = result.pairs[divergence.pair];
    summary.lines.emplace_back(RunSummary::Topic::Error, errorText(result));
    for (const Finding& finding : diagnosis.findings)
        summary.lines.emplace_back(RunSummary::Topic::Finding, finding.message);
    if (result.checkWords) {
        summary.command =
            fmt::format("tilescope {} --check{}", pathWord(diagnosis.a.file->path.string()), *result.checkWords);
        return;
    }
    if (!divergence.inputs.empty())
        summary.lines.emplace_back(RunSummary::Topic::Inputs, inputsText(divergence.inputs));
    if (first.port && !first.port->isOutput())
        summary.lines.emplace_back(RunSummary::Topic::Inputs,
                                   translated("it is an input that differs, so the fault lies before this operator"));
    const auto unpaired =
        std::ranges::count_if(std::span(result.pairs).first(divergence.pair), [](const RunPair& pair) {
            return pair.outcome == RunPair::Outcome::Unmatched && pair.port && pair.port->isOutput();
        });
    if (unpaired > 0 &&
        (divergence.inputs.empty() || !std::ranges::all_of(divergence.inputs, &Divergence::Input::good)))
        summary.lines.emplace_back(
            RunSummary::Topic::Note,
            phrase("the fault may be older, in {} without a partner; pair them with --map or --graph",
                   counted(unpaired, "earlier output")));
    const bool isVeryFirst = std::ranges::none_of(std::span(result.pairs).first(divergence.pair),
                                                  [](const RunPair& pair) { return pair.figures.has_value(); });
    if (first.carried && isVeryFirst && !diagnosis.findings.empty() &&
        diagnosis.findings.front().kind == Finding::Kind::Noise)
        summary.lines.emplace_back(RunSummary::Topic::Note,
                                   translated("it is the very first tensor, so the error may be older than the dump"));

    ToleranceOptions tolerance;
    if (diagnosis.comparison) {
        const Tolerance& used = diagnosis.comparison->tolerance;
        const Tolerance usual = Tolerance::resolve({}, *diagnosis.lineup.pair, *diagnosis.survey);
        // A pair that fails by its rel_l2 alone shows best under the usual tolerance.
        if (diagnosis.comparison->mismatches > 0 && (used.rtol != usual.rtol || used.atol != usual.atol)) {
            const auto shortened = [](double value) { return parseTolerance(numberText(value, 4)); };
            tolerance = {shortened(used.rtol), shortened(used.atol)};
        }
    }
    summary.command = diffCommand(diagnosis.a, diagnosis.b, tolerance, Program::Window);
}

}  // namespace

std::string nameOf(RunSummary::Topic topic) {
    constexpr std::array kTopics{translatable("error"), translatable("finding"), translatable("inputs"),
                                 translatable("note")};
    return translated(kTopics[static_cast<size_t>(topic)]);
}

RunSummary RunSummary::of(const RunResult& result) {
    RunSummary summary{headlineOf(result)};
    if (result.divergence) describeDivergence(result, summary);
    return summary;
}

}  // namespace tilescope
