#pragma once

#include "core/layout/layout.h"

namespace tilescope::ops {

/// A combination of types and layouts that an operator is registered for.
struct Signature {
    static constexpr std::string_view kAnyLayout{};
    static constexpr std::string_view kPlain = "plain";

    struct Slot {
        DType dtype;
        std::string_view layout = kAnyLayout;  ///< Or the name of a format.
    };

    enum class Arity : uint8_t {
        Exact,
        Open,      ///< A call may have fewer inputs, or further ones of any kind.
        Repeating  ///< All inputs are as the one that is listed.
    };

    std::vector<Slot> inputs;
    std::vector<Slot> outputs;
    Arity arity = Arity::Exact;

    /// "float16 NC1HWC0 → float16 FRACTAL_NZ".
    std::string text() const;
};

/// The type and the layout of one tensor of a call. None for an optional input that is left out.
using Stored = std::optional<std::pair<DType, Format>>;

/// Null if the call has one of the signatures, or if there are none.
const Signature* nearestUnlessListed(std::span<const Signature> signatures, std::span<const Stored> inputs,
                                     std::span<const Stored> outputs);

/// The signatures that `make` gives for each of the types.
template <class Make>
std::vector<Signature> forEachType(std::initializer_list<DType> types, const Make& make) {
    std::vector<Signature> all;
    for (const DType dtype : types) all.push_back(make(dtype));
    return all;
}

}  // namespace tilescope::ops
