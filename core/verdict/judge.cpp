#include "core/verdict/judge.h"

#include "core/base/text.h"
#include "core/io/viewing.h"
#include "core/run/import.h"
#include "core/verdict/pairing.h"
#include "core/verdict/walk.h"

namespace tilescope {
namespace {

Error noPairError(const RunResult& result) {
    const auto unreadable = std::ranges::find(result.pairs, RunPair::Outcome::Unreadable, &RunPair::outcome);
    if (unreadable != result.pairs.end() && result.counts().unmatched == 0)
        return Error("no pair is left to compare: {}", unreadable->reason().text());
    const auto exampleOf = [](const Run& run) {
        return run.calls.empty() ? translated("no tensors") : phrase("names such as '{}'", run.calls.front().name);
    };
    const auto error =
        Error("{} and {} have no tensor in common: the one has {}, and the other {}", result.request.actual.string(),
              result.request.expected.string(), exampleOf(*result.actual), exampleOf(*result.expected));
    if (!result.notes.empty()) return Error(error.problem().so(result.notes.front().message));
    return error.advising({{Setting::Pairing}, translated("pair them with {}")});
}

void pairRuns(RunResult& result) {
    NameMap names(result.request.options.map);
    (result.actual->isOfFramework() && result.expected->isOfFramework() ? pairByStructure : pairByName)(result, names);
    std::ranges::move(names.unusedLines(), std::back_inserter(result.warnings));
    if (std::ranges::none_of(result.pairs, [](const RunPair& pair) { return pair.actual && pair.expected; }))
        throw noPairError(result);
}

/// Compares the baseline's run with the expected one.
void measureBaselines(RunResult& result, const Task& task) {
    const KernelOptions& kernel = result.request.options.kernel;
    if (!kernel.baseline) return;
    RunRequest request{kernel.baseline->path, result.request.expected, result.request.options};
    request.options.actual = kernel.reading;
    request.options.kernel = {};
    // Only its figures matter, so nothing in it should fail and be explained.
    request.options.tolerance = {0, std::numeric_limits<double>::max()};
    const RunResult run = judgeRun(request, task);
    std::map<std::pair<SourceName, int>, Baseline> baselines;
    for (const RunPair& pair : run.pairs) {
        const auto [own, golden] = run.sourcesOf(pair);
        if (!own || !golden || pair.figures() == nullptr) continue;
        baselines.try_emplace({*golden, pair.view.shard ? pair.view.shard->number : 0},
                              Baseline{*own, pair.details->options ? pair.details->options->first : ReadOptions(),
                                       pair.figures()->metrics});
    }
    if (baselines.empty())
        throw Error("as the baseline, it has no values that line up with the expected ones").about(request.actual);
    result.baselines = std::make_shared<const decltype(baselines)>(std::move(baselines));
    result.baselineFiles = run.actual->files;
    result.notes.emplace_back(
        phrase("Each tensor is judged alone, by its error beside that of the baseline {}", request.actual.string()));
}

void warnOfUnusedAttributes(RunResult& result) {
    std::vector<DumpName> names;
    for (const Call& call : result.actual->calls) {
        if (call.kind == Call::Kind::Operator) names.push_back({.operatorType = call.type, .operatorName = call.name});
    }
    for (const std::string& unused : result.request.options.attributes.unusedBy(names))
        result.warnings.emplace_back(phrase("--attr {} applies to none of the dumps", unused));
}

}  // namespace

RunResult judgeRun(const RunRequest& request, const Task& task, const RunListener& listener) {
    RunResult result{.request = request, .graph = std::make_shared<const Graph>(Graph::read(request.options.graph))};
    parallelFor(request.isCheck() ? 1 : 2, task.between(0, 0.1), [&](int64_t side) {
        const Path& own = side == 0 ? request.actual : request.expected;
        const Path& other = side == 0 ? request.expected : request.actual;
        (side == 0 ? result.actual : result.expected) = std::make_shared<const Run>(importRun(
            besideShards(own, other), side == 0 ? request.options.actual : request.options.expected, {task.cancelled}));
    });
    result.warnings = result.actual->warnings;
    if (result.expected) std::ranges::copy(result.expected->warnings, std::back_inserter(result.warnings));
    (result.expected ? pairRuns : listAlone)(result);
    if (result.calls.empty()) throw Error("expected operator dumps in this folder, found none").about(request.actual);
    warnOfUnusedAttributes(result);
    const double start = request.options.kernel.baseline ? 0.5 : 0.1;
    measureBaselines(result, task.between(0.1, start));
    if (listener) listener(result);
    (result.expected ? walk : walkAlone)(result, task.between(start, 1), listener);
    return result;
}

Inputs inputsOf(const RunResult& result) {
    Inputs inputs;
    const DiffOptions& options = result.request.options;
    for (const auto& path : {options.graph, options.map}) {
        if (path) inputs.add(*path);
    }
    for (const Path& file : result.baselineFiles) inputs.add(file);
    for (const Run* run : {result.actual.get(), result.expected.get()}) {
        if (run == nullptr) continue;
        for (const Path& file : run->files) inputs.add(file);
        for (const ReadOptions* read : {&options.both, &options.actual, &options.expected}) {
            if (read->view) inputs.add(filesLoadedBy(*read->view, run->path / ""));
        }
    }
    return inputs;
}

}  // namespace tilescope
