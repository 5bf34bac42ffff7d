#include "core/base/text.h"
#include "core/engine/handlers.h"
#include "core/engine/opening.h"
#include "core/formats/limits.h"
#include "core/io/folder.h"
#include "core/run/import.h"

namespace tilescope {
namespace {

using Kind = ListEntry::Kind;

ListEntry entryOf(const StoredArray& array) {
    ListEntry entry{.kind = Kind::Tensor, .key = array.name, .name = array.name, .problem = array.problem};
    if (const std::optional<Format>& format = array.recorded.format) {
        entry.detail = format->name();
    } else if (array.dtype) {
        entry.detail = nameOf(*array.dtype);
    }
    if (array.core) entry.detail = phrase("core {}", *array.core);
    return entry;
}

void joinLoneFolders(ListEntry& entry, const Path& parent, FileStamps& files, const Task& task) {
    for (size_t depth = 0; depth < kMaxNesting; ++depth) {
        task.check();
        const Path folder = parent / entry.key;
        const FileStamp stamp = FileStamp::of(folder);
        std::error_code error;
        std::filesystem::directory_iterator entries(folder, error);
        if (error || entries == end(entries) || !entries->is_directory(error)) break;
        const Path only = entries->path().filename();
        if (entries.increment(error) != end(entries) || only.string().starts_with('.')) break;
        files[folder] = stamp;
        entry.key = Path(entry.key) / only;
    }
    entry.name = entry.key;
}

}  // namespace

std::vector<Identity> handle(const requests::Identify& request, const Task& /*task*/) {
    std::vector<Identity> identities;
    for (const SourceName& typed : request.names) {
        SourceName name = resolved(typed);
        name.path = normalPath(name.path);
        const Path& path = name.path;
        const bool isMade = isExpression(path);
        ListEntry entry{.kind = isMade           ? Kind::Tensor
                                : isFolder(path) ? Kind::Folder
                                                 : Kind::File,
                        .key = path,
                        .name = path.has_filename() && !isMade ? path.filename() : path};
        if (entry.kind == Kind::File) entry.dump = DumpName::parse(entry.name);
        identities.push_back({name, std::move(entry), FileStamp::of(path).exists(), isRunFolder(path)});
    }
    return identities;
}

ListedEntries handle(const requests::List& request, const Task& task) {
    const Path& path = request.path;
    ListedEntries listed{{{path, FileStamp::of(path)}}};
    try {
        if (request.isFolder) {
            Warnings warnings;
            for (FolderEntry& entry : listFolder(path, warnings, task)) {
                ListEntry& added =
                    listed.entries.emplace_back(ListEntry{.kind = entry.isFolder ? Kind::Folder : Kind::File,
                                                          .key = entry.path.filename(),
                                                          .name = std::move(entry.name),
                                                          .dump = std::move(entry.dump)});
                if (entry.isFolder && request.joinsLoneFolders) joinLoneFolders(added, path, listed.files, task);
            }
            listed.problem = joined(textsOf(warnings), "\n");
        } else if (const auto file = openListing(path, task); file->namesItsTensors()) {
            for (const StoredArray& array : file->arrays) listed.entries.push_back(entryOf(array));
            for (const auto& [name, reason] : file->leftOut)
                listed.entries.push_back(entryOf({.name = name, .problem = reason}));
            listed.problem = file->problem;
        }
    } catch (const Error& error) {
        listed.problem = error.what();
    }
    return listed;
}

FileStamps handle(const requests::FindChanged& request, const Task& /*task*/) {
    FileStamps changed = request.files;
    std::erase_if(changed, [](const auto& entry) { return FileStamp::of(entry.first) == entry.second; });
    return changed;
}

bool handle(const requests::IsNameMap& request, const Task& /*task*/) {
    // A graph as protobuf text is a .txt too.
    return hasExtension(request.path.filename().string(), ".csv .tsv .txt") &&
           (!isReadableFile(request.path) || FileBytes(request.path).text(0, 4096).find(" {\n") == std::string::npos);
}

}  // namespace tilescope
