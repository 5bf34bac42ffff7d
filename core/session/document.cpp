#include "core/session/document.h"

namespace tilescope {

bool Document::showsSameAs(const Document& other) const {
    const auto choicesOf = [](const Document& own) {
        return std::tie(own.page, own.selected, own.partner, own.isChecking, own.overview, own.readings, own.tolerance,
                        own.kernel, own.graph, own.target, own.call);
    };
    const auto viewOf = [](const auto& pane) {
        const Look& look = pane.second;
        return std::tie(look.kind, look.arrangement, look.slice, look.zoom, look.isSquare);
    };
    return choicesOf(*this) == choicesOf(other) && attributes.texts() == other.attributes.texts() &&
           runText() == other.runText() && std::ranges::equal(looks, other.looks, {}, viewOf, viewOf);
}

void Document::mapPaths(const std::function<Path(const Path&)>& mapped) {
    const auto map = [&](Path& path) {
        if (!path.empty() && !path.native().starts_with('=')) path = mapped(path);
    };
    const auto mapAny = [&](std::optional<Path>& path) {
        if (path) map(*path);
    };
    for (SourceName& root : roots) map(root.path);
    map(selected.path);
    map(partner.path);
    mapAny(overview);
    mapAny(graph);
    if (kernel.baseline) map(kernel.baseline->path);
    for (const auto& [key, options] : std::exchange(readings.entries, {})) {
        SourceName name = key.second;
        map(name.path);
        readings.set(name, options, key.first);
    }
    if (!run) return;
    map(run->actual);
    map(run->expected);
    mapAny(run->options.graph);
    mapAny(run->options.map);
    if (run->options.kernel.baseline) map(run->options.kernel.baseline->path);
}

}  // namespace tilescope
