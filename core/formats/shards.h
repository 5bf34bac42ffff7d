#pragma once

#include <set>
#include "core/formats/tensor_file.h"

namespace tilescope {

/// A checkpoint in several files, by the index that gives each tensor's shard.
std::optional<TensorFile> readShards(const Opening& opening);

constexpr std::string_view kShardIndexEnding = ".index.json";

/// Other programs name files so too.
bool isShardIndex(const Path& path);
/// The shards that an index names, as far as it can be read.
std::set<std::string> shardsNamedBy(const Path& index);

}  // namespace tilescope
