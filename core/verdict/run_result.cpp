#include "core/verdict/run_result.h"

#include <array>

#include "core/base/text.h"
#include "core/run/import.h"

namespace tilescope {

PairFigures PairFigures::of(const Pair& pair, const Comparison& comparison) {
    return {pair.a->dtype(),      pair.a->shape(),    comparison.mismatches, comparison.nonFiniteMismatches,
            comparison.tolerance, comparison.metrics, comparison.peak,       comparison.baseline};
}

Problem RunPair::reason() const {
    if (details && !details->reason.empty()) return details->reason;
    if (actual && expected) return {};
    return actual ? translated("it is only in the actual run") : translated("it is only in the expected run");
}

std::string_view nameOf(RunPair::Outcome outcome) {
    constexpr std::array kNames{translatable("pending"),        translatable("pass"),      translatable("fail"),
                                translatable("shape_mismatch"), translatable("unmatched"), translatable("unreadable"),
                                translatable("unchecked"),      translatable("covered"),   translatable("aside")};
    return kNames[static_cast<size_t>(outcome)];
}

std::string_view nameOf(CallResult::State state) {
    constexpr std::array kNames{translatable("pending"),    translatable("covered"),   translatable("pass"),
                                translatable("unchecked"),  translatable("unmatched"), translatable("unreadable"),
                                translatable("downstream"), translatable("suspect"),   translatable("culprit")};
    return kNames[static_cast<size_t>(state)];
}

std::string_view nameOf(Cause cause) {
    constexpr std::array kNames{"weight", "argument", "between_calls", "kernel", "unknown", "type", "collective"};
    return kNames[static_cast<size_t>(cause)];
}

std::string Track::text() const {
    if (step && rank) return phrase("step {}, rank {}", *step, *rank);
    if (step) return phrase("step {}", *step);
    return rank ? phrase("rank {}", *rank) : "";
}

std::string RunResult::Counts::text() const {
    std::string text = phrase("{} pass, {} fail", grouped(pass), grouped(fail));
    if (unmatched > 0) text += phrase(", {} without a partner", grouped(unmatched));
    if (unchecked > 0) text += phrase(", {} unchecked", grouped(unchecked));
    if (unreadable > 0) text += phrase(", {} unreadable", grouped(unreadable));
    return text;
}

RunResult RunResult::ofOnePair(const Diagnosis& diagnosis, RunRequest request) {
    using enum RunPair::Outcome;
    PairDetails details{.reason = diagnosis.lineup.shapeMismatch, .warnings = diagnosis.lineup.warnings};
    if (diagnosis.comparison) details.figures = PairFigures::of(*diagnosis.lineup.pair, *diagnosis.comparison);
    RunResult result{.request = std::move(request),
                     .actual = std::make_shared<const Run>(tilescope::runOf(diagnosis.a)),
                     .expected = std::make_shared<const Run>(tilescope::runOf(diagnosis.b)),
                     .tracks = {{.calls = {0, 1}}}};
    RunPair& pair = result.pairs.emplace_back(RunPair{.actual = OperandId(), .expected = OperandId()});
    pair.outcome = diagnosis.passes() ? Pass : diagnosis.comparison ? Fail : ShapeMismatch;
    if (details.figures) pair.error = details.figures->metrics.relL2;
    pair.details = std::make_shared<const PairDetails>(std::move(details));
    result.calls = {{.actual = CallId(),
                     .expected = CallId(),
                     .end = 1,
                     .pairs = {0, 1},
                     .state = pair.fails() ? CallResult::State::Culprit : CallResult::State::Pass,
                     .error = pair.error}};
    if (pair.fails()) result.faults = {{.call = 0, .cause = Cause::Unknown, .pair = 0}};
    result.diagnosis = diagnosis;
    return result;
}

RunResult::Counts RunResult::counts() const {
    using enum RunPair::Outcome;
    Counts counts;
    for (const RunPair& pair : pairs) {
        if (pair.outcome == Pass) ++counts.pass;
        if (pair.fails()) ++counts.fail;
        if (pair.outcome == Unmatched) ++counts.unmatched;
        if (pair.outcome == Unreadable) ++counts.unreadable;
        if (pair.outcome == Unchecked) ++counts.unchecked;
        if (pair.outcome == Covered) ++counts.covered;
    }
    return counts;
}

bool RunResult::passes() const {
    const Counts all = counts();
    return faults.empty() && all.pass > 0 && all.fail == 0 && all.unreadable == 0 &&
           (all.unmatched == 0 || request.options.allowsUnmatched);
}

const Site* RunResult::siteOf(const CallResult& call) const {
    const std::optional<uint32_t> site = callOf(call).site;
    return site ? &runOf(call).sites[*site] : nullptr;
}

const Track& RunResult::trackOf(uint32_t call) const {
    return *std::ranges::upper_bound(tracks, int64_t{call}, {}, [](const Track& track) { return track.calls.end; });
}

std::pair<std::optional<SourceName>, std::optional<SourceName>> RunResult::sourcesOf(const RunPair& pair) const {
    const auto sourceIn = [](const Run* run, const std::optional<OperandId>& id) {
        return id && (*run)[*id].file ? std::optional((*run)[*id].file->source) : std::nullopt;
    };
    const bool hasReference = pair.details && pair.details->reference;
    return {sourceIn(actual.get(), pair.actual),
            hasReference ? pair.details->reference : sourceIn(expected.get(), pair.expected)};
}

const Baseline* RunResult::baselineOf(const RunPair& pair) const {
    const std::optional<SourceName> golden = baselines ? sourcesOf(pair).second : std::nullopt;
    if (!golden) return nullptr;
    const auto found = baselines->find({*golden, pair.view.shard ? pair.view.shard->number : 0});
    return found != baselines->end() ? &found->second : nullptr;
}

KernelStandard RunResult::kernelStandardOf(const RunPair& pair) const {
    KernelStandard standard;
    if (const Baseline* baseline = baselineOf(pair)) standard.baseline = *baseline;
    const KernelTiling& tiling = request.options.kernel.tiling;
    if (tiling.tile && pair.figures() != nullptr && tiling.tile->rank() <= pair.figures()->shape.rank())
        standard.tiling = tiling;
    return standard;
}

std::string RunResult::nameOf(const CallResult& result) const {
    const Call& call = callOf(result);
    return call.name.empty() && !call.operands.empty() && call.operands[0].file
               ? call.operands[0].file->source.path.filename().string()
               : call.name;
}

std::string RunResult::labelOf(const CallResult& result) const {
    const Run& run = runOf(result);
    const Call& call = callOf(result);
    std::string text = call.kind == Call::Kind::Module ? call.module : nameOf(result);
    const Call* module = run.moduleOf(call);
    if (module != nullptr && module != &call) text = phrase("{} in {}", call.type, module->module);
    if (module != nullptr && call.isBackward) text = phrase("{}, backward", text);
    if (call.occurrence > 0 && (module == &call || call.kind == Call::Kind::Operator))
        text += fmt::format(" #{}", call.occurrence + 1);
    const bool isInFolder = call.kind == Call::Kind::Operator && run.places.size() > 1;
    return isInFolder && !run.places[call.place].folder.empty()
               ? phrase("{} in {}", text, run.places[call.place].folder)
               : text;
}

std::string RunResult::labelOf(const RunPair& pair) const {
    const Port& port = operandOf(pair).port;
    const std::string call = labelOf(calls[pair.call]);
    return port.name.empty() || port == Port::output(0) ? call : call + " " + port.name;
}

}  // namespace tilescope
