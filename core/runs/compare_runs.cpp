#include "core/runs/compare_runs.h"

#include <algorithm>
#include <set>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/formats/name_mapping.h"
#include "core/runs/input_origins.h"
#include "core/runs/pairing.h"

namespace tilescope {
namespace {

class RunComparison {
public:
    RunComparison(const Path& actual, const Path& expected, const DiffOptions& options, const Task& task)
        : options_(options),
          task_(task),
          result_{actual, expected, options.allowsUnmatched},
          aliases_(Aliases::read(options.graph, options.map)),
          actual_(actual, options.actual, result_.warnings, task.between(0, 0.05)),
          expected_(expected, options.expected, result_.warnings, task.between(0.05, 0.1)),
          matches_(pairRuns(actual_, expected_, aliases_)) {
        dropRepeatedDamage();
        for (const Match& match : matches_) result_.pairs.push_back(rowOf(match));
        if (std::ranges::none_of(result_.pairs, [](const RunPair& row) { return row.actual && row.expected; }))
            throw noPairError();
    }

    RunResult run(const RunListener& listener) {
        if (listener.paired) listener.paired(result_, inputs());
        // Batches start small, so that the first rows of large tensors show soon.
        constexpr int64_t kLargestBatch = 256;
        const auto count = std::ssize(matches_);
        for (Range batch; batch.end < count;) {
            batch =
                Range{batch.end, batch.end + std::clamp<int64_t>(batch.end / 2, 2, kLargestBatch)}.within({0, count});
            judge(batch);
            if (listener.judged) listener.judged(result_, batch);
        }
        return std::move(result_);
    }

private:
    struct Openers {
        RunIndex::Opener actual;
        RunIndex::Opener expected;
    };

    /// A dump that is cut short counts once, however many of its tensors are lost.
    void dropRepeatedDamage() {
        std::set<const RunIndex::File*> damaged;
        const auto isRepeat = [&](const RunIndex& run, const RunEntry* entry) {
            return entry != nullptr && !entry->problem.empty() && run.fileOf(*entry).isDump &&
                   !damaged.insert(&run.fileOf(*entry)).second;
        };
        std::erase_if(matches_, [&](const Match& match) {
            return isRepeat(actual_, match.actual) || isRepeat(expected_, match.expected);
        });
    }

    RunPair rowOf(const Match& match) const {
        const RunIndex& run = match.actual != nullptr ? actual_ : expected_;
        const RunEntry& entry = match.actual != nullptr ? *match.actual : *match.expected;
        const RunIndex::File& file = run.fileOf(entry);
        RunPair row{.name = entry.name.empty() ? file.path.filename().string() : entry.name,
                    .port = entry.port,
                    .occurrence = entry.occurrence};
        if (file.dump) row.operatorType = file.dump->operatorType;
        if (file.dump && run.folders().size() > 1) row.folder = run.folders()[file.folder];
        if (match.actual != nullptr) row.actual = actual_.sourceOf(*match.actual);
        if (match.expected != nullptr) row.expected = expected_.sourceOf(*match.expected);
        if (!row.actual || !row.expected) {
            row.outcome = RunPair::Outcome::Unmatched;
            row.reason =
                row.actual ? translated("it is only in the actual run") : translated("it is only in the expected run");
        }
        for (const auto& [side, source] :
             {std::pair(match.expected, &row.expected), std::pair(match.actual, &row.actual)}) {
            if (side == nullptr || side->problem.empty()) continue;
            row.outcome = RunPair::Outcome::Unreadable;
            row.reason = Problem(side->problem).about((*source)->text()).text();
        }
        return row;
    }

