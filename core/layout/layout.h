#pragma once

#include "core/layout/format.h"
#include "core/layout/mapping.h"
#include "core/number/dtype.h"

namespace tilescope {

/// The tile sizes and groups that someone has stated.
struct TileChoice {
    std::optional<int64_t> c0;
    std::optional<int64_t> m0;
    std::optional<int64_t> groups;

    /// The numbers of a tiling that the format uses.
    static TileChoice usedBy(const Format& format, const Tiling& tiling);
    /// Fills the gaps from `other`.
    TileChoice orElse(const TileChoice& other) const;
    /// Fills the gaps with the defaults of a format and a type.
    Tiling resolve(const Format& format, DType dtype) const;
    /// Those that are stated, as "c0", "m0" and "groups".
    std::vector<std::pair<std::string, int64_t>> named() const;

    bool operator==(const TileChoice&) const = default;
};

/// A format applied to one logical shape.
class Layout {
public:
    /// The shape and the axes that the format was applied to, if the layout goes by others now.
    struct Basis {
        Shape shape;
        Axes axes;
        AxisMap renumbering;
    };

    /// An ND scalar.
    Layout() = default;
    /// Throws, with the reason, if the format cannot hold this shape.
    Layout(Format format, const Shape& shape, Axes axes, Tiling tiling = {});
    /// The logical tensor in the order of its axes.
    static Layout plain(const Shape& shape, const Axes& axes = {});

    const Format& format() const { return format_; }
    const Axes& axes() const { return axes_; }
    const Tiling& tiling() const { return tiling_; }
    const Mapping& mapping() const { return mapping_; }
    /// Null for most.
    const Basis* basis() const { return basis_.get(); }
    const Shape& shape() const { return mapping_.shape(); }
    const Shape& storageShape() const { return mapping_.storageShape(); }
    TileChoice tiles() const { return TileChoice::usedBy(format_, tiling_); }

    /// The same storage, addressed by another tensor's logical axes.
    Layout seenAs(const Layout& other, const AxisMap& axes) const;

    /// The same storage, with other names for its axes.
    Layout withAxes(const Axes& axes) const;

    /// "NC1HWC0 (C0 16)".
    std::string text() const;
    /// "[n0 c17 h1 w2]", or "[0,17]" if the axes are unnamed.
    std::string elementText(const Index& index) const;

private:
    Format format_;
    Axes axes_;
    Tiling tiling_;
    Mapping mapping_;
    std::shared_ptr<const Basis> basis_;
};

}  // namespace tilescope
