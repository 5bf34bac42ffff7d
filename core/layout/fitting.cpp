#include "core/layout/fitting.h"

#include <algorithm>

#include "core/base/error.h"

namespace tilescope {
namespace {

std::optional<Layout> tryLayout(const Format& format, const Shape& shape, const Axes& axes, const Tiling& tiling) {
    try {
        return Layout(format, shape, axes, tiling);
    } catch (const Error&) {
        return std::nullopt;
    }
}

Shape withoutLeadingOnes(const Shape& shape) {
    const auto& extents = shape.extents();
    return Shape({std::ranges::find_if(extents, [](int64_t extent) { return extent != 1; }), extents.end()});
}

/// The cells up to the last one that holds an element.
int64_t cellsInUse(const Mapping& mapping) {
    Index last = mapping.shape().extents();
    for (int64_t& at : last) --at;
    const Swizzle& swizzle = mapping.swizzle();
    int64_t end = mapping.offsetOf(last) + 1;
    if (!swizzle) return end;
    const int64_t least = end;
    end = std::min(ceilDiv(end, swizzle.block()) * swizzle.block(), mapping.partShape().count());
    while (end > least && !mapping.indexAt(end - 1)) --end;
    return end;
}

bool agrees(const Storage& storage, const Layout& layout, Agreement agreement) {
    const Shape& made = layout.storageShape();
    if (layout.format()->family == Format::Family::Strides) {
        return storage.bytes <= storedBytes(storage.dtype, made.count()) &&
               storage.bytes >= storedBytes(storage.dtype, cellsInUse(layout.mapping()));
    }
    if (storedBytes(storage.dtype, made.count()) != storage.bytes) return false;
    if (!storage.shape || agreement == Agreement::SameBytes) return true;
    const Shape& found = *storage.shape;
    if (found == made || found == layout.mapping().partShape()) return true;
    if (agreement == Agreement::Exact) return false;
    if (found.rank() <= 1 || withoutLeadingOnes(found) == withoutLeadingOnes(made)) return true;
    return layout.format().plain() && found.rank() != made.rank() && found.squeezed() == made.squeezed();
}

}  // namespace

Tiling Storage::tiling() const {
    TileChoice shown;
    if (shape && shape->rank() >= 4 && shape->count() > 0 && format->family != Format::Family::Aligned) {
        if (format->fixedC0 == 0) shown.c0 = (*shape)[shape->rank() - 1];
        shown.m0 = (*shape)[shape->rank() - 2];
    }
    return tiles.orElse(shown).resolve(format, dtype);
}

std::optional<Layout> fitLayout(const Storage& storage, const Shape& shape, const Axes& axes, Agreement agreement) {
    Tiling tiling =
        agreement == Agreement::SameBytes ? storage.tiles.resolve(storage.format, storage.dtype) : storage.tiling();
    for (const bool asColumn : {false, true}) {
        if (asColumn && (shape.rank() != 1 || storage.format->family != Format::Family::Matrix)) break;
        tiling.vectorAsColumn = asColumn;
        auto layout = tryLayout(storage.format, shape, axes, tiling);
        if (layout && agrees(storage, *layout, agreement)) return layout;
    }
    return std::nullopt;
}

std::optional<Layout> fillStorage(const Storage& storage, Origin origin) {
    if (!storage.shape) return std::nullopt;
    const Shape& found = *storage.shape;
    // The logical rank is the one whose storage has the rank found. Extents of 2 keep every digit of the probe alive,
    // but a volume goes into a layout of images only with D = 1.
    for (size_t rank = std::min(found.rank(), kMaxRank) + 1; rank-- > 0;) {
        const std::vector<Axes> choices = Axes::choices(origin, rank);
        if (choices.empty()) continue;
        const auto probe = tryLayout(storage.format, Shape(std::vector<int64_t>(rank, rank == 5 ? 1 : 2)), choices[0],
                                     storage.tiling());
        if (!probe || probe->storageShape().rank() != found.rank()) continue;

        const Mapping& mapping = probe->mapping();
        if (mapping.parts().size() != found.rank()) return std::nullopt;
        std::vector<int64_t> extents(rank, 1);
        for (size_t i = 0; i < found.rank(); ++i) {
            const std::vector<size_t> axes = mapping.axesOf(mapping.parts()[i]);
            if (axes.size() > 1 || (axes.empty() && found[i] > 1)) return std::nullopt;
            if (!axes.empty() && !mapping.parts()[i].echo) extents[axes[0]] *= found[i];
        }
        return fitLayout(storage, Shape(extents), choices[0], Agreement::Exact);
    }
    return std::nullopt;
}

}  // namespace tilescope
