#include "core/view/space.h"

#include <cmath>

#include "core/base/text.h"
#include "core/layout/mapping_builder.h"

namespace tilescope {
namespace {

struct ImageAxes {
    size_t channel;
    size_t height;
    size_t width;
};

/// Unnamed axes are taken to end in C, H, W.
std::optional<ImageAxes> imageAxes(const Layout& layout) {
    const size_t rank = layout.shape().rank();
    if (rank < 3) return std::nullopt;
    if (!layout.axes().named()) return ImageAxes{rank - 3, rank - 2, rank - 1};
    const auto c = layout.axes().find('C');
    const auto h = layout.axes().find('H');
    const auto w = layout.axes().find('W');
    return c && h && w ? std::optional(ImageAxes{*c, *h, *w}) : std::nullopt;
}

/// Close to the aspect, with few blank places.
int64_t mosaicColumns(int64_t channels, int64_t height, int64_t width, double aspect) {
    const double ideal = std::sqrt(aspect * static_cast<double>(channels * height) / static_cast<double>(width));
    const int64_t nearest = std::clamp<int64_t>(std::llround(ideal), 1, channels);
    for (const int64_t columns : {nearest, nearest + 1, nearest - 1}) {
        if (columns > 1 && channels % columns == 0) return columns;
    }
    return nearest;
}

/// A mosaic is one more layout: the other axes, then grid row, grid column, H and W.
Mapping mosaicMapping(const Layout& layout, const ImageAxes& image, double aspect) {
    const Shape& shape = layout.shape();
    MappingBuilder builder(shape, layout.axes());
    const auto own = [&](size_t axis) { return builder.axisAt(axis, layout.axes().nameAt(axis)); };
    for (size_t axis = 0; axis < shape.rank(); ++axis) {
        if (axis != image.channel && axis != image.height && axis != image.width) builder.whole(own(axis));
    }
    const int64_t columns = mosaicColumns(shape[image.channel], shape[image.height], shape[image.width], aspect);
    const auto channel = own(image.channel);
    const std::string name = layout.axes().nameAt(image.channel);
    builder.tiles(channel, columns).called(name).inTile(channel, columns).called("+" + name);
    return builder.whole(own(image.height)).whole(own(image.width)).build();
}

/// The last two axes that are longer than 1.
Arrangement lastTwo(const Shape& cells) {
    Arrangement arrangement;
    for (size_t axis = cells.rank(); axis-- > 0 && arrangement.rows.empty();) {
        if (cells[axis] != 1) (arrangement.columns.empty() ? arrangement.columns : arrangement.rows).push_back(axis);
    }
    return arrangement;
}

/// Rows of consecutive cells: the last two axes if none is nested, else all of the storage, about square.
Arrangement inMemoryOrder(const Mapping& mapping) {
    const Shape& cells = mapping.partShape();
    if (cells.squeezed().rank() <= mapping.shape().squeezed().rank()) return lastTwo(cells);
    Arrangement arrangement;
    const std::vector<int64_t> strides = cells.strides();
    for (size_t axis = 0; axis < cells.rank(); ++axis) {
        const bool isRow = axis == 0 || strides[axis] >= cells.count() / strides[axis];
        (isRow ? arrangement.rows : arrangement.columns).push_back(axis);
    }
    return arrangement;
}

/// The axes with these names, in this order; none unless all are there.
std::vector<size_t> findAxes(const std::vector<ViewAxis>& axes, std::string_view names) {
    std::vector<size_t> found;
    for (const std::string_view name : split(names, ' ')) {
        const auto axis = std::ranges::find(axes, name, &ViewAxis::name);
        if (axis == axes.end()) return {};
        found.push_back(axis - axes.begin());
    }
    return found;
}

/// Puts each tile on screen as a block: the innermost axis along the columns, with its outer parts around it.
Arrangement tileArrangement(const Mapping& mapping, const std::vector<ViewAxis>& axes) {
    const std::vector<Mapping::Part>& parts = mapping.parts();
    const auto partsOf = [&](size_t virtualAxis) {
        std::vector<size_t> found;
        for (size_t i = 0; i < parts.size(); ++i) {
            if (parts[i].virtualAxis == virtualAxis) found.push_back(i);
        }
        return found;
    };
    const auto next = std::find_if(parts.rbegin(), parts.rend(), [&](const Mapping::Part& part) {
        return part.virtualAxis != parts.back().virtualAxis;
    });
    Arrangement arrangement{next == parts.rend() ? std::vector<size_t>() : partsOf(next->virtualAxis),
                            partsOf(parts.back().virtualAxis)};
    if (next != parts.rend() && next->name == "W" && !findAxes(axes, "H W").empty())
        arrangement.rows = findAxes(axes, "H W");
    return arrangement;
}

}  // namespace

Space::Space(Layout layout, SpaceKind kind, double aspect)
    : layout_(std::move(layout)), kind_(kind), aspect_(aspect), mapping_(layout_.mapping()) {
    const auto image = imageAxes(layout_);
    if (kind_ == SpaceKind::Mosaic && !hasMosaic(layout_)) kind_ = SpaceKind::Logical;
    if (kind_ == SpaceKind::Logical) {
        for (size_t axis = 0; axis < layout_.shape().rank(); ++axis) {
            axes_.push_back({layout_.axes().nameAt(axis), layout_.shape()[axis], mapping_.tileAlong(axis)});
        }
        mapping_ = Mapping::rowMajor(layout_.shape());
        return;
    }
    if (kind_ == SpaceKind::Mosaic && image) mapping_ = mosaicMapping(layout_, *image, aspect);
    for (const Mapping::Part& part : mapping_.parts()) {
        const bool stored = kind_ == SpaceKind::Stored;
        axes_.push_back({part.name, part.extent, 0, stored && part.inTile, 0, stored ? 1 : part.divisor});
    }
}

bool Space::hasMosaic(const Layout& layout) {
    const auto image = imageAxes(layout);
    return image && layout.shape().count() > 0 && layout.shape()[image->channel] > 1 &&
           layout.shape()[image->height] * layout.shape()[image->width] > 1;
}

SpaceKind Space::bestLogicalKind(const Layout& layout) {
    constexpr int64_t kLargestMap = 256;
    const auto image = imageAxes(layout);
    const bool hasOtherNames = !layout.axes().named() && !layout.axes().names().empty();
    if (!image || !hasMosaic(layout) || hasOtherNames || layout.format()->family == Format::Family::Matrix)
        return SpaceKind::Logical;
    const auto [shorter, longer] = std::minmax({layout.shape()[image->height], layout.shape()[image->width]});
    const bool isFilter = layout.format()->usesGroups || longer <= 3;
    return shorter > 1 && longer <= kLargestMap && !isFilter ? SpaceKind::Mosaic : SpaceKind::Logical;
}

Arrangement Space::usualArrangement() const {
    const size_t rank = axes_.size();
    if (kind_ == SpaceKind::Mosaic) return {{rank - 4, rank - 2}, {rank - 3, rank - 1}};

    if (kind_ == SpaceKind::Stored && layout_.format()->family == Format::Family::Strides)
        return inMemoryOrder(mapping_);

    // The first of these whose axes are all there.
    std::vector<std::pair<const char*, const char*>> views;
    if (kind_ == SpaceKind::Stored) {
        views = {{"G N1 N0", "C1 H W C0"}, {"C1 H Co", "N W C0"}};
        if (layout_.format()->usesGroups) views.emplace_back("N1 N0", "C1 H W C0");
    } else if (const auto image = imageAxes(layout_); image && layout_.axes().named()) {
        const auto [shorter, longer] = std::minmax({cells()[image->height], cells()[image->width]});
        const bool depthwise = cells()[image->channel] == 1;
        if (longer <= 3 || layout_.format()->usesGroups)
            views.emplace_back(depthwise ? "N" : "N H", depthwise ? "H W" : "C W");
        views.emplace_back(shorter == 1 ? "C" : "H", shorter == 1 ? "H W" : "W");
    }
    for (const auto& [rows, columns] : views) {
        Arrangement arrangement{findAxes(axes_, rows), findAxes(axes_, columns)};
        if (!arrangement.rows.empty() && !arrangement.columns.empty()) return arrangement;
    }
    const bool byTiles =
        kind_ == SpaceKind::Stored && rank > 0 && (!layout_.format().plain() || axes_.back().name == "C");
    return byTiles ? tileArrangement(mapping_, axes_) : lastTwo(cells());
}

std::vector<size_t> Space::axesNamed(std::string_view names) const {
    return findAxes(axes_, names);
}

bool Space::sameAxesAs(const Space& other) const {
    if (kind_ != other.kind_ || cells() != other.cells()) return false;
    return kind_ != SpaceKind::Stored || std::ranges::equal(axes_, other.axes_, {}, &ViewAxis::name, &ViewAxis::name);
}

}  // namespace tilescope
