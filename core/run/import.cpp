// The importer of operator dumps, goldens and plain files, which their names describe.

#include "core/run/import.h"

#include <algorithm>
#include <deque>
#include <map>

#include "core/base/text.h"
#include "core/formats/limits.h"
#include "core/formats/name_mapping.h"
#include "core/formats/shards.h"
#include "core/io/folder_tensors.h"
#include "core/run/msprobe_folders.h"

namespace tilescope {
namespace {

Operand operandAt(Port port, OperandFile file) {
    const Operand::Role role = port.name.empty() || port.isOutput() ? Operand::Role::Output : Operand::Role::Input;
    return {.port = std::move(port), .role = role, .file = std::make_shared<const OperandFile>(std::move(file))};
}

Call plainCall(std::string name, OperandFile file) {
    return {.name = std::move(name), .operands = {operandAt({}, std::move(file))}};
}

Call operatorCall(const DumpName& name) {
    return {.name = name.operatorName,
            .type = name.operatorType,
            .kind = Call::Kind::Operator,
            .launch = name.launch,
            .isTimed = name.timestamp.has_value()};
}

/// Calls `take(array, where it lies)` for each tensor.
template <class Take>
void forEachTensor(const std::shared_ptr<const TensorFile>& file, const std::string& realName, bool keeps,
                   const Take& take) {
    const bool isDump = file->kind == FileKind::Dump;
    std::vector<std::reference_wrapper<const StoredArray>> arrays(file->arrays.begin(), file->arrays.end());
    // Its usual writer sorts the names as text, which would blame layer 10 before layer 2.
    if (file->kind == FileKind::Safetensors) std::ranges::stable_sort(arrays, naturalLess, &StoredArray::name);
    for (const StoredArray& array : arrays) {
        if (isDump && Port{array.name}.isScratch()) continue;
        OperandFile where{.source = Source{file, &array}.name(),
                          .realName = realName,
                          .array = static_cast<size_t>(&array - file->arrays.data()),
                          .isDump = isDump,
                          .listing = keeps ? file : nullptr,
                          .problem = array.problem};
        if (!array.goldenName.empty()) where.golden = {array.goldenName, Port::output(array.goldenOutput)};
        take(array, std::move(where));
    }
}

struct Listed {
    std::vector<Call> calls;
    Warnings warnings;
    FileStamps companions;
    int64_t sliceCount = 1;
};

/// What a file holds beside its tensors stands in the run as unreadable, so that the run does not pass.
Call leftOutCall(std::string name, const TensorFile& file, const std::pair<std::string, std::string>& entry) {
    return plainCall(std::move(name), {.source = {file.path, entry.first}, .problem = entry.second});
}

Listed listFile(const FolderLevel& level, const FolderEntry& entry, const Task& task) {
    constexpr size_t kTensorsWorthKeeping = 256;
    Listed listed;
    OperandFile whole{.source = {entry.path}, .realName = entry.name};
    Call call = entry.dump ? operatorCall(*entry.dump) : Call{.name = level.relative / withoutExtension(entry.name)};
    if (entry.dump && entry.dump->port) {
        call.operands.push_back(operandAt(*entry.dump->port, std::move(whole)));
        return {{std::move(call)}};
    }
    try {
        const auto file = openIfTensors(entry, task);
        if (!file) return {};
        listed = {.warnings = warningsAbout(entry.path, file->warnings), .companions = file->companions};
        if (entry.dump && entry.dump->thread) listed.sliceCount = file->sliceCount;
        if (file->kind != FileKind::Dump) call = {.name = call.name};
        forEachTensor(file, entry.name,
                      file->arrays.size() >= kTensorsWorthKeeping || file->kind == FileKind::Shards ||
                          file->kind == FileKind::Polygraphy,
                      [&](const StoredArray& array, OperandFile where) {
                          if (listed.sliceCount > 1) where.slice = entry.dump->thread;
                          if (call.kind == Call::Kind::Operator)
                              return call.operands.push_back(operandAt({array.name}, std::move(where)));
                          listed.calls.push_back(plainCall(nameInFolder(level, entry, *file, array), std::move(where)));
                      });
        for (const auto& other : file->leftOut)
            listed.calls.push_back(leftOutCall(nameInFolder(level, entry, *file, {.name = other.first}), *file, other));
        whole.problem = file->problem;
    } catch (const Error& error) {
        whole.problem = error.problem().message;
    }
    whole.isDump = call.kind == Call::Kind::Operator;
    if (!whole.problem.empty()) call.operands.push_back(operandAt({}, std::move(whole)));
    if (!call.operands.empty()) listed.calls.push_back(std::move(call));
    return listed;
}

/// Devices and iterations lie in folders of their own, and the dumps' clock orders them all.
void sortByClock(std::vector<FolderTensors::File>& files) {
    const auto hasClock = [](const FolderTensors::File& file) {
        const std::optional<DumpName>& dump = file.entry->dump;
        return dump && dump->timestamp && !dump->isGolden();
    };
    const auto others = std::ranges::stable_partition(files, hasClock);
    std::ranges::stable_sort(files.begin(), others.begin(), {},
                             [](const FolderTensors::File& file) { return *file.entry->dump->timestamp; });
}

/// Counts the runs of each operator, and joins the files that hold one tensor each of the same run.
class OperatorRuns {
public:
    void add(Call call, Run& run) {
        if (call.kind != Call::Kind::Operator) return run.calls.push_back(std::move(call));
        if (call.launch != Launch::Graph && !joinEager(call)) return;
        const Operand& first = call.operands.front();
        Runs& runs = runs_[{call.place, call.name, call.launch == Launch::Graph ? "" : call.type, first.file->slice}];
        const bool isWhole = first.file->isDump;
        call.occurrence = runs.counts[isWhole ? Port() : first.port]++;
        if (!isWhole && call.occurrence < std::ssize(runs.joined)) {
            std::vector<Operand>& operands = run[runs.joined[call.occurrence]].operands;
            operands.insert(std::ranges::upper_bound(operands, first.role, {}, &Operand::role), first);
            return;
        }
        if (!isWhole) runs.joined.push_back(static_cast<CallId>(run.calls.size()));
        run.calls.push_back(std::move(call));
    }

