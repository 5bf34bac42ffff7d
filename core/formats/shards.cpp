#include "core/formats/shards.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "core/base/text.h"
#include "core/formats/json.h"
#include "core/formats/limits.h"

namespace tilescope {
namespace {

/// Calls `visit(tensor, shard)`.
template <class Visit>
void forEachWeight(const FileBytes& index, const Visit& visit) {
    checkHeaderSize(index.size());
    forEachJsonValue(readJsonText(index), {"weight_map", "*"}, [&](auto keys, const nlohmann::ordered_json& shard) {
        if (!shard.is_string()) throw Error("its weight_map is damaged: {} has no file", excerpt(keys.back()));
        visit(keys.back(), shard.get<std::string>());
    });
}

bool hasWeightMap(const FileBytes& file) {
    return file.text(0, kMaxHeaderBytes).find(R"("weight_map")") != std::string::npos;
}

/// Loaders take all of a shard's tensors, so those that the index forgets count too.
void addShard(const std::string& name, const Opening& opening,
              const std::unordered_map<std::string, std::string>& shardOf, std::set<std::string>& missing,
              TensorFile& whole) {
    if (hasExtension(name, ".json")) throw Error("expected a shard, found {}", excerpt(name));
    const Path path = opening.beside(name);
    whole.touch(path);
    const auto shard = TensorFile::open(path, opening.task, path.filename());
    for (const StoredArray& array : shard->arrays) {
        if (shardOf.contains(array.name) && shardOf.at(array.name) != name) continue;
        missing.erase(array.name);
        whole.arrays.push_back(array);
    }
    for (const auto& entry : shard->leftOut) {
        missing.erase(entry.first);
        whole.leftOut.push_back(entry);
    }
    whole.companions.insert(shard->companions.begin(), shard->companions.end());
    std::ranges::copy(warningsAbout(name, shard->warnings), std::back_inserter(whole.warnings));
    if (!shard->problem.empty()) whole.problem = name + ": " + shard->problem;
}

}  // namespace

bool isShardIndex(const Path& path) {
    return path.string().ends_with(kShardIndexEnding) && isReadableFile(path) && hasWeightMap(FileBytes(path));
}

std::set<std::string> shardsNamedBy(const Path& index) {
    std::set<std::string> shards;
    try {
        forEachWeight(FileBytes(index), [&](const std::string&, const std::string& shard) { shards.insert(shard); });
    } catch (const Error&) {
        return shards;  // Opening it says why.
    }
    return shards;
}

std::optional<TensorFile> readShards(const Opening& opening) {
    if (!opening.name.ends_with(kShardIndexEnding) || !hasWeightMap(*opening.file)) return std::nullopt;
    std::unordered_map<std::string, std::string> shardOf;
    std::map<std::string, std::set<std::string>> tensorsOf;
    forEachWeight(*opening.file, [&](const std::string& tensor, const std::string& shard) {
        shardOf[tensor] = shard;
        tensorsOf[shard].insert(tensor);
    });
    TensorFile file{.kind = FileKind::Shards};
    for (auto& [shard, missing] : tensorsOf) {
        std::string problem = phrase("the index puts it in {}, which lacks it", shard);
        try {
            addShard(shard, opening, shardOf, missing, file);
        } catch (const Error& error) {
            problem = error.what();
        }
        for (const std::string& name : missing) file.arrays.push_back({.name = name, .problem = problem});
        checkTensorCount(file.arrays.size());
    }
    // The same order however it is sharded, with layer 2 before layer 10.
    std::ranges::stable_sort(file.arrays, naturalLess, &StoredArray::name);
    return file;
}

}  // namespace tilescope
