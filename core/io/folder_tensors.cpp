#include "core/io/folder_tensors.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/formats/name_mapping.h"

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
    : folder_(folder),
      levels_(searchFolder(folder, warnings, task)),
      rawOptions_(options),
      typedOptions_(std::move(options)) {
    for (const FolderLevel& level : levels_) {
        for (const FolderEntry& entry : level.files) files_.push_back({&level, &entry});
    }
    if ((rawOptions_.dtype || rawOptions_.skip) && std::ranges::any_of(files_, holdsRawBytes))
        typedOptions_ = typedOptions_.withoutRawOnes();
}

std::vector<Source> FolderTensors::open(const File& file, const Task& task) const {
    const auto opened = openIfTensors(*file.entry, task);
    if (!opened || opened->arrays.empty()) return {};
    std::vector<Source> sources = sourcesOf(opened);
    for (Source& source : sources) source.options = source.raw() ? rawOptions_ : typedOptions_;
    return sources;
}

void FolderTensors::warnOfPassedOver(std::span<const File> others, Warnings& warnings) const {
    constexpr size_t kMostListed = 8;
    std::vector<std::string> names;
    for (const auto& [level, entry] : others) {
        // msprobe's own files are read with the run.
        const bool isUsed = entry->name == NameMapping::kFileName || entry->name == "dump.json" ||
                            entry->name == "construct.json" || entry->name == "stack.json";
        if (!isUsed) names.push_back(level->relative / entry->name);
    }
    for (const FolderLevel& level : levels_) {
        for (const std::string& name : level.besideShards) names.push_back(level.relative / name);
    }
    // Those that might have held values come first.
    std::ranges::stable_partition(names, std::not_fn(isNamedAsOtherKind));
    if (!names.empty())
        warnings.push_back(Problem(phrase("these are passed over: {}", listed(names, kMostListed))).about(folder_));
}

}  // namespace tilescope
