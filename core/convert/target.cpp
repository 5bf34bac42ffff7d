#include "core/convert/target.h"

#include "core/base/language.h"

namespace tilescope {

Layout targetLayout(const Layout& source, DType sourceType, const TargetOptions& options) {
    const DType dtype = options.cast.value_or(sourceType);
    if (options.keepLayout) {
        source.format().checkWritable();
        Tiling tiling = options.tiles.orElse(source.tiles()).resolve(source.format(), dtype);
        tiling.vectorAsColumn = source.tiling().vectorAsColumn && options.tiles == TileChoice();
        return {source.format(), source.shape(), source.axes(), tiling};
    }
    const Format format = options.format.value_or(Format());
    if (format == Format()) return Layout::plain(source.shape(), source.axes());
    format.checkWritable();
    if (format.name() == "FRACTAL_Z" && !source.axes().named() && source.shape().rank() > 2) {
        // It would be taken for a batch of matrices, where a filter is almost surely meant.
        throw Error("FRACTAL_Z needs named axes or a matrix, and ND {} is neither", source.shape().text())
            .advising({{Setting::Layout}, translated("say their order with {}, such as {}"), "NCHW"});
    }
    // Groups belong to the filter, and tile sizes to the target.
    const TileChoice tiles = options.tiles.orElse({.groups = source.tiling().groups});
    return {format, source.shape(), source.axes(), tiles.resolve(format, dtype)};
}

Warnings unusedTileOptions(const Layout& target, const TargetOptions& options) {
    Warnings unused;
    const auto check = [&](bool given, bool used, std::string_view option) {
        if (given && !used) unused.push_back(phrase("{} has no effect on {}", option, target.format().name()));
    };
    check(options.tiles.c0.has_value(), target.format()->usesC0, "--to-c0");
    check(options.tiles.m0.has_value(), target.format()->usesM0, "--to-m0");
    check(options.tiles.groups.value_or(1) > 1, target.format()->usesGroups, "--to-groups");
    return unused;
}

}  // namespace tilescope
