#pragma once

#include <map>
#include <variant>

#include "core/base/box.h"
#include "core/convert/array.h"
#include "core/io/source.h"

namespace tilescope {

/// What an error looks like, in one sentence with its evidence.
struct Finding {
    enum class Kind : uint8_t {
        // Values that no cause can explain.
        NonFinite,
        Saturated,
        // Places.
        TailBlock,
        Tile,
        Slice,
        Periodic,
        Block,
        // Causes.
        Inverted,
        Part,
        Transposed,
        WrongLayout,
        WrongType,
        Rearranged,
        Shifted,
        Permuted,
        WrongStride,
        Clamped,
        Constant,
        Repeated,
        Scale,
        Bias,
        Affine,
        Rotated,
        Steps,
        SameMembers,
        Noise,
        Unrelated,
        // Others.
        Overflow,  ///< A float status says so.
        DirtyPadding,
        Mistake,  ///< Only a check finds one, and puts it first.
        Clue,     ///< A fact that is true, but explains only a part. Reports list these apart.
    };
    /// What a program may want of the sentence. The first is JSON's null.
    using Figure = std::variant<std::monostate, int64_t, double, std::string, Index, Box>;

    Kind kind;
    std::string message;
    std::map<std::string, Figure, std::less<>> figures;  ///< By their JSON keys, such as "axis" and "by".
    std::optional<Index> example;                        ///< An element that shows it.
    std::optional<int64_t> paddingOffset;                ///< The first dirty cell of the actual side's storage.
    std::optional<ReadOptions> remedy;                   ///< How to read the actual side so that it matches.
    /// A view of the actual or of the expected side that mends the pair.
    std::array<std::optional<Expression>, 2> views;
    std::string mistake;  ///< Its name, as "bias_missing".
    ArrayPtr mistaken;    ///< The reference with that mistake, on the axes of the actual side.

    bool isAny(std::initializer_list<Kind> kinds) const { return std::ranges::count(kinds, kind) > 0; }
    bool isClue() const { return kind == Kind::Clue; }
};

/// The clues come last.
using Findings = std::vector<Finding>;

/// A mistake comes before all else, and says more than any clue, or than that the sides are unrelated.
void putFirst(Finding mistake, Findings& findings);

/// "tail_block".
std::string_view nameOf(Finding::Kind kind);

}  // namespace tilescope