    Error noPairError() const {
        const auto unreadable = std::ranges::find(result_.pairs, RunPair::Outcome::Unreadable, &RunPair::outcome);
        if (unreadable != result_.pairs.end() && result_.counts().unmatched == 0)
            return Error("no pair is left to compare: {}", unreadable->reason);
        const auto exampleOf = [](const RunIndex& run) {
            return run.entries().empty() ? translated("no tensors")
                                         : phrase("names such as '{}'", run.entries().front().name);
        };
        return Error("{} and {} have no tensor in common: the one has {}, and the other {}", result_.actual.string(),
                     result_.expected.string(), exampleOf(actual_), exampleOf(expected_))
            .advising({{Setting::Pairing}, translated("pair them with {}")});
    }

    Inputs inputs() const {
        Inputs inputs;
        for (const std::optional<Path>& path : {options_.graph, options_.map}) inputs.add(path.value_or(Path()));
        for (const RunIndex* run : {&actual_, &expected_}) {
            // An earlier report may lie among a run's files, and is no input.
            for (std::optional<size_t> last; const RunEntry& entry : run->entries()) {
                if (std::exchange(last, entry.file) != entry.file) inputs.add(run->fileOf(entry).path);
            }
            for (const RunIndex::File& file : run->files()) {
                if (file.path.filename() == NameMapping::kFileName) inputs.add(file.path);
            }
        }
        return inputs;
    }

    /// The graph speaks only where the dump is silent.
    void addGraphFacts(const RunEntry& entry, Source& source) const {
        const auto* output = entry.port ? aliases_.graphOutput(entry.name, *entry.port) : nullptr;
        const Recorded& recorded = source.array->recorded;
        if (output == nullptr || !recorded.format ||
            (recorded.shape && (recorded.origin || recorded.shape != output->shape)))
            return;
        if (recorded.format->plain()) return;
        source.options = source.options.orElse({.origin = output->origin, .shape = output->shape});
    }

    std::pair<Source, Source> open(int64_t number, Openers& openers) {
        const Task quiet{task_.cancelled};
        const Match& match = matches_[number];
        std::pair sources(openers.actual.open(*match.actual, quiet), openers.expected.open(*match.expected, quiet));
        shareOptions(options_.both, sources.first, sources.second);
        addGraphFacts(*match.actual, sources.first);
        if (sources.first.options != ReadOptions() || sources.second.options != ReadOptions())
            result_.pairs[number].options = std::make_shared<const std::pair<ReadOptions, ReadOptions>>(
                sources.first.options, sources.second.options);
        return sources;
    }

    ToleranceOptions toleranceOf(int64_t number) const {
        ToleranceOptions tolerance = options_.tolerance;
        const std::optional<DumpName>& dump = actual_.fileOf(*matches_[number].actual).dump;
        if (dump && dump->timestamp) tolerance.carried = carried_;
        return tolerance;
    }

    void measure(int64_t number, Openers& openers, const Task& task) {
        RunPair& row = result_.pairs[number];
        try {
            const auto [a, b] = open(number, openers);
            const ToleranceOptions options = toleranceOf(number);
            Lineup lineup = lineUp(a, b, options, {task.cancelled});
            row.warnings = std::move(lineup.warnings);
            row.reason = lineup.shapeMismatch.text();
            row.outcome = RunPair::Outcome::ShapeMismatch;
            if (!lineup.pair) return;
            const Survey surveyed = survey(*lineup.pair, task.between(0, 0.3));
            const Tolerance tolerance = Tolerance::resolve(options, *lineup.pair, surveyed);
            const Comparison comparison =
                compare(*lineup.pair, surveyed, tolerance, task.between(0.3, 1), Detail::Figures);
            row.figures = RunPair::Figures::of(*lineup.pair, comparison);
            row.carried = tolerance.carried;
            row.outcome = comparison.passes() ? RunPair::Outcome::Pass : RunPair::Outcome::Fail;
        } catch (const Error& error) {
            row.outcome = RunPair::Outcome::Unreadable;
            row.figures.reset();
            row.carried.reset();
            row.reason = error.what();
        }
    }

