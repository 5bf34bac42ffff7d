#include <mutex>

#include "core/check/check_dump.h"
#include "core/compare/alignment.h"
#include "core/engine/handlers.h"
#include "core/engine/opening.h"
#include "core/file/spool.h"
#include "core/findings/mends.h"
#include "core/verdict/pair_opener.h"

namespace tilescope {

struct LinedUpPair {
    Diagnosis sides;  ///< Its sources and its lineup.
    KernelStandard kernel;
    std::optional<Finding> mistake;  ///< That its run has found.
    bool isOwn = false;
};

namespace {

/// Stepping through the dumps of a run must not parse its graph again for each.
std::shared_ptr<const Graph> sharedGraph(const Path& path, const FileStamp& stamp) {
    static std::mutex mutex;
    static FileStamp lastStamp;
    static std::shared_ptr<const Graph> last;
    const std::scoped_lock lock(mutex);
    if (!last || lastStamp != stamp) {
        last = std::make_shared<const Graph>(Graph::read(path));
        lastStamp = stamp;
    }
    return last;
}

void tryReportBeside(const FileStamps& files, const Path& report) {
    Inputs inputs;
    inputs.add(files);
    tryReport(report, inputs);
}

/// The run has tried the mistakes of its culprit already.
std::optional<Finding> mistakeIn(const PairOfRun& pair) {
    const RunResult& run = *pair.run;
    if (!run.diagnosis || run.diagnosis->findings.empty() || run.culprit()->pair.value_or(0) != pair.number)
        return std::nullopt;
    const Finding& first = run.diagnosis->findings.front();
    return first.kind == Finding::Kind::Mistake ? std::optional(first) : std::nullopt;
}

/// Measures it, and gives it beside expected on actual's axes, if it meets those.
Held<Pair> addBaseline(LinedUpPair& lined, const Source& source, const Task& task) {
    Lineup& main = lined.sides.lineup;
    const Lineup lineup = lineUp(source, lined.sides.b, {}, task);
    Warnings warnings;
    lined.kernel.baseline = Baseline::measure(source, lined.sides.b, lineup, warnings, task);
    for (const Problem& warning : warnings) {
        if (std::ranges::count(main.warnings, warning) == 0) main.warnings.push_back(warning);
    }
    if (lineup.viewed.empty() || main.viewed.empty()) return {};
    const Tensor& own = lineup.viewed[0];
    const Layout& actual = main.viewed[0].layout;
    const std::optional<AxisMap> axes = align(actual, own.layout).axes;
    return axes ? hold(Pair(elementsOf({own.dtype, own.layout.seenAs(actual, *axes), own.bytes}), main.pair->b))
                : Held<Pair>();
}

void describe(LinedUpPair lined, const KernelTiling& tiling, OpenedPair& opened) {
    const Lineup& lineup = lined.sides.lineup;
    const auto both = [](const std::vector<Tensor>& sides) {
        return sides.empty() ? OpenedPair::Tensors() : std::array{factsOf(sides[0]), factsOf(sides[1])};
    };
    opened.sources = {factsOf(lined.sides.a), factsOf(lined.sides.b)};
    opened.readings = {lineup.a, lineup.b};
    opened.stored = both(lineup.stored);
    opened.viewed = both(lineup.viewed);
    opened.shapeMismatch = lineup.shapeMismatch;
    opened.warnings = lineup.warnings;
    if (lineup.pair) {
        opened.paired = {factsOf(lineup.pair->a), factsOf(lineup.pair->b)};
        opened.pair = hold(*lineup.pair);
    }
    try {
        lined.kernel.tiling =
            tiling.tile && lineup.pair ? KernelTiles(tiling, lineup.pair->a->shape()).tiling() : KernelTiling();
        opened.hasTiling = lined.kernel.tiling.tile.has_value();
    } catch (const Error& error) {
        lined.kernel.tiling = {};
        opened.unfitTiling = error.problem();
    }
    opened.held = hold(std::move(lined));
}

PairAnalysis analysisOf(const Diagnosis& diagnosis) {
    return {.survey = diagnosis.survey, .warnings = diagnosis.lineup.warnings, .comparison = diagnosis.comparison};
}

void addFindings(const Diagnosis& diagnosis, PairAnalysis& analysis) {
    analysis.findings = diagnosis.findings;
    analysis.diagnosis = hold(diagnosis);
    const ArrayPtr mistaken = diagnosis.findings.empty() ? nullptr : diagnosis.findings.front().mistaken;
    if (mistaken && diagnosis.lineup.pair && mistaken->shape() == diagnosis.lineup.pair->a->shape())
        analysis.mistaken = factsOf(mistaken);
}

}  // namespace

std::array<ReadOptions, 2> handle(const requests::ShareOptions& request, const Task& task) {
    const auto firstOf = [&](const Wanted& side) {
        return sourcesOf(openListing(resolved(side.name).path, task), side.options).front();
    };
    Source a = firstOf(request.sources[0]);
    Source b = firstOf(request.sources[1]);
    shareOptions(request.both, a, b);
    return {a.options, b.options};
}

OpenedPair handle(const requests::OpenPair& request, const Task& task) {
    // Up to here the verdict comes with the first picture.
    constexpr int64_t kQuickCells = int64_t{1} << 21;
    OpenedPair opened{.isOwn = true};
    for (const Wanted& side : request.sources) opened.files.emplace(side.name.path, FileStamp::of(side.name.path));
    try {
        LinedUpPair lined{
            {openWanted(request.sources[0], opened.files, task), openWanted(request.sources[1], opened.files, task)}};
        Diagnosis& sides = lined.sides;
        shareOptions(request.both, sides.a, sides.b);
        opened.sources = {factsOf(sides.a), factsOf(sides.b)};
        std::optional<Source> baseline;
        if (const KernelOptions& kernel = request.kernel; kernel.baseline) {
            Source expected = sides.b;
            shareOptions(request.both,
                         baseline.emplace(openWanted({*kernel.baseline, kernel.reading}, opened.files, task)),
                         expected);
        }
        if (request.both.view) {
            for (const Source* source : {&sides.a, &sides.b}) opened.files.merge(source->stamps());
            if (baseline) opened.files.merge(baseline->stamps());
        }
        if (request.report) tryReportBeside(opened.files, *request.report);

        sides.lineup = lineUp(sides.a, sides.b, request.tolerance, task);
        if (baseline && sides.lineup.pair) opened.baseline = addBaseline(lined, *baseline, task);
        lined.isOwn = true;
        if (request.inRun) lined.mistake = mistakeIn(*request.inRun);
        const bool isSmall =
            std::ranges::all_of(sides.lineup.viewed, [](const Tensor& side) { return isQuick(side, kQuickCells); });
        OpenedPair whole = opened;
        describe(std::move(lined), request.kernel.tiling, whole);
        if (request.isForPictures && isSmall)
            whole.analysis = handle(
                requests::Analyse{.pair = whole.held, .tolerance = request.tolerance, .wantsSummaries = true}, {task});
        return whole;
    } catch (const Error& error) {
        opened.baseline = {};
        opened.problem = error.problem();
        return opened;
    }
}

OpenedPair handle(const requests::OpenPairOfRun& request, const Task& task) {
    const RunResult& run = *request.pair.run;
    requireFit(request.pair.number < run.pairs.size());
    const RunPair& pair = run.pairs[request.pair.number];
    const auto [actual, expected] = run.sourcesOf(pair);
    requireFit(actual && (pair.view.isRecomputed || (pair.expected && (*run.expected)[*pair.expected].file)));

    LinedUpPair lined{PairOpener(run, task).open(pair), run.kernelStandardOf(pair), mistakeIn(request.pair)};
    OpenedPair opened;
    for (const Source* source : {&lined.sides.a, &lined.sides.b}) opened.files.merge(source->stamps());
    if (std::optional<Pair>& sides = lined.sides.lineup.pair)
        sides = Pair(storedFormOf(sides->a, task), storedFormOf(sides->b, task));
    const KernelTiling tiling = lined.kernel.tiling;
    describe(std::move(lined), tiling, opened);
    // The infinities are ours.
    if (pair.view.masksDiffer) opened.analysis.findings = Findings();
    return opened;
}

CheckedDump handle(const requests::CheckDump& request, const Task& task) {
    const Path dump = resolved({request.dump}).path;
    const CheckOptions& options = request.options;
    CheckedDump checked{{{dump, FileStamp::of(dump)}}};
    if (options.graph) checked.files[*options.graph] = FileStamp::of(*options.graph);
    try {
        const DumpName name = dumpNameOf(dump);
        const ops::Operator& definition = definitionOf(name);
        const auto graph = options.graph ? sharedGraph(*options.graph, checked.files.at(*options.graph))
                                         : std::make_shared<const Graph>();
        checked.name = name;
        checked.given = options.attributes.textsFor(definition, name, *graph);
        const OperatorDump operands = OperatorDump::open(dump, task);
        checked.files.insert(operands.files.begin(), operands.files.end());
        if (request.report) tryReportBeside(checked.files, *request.report);

        const DumpCheck check = DumpCheck::of(operands, options, *graph, task);
        for (const std::string& unused : options.attributes.unusedBy({&name, 1}))
            checked.unusedAttributes.emplace_back(
                phrase("--attr {} does not apply to {} {}", unused, name.operatorType, name.operatorName));
        checked.found = check.found;
        checked.attributes = check.attributes;
        checked.tail = check.tail;
        checked.warnings = check.warnings;
        checked.doubt = check.doubt.empty() ? Problem() : check.doubt.about(dump);
        checked.telling = &check.telling() - check.outputs.data();
        for (const CheckedOutput& output : check.outputs) {
            OpenedPair pair{.applied = output.tolerance, .analysis = analysisOf(output.diagnosis)};
            addFindings(output.diagnosis, pair.analysis);
            LinedUpPair lined{output.diagnosis};
            lined.sides.lineup.warnings = check.warnings;
            describe(std::move(lined), request.tiling, pair);
            checked.outputs.push_back({std::move(pair), output.variant});
        }
    } catch (const Error& error) {
        checked.problem = error.problem();
    }
    return checked;
}

PairAnalysis handle(const requests::Analyse& request, const Answering<PairAnalysis>& task) {
    const LinedUpPair& lined = *request.pair;
    Diagnosis diagnosis{lined.sides.a, lined.sides.b, lined.sides.lineup, request.survey};
    const Lineup& lineup = diagnosis.lineup;
    Summaries summaries;
    const auto soFar = [&] {
        PairAnalysis analysis = analysisOf(diagnosis);
        analysis.summaries = summaries;
        if (lineup.pair && diagnosis.survey)
            analysis.tolerance = Tolerance::resolve(request.tolerance, *lineup.pair, *diagnosis.survey);
        return analysis;
    };
    const auto advance = [&] {
        if (task.advanced) task.advanced(soFar());
    };

    if (request.wantsSummaries) {
        for (const Tensor& side :
             lineup.pair ? std::vector{tensorOf(lineup.pair->a), tensorOf(lineup.pair->b)} : lineup.viewed)
            summaries.push_back(std::make_shared<const Summary>(summarize(side, task.step(std::ssize(summaries), 5))));
        advance();
    }
    const Task rest = task.between(request.wantsSummaries ? 0.4 : 0, 1);
    diagnosis.measure(request.tolerance, rest.between(0, 0.75), lined.kernel, advance);
    if (!request.wantsFindings) return soFar();

    advance();
    diagnosis.explain(request.tolerance, rest.between(lineup.pair ? 0.75 : 0, 1));
    lined.isOwn ? completeViews(diagnosis.findings, {diagnosis.a, diagnosis.b}, lineup) : dropMends(diagnosis.findings);
    if (lined.mistake && lineup.pair) putFirst(*lined.mistake, diagnosis.findings);
    PairAnalysis analysis = soFar();
    addFindings(diagnosis, analysis);
    return analysis;
}

}  // namespace tilescope
