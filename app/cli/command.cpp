#include "app/cli/command.h"
#include <algorithm>

namespace tilescope::cli {

std::vector<Source> openSources(const SourceName& name, const ReadOptions& options, Console& console) {
    const auto file = TensorFile::open(name.path, console.task());
    const auto warn = [&](const std::string& warning) { console.warn({file->path.string() + ": " + warning}); };
    if (name.tensor.empty()) {
        std::ranges::for_each(file->warnings, warn);
        return sourcesOf(file, options);
    }
    const Source source{file, &file->find(name.tensor), options};
    if (!file->problem.empty()) warn(file->problem);
    return {source};
}

Json describe(DType dtype, const Layout& layout) {
    Json json{{"dtype", nameOf(dtype)},
              {"layout", layout.format().name()},
              {"origin", nameOf(layout.axes().origin())},
              {"shape", layout.shape().extents()},
              {"storage_shape", layout.storageShape().extents()}};
    for (const auto& [key, value] : layout.tiles().named()) json[key] = value;
    return json;
}

std::string description(DType dtype, const Layout& layout) {
    std::string logical = fmt::format("{} {} {}", nameOf(dtype), layout.axes().text(), layout.shape().text());
    if (layout.format() == Format(layout.axes().origin())) return logical;
    return fmt::format("{}, stored as {} {}", logical, layout.text(), layout.storageShape().text());
}

}  // namespace tilescope::cli
