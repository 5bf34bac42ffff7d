#include "ui/pages/opened_pair.h"

#include <QCoreApplication>
#include <mutex>

#include "core/check/check_dump.h"
#include "core/compare/alignment.h"
#include "core/file/spool.h"
#include "core/findings/mends.h"
#include "core/verdict/pair_opener.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

/// Up to here the verdict comes with the first picture.
constexpr int64_t kQuickElements = int64_t{1} << 20;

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

void addBaseline(OpenedPair& opened, const SourceName& name, const ReadOptions& options, const Task& task) {
    opened.files[name.path] = FileStamp::of(name.path);
    const Source source = Source::open(name, options, task);
    opened.files.merge(source.stamps());
    const Source& expected = opened.sources[1];
    const Lineup lineup = lineUp(source, expected, {}, task);
    opened.kernel.baseline = Baseline::measure(source, expected, lineup, opened.lineup.warnings, task);
    const Tensor& own = lineup.viewed[0];
    const Layout& actual = opened.lineup.viewed[0].layout;
    if (const auto axes = align(actual, own.layout).axes; axes && opened.lineup.pair)
        opened.baseline = {elementsOf({own.dtype, own.layout.seenAs(actual, *axes), own.bytes}), opened.lineup.pair->b};
}

}  // namespace

PairAnalysis PairAnalysis::completed(const OpenedPair& opened, const ToleranceOptions& options, const Task& task,
                                     const std::function<void(const PairAnalysis&)>& advanced) const {
    constexpr int kPasses = 5;
    const Lineup& lineup = opened.lineup;
    const auto withMends = [&](Findings found) {
        opened.isOwn ? completeViews(found, {opened.sources[0], opened.sources[1]}, lineup) : dropMends(found);
        return found;
    };
    PairAnalysis result = *this;
    if (summaries.empty()) {
        for (const Tensor& side :
             lineup.pair ? std::vector{*lineup.pair->a->stored(), *lineup.pair->b->stored()} : lineup.viewed)
            result.summaries.push_back(
                std::make_shared<const Summary>(summarize(side, task.step(std::ssize(result.summaries), kPasses))));
        advanced(result);
    }
    if (!lineup.pair) {
        result.findings = withMends(findingsOf(lineup, options, task.between(0.4, 1)));
        return result;
    }
    const Pair& pair = *lineup.pair;
    const Survey surveyed = survey ? *survey : tilescope::survey(pair, task.step(2, kPasses));
    result.survey = surveyed;
    if (!survey) advanced(result);
    Comparison& compared = result.comparison.emplace(
        compare(pair, surveyed, Tolerance::resolve(options, pair, surveyed), task.step(3, kPasses)));
    opened.kernel.addTo(compared, pair, surveyed, {task.cancelled});
    advanced(result);
    if (!findings) result.findings = withMends(findingsOf(pair, surveyed, compared, task.step(4, kPasses)));
    return result;
}

Warnings OpenedPair::warnings() const {
    Warnings all = lineup.pair && analysis.survey ? underflowWarnings(*lineup.pair, *analysis.survey) : Warnings();
    all.insert(all.begin(), lineup.warnings.begin(), lineup.warnings.end());
    return all;
}

void OpenedPair::useTiling(const KernelTiling& tiling) {
    try {
        if (tiling.tile && lineup.pair) kernel.tiling = KernelTiles(tiling, lineup.pair->a->shape()).tiling();
    } catch (const Error& error) {
        lineup.warnings.push_back(error.problem());
    }
}

OpenedPair OpenedPair::open(const std::array<SourceName, 2>& names, const OptionBook& book,
                            const ToleranceOptions& options, const KernelOptions& kernel, const Task& task) {
    OpenedPair opened{.isOwn = true};
    for (const SourceName& name : names) opened.files[name.path] = FileStamp::of(name.path);
    try {
        opened.sources = {book.open(names[0], task),
                          book.open(names[1], task, OptionBook::readerOf(1, names[0], names[1]))};
        for (const Source& source : opened.sources) opened.files.merge(source.stamps());
        opened.lineup = lineUp(opened.sources[0], opened.sources[1], options, task);
        opened.useTiling(kernel.tiling);
        if (kernel.baseline && opened.lineup.pair) addBaseline(opened, *kernel.baseline, kernel.reading, task);
        const auto isQuick = [](const Tensor& side) {
            return side.effortOfWindow(wholeBox(side.mapping().partShape())).cost() <= 2 * kQuickElements;
        };
        if (std::ranges::all_of(opened.lineup.viewed, isQuick)) {
            opened.analysis = PairAnalysis().completed(opened, options, task, [](const PairAnalysis&) {});
        }
    } catch (const Error& error) {
        opened.lineup = {};
        opened.problem = error.problem();
    }
    return opened;
}

OpenedPair OpenedPair::ofRun(const RunPairShown& shown, const Task& task) {
    const PairView& view = shown.pair().view;
    OpenedPair opened;
    try {
        Diagnosis sides = PairOpener(*shown.result, task).open(shown.pair());
        for (const Source* source : {&sides.a, &sides.b}) opened.files.merge(source->stamps());
        opened.sources = {sides.a, sides.b};
        opened.lineup = std::move(sides.lineup);
        opened.kernel = shown.result->kernelStandardOf(shown.pair());
        if (auto& pair = opened.lineup.pair) pair = Pair(storedFormOf(pair->a, task), storedFormOf(pair->b, task));
    } catch (const Error& error) {
        opened = {.problem = error.problem()};
    }
    if (view.isPartialSum) opened.actualRemark = QCoreApplication::translate("Controls", "the sum over all ranks");
    if (view.shard) opened.expectedRemark = QCoreApplication::translate("Controls", "this rank's part of the golden");
    if (view.isSet)
        opened.actualRemark = opened.expectedRemark = QCoreApplication::translate("Controls", "each row sorted");
    if (view.isRecomputed)
        opened.expectedRemark = QCoreApplication::translate("Controls", "recomputed from the inputs");
    // The infinities are ours.
    if (view.masksDiffer) opened.analysis.findings = Findings();
    return opened;
}

OpenedPair OpenedPair::check(const Path& dump, const CheckOptions& options, const Task& task) {
    OpenedPair opened{.files = {{dump, FileStamp::of(dump)}}};
    if (options.graph) opened.files[*options.graph] = FileStamp::of(*options.graph);
    try {
        const DumpName name = dumpNameOf(dump);
        const ops::Operator& definition = definitionOf(name);
        const auto graph = options.graph ? sharedGraph(*options.graph, opened.files.at(*options.graph))
                                         : std::make_shared<const Graph>();
        opened.subject = {name, &definition, options.attributes.textsFor(definition, name, *graph)};
        const OperatorDump operands = OperatorDump::open(dump, task);
        opened.files.insert(operands.files.begin(), operands.files.end());
        const DumpCheck checked = DumpCheck::of(operands, options, *graph, task);
        opened.subject->found = checked.found;
        const CheckedOutput& output = checked.telling();
        opened.sources = {output.diagnosis.a, output.diagnosis.b};
        opened.lineup = output.diagnosis.lineup;
        opened.lineup.warnings = checked.warnings;
        opened.analysis.findings = output.diagnosis.findings;
        opened.applied = output.tolerance;
        opened.expectedRemark = QCoreApplication::translate("Controls", "recomputed from the inputs");
    } catch (const Error& error) {
        opened.problem = error.problem();
        if (opened.problem.subject == dump) opened.problem.subject.clear();
    }
    return opened;
}

}  // namespace tilescope::ui
