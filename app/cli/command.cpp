#include "app/cli/command.h"

namespace tilescope::cli {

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

}  // namespace tilescope::cli