    /// Adds the eager calls that never ended, and gives each call its kernels.
    void finish(Run& run) {
        for (auto& [key, calls] : started_) std::ranges::move(calls, std::back_inserter(run.calls));
        std::map<std::pair<uint32_t, std::string>, std::vector<CallId>> kernels;
        for (Call& call : run.calls) {
            if (call.launch == Launch::Kernel) kernels[{call.place, call.name}].push_back(run.idOf(call));
            if (call.launch != Launch::Eager) continue;
            call.children = std::exchange(kernels[{call.place, call.name}], {});
            for (const CallId child : call.children) run[child].parent = run.idOf(call);
        }
    }

private:
    struct Runs {
        std::map<Port, int64_t> counts;
        std::vector<CallId> joined;
    };

    /// Keeps the inputs of an eager call until its outputs come. False while it waits.
    bool joinEager(Call& call) {
        const auto isAll = [&](Operand::Role role) {
            return std::ranges::count(call.operands, role, &Operand::role) == std::ssize(call.operands);
        };
        if (!call.operands.front().file->isDump) return true;
        std::deque<Call>& waiting = started_[{call.place, call.name, call.type}];
        if (isAll(Operand::Role::Input)) {
            waiting.push_back(std::move(call));
            return false;
        }
        if (isAll(Operand::Role::Output) && !waiting.empty()) {
            call.operands.insert(call.operands.begin(), waiting.front().operands.begin(),
                                 waiting.front().operands.end());
            waiting.pop_front();
        }
        return true;
    }

    std::map<std::tuple<uint32_t, std::string, std::string, std::optional<int64_t>>, Runs> runs_;
    std::map<std::tuple<uint32_t, std::string, std::string>, std::deque<Call>> started_;
};

/// Each slice meets only its own part of a golden, so one that is missing would go unseen.
class SliceCensus {
public:
    void note(const Run& run, int64_t count) {
        const Call& call = run.calls.back();
        Slices& slices = slices_[{call.place, call.name, call.occurrence}];
        slices = {run.idOf(call), count, slices.found + 1};
    }

    void markGaps(Run& run) const {
        for (const auto& [key, slices] : slices_) {
            if (slices.found >= slices.count) continue;
            std::vector<Operand>& operands = run[slices.last].operands;
            operands.push_back(operandAt(
                {}, {.source = {operands.front().file->source.path},
                     .isDump = true,
                     .problem = phrase("expected the dumps of {} slices, found {}", slices.count, slices.found)}));
        }
    }

private:
    struct Slices {
        CallId last{};
        int64_t count = 0;
        int64_t found = 0;
    };

