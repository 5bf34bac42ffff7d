#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/base/shape.h"
#include "core/layout/axes.h"

namespace tilescope {

class MappingBuilder;

/// The numbers that a format leaves open.
struct Tiling {
    int64_t c0 = 16;
    int64_t m0 = 16;
    int64_t groups = 1;
    bool vectorAsColumn = false;  ///< A matrix layout holds a vector as one row, unless this is set.

    bool operator==(const Tiling&) const = default;
};

/// A layout by name, before it meets a shape: "NC1HWC0", a oneDNN tag such as "nChw8c", a pattern, or a
/// shape with strides.
class Format {
public:
    enum class Family : uint8_t {
        Plain,     ///< No tiles and no padding.
        Aligned,   ///< Padded rows.
        Channels,  ///< Tiles named axes.
        Matrix,    ///< Tiles the last two axes.
        Pattern,   ///< Tiles any axes, by position.
        Strides,   ///< Flat, with gaps.
    };
    struct Definition {
        std::string name;
        std::string aliases;  ///< Upper case, separated by blanks.
        Family family;
        Origin home;  ///< The default origin.
        std::function<void(MappingBuilder&, const Tiling&)> build;
        bool usesC0 = false;
        bool usesM0 = false;
        bool usesGroups = false;
        int64_t fixedC0 = 0;
        std::optional<Shape> shape;  ///< The one logical shape that it holds, if it states that.
        bool overlaps = false;       ///< Its strides may put two elements into one cell.
    };

    /// ND.
    Format();
    /// The plain format of an axis order.
    explicit Format(Origin origin);
    /// A name of the catalogue.
    static std::optional<Format> find(std::string_view text);
    /// The same or a layout that is spelt out, and throws on anything else.
    static Format parse(std::string_view text);
    /// The catalogue.
    static const std::vector<Format>& all();

    const Definition* operator->() const { return definition_.get(); }
    const std::string& name() const { return definition_->name; }
    bool plain() const { return definition_->family == Family::Plain; }
    /// Whether it must be told which axis is which.
    bool needsNames() const { return definition_->home != Origin::ND; }

    /// Whether the user has spelt it out, as a pattern or as strides.
    bool isOwn() const { return name().find_first_of(":>") != std::string::npos; }
    /// Throws if it overlaps.
    void checkWritable() const;

    bool operator==(const Format& other) const { return name() == other.name(); }

private:
    explicit Format(Definition definition) : definition_(std::make_shared<Definition>(std::move(definition))) {}

    std::shared_ptr<const Definition> definition_;
};

}  // namespace tilescope
