#include "core/io/folder_tensors.h"

#include <algorithm>

#include "core/base/text.h"

namespace tilescope {
namespace {

bool holdsRawBytes(const FolderTensors::File& file) {
    try {
        const auto opened = hasExtension(file.entry->name, ".bin .raw") ? openIfTensors(*file.entry) : nullptr;
        return opened && sourcesOf(opened).front().raw();
    } catch (const Error&) {
        return false;  // Whoever opens it is told why.
    }
}

}  // namespace

FolderTensors::FolderTensors(const Path& folder, ReadOptions options, Warnings& warnings, const Task& task)
    : levels_(searchFolder(folder, warnings, task)), rawOptions_(options), typedOptions_(std::move(options)) {
    for (const FolderLevel& level : levels_) {
        for (const FolderEntry& entry : level.files) files_.push_back({&level, &entry});
    }
    if ((rawOptions_.dtype || rawOptions_.skip) && std::ranges::any_of(files_, holdsRawBytes))
        typedOptions_ = typedOptions_.withoutRawOnes();
}

std::vector<Source> FolderTensors::open(const File& file, const Task& task) const {
    const auto opened = openIfTensors(*file.entry, task);
    if (!opened) return {};
    std::vector<Source> sources = sourcesOf(opened);
    for (Source& source : sources) source.options = source.raw() ? rawOptions_ : typedOptions_;
    return sources;
}

}  // namespace tilescope
