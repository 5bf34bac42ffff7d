#include "core/io/folder.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/formats/described_name.h"
#include "core/formats/limits.h"
#include "core/formats/name_mapping.h"
#include "core/formats/polygraphy.h"
#include "core/formats/shards.h"
#include "core/formats/table_reader.h"
#include "core/io/msprobe.h"

namespace tilescope {
namespace {

void resolveNames(const Path& folder, std::vector<FolderEntry>& entries, Warnings& warnings) {
    std::optional<NameMapping> mapping;
    const auto isNumbered = [](const FolderEntry& entry) {
        return !entry.isFolder && NameMapping::isNumber(entry.name);
    };
    if (std::ranges::any_of(entries, isNumbered)) mapping.emplace(folder, warnings);
    for (FolderEntry& entry : entries) {
        if (entry.isFolder) continue;
        if (mapping) entry.name = mapping->realName(entry.name);
        entry.dump = DumpName::parse(entry.name);
    }
}

bool isIndexEntry(const FolderEntry& entry) {
    return isShardIndex(entry.path);
}

FolderLevel levelOfShards(const Path& relative, std::span<const FolderEntry> entries) {
    FolderLevel level{relative};
    std::ranges::copy_if(entries, std::back_inserter(level.files), isIndexEntry);
    std::set<std::string> parts;
    for (const FolderEntry& index : level.files) {
        parts.merge(shardsNamedBy(index.path));
        parts.insert(index.name);
    }
    for (const FolderEntry& entry : entries) {
        if (!parts.contains(entry.name)) level.besideShards.push_back(entry.name + (entry.isFolder ? "/" : ""));
    }
    return level;
}

class FolderSearch {
public:
    FolderSearch(Warnings& warnings, const Task& task) : warnings_(warnings), task_(task) {}

    void visit(const Path& folder, const Path& relative) {
        // A symbolic link may lead back up.
        const FileId id = FileStamp::of(folder).id;
        if (std::ranges::count(ancestors_, id) > 0) return;
        ancestors_.push_back(id);
        about(folder.string(), [&] { checkNesting(ancestors_.size()); });
        std::vector<FolderEntry> entries = listFolder(folder, warnings_, task_);
        about(folder.string(), [&] { checkTensorCount(seen_ += entries.size()); });
        if (std::ranges::any_of(entries, isIndexEntry)) {
            levels_.push_back(levelOfShards(relative, entries));
            entries.clear();
        }
        const auto files = std::ranges::find(entries, false, &FolderEntry::isFolder);
        if (files != entries.end())
            levels_.push_back({relative, {std::make_move_iterator(files), std::make_move_iterator(entries.end())}});
        for (auto inner = entries.begin(); inner != files; ++inner) visit(inner->path, relative / inner->name);
        ancestors_.pop_back();
    }

    std::vector<FolderLevel> take() { return std::move(levels_); }

private:
    Warnings& warnings_;
    const Task& task_;
    std::vector<FolderLevel> levels_;
    std::vector<FileId> ancestors_;
    size_t seen_ = 0;
};

}  // namespace

bool isFolder(const Path& path) {
    std::error_code missing;
    return is_directory(path, missing);
}

Path containerAt(const Path& path) {
    std::vector<Path> indexes;
    std::error_code error;
    for (std::filesystem::directory_iterator at(path, error), end; !error && at != end; at.increment(error)) {
        if (!at->path().filename().string().starts_with('.') && isShardIndex(at->path())) indexes.push_back(at->path());
    }
    return indexes.empty() ? path : std::ranges::min(indexes);
}

std::vector<FolderEntry> listFolder(const Path& folder, Warnings& warnings, const Task& task) {
    std::vector<FolderEntry> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        task.check();
        std::string name = at->path().filename();
        if (name.starts_with('.')) continue;
        if (entries.size() == kMaxTensors)
            throw Error("it holds more files than the limit of {}", kMaxTensors).about(folder.string());
        std::error_code dangling;
        entries.push_back({at->path(), std::move(name), at->is_directory(dangling)});
    }
    if (error) throw Error("cannot list it: {}", error.message()).about(folder.string());
    resolveNames(folder, entries, warnings);

    const auto rank = [](const FolderEntry& entry) {
        // ATB keeps an operation's inputs in "before" and its outputs in "after", beside its inner operations.
        const int64_t stage = entry.name == "before" ? -1 : static_cast<int64_t>(entry.name == "after");
        const std::optional<int64_t> time = entry.isFolder ? stage : entry.dump ? entry.dump->timestamp : std::nullopt;
        return std::tuple(!entry.isFolder, !time, time);
    };
    std::ranges::sort(entries, [&](const FolderEntry& left, const FolderEntry& right) {
        return rank(left) != rank(right) ? rank(left) < rank(right) : naturalLess(left.name, right.name);
    });
    applyMsprobeOrder(folder, entries, warnings);
    return entries;
}

std::vector<FolderLevel> searchFolder(const Path& folder, Warnings& warnings, const Task& task) {
    FolderSearch search(warnings, task);
    search.visit(folder, {});
    return search.take();
}

bool isNamedAsOtherKind(const std::string& fileName) {
    return fileName == NameMapping::kFileName || hasExtension(fileName, ".json .log .md .html .py .sh");
}

std::shared_ptr<const TensorFile> openIfTensors(const FolderEntry& entry, const Task& task) {
    if (isNamedAsOtherKind(entry.name) && !isShardIndex(entry.path) && !isPolygraphy(entry.path)) return nullptr;
    const bool promisesTensors =
        entry.dump || (withoutExtension(entry.name) != entry.name && !hasExtension(entry.name, kTableExtensions));
    if (std::error_code missing;
        !promisesTensors && (!is_regular_file(entry.path, missing) || is_empty(entry.path, missing)))
        return nullptr;
    try {
        auto file = TensorFile::open(entry.path, task, entry.name);
        const bool isOther = file->kind == FileKind::KernelLog || (file->kind == FileKind::Raw && !promisesTensors);
        return isOther ? nullptr : file;
    } catch (const NoTensors&) {
        if (hasExtension(entry.name, ".npy")) throw;  // An array of objects may well hold the tensor that was meant.
        return nullptr;
    }
}

std::string nameInFolder(const FolderLevel& level, const FolderEntry& entry, const TensorFile& file,
                         const StoredArray& array) {
    if (file.kind == FileKind::Shards) return (level.relative / "").string() + array.name;
    // Other files have these endings too.
    const bool dropsEnding =
        file.kind == FileKind::Onnx || file.kind == FileKind::MindSpore || file.kind == FileKind::Polygraphy;
    std::string name =
        dropsEnding ? Path(entry.name).stem().string() : withoutDescription(withoutExtension(entry.name));
    if (file.namesItsTensors()) name += (file.kind == FileKind::Dump ? "." : "/") + array.name;
    return level.relative.empty() ? name : level.relative.string() + "/" + name;
}

}  // namespace tilescope
