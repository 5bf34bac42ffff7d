#pragma once

#include <map>

#include "core/base/scanner.h"
#include "core/layout/format.h"

namespace tilescope {

/// "b s (h d) -> b h s d", as einops writes it. Both sides name the same parts, each once.
struct Pattern {
    /// Axes, each as its parts from the outermost on. An axis of size 1 may have none.
    using Side = std::vector<std::vector<std::string>>;
    static constexpr std::string_view kEllipsis = "...";

    Side left;
    Side right;
    std::map<std::string, int64_t> sizes;

    /// Reads ", h=8" after it too.
    static Pattern parse(std::string_view text);
    /// Throws unless the left side has such a part.
    void setSize(const std::string& name, int64_t size);
    /// With a part for each axis that "..." stands for. Throws if the rank does not fit.
    Pattern expandedFor(const Shape& shape) const;
    std::string text() const;
};

/// The left side splits the logical axes, and the right side is the storage.
Format::Definition parsePatternLayout(std::string_view text);

}  // namespace tilescope
