#include "core/runs/run_index.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/formats/limits.h"

namespace tilescope {
namespace {

bool isScratch(const Source& source) {
    return source.file->kind == FileKind::Dump && Port{source.array->name}.isScratch();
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

}  // namespace

RunIndex::RunIndex(const Path& path, const ReadOptions& options, Warnings& warnings, const Task& task) {
    if (isFolder(path)) {
        indexFolder(path, options, warnings, task);
        return;
    }
    const auto file = TensorFile::open(path, task);
    std::ranges::copy(file->labelledWarnings(), std::back_inserter(warnings));
    files_.push_back({.path = path, .isDump = file->kind == FileKind::Dump});
    kept_.push_back(std::make_shared<const std::vector<Source>>(sourcesOf(file, options)));
    for (size_t number = 0; const Source& source : *kept_[0]) {
        const std::string& name = source.array->name;
        if (!isScratch(source))
            entries_.push_back({.array = number, .tensor = name, .name = name, .problem = source.array->problem});
        ++number;
    }
    if (!file->problem.empty()) entries_.push_back({.problem = file->problem});
}

void RunIndex::indexFolder(const Path& folder, const ReadOptions& options, Warnings& warnings, const Task& task) {
    found_ = folder_.emplace(folder, options, warnings, task).files();
    const size_t records = std::erase_if(found_, [](const FolderTensors::File& file) {
        return file.entry->dump && file.entry->dump->isOverflowRecord();
    });
    if (records > 0) {
        warnings.push_back(Problem(phrase("it has {}, which `tilescope-cli info` decodes",
                                          counted(static_cast<int64_t>(records), "overflow record")))
                               .about(folder.string()));
    }
    std::map<const FolderLevel*, size_t> folderNumbers;
    for (const FolderTensors::File& file : found_) {
        if (file.entry->dump && folderNumbers.emplace(file.level, folders_.size()).second)
            folders_.push_back(file.level->relative);
    }
    sortByClock(found_);
    for (const FolderTensors::File& file : found_)
        files_.push_back({file.entry->path, file.entry->dump, folderNumbers[file.level]});

    kept_.resize(files_.size());
    std::vector<std::vector<RunEntry>> listed(files_.size());
    std::vector<Warnings> noted(files_.size());
    parallelFor(std::ssize(files_), task,
                [&](int64_t number) { listed[number] = indexFile(number, noted[number], {task.cancelled}); });
    for (const Warnings& notes : noted) std::ranges::copy(notes, std::back_inserter(warnings));
    for (std::vector<RunEntry>& entries : listed) {
        std::ranges::move(entries, std::back_inserter(entries_));
        about(folder.string(), [&] { checkTensorCount(entries_.size()); });
    }
    countOccurrences();
}

std::vector<RunEntry> RunIndex::indexFile(size_t number, Warnings& warnings, const Task& task) {
    constexpr size_t kTensorsWorthKeeping = 256;
    const auto& [level, entry] = found_[number];
    File& file = files_[number];
    if (file.dump && file.dump->port)
        return {{.file = number, .name = file.dump->operatorName, .port = file.dump->port}};
    RunEntry whole{
        .file = number,
        .name = file.dump ? file.dump->operatorName : (level->relative / withoutExtension(entry->name)).string()};
    std::vector<RunEntry> entries;
    try {
        std::vector<Source> sources = folder_->open(found_[number], task);
        if (sources.empty()) return {};
        const TensorFile& opened = *sources.front().file;
        warnings = opened.labelledWarnings();
        file.isDump = opened.kind == FileKind::Dump;
        if (!file.isDump) file.dump.reset();
        for (size_t array = 0; array < sources.size(); ++array) {
            const Source& source = sources[array];
            if (isScratch(source)) continue;
            entries.push_back({.file = number,
                               .array = array,
                               .tensor = source.name().tensor,
                               .name = file.dump ? whole.name : nameInFolder(*level, *entry, opened, *source.array),
                               .port = file.dump ? std::optional(Port{source.array->name}) : std::nullopt,
                               .problem = source.array->problem});
        }
        whole.problem = opened.problem;
        if (sources.size() >= kTensorsWorthKeeping)
            kept_[number] = std::make_shared<const std::vector<Source>>(std::move(sources));
    } catch (const Error& error) {
        whole.problem = error.what();
    }
    if (!whole.problem.empty()) entries.push_back(std::move(whole));
    return entries;
}

void RunIndex::countOccurrences() {
    // A dump counts once, whatever tensors it has; a file of one tensor counts for its own port.
    std::map<std::tuple<size_t, std::string_view, std::string_view>, int64_t> seen;
    const RunEntry* previous = nullptr;
    for (RunEntry& entry : entries_) {
        const File& file = fileOf(entry);
        if (!file.dump) continue;
        const bool sameFile = previous != nullptr && previous->file == entry.file;
        const std::string_view port = file.dump->port ? std::string_view(file.dump->port->name) : std::string_view();
        entry.occurrence = sameFile ? previous->occurrence : seen[{file.folder, entry.name, port}]++;
        previous = &entry;
    }
}

bool RunIndex::holdsInputs() const {
    return std::ranges::any_of(entries_, [](const RunEntry& entry) { return entry.port && !entry.port->isOutput(); });
}

Source RunIndex::Opener::open(const RunEntry& entry, const Task& task) {
    if (file_ != entry.file) {
        const Sources& kept = index_.kept_[entry.file];
        sources_ =
            kept ? kept
                 : std::make_shared<const std::vector<Source>>(index_.folder_->open(index_.found_[entry.file], task));
        file_ = entry.file;
    }
    const bool isThere =
        entry.array < sources_->size() &&
        (entry.tensor.empty() ? sources_->size() == 1 : (*sources_)[entry.array].array->name == entry.tensor);
    if (isThere) return (*sources_)[entry.array];
    throw Error("expected {}, found {}",
                entry.tensor.empty() ? translated("one tensor, as its name says")
                                     : translated("the tensors that it had when it was listed"),
                counted(std::ssize(*sources_), "tensor"))
        .about(index_.fileOf(entry).path.string());
}

}  // namespace tilescope
