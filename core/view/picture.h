#pragma once

#include "core/view/colouring.h"
#include "core/view/raster.h"

namespace tilescope {

/// What a pixel stands for when it is no ordinary value, the most pressing first.
enum class Special : uint8_t {
    NaN,
    PlusInfinity,
    MinusInfinity,
    Dirty,
    Above,
    Below,
    Mismatch,
    Outlier,
    Border,
    ChannelPadding,
    Padding,
    None
};
constexpr size_t kSpecialCount = static_cast<size_t>(Special::None);

/// 0 for one that has no colour of its own.
Argb colourOf(Special special);

inline bool isHatched(Special special) {
    return special == Special::Padding || special == Special::Dirty || special == Special::ChannelPadding;
}

/// A raster in colour, a pixel to a block. Padding is transparent, so that a hatching behind it shows.
struct Picture {
    /// A block that is too easy to miss.
    struct Spot {
        Point block;
        Special special;
    };

    Grid grid;
    std::vector<Argb> pixels;
    std::array<int64_t, kSpecialCount> counts{};  ///< In blocks.
    std::vector<Spot> spots;                      ///< The blocks of each kind that has only a few.
    bool hasValues = false;
    std::array<Argb, kSpecialCount> colours{};  ///< Of each mark. One that fills much of the picture is faint.

    bool has(Special special) const { return counts[static_cast<size_t>(special)] > 0; }
};

/// Colour comes last, so a change of range reads nothing. `background` is for blank and unread blocks.
Picture paint(const Raster& raster, const Colouring& colouring, Argb background);

}  // namespace tilescope
