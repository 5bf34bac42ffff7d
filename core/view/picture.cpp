#include "core/view/picture.h"

namespace tilescope {
namespace {

constexpr int64_t kFew = 32;

Special specialOf(const Extremes& block, const Colouring& colouring) {
    if ((block.marks & kNaN) != 0) return Special::NaN;
    if ((block.marks & kPlusInfinity) != 0) return Special::PlusInfinity;
    if ((block.marks & kMinusInfinity) != 0) return Special::MinusInfinity;
    if ((block.marks & kDirty) != 0) return Special::Dirty;
    if (block.high > colouring.scale.range.high) return Special::Above;
    if (block.low < colouring.scale.range.low) return Special::Below;
    if ((block.marks & kMismatch) != 0) return Special::Mismatch;
    if (block.low < colouring.ordinary.low || block.high > colouring.ordinary.high) return Special::Outlier;
    if (block.hasValue()) return Special::None;
    if ((block.marks & kBorder) != 0) return Special::Border;
    if ((block.marks & kChannelPadding) != 0) return Special::ChannelPadding;
    return (block.marks & kPadding) != 0 ? Special::Padding : Special::None;
}

/// Lets the hatching show through.
Argb translucent(Argb colour) {
    return (colour >> 1 & 0x7F7F7F7F) + (colour >> 3 & 0x1F1F1F1F);
}

/// A causal mask is half of its picture, and would drown the values.
void quietenCommonMarks(Picture& picture, Argb background) {
    constexpr int64_t kCommonShare = 8;
    for (size_t kind = 0; kind < kSpecialCount; ++kind) {
        const auto special = static_cast<Special>(kind);
        const Argb loud = picture.colours[kind] = colourOf(special);
        const int64_t count = picture.counts[kind];
        if (special > Special::Below || isHatched(special) || count <= kFew ||
            count * kCommonShare < std::ssize(picture.pixels))
            continue;
        const auto eighthOf = [](Argb colour) { return colour >> 3 & 0x1F1F1F; };
        picture.colours[kind] = 0xFF000000 | (eighthOf(loud) + eighthOf(0x808080) + 6 * eighthOf(background));
        std::ranges::replace(picture.pixels, loud, picture.colours[kind]);
    }
}

}  // namespace

Argb colourOf(Special special) {
    using namespace mark_colour;
    if (special == Special::Border) return mark_colour::kBorder;
    if (special == Special::ChannelPadding) return mark_colour::kChannelPadding;
    constexpr std::array kColours{mark_colour::kNaN,
                                  mark_colour::kPlusInfinity,
                                  mark_colour::kMinusInfinity,
                                  mark_colour::kDirty,
                                  kAbove,
                                  kBelow};
    return static_cast<size_t>(special) < kColours.size() ? kColours[static_cast<size_t>(special)] : 0;
}

Picture paint(const Raster& raster, const Colouring& colouring, Argb background) {
    const Ramp& ramp = rampOf(colouring.map, oklabOf(background).lightness < 0.5);
    const Scale& scale = colouring.scale;
    const Interval span = colouring.rampSpan();
    const double start = scale.warped(scale.range.low);
    const double width = scale.warped(scale.range.high) - start;
    const auto colourAt = [&](double value) {
        const double position = width > 0 ? (scale.warped(value) - start) / width : 0.5;
        return ramp[Colouring::rampIndex(position, span)];
    };

    Picture picture{raster.grid, std::vector<Argb>(raster.blocks.size())};
    const int64_t columns = raster.grid.columns();
    for (int64_t i = 0; i < std::ssize(raster.blocks); ++i) {
        const Extremes& block = raster.blocks[i];
        const Special special = specialOf(block, colouring);
        picture.hasValues |= block.hasValue();
        Argb& pixel = picture.pixels[i];
        if (special != Special::None) {
            pixel = isHatched(special) ? translucent(colourOf(special)) : colourOf(special);
            if (++picture.counts[static_cast<size_t>(special)] <= kFew)
                picture.spots.push_back({{i / columns, i % columns}, special});
            if (pixel != 0 || special == Special::Padding) continue;
        }
        const bool highShows = block.high - colouring.typical >= colouring.typical - block.low;
        pixel = block.hasValue() ? colourAt(highShows ? block.high : block.low) : background;
    }
    quietenCommonMarks(picture, background);
    std::erase_if(picture.spots, [&](const Picture::Spot& spot) {
        return spot.special >= Special::Border || picture.counts[static_cast<size_t>(spot.special)] > kFew;
    });
    return picture;
}

}  // namespace tilescope
