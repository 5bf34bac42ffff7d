#pragma once

#include "core/layout/layout.h"
#include "core/view/plane.h"

namespace tilescope {

enum class SpaceKind : uint8_t {
    Logical,
    Mosaic,  ///< Logical, with the channels wrapped into a grid.
    Stored,
};

struct ViewAxis {
    std::string name;
    int64_t extent = 1;
    int64_t tile = 0;     ///< A tile border every so many indices, or none if 0.
    bool inTile = false;  ///< An axis of a tile, so each step of an axis around it crosses a tile border.
    int64_t firstLabel = 0;
    int64_t labelStep = 1;  ///< What one step counts for in a tick's label.
};

/// The axes by which a tensor is looked at.
class Space {
public:
    Space() = default;
    /// A mosaic comes out about `aspect` times as wide as tall. A shape that has none gets its logical axes.
    Space(Layout layout, SpaceKind kind, double aspect = 1);

    static bool hasMosaic(const Layout& layout);
    /// A mosaic for feature maps, else the logical axes.
    static SpaceKind bestLogicalKind(const Layout& layout);

    SpaceKind kind() const { return kind_; }
    const Layout& layout() const { return layout_; }
    double aspect() const { return aspect_; }
    const std::vector<ViewAxis>& axes() const { return axes_; }
    /// From elements to cells.
    const Mapping& mapping() const { return mapping_; }
    const Shape& cells() const { return mapping_.partShape(); }

    Index cellOf(const Index& element) const { return cells().indexAt(mapping_.offsetOf(element)); }
    std::optional<Index> elementAt(const Index& cell) const { return mapping_.indexAt(cells().offsetOf(cell)); }

    /// Makes the ticks of an axis count from here, as from −1 in a padded image.
    void setFirstLabel(size_t axis, int64_t label) { axes_[axis].firstLabel = label; }
    /// The axes with these names, which blanks separate; none unless all are there.
    std::vector<size_t> axesNamed(std::string_view names) const;
    /// The view that an expert would pick.
    Arrangement usualArrangement() const;
    /// Whether an arrangement and a slice mean the same in both.
    bool sameAxesAs(const Space& other) const;

private:
    Layout layout_;
    SpaceKind kind_ = SpaceKind::Logical;
    double aspect_ = 1;
    Mapping mapping_;
    std::vector<ViewAxis> axes_;
};

}  // namespace tilescope
