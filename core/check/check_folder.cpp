#include "core/check/check_folder.h"

#include <mutex>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/io/folder.h"

namespace tilescope {
namespace {

void fillRow(const DumpCheck& check, RunPair& row) {
    const Diagnosis& diagnosis = check.telling().diagnosis;
    const RunPair judged = RunResult::ofOnePair(diagnosis).pairs.front();
    row.port = Port{diagnosis.a.array->name};
    row.actual = judged.actual;
    row.expected = judged.expected;
    row.outcome = judged.outcome;
    row.figures = judged.figures;
    row.reason = judged.reason;
    row.warnings = check.warnings;
}

class FolderCheck {
public:
    FolderCheck(const Path& folder, const CheckOptions& options, const Task& task)
        : options_(options),
          graph_(Aliases::read(options.graph, std::nullopt)),
          result_{.actual = folder, .checkWords = options.words()} {
        const std::vector<FolderLevel> levels = searchFolder(folder, result_.warnings, task);
        for (const FolderLevel& level : levels) list(level);
        if (names_.empty()) throw Error("expected operator dumps in this folder, found none").about(folder.string());
        // One folder needs no name.
        if (result_.pairs.front().folder == result_.pairs.back().folder) {
            for (RunPair& row : result_.pairs) row.folder.clear();
        }
        for (const std::string& unused : options.attributes.unusedBy(names_))
            result_.warnings.push_back(phrase("--attr {} applies to none of the dumps", unused));
    }

    RunResult run(const Task& task, const RunListener& listener) {
        constexpr int64_t kAtOnce = 16;
        if (listener.paired) listener.paired(result_, inputs_);
        const int64_t count = std::ssize(names_);
        for (int64_t first = 0; first < count; first += kAtOnce) {
            const Range rows{first, std::min(first + kAtOnce, count)};
            parallelFor(rows.size(), task.step(first / kAtOnce, ceilDiv(count, kAtOnce)),
                        [&](int64_t i) { check(first + i, {task.cancelled}); });
            if (listener.judged) listener.judged(result_, rows);
        }
        return std::move(result_);
    }

private:
    void list(const FolderLevel& level) {
        std::map<std::string, int64_t> runs;
        for (const FolderEntry& entry : level.files) {
            inputs_.add(entry.path);
            if (!entry.dump || entry.dump->isGolden() || entry.dump->port || entry.dump->isOverflowRecord()) continue;
            names_.push_back(*entry.dump);

            result_.pairs.push_back({.name = entry.dump->operatorName,
                                     .operatorType = entry.dump->operatorType,
                                     .folder = level.relative,
                                     .occurrence = runs[entry.dump->operatorName]++,
                                     .actual = SourceName{entry.path}});
        }
    }

    void check(size_t number, const Task& task) {
        RunPair& row = result_.pairs[number];
        const Path path = row.actual->path;
        row.outcome = RunPair::Outcome::Unchecked;
        if (ops::findOperator(row.operatorType) == nullptr) {
            row.reason = phrase("there is no reference for the type {}", excerpt(row.operatorType));
            return;
        }
        try {
            row.outcome = RunPair::Outcome::Unreadable;
            const OperatorDump dump = OperatorDump::open(path, names_[number], task);
            row.outcome = RunPair::Outcome::Unchecked;
            const DumpCheck checked = DumpCheck::of(dump, options_, graph_, task);
            fillRow(checked, row);
            // The compiler chooses a shape, and no kernel can get it wrong: an attribute is not at its default.
            if (row.outcome == RunPair::Outcome::ShapeMismatch && checked.usesDefaults)
                row.outcome = RunPair::Outcome::Unchecked;
            const std::scoped_lock lock(mutex_);
            if (row.fails() && (!result_.divergence || number < result_.divergence->pair))
                result_.divergence = Divergence{number, checked.telling().diagnosis};
        } catch (const Error& error) {
            row.reason = error.what();
            const std::string own = path.string() + ": ";
            if (row.outcome == RunPair::Outcome::Unchecked && row.reason.starts_with(own))
                row.reason.erase(0, own.size());
        }
    }

    const CheckOptions& options_;
    Aliases graph_;
    RunResult result_;
    std::vector<DumpName> names_;

    Inputs inputs_;
    std::mutex mutex_;
};

}  // namespace

RunResult checkFolder(const Path& folder, const CheckOptions& options, const Task& task, const RunListener& listener) {
    return FolderCheck(folder, options, task).run(task, listener);
}

RunResult asRun(const DumpCheck& check, const CheckOptions& options) {
    RunResult result = RunResult::ofOnePair(check.telling().diagnosis);
    result.actual = check.path;
    result.checkWords = options.words();
    return result;
}

}  // namespace tilescope
