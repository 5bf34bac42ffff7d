#pragma once

#include "core/base/box.h"
#include "core/convert/array.h"
#include "core/io/source.h"

namespace tilescope {

/// What an error looks like.
struct Finding {
    /// The most specific first.
    enum class Kind : uint8_t {
        NonFinite,
        Saturated,
        Scale,
        Bias,
        Transposed,
        WrongLayout,
        TailBlock,
        Tile,
        Slice,
        Periodic,
        Noise,
        Unrelated,
        Overflow,  ///< A float status says so.
        DirtyPadding,
        Mistake  ///< Only a check finds one, and puts it first.
    };

    Kind kind;
    std::string message;                   ///< One sentence, with the evidence.
    std::optional<Index> example;          ///< An element that shows it.
    std::optional<int64_t> paddingOffset;  ///< The first dirty cell of the actual side's storage.
    std::optional<double> amount;          ///< The factor or the shift.
    std::optional<ReadOptions> remedy;     ///< How to read the actual side so that it matches.
    std::string step;                      ///< Or a step for its view that makes it match, as ".swapaxes(1, 2)".
    std::string_view mistake;              ///< Its name, as "bias_missing".
    ArrayPtr mistaken;                     ///< The reference with that mistake, on the axes of the actual side.
};

using Findings = std::vector<Finding>;

/// A mistake comes before all else, and says more than that the sides are unrelated.
void putFirst(Finding mistake, Findings& findings);

/// "tail_block".
std::string_view nameOf(Finding::Kind kind);

}  // namespace tilescope
