#include "core/io/folder.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/io/tensor_file.h"

namespace tilescope {

std::vector<FolderEntry> listFolder(const Path& folder, const Task& task) {
    std::vector<FolderEntry> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        task.check();
        std::string name = at->path().filename();
        if (name.starts_with('.')) continue;
        if (entries.size() == kMaxTensors)
            throw Error("{}: it holds more files than the limit of {}", folder.string(), kMaxTensors);
        std::error_code dangling;
        const bool isFolder = at->is_directory(dangling);
        auto dump = isFolder ? std::nullopt : DumpName::parse(name);
        entries.push_back({std::move(name), isFolder, std::move(dump)});
    }
    if (error) throw Error("{}: cannot list it: {}", folder.string(), error.message());

    const auto rank = [](const FolderEntry& entry) {
        return std::tuple(!entry.isFolder, !entry.dump, entry.dump ? entry.dump->timestamp : 0);
    };
    std::ranges::sort(entries, [&](const FolderEntry& left, const FolderEntry& right) {
        return rank(left) != rank(right) ? rank(left) < rank(right) : naturalLess(left.name, right.name);
    });
    return entries;
}

}  // namespace tilescope
