#include "app/cli/command.h"
namespace tilescope::cli {

std::vector<Source> openSources(const SourceName& name, const ReadOptions& options, Console& console) {
    return sourcesIn(openListing(name.path, console.task()), name.tensor, options, console);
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
    if (!layout.axes().named() && !layout.axes().names().empty()) json["axes"] = layout.axes().names();
    return json;
}

Layout layoutOf(const ReadOptions& options, std::string_view command) {
    const Format format = options.format.value_or(Format());
    const std::optional<Shape> shape = options.shape ? options.shape : format->shape;
    if (!shape || !options.dtype)
        throw Error("{} needs the tensor's {}--dtype", command, format->shape ? "" : "--shape and ");
    const Origin origin =
        options.origin.value_or(options.axes && options.axes->named() ? options.axes->origin() : format->home);
    const Layout layout(format, *shape, Axes(origin, shape->rank()), options.tiles.resolve(format, *options.dtype));
    return options.axes ? layout.withAxes(*options.axes) : layout;
}

std::string description(DType dtype, const Layout& layout) {
    std::string logical = fmt::format("{} {} {}", nameOf(dtype), layout.axes().text(), layout.shape().text());
    if (layout.format() == Format(layout.axes().origin())) return logical;
    return fmt::format("{}, stored as {} {}", logical, layout.text(), layout.storageShape().text());
}

Json describe(const Source& source, const Reading& reading, const Tensor& viewed) {
    const std::optional<Expression>& view = source.options.view;
    if (!view) return describe(reading.dtype, source.options.axes ? viewed.layout : reading.layout);
    Json json = describe(viewed.dtype, viewed.layout);
    json.update({{"view", view->text()}, {"before_view", describe(reading.dtype, reading.layout)}});
    return json;
}

std::string description(const Source& source, const Reading& reading, const Tensor& viewed) {
    const std::optional<Expression>& view = source.options.view;
    if (!view) return description(reading.dtype, source.options.axes ? viewed.layout : reading.layout);
    return fmt::format("{}, from {} of {}", description(viewed.dtype, viewed.layout), view->text(),
                       description(reading.dtype, reading.layout));
}

}  // namespace tilescope::cli
