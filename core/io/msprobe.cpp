#include "core/io/msprobe.h"

#include <unordered_map>

#include <algorithm>
#include "core/base/language.h"
#include "core/formats/json.h"

namespace tilescope {

void applyMsprobeOrder(const Path& folder, std::vector<FolderEntry>& entries, Warnings& warnings) {
    const Path whole = normalPath(folder);
    const Path index = whole.parent_path() / "dump.json";
    if (whole.filename() != "dump_tensor_data" || !FileStamp::of(index).exists()) return;
    std::unordered_map<std::string, int64_t> ranks;
    try {
        forEachJsonValue(readJsonText(index), {"data", "*"},
                         [&](auto keys, const auto&) { ranks.emplace(keys.back(), ranks.size()); });
    } catch (const Error& error) {
        warnings.push_back(error.problem().about(index).so(translated("the execution order is unknown")));
    }
    for (FolderEntry& entry : entries) {
        const std::string stem = withoutExtension(entry.name);
        // A call's name has dots too, so the longest one that the file's name starts with is its own.
        for (size_t dot = stem.rfind('.'); !entry.isFolder && dot != std::string::npos && dot > 0;
             dot = stem.rfind('.', dot - 1)) {
            const auto call = ranks.find(stem.substr(0, dot));
            if (call == ranks.end()) continue;
            entry.dump = {.operatorName = call->first, .port = Port{stem.substr(dot + 1)}};
            break;
        }
    }
    std::ranges::stable_sort(entries, {}, [&](const FolderEntry& entry) {
        const auto call = entry.dump ? ranks.find(entry.dump->operatorName) : ranks.end();
        return entry.isFolder ? -1 : call == ranks.end() ? std::ssize(ranks) : call->second;
    });
}

}  // namespace tilescope