    std::map<std::tuple<uint32_t, std::string, int64_t>, Slices> slices_;
};

void importFolder(Run& run, const ReadOptions& options, const Task& task) {
    const FolderTensors folder(run.path, options, run.warnings, task);
    run.rawOptions = options;
    run.typedOptions = folder.typedOptions();
    std::vector<FolderTensors::File> files = folder.files();
    const size_t records = std::erase_if(files, [](const FolderTensors::File& file) {
        return file.entry->dump && file.entry->dump->isOverflowRecord();
    });
    if (records > 0) {
        run.warnings.push_back(Problem(phrase("it has {}, which `tilescope-cli info` decodes",
                                              counted(static_cast<int64_t>(records), "overflow record")))
                                   .about(run.path));
    }
    std::map<const FolderLevel*, uint32_t> places;
    for (const FolderTensors::File& file : files) {
        if (file.entry->dump && places.emplace(file.level, run.places.size()).second)
            run.places.push_back({.folder = file.level->relative});
    }
    sortByClock(files);
    std::vector<Listed> listed(files.size());
    parallelFor(std::ssize(files), task, [&](int64_t number) {
        listed[number] = listFile(*files[number].level, *files[number].entry, {task.cancelled});
    });
    OperatorRuns runs;
    SliceCensus census;
    std::vector<FolderTensors::File> passedOver;
    for (size_t number = 0; number < files.size(); ++number) {
        const FolderEntry& entry = *files[number].entry;
        // An earlier report may lie among a run's files, and is no part of it.
        if (!listed[number].calls.empty() || entry.name == NameMapping::kFileName) run.files.push_back(entry.path);
        if (listed[number].calls.empty()) passedOver.push_back(files[number]);
        for (const auto& [path, stamp] : listed[number].companions) run.files.push_back(path);
        std::ranges::move(listed[number].warnings, std::back_inserter(run.warnings));
        for (Call& call : listed[number].calls) {
            call.place = places[files[number].level];
            runs.add(std::move(call), run);
            if (listed[number].sliceCount > 1) census.note(run, listed[number].sliceCount);
        }
        about(run.path, [&] { checkTensorCount(run.calls.size()); });
    }
    runs.finish(run);
    census.markGaps(run);
    folder.warnOfPassedOver(passedOver, run.warnings);
}

void importFile(Run& run, const Task& task) {
    const auto file = TensorFile::open(run.path, task);
    for (const auto& [path, stamp] : file->stamps()) run.files.push_back(path);
    run.warnings = warningsAbout(run.path, file->warnings);
    forEachTensor(file, {}, true, [&](const StoredArray& array, OperandFile where) {
        run.calls.push_back(plainCall(array.name, std::move(where)));
    });
    for (const auto& other : file->leftOut) run.calls.push_back(leftOutCall(other.first, *file, other));
    if (!file->problem.empty()) run.calls.push_back(plainCall({}, {.source = {run.path}, .problem = file->problem}));
}

}  // namespace

Run importRun(const Path& path, const ReadOptions& options, const Task& task) {
    Run run{.path = path, .rawOptions = options, .typedOptions = options};
    if (importMsprobe(run, task)) return run;
    isFolder(path) ? importFolder(run, options, task) : importFile(run, task);
    if (run.places.empty()) run.places.emplace_back();
    return run;
}

Path besideShards(const Path& side, const Path& other) {
    const std::string index = containerAt(other).filename();
    if (!index.ends_with(kShardIndexEnding) || containerAt(side) != side) return side;
    const Path whole = side / index.substr(0, index.size() - kShardIndexEnding.size());
    return isReadableFile(whole) ? whole : side;
}

Run runOf(const Source& source) {
    const auto dump = DumpName::parse(source.file->path.filename());
    Call call = dump ? operatorCall(*dump) : Call{.name = source.array->name};
    call.operands = {
        operandAt(dump ? dump->port.value_or(Port{source.array->name}) : Port(), {.source = source.name()})};
    return {.path = source.label(), .places = {Place()}, .calls = {std::move(call)}};
}

bool isRunFolder(const Path& path) {
    return isFolder(path) || path.filename() == kMsprobeIndex;
}

bool areRuns(const SourceName& actual, const SourceName& expected, const Task& task) {
    if (isRunFolder(actual.path) && isRunFolder(expected.path)) return true;
    bool hasSeveral = false;
    for (const SourceName& side : {actual, expected}) {
        if (!side.tensor.empty() || isExpression(side.path)) return false;
        // These hold one tensor, and text is slow to list.
        if (hasExtension(side.path.filename().string(), ".npy .csv .tsv") && !isFolder(side.path)) return false;
    }
    for (const SourceName& side : {actual, expected}) {
        const auto file = isRunFolder(side.path) ? nullptr : openListing(side.path, task);
        if (file && !file->namesItsTensors()) return false;
        hasSeveral = hasSeveral || !file || file->arrays.size() + file->leftOut.size() > 1;
    }
    return hasSeveral;
}

}  // namespace tilescope