    Task shareOf(Range rows) const {
        const auto at = [&](int64_t row) {
            return 0.1 + 0.9 * static_cast<double>(row) / static_cast<double>(matches_.size());
        };
        return task_.between(at(rows.begin), at(rows.end));
    }

    /// A verdict depends on those before it, through the carried error. But that seldom grows, so a batch is measured
    /// on all threads against the error at its start, and only a pair whose result that could change is measured again.
    void judge(Range batch) {
        std::vector<Range> groups;
        for (int64_t number = batch.begin; number < batch.end; ++number) {
            if (result_.pairs[number].outcome != RunPair::Outcome::Pending) continue;
            const bool sharesFile = !groups.empty() && groups.back().end == number && groups.back().size() < 16 &&
                                    matches_[number - 1].actual->file == matches_[number].actual->file;
            if (!sharesFile) groups.push_back({number, number});
            ++groups.back().end;
        }
        parallelFor(std::ssize(groups), {task_.cancelled}, [&](int64_t group) {
            Openers openers{RunIndex::Opener(actual_), RunIndex::Opener(expected_)};
            for (int64_t number = groups[group].begin; number < groups[group].end; ++number)
                measure(number, openers,
                        batch.size() <= 2 && group == 0 ? shareOf({number, number + 1}) : Task{task_.cancelled});
        });
        Openers openers{RunIndex::Opener(actual_), RunIndex::Opener(expected_)};
        for (int64_t number = batch.begin; number < batch.end; ++number) settle(number, openers);
        shareOf(batch).report(1);
    }

    void settle(int64_t number, Openers& openers) {
        RunPair& row = result_.pairs[number];
        if (row.carried && row.carried != row.carried->atLeast(carried_)) {
            if (row.outcome == RunPair::Outcome::Pass && row.figures->mismatches == 0) {
                row.figures->tolerance = row.figures->tolerance.carrying(carried_);
                row.carried = row.figures->tolerance.carried;
            } else {
                measure(number, openers, {task_.cancelled});
            }
        }
        if (row.carried && row.outcome == RunPair::Outcome::Pass && row.figures->mismatches == 0 &&
            row.port->isOutput())
            carried_ = carried_.atLeast({row.figures->metrics.relL2.value_or(0), row.figures->peak});
        if (!row.fails()) return;
        row.isDownstream = result_.divergence.has_value();
        if (!result_.divergence) diagnose(number, openers);
    }

    void diagnose(int64_t number, Openers& openers) {
        const Task quiet{task_.cancelled};
        const auto [a, b] = open(number, openers);
        result_.divergence = Divergence{static_cast<size_t>(number), Diagnosis::of(a, b, toleranceOf(number), quiet),
                                        traceInputs(actual_, matches_, result_.pairs, number, quiet)};
    }

    const DiffOptions& options_;
    const Task& task_;
    RunResult result_;
    Aliases aliases_;
    RunIndex actual_;
    RunIndex expected_;
    std::vector<Match> matches_;
    Carried carried_;
};

}  // namespace

bool areRuns(const SourceName& actual, const SourceName& expected, const Task& task) {
    if (isFolder(actual.path) && isFolder(expected.path)) return true;
    bool hasSeveral = false;
    for (const SourceName& side : {actual, expected}) {
        if (!side.tensor.empty()) return false;
        // These hold one tensor, and text is slow to list.
        if (hasExtension(side.path.filename().string(), ".npy .csv .tsv") && !isFolder(side.path)) return false;
    }
    for (const SourceName& side : {actual, expected}) {
        const auto file = isFolder(side.path) ? nullptr : TensorFile::open(side.path, task);
        if (file && !file->namesItsTensors()) return false;
        hasSeveral = hasSeveral || !file || file->arrays.size() > 1;
    }
    return hasSeveral;
}

RunResult compareRuns(const Path& actual, const Path& expected, const DiffOptions& options, const Task& task,
                      const RunListener& listener) {
    return RunComparison(actual, expected, options, task).run(listener);
}

}  // namespace tilescope
