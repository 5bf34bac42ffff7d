#pragma once

#include "core/layout/layout.h"

namespace tilescope {

/// One of the three things that an array library does to pack a tensor.
struct PackingStep {
    enum class Kind : uint8_t { Pad, Reshape, Transpose };
    struct NamedAxis {
        std::string name;
        int64_t extent;
    };
    using NamedShape = std::vector<NamedAxis>;

    Kind kind;
    NamedShape from;
    NamedShape to;
    std::vector<size_t> order;  ///< Of a transposition.
};

/// The steps from the logical tensor to its storage. None where they cannot do it, as for a diagonal or a swizzle.
std::optional<std::vector<PackingStep>> packingStepsOf(const Layout& layout);

}  // namespace tilescope
