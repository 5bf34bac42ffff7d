#pragma once

#include "core/lesson/tensor_scene.h"
#include "core/view/space.h"

namespace tilescope {

/// A tensor on its way into a layout. Its question is where the marked element lands.
class LayoutScene : public TensorScene {
public:
    /// A whole tensor in one picture.
    struct Side {
        Space space;
        Arrangement arrangement;
    };

    explicit LayoutScene(KeyReader& reader);

    const Side& logical() const { return logical_; }
    /// The logical side, unless the tensor starts in another layout.
    const Side& source() const { return source_; }
    const Side& stored() const { return stored_; }
    const std::optional<Index>& mark() const { return mark_; }
    /// Those that its code has, in their order.
    std::vector<Phase> phases() const;
    /// How many of them are done when the step opens.
    size_t phasesDone() const;

    /// Of a random fill, one that NumPy will not draw again.
    int64_t valueOf(const Index& element) const;
    std::string labelOf(const Index& element) const;
    /// From 0 to 1.
    double shadeOf(const Index& element) const;
    /// The first element of each tile, in memory order. None unless tiles have two axes.
    std::vector<Index> tileStarts() const;

    std::vector<CodeLine> code() const override;
    std::optional<Index> answer() const override { return asks_ ? mark_ : std::nullopt; }
    std::string explanation() const override;
    SceneKeys drawn(std::mt19937& random) const override;

private:
    enum class Fill : uint8_t { Arange, Zeros, Ones, Random };
    enum class Label : uint8_t { Value, Index, Offset, Bank };
    enum class Shading : uint8_t { Value, Tile, Offset, Bank };
    enum class Stop : uint8_t { Stored, Source, Padded, Split };

    Figures figures() const override;
    std::string hintAfter(const std::optional<Index>& given) const override;
    bool startsStored() const { return source_.space.kind() == SpaceKind::Stored; }
    int64_t bankOf(const Index& element) const;
    /// The most different words of one bank that a read along an axis, through the mark, wants.
    int64_t conflictsAlong(size_t axis) const;
    double tileShadeOf(const Index& element) const;
    const Index& marked() const;

    bool asks_;
    Fill fill_;
    Label label_;
    Shading shading_;
    Stop stop_;
    std::optional<Index> mark_;
    int64_t banks_ = 32;
    int64_t bankBytes_ = 4;
    Side logical_;
    Side source_;
    Side stored_;
};

}  // namespace tilescope
