#pragma once

#include <map>

#include "core/layout/axes.h"
#include "core/layout/mapping.h"

namespace tilescope {

/// The words in which a layout is written down: make virtual axes, then list their parts, outermost first.
class MappingBuilder {
public:
    /// A virtual axis.
    enum class Axis : size_t {};
    /// A digit of a logical axis, and what it counts for in a sum. Nothing, where the tensor lacks the axis.
    struct Summand {
        std::optional<size_t> digit;
        int64_t weight;
    };

    MappingBuilder(Shape shape, Axes axes) : shape_(std::move(shape)), axes_(std::move(axes)) {}

    const Shape& shape() const { return shape_; }
    const Axes& axes() const { return axes_; }
    /// 1 for an axis that the tensor lacks.
    int64_t extent(char letter) const;

    /// The logical axis with this letter.
    Axis axis(char letter);
    Axis axisAt(std::optional<size_t> position, std::string name);
    std::optional<size_t> digit(char letter, int64_t divisor, int64_t extent);
    std::optional<size_t> digitAt(std::optional<size_t> position, int64_t divisor, int64_t extent);
    Axis sum(std::string name, int64_t extent, const std::vector<Summand>& summands);

    /// Each of these adds one part. `whole` does not tile its axis.
    MappingBuilder& whole(Axis axis);
    MappingBuilder& whole(char letter) { return whole(axis(letter)); }
    MappingBuilder& tiles(Axis axis, int64_t tile);
    MappingBuilder& inTile(Axis axis, int64_t extent, int64_t divisor = 1);
    MappingBuilder& echo(Axis axis, int64_t extent);
    MappingBuilder& padded(Axis axis, int64_t multiple);
    MappingBuilder& part(Axis axis, int64_t divisor, int64_t extent) { return add(axis, "", divisor, extent); }
    /// Renames the last part.
    MappingBuilder& called(std::string name);
    /// Makes all parts so far one axis of the storage shape.
    MappingBuilder& joinAll();

    /// Makes the last part one axis with the part before it.
    MappingBuilder& join();
    void swizzle(const Swizzle& swizzle) { swizzle_ = swizzle; }

    Mapping build() const { return {shape_, digits_, virtualAxes_, parts_, swizzle_}; }

private:
    MappingBuilder& add(Axis axis, std::string_view suffix, int64_t divisor, int64_t extent);
    int64_t extentOf(Axis axis) const { return virtualAxes_[static_cast<size_t>(axis)].extent; }

    Shape shape_;
    Axes axes_;
    std::map<char, Axis> lettered_;
    std::vector<Mapping::Digit> digits_;
    std::vector<Mapping::VirtualAxis> virtualAxes_;
    std::vector<Mapping::Part> parts_;
    Swizzle swizzle_;
};

}  // namespace tilescope
