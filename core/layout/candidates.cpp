#include "core/layout/candidates.h"

#include "core/base/error.h"

namespace tilescope {
namespace {

/// The namings of a shape that a format can start from.
std::vector<Axes> namingsFor(const Format& format, const Shape& shape, const Axes& axes) {
    if (!format.needsNames()) return {axes};
    const size_t rank = nameOf(format->home).size();
    if (axes.named()) return nameOf(axes.origin()).size() == rank ? std::vector{axes} : std::vector<Axes>();
    if (shape.rank() == 2 && format.name() == "FRACTAL_Z") return {axes};
    std::vector<Axes> namings;
    if (shape.rank() != rank) return namings;
    for (const Origin origin : originsOfRank(rank)) {
        if (!format.plain() || origin != format->home) namings.emplace_back(origin, rank);
    }
    return namings;
}

}  // namespace

std::vector<Layout> candidateLayouts(const Shape& shape, const Axes& axes, DType dtype) {
    std::vector<Layout> layouts{Layout::plain(shape, axes)};
    const auto add = [&](const Format& format, const Tiling& tiling) {
        for (const Axes& naming : namingsFor(format, shape, axes)) {
            try {
                layouts.emplace_back(format, shape, naming, tiling);
            } catch (const Error&) {
                continue;  // The format cannot hold this shape.
            }
        }
    };
    for (const Format& format : Format::all()) {
        const bool repeatsAnother = format == Format() || format == layouts.front().format() ||
                                    (format->fixedC0 != 0 && format->family == Format::Family::Matrix);
        if (!repeatsAnother) add(format, TileChoice().resolve(format, dtype));
    }
    for (const int64_t c0 : {16, 32, 8, 4, 64}) {
        for (const Format& format : Format::all()) {
            if (format->usesC0 && format->fixedC0 == 0 && TileChoice().resolve(format, dtype).c0 != c0)
                add(format, TileChoice{.c0 = c0}.resolve(format, dtype));
        }
    }
    return layouts;
}

}  // namespace tilescope
