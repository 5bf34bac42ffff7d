#include "core/session/option_book.h"

#include <algorithm>

namespace tilescope {

ReadOptions OptionBook::find(const SourceName& name, Reader reader) const {
    if (entries.contains({reader, name})) return entries.at({reader, name});
    for (Path path = name.path; path.has_relative_path(); path = path.parent_path()) {
        if (const auto found = entries.find({reader, {path, ""}}); found != entries.end()) return found->second;
    }
    return reader == Reader::Usual ? ReadOptions() : find(name).withoutView();
}

OptionBook OptionBook::about(const Path& path) const {
    OptionBook part;
    for (const auto& entry : entries) {
        const Path& own = entry.first.second.path;
        if (path.native().starts_with(own.native())) part.entries.insert(entry);
    }
    return part;
}

bool liesIn(const Path& path, const Path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace tilescope
