#include "app/cli/command.h"

namespace tilescope::cli {

std::vector<Source> openSources(const std::string& text, const ReadOptions& options) {
    const SourceName name = SourceName::parse(text);
    if (!name.tensor.empty()) return {Source::open(name, options)};
    const auto file = TensorFile::open(name.path);
    std::vector<Source> sources;
    for (const StoredArray& array : file->arrays) sources.push_back({file, &array, options});
    return sources;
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
