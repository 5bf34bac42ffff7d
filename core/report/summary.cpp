#include "core/report/summary.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/base/text.h"
#include "core/io/loans.h"
#include "core/number/number_text.h"
#include "core/report/stretches.h"

namespace tilescope {
namespace {

using Outcome = RunPair::Outcome;
using State = CallResult::State;
using Topic = RunSummary::Topic;

std::string headlineWithoutFault(const RunResult& result) {
    const RunResult::Counts counts = result.counts();
    const bool hasCalls = result.actual->isOfFramework();
    if (result.request.isCheck()) {
        if (counts.pass == 0) return translated("Nothing could be checked");
        if (counts.unreadable > 0) return translated("No operator fails, but not all dumps could be read");
        if (counts.unchecked > 0)
            return phrase("No operator fails, but {} of {} could not be checked", grouped(counts.unchecked),
                          grouped(counts.unchecked + counts.pass));
        return counts.pass == 1 ? translated("The operator matches its reference")
                                : phrase("All {} operators match their references", grouped(counts.pass));
    }
    if (counts.unreadable > 0) return translated("No pair fails, but not all could be read");
    if (counts.pass == 0) return translated("Nothing could be checked");
    if (!result.passes()) return translated("No pair fails, but not all tensors have a partner");
    if (hasCalls) return translated("No call is at fault");
    return counts.pass == 1 ? translated("The pair matches") : phrase("All {} pairs match", grouped(counts.pass));
}

std::string callCounts(const RunResult& result) {
    std::map<State, int64_t> counts;
    int64_t recomputed = 0;
    for (const CallResult& call : result.calls) {
        ++counts[call.state];
        recomputed += call.state == State::Pass && call.isRecomputed ? 1 : 0;
    }
    std::string text = phrase("{} pass", grouped(counts[State::Pass]));
    if (recomputed > 0) text += phrase(" ({} of them recomputed)", grouped(recomputed));
    if (counts[State::Culprit] > 0) text += translated(", 1 at fault");
    if (counts[State::Suspect] > 0) text += phrase(", {} suspect", grouped(counts[State::Suspect]));
    if (counts[State::Downstream] > 0) text += phrase(", {} downstream", grouped(counts[State::Downstream]));
    if (counts[State::Covered] > 0) text += phrase(", {} covered", grouped(counts[State::Covered]));
    if (counts[State::Unmatched] > 0) text += phrase(", {} without a partner", grouped(counts[State::Unmatched]));
    if (counts[State::Unchecked] > 0) text += phrase(", {} unchecked", grouped(counts[State::Unchecked]));
    if (counts[State::Unreadable] > 0) text += phrase(", {} unreadable", grouped(counts[State::Unreadable]));
    return text;
}

/// The last output of the forward pass that was compared.
const RunPair* lastOutput(const RunResult& result, const Track& track) {
    const RunPair* last = nullptr;
    for (const CallResult& call : std::span(result.calls).subspan(track.calls.begin, track.calls.size())) {
        if (call.parent || result.callOf(call).isBackward) continue;
        for (const RunPair& pair : result.pairsOf(call)) {
            const Operand& operand = result.operandOf(pair);
            const bool isScalar = operand.shape && operand.shape->count() == 1;
            if (pair.error && operand.role == Operand::Role::Output && !isScalar &&
                !(operand.dtype && isInteger(*operand.dtype)))
                last = &pair;
        }
    }
    return last;
}

std::string effectText(const RunResult& result, const Fault& fault) {
    const RunPair* shown = fault.pair ? &result.pairs[*fault.pair] : nullptr;
    const bool isOfFramework = result.actual->isOfFramework();
    std::string text;
    if (result.diagnosis && !result.diagnosis->comparison)
        return isOfFramework ? ""
                             : phrase("the shapes do not line up: {}", result.diagnosis->lineup.shapeMismatch.text());
    if (result.diagnosis && (!isOfFramework || result.diagnosis->comparison->nonFiniteMismatches > 0)) {
        const Comparison& comparison = *result.diagnosis->comparison;
        if (!shown->view.masksDiffer) text = comparison.mismatchText() + translated(". ");
        if (comparison.nonFiniteMismatches == comparison.mismatches && comparison.mismatches > 0)
            return std::string(trimmed(text));
    }
    const bool showsInput = shown != nullptr && result.operandOf(*shown).role != Operand::Role::Parameter;
    const std::optional<float> error = showsInput ? shown->error : result.calls[fault.call].error;
    if (!error) return std::string(trimmed(text));
    if (showsInput && (shown->view.isRecomputed || result.request.isCheck())) {
        const std::optional<double> own = result.diagnosis ? result.diagnosis->comparison->metrics.relL2 : std::nullopt;
        return own ? text + phrase("It is {} off its reference.", percentText(*own)) : std::string(trimmed(text));
    }
    const RunPair* last = isOfFramework && !result.callOf(result.calls[fault.call]).isBackward
                              ? lastOutput(result, result.trackOf(fault.call))
                              : nullptr;
    text += fault.errorBefore && *fault.errorBefore < *error
                ? phrase("The error jumps from {} to {}", percentText(*fault.errorBefore), percentText(*error))
                : phrase("The error is {}", percentText(*error));
    if (last != nullptr && last != shown && last->call != fault.call)
        text += phrase(", and is {} at the last output", percentText(*last->error));
    return text + translated(".");
}

std::string inputsText(const RunResult& result, const CallResult& call) {
    constexpr size_t kMostListed = 4;
    std::vector<std::string> good;
    std::vector<std::string> unknown;
    for (const RunPair& input : result.pairsOf(call)) {
        const Operand& operand = result.operandOf(input);
        if (operand.role == Operand::Role::Output) continue;
        if (input.fails()) return {};
        std::vector<std::string>& names = isKnownGood(result, input) ? good : unknown;
        if (names.size() < kMostListed) {
            names.push_back(input.from
                                ? phrase("{} (from {})", operand.port.name, result.labelOf(result.pairs[*input.from]))
                                : operand.port.name);
        } else if (names.size() == kMostListed) {
            names.emplace_back("…");
        }
    }
    if (unknown.empty())
        return good.empty() ? "" : phrase("all good, so the fault is this operator's own: {}", joined(good, ", "));
    const std::string rest =
        phrase("not checked, as no golden has {}: {}", unknown.size() == 1 ? "it" : "them", joined(unknown, ", "));
    return good.empty() ? rest : phrase("good: {}; {}", joined(good, ", "), rest);
}

/// What came before the culprit and was not compared.
std::vector<Problem> doubtsAbout(const RunResult& result, const Fault& fault) {
    if (result.request.isCheck() || !fault.pair ||
        (fault.cause != Cause::Unknown && fault.cause != Cause::BetweenCalls && result.actual->isOfFramework()))
        return {};
    const CallResult& culprit = result.calls[fault.call];
    const auto isGood = [&](const RunPair& pair) {
        return result.operandOf(pair).role == Operand::Role::Output || isKnownGood(result, pair);
    };
    const bool hasGoodInputs = fault.cause != Cause::BetweenCalls &&
                               result.operandOf(result.pairs[culprit.pairs.begin]).role != Operand::Role::Output &&
                               std::ranges::all_of(result.pairsOf(culprit), isGood);
    if (hasGoodInputs || fault.cause == Cause::Kernel || result.callOf(culprit).kind == Call::Kind::Tensor) return {};
    const std::span earlier = std::span(result.pairs).first(*fault.pair);
    const auto countOf = [&](Outcome outcome) {
        return std::ranges::count_if(earlier, [&](const RunPair& pair) {
            return pair.outcome == outcome && result.operandOf(pair).role == Operand::Role::Output;
        });
    };
    std::vector<Problem> doubts;
    if (const int64_t count = countOf(Outcome::Unmatched); count > 0) {
        doubts.emplace_back(
            phrase("The fault may be older, in {} without a partner", counted(count, "earlier output")));
        if (!result.actual->isOfFramework())
            doubts.back().remedy = {{Setting::Pairing}, translated("pair them with {}")};
    }
    if (const int64_t count = countOf(Outcome::Unreadable); count > 0)
        doubts.emplace_back(
            phrase("The fault may be older, in {} that could not be read", counted(count, "earlier output")));
    const bool isNoise = result.diagnosis && !result.diagnosis->findings.empty() &&
                         result.diagnosis->findings.front().kind == Finding::Kind::Noise;
    if (isNoise && result.callOf(culprit).isTimed && countOf(Outcome::Pass) == 0)
        doubts.emplace_back(translated("It is the very first tensor, so the error may be older than the dump"));
    return doubts;
}

std::string commandFor(const RunResult& result, const Fault& fault) {
    const bool isOnePair =
        result.diagnosis && !result.actual->isOfFramework() && result.pairs[*fault.pair].view.isPlain();
    if (!isOnePair) return result.request.command(Program::Window);
    const Diagnosis& diagnosis = *result.diagnosis;
    if (result.request.isCheck())
        return RunRequest{diagnosis.a.file->path, {}, result.request.options}.command(Program::Window);
    ToleranceOptions tolerance;
    if (diagnosis.comparison) {
        const Tolerance& used = diagnosis.comparison->tolerance;
        const Tolerance usual = Tolerance::resolve({}, *diagnosis.lineup.pair, *diagnosis.survey);
        const auto shortened = [](double value) { return parseTolerance(numberText(value, 4)); };
        if (used.rtol != usual.rtol || used.atol != usual.atol)
            tolerance = {shortened(used.rtol), shortened(used.atol)};
    }
    KernelOptions kernel{.tiling = result.kernelStandardOf(result.pairs[*fault.pair]).tiling};
    if (const auto ratios = diagnosis.comparison ? diagnosis.comparison->baseline : nullptr)
        kernel = {ratios->baseline.name, ratios->baseline.options, kernel.tiling};
    return diffCommand({diagnosis.a.name(), diagnosis.a.options}, {diagnosis.b.name(), diagnosis.b.options}, tolerance,
                       Program::Window) +
           kernelWords(kernel);
}

/// A fault that recurs in each step, rank or layer is named once.
void addSuspects(const RunResult& result, RunSummary& summary) {
    constexpr size_t kMostListed = 3;
    std::vector<std::pair<const Fault*, int64_t>> kinds;
    std::map<std::pair<std::string_view, std::string_view>, size_t> known;
    for (const Fault& fault : std::span(result.faults).subspan(1)) {
        const Call& call = result.callOf(result.calls[fault.call]);
        const auto [kind, isNew] = known.emplace(
            std::pair<std::string_view, std::string_view>(call.isOfFramework() ? call.type : call.name, fault.sentence),
            kinds.size());
        if (isNew) kinds.emplace_back(&fault, 0);
        ++kinds[kind->second].second;
    }
    for (const auto& [fault, count] : std::span(kinds).first(std::min(kinds.size(), kMostListed))) {
        std::string text = titleOf(result, fault->call);
        if (count > 1) text += phrase(", and {} more like it", grouped(count - 1));
        summary.lines.push_back(
            {Topic::Suspect, fault->sentence.empty() ? text : phrase("{}: {}.", text, fault->sentence)});
    }
    if (kinds.size() > kMostListed)
        summary.lines.push_back({Topic::Suspect, phrase("and {} more", grouped(std::ssize(kinds) - kMostListed))});
}

/// The culprit's, or else those that come nearest to failing.
const BaselineRatios* tellingRatiosOf(const RunResult& result) {
    const BaselineRatios* worst = nullptr;
    for (const RunPair& pair : result.pairs) {
        const BaselineRatios* ratios = pair.figures() != nullptr ? pair.figures()->baseline.get() : nullptr;
        if (result.culprit() != nullptr && result.culprit()->pair == &pair - result.pairs.data()) return ratios;
        if (ratios != nullptr && (worst == nullptr || ratios->relL2 > worst->relL2)) worst = ratios;
    }
    return worst;
}

void describeCulprit(const RunResult& result, RunSummary& summary) {
    const Fault& fault = *result.culprit();
    const CallResult& call = result.calls[fault.call];
    const auto add = [&](Topic topic, std::string text) {
        if (!text.empty()) summary.lines.push_back({topic, std::move(text)});
    };
    if (!fault.sentence.empty()) add(Topic::Cause, fault.sentence + translated("."));
    for (const Finding& finding : result.diagnosis ? result.diagnosis->findings : Findings())
        add(finding.isClue() ? Topic::Clue : Topic::Finding, finding.message);
    const Site* site = result.siteOf(fault);
    if (site != nullptr) add(Topic::Source, sourceText(*site));
    add(Topic::Effect, effectText(result, fault));
    if (!result.actual->isOfFramework() && !result.request.isCheck()) add(Topic::Inputs, inputsText(result, call));
    addSuspects(result, summary);
    for (const Problem& doubt : doubtsAbout(result, fault)) summary.lines.push_back({Topic::Note, doubt});
    if (!Loans::find(result.request.actual) && !Loans::find(result.request.expected))
        summary.command = commandFor(result, fault);
}

}  // namespace

std::string nameOf(RunSummary::Topic topic) {
    constexpr std::array kTopics{translatable("cause"),    translatable("finding"), translatable("clue"),
                                 translatable("baseline"), translatable("source"),  translatable("effect"),
                                 translatable("inputs"),   translatable("suspect"), translatable("covered"),
                                 translatable("note"),     translatable("calls"),   translatable("pairs"),
                                 translatable("dumps")};
    return translated(kTopics[static_cast<size_t>(topic)]);
}

std::string titleOf(const RunResult& result, uint32_t number) {
    const CallResult& node = result.calls[number];
    const Call& call = result.callOf(node);
    std::string title = call.kind == Call::Kind::Operator && result.culprit() != nullptr &&
                                result.culprit()->call == number && result.culprit()->pair &&
                                result.pairs[*result.culprit()->pair].call == number
                            ? result.labelOf(result.pairs[*result.culprit()->pair])
                            : result.labelOf(node);
    if (!call.type.empty() && (call.kind == Call::Kind::Module || call.kind == Call::Kind::Operator))
        title += fmt::format(" ({})", call.type);
    Track track = result.trackOf(number);
    const auto fault = node.state == State::Culprit ? result.culprit() : nullptr;
    if (fault != nullptr) track.rank = rankOf(result, *fault);
    return track.text().empty() ? title : title + translated(", ") + track.text();
}

std::string msprobeConfiguration(const RunResult& result, uint32_t number) {
    const CallResult& call = result.calls[number];
    const Call* module = result.runOf(call).moduleOf(result.callOf(call));
    // The class is left out, since the golden's may have another name.
    std::string name = module != nullptr ? "." + module->module + "." : result.callOf(call).name;
    std::erase_if(name, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\' || c > '~'; });
    const std::optional<int64_t> step = result.trackOf(number).step;
    return fmt::format(
        R"({{"task": "tensor", "level": "mix", "dump_path": "./tensors", "step": [{}], "tensor": {{"list": ["{}"]}}}})",
        step ? std::to_string(*step) : "", name);
}

std::string sourceText(const Site& site) {
    return fmt::format("{}:{}   {}", site.file.substr(site.file.find_last_of("/\\") + 1), site.line, site.text);
}

std::string percentText(double error) {
    if (error > 0 && error < 1e-4) return fmt::format("{:.0e}", error);
    return numberText(100 * error, error < 1 ? 2 : 3) + "%";
}

std::optional<int64_t> rankOf(const RunResult& result, const Fault& fault) {
    const RunPair* pair = fault.pair ? &result.pairs[*fault.pair] : nullptr;
    return pair != nullptr && pair->view.shard && pair->figures() == nullptr ? std::nullopt
                                                                             : result.trackOf(fault.call).rank;
}

bool isKnownGood(const RunResult& result, const RunPair& input) {
    return input.outcome == Outcome::Pass ||
           (!input.fails() && input.from && result.pairs[*input.from].outcome == Outcome::Pass);
}

std::string RunSummary::Line::text(SettingName settingName) const {
    return words.text(settingName) + (topic == Topic::Note ? translated(".") : "");
}

RunSummary RunSummary::of(const RunResult& result) {
    RunSummary summary{result.culprit() != nullptr ? titleOf(result, result.culprit()->call)
                                                   : headlineWithoutFault(result)};
    if (result.culprit() != nullptr) describeCulprit(result, summary);
    if (const BaselineRatios* ratios = tellingRatiosOf(result))
        summary.lines.push_back({Topic::Baseline, ratios->text() + translated(".")});
    const bool hasCalls = result.actual->isOfFramework();
    const bool isCheck = result.request.isCheck();
    summary.lines.push_back({hasCalls  ? Topic::Calls
                             : isCheck ? Topic::Dumps
                                       : Topic::Pairs,
                             hasCalls && !isCheck ? callCounts(result) : result.counts().text()});
    for (std::string& stretch : coveredStretches(result)) summary.lines.push_back({Topic::Covered, std::move(stretch)});
    for (const Problem& note : result.notes) summary.lines.push_back({Topic::Note, note});
    const auto hasValues = [](const RunPair& pair) { return pair.figures() != nullptr; };
    if (hasCalls && !isCheck && result.counts().pass > 0 && std::ranges::none_of(result.pairs, hasValues)) {
        summary.lines.push_back(
            {Topic::Note, translated("Statistics cannot show values in the wrong place, or an error of a few "
                                     "percent, so a fault may pass or show late")});
        if (result.culprit() != nullptr) summary.configuration = msprobeConfiguration(result, result.culprit()->call);
    }
    return summary;
}

}  // namespace tilescope
