#include "app/cli/command.h"
namespace tilescope::cli {

std::vector<Source> openSources(const SourceName& name, const ReadOptions& options, Console& console) {
    return sourcesIn(TensorFile::open(name.path, console.task()), name.tensor, options, console);
}

std::vector<Source> sourcesIn(const std::shared_ptr<const TensorFile>& file, const std::string& tensor,
                              const ReadOptions& options, Console& console) {
    if (tensor.empty()) {
        console.warn(file->labelledWarnings());
        return sourcesOf(file, options);
    }
    const Source source{file, &file->find(tensor), options};
    if (!file->problem.empty()) console.warn({file->path.string() + ": " + file->problem});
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
