#include "core/engine/run_stamps.h"

#include "core/formats/limits.h"

namespace tilescope {
namespace {

void addStamp(FileStamps& stamps, const Path& path) {
    if (!stamps.contains(path)) stamps[path] = FileStamp::of(path);
}

/// A comparison's own scratch files change that folder, which would start the next one.
FileStamps withoutScratchFolder(FileStamps stamps) {
    std::error_code none;
    const FileStamp scratch = FileStamp::of(std::filesystem::temp_directory_path(none));
    std::erase_if(stamps, [&](const auto& entry) { return scratch.exists() && entry.second.id == scratch.id; });
    return stamps;
}

void addFoldersBelow(FileStamps& stamps, const Path& root, const Task& task) {
    std::error_code unlisted;  // The comparison reports it.
    size_t seen = 0;
    for (std::filesystem::recursive_directory_iterator at(root, unlisted), end;
         !unlisted && at != end && ++seen <= kMaxTensors; at.increment(unlisted)) {
        task.check();
        if (at->path().filename().string().starts_with('.')) {
            at.disable_recursion_pending();
        } else if (std::error_code dangling; at->is_directory(dangling)) {
            addStamp(stamps, at->path());
        }
    }
}

}  // namespace

FileStamps stampsOf(const RunRequest& request, const Task& task) {
    FileStamps stamps;
    for (const Path& source :
         {request.actual, request.expected, request.options.graph.value_or(Path()),
          request.options.map.value_or(Path()), request.options.kernel.baseline.value_or(SourceName()).path}) {
        if (source.empty()) continue;
        addStamp(stamps, source);
        addFoldersBelow(stamps, source, task);
    }
    return withoutScratchFolder(std::move(stamps));
}

FileStamps withFilesOf(const RunResult& run, FileStamps stamps, const Task& task) {
    for (const Run* side : {run.actual.get(), run.expected.get()}) {
        for (const Path& file : side == nullptr ? std::span<const Path>() : side->files) {
            task.check();
            addStamp(stamps, file);
            addStamp(stamps, file.parent_path());  // It may lie behind a symbolic link.
        }
    }
    for (const Path& file : run.baselineFiles) addStamp(stamps, file);
    return withoutScratchFolder(std::move(stamps));
}

}  // namespace tilescope
