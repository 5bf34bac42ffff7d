#pragma once

#include <array>
#include <cstdint>

namespace tilescope {

/// 0xAARRGGBB, premultiplied.
using Argb = uint32_t;

enum class ColourMap : uint8_t { Ocean, Ember, Grey, Diverging, PassFail };

using Ramp = std::array<Argb, 256>;

/// Lightness changes evenly along a ramp, or outward from the middle of a diverging one, and hue never has to be told
/// between red and green. The middle of a diverging ramp is close to the background, dark or light.
const Ramp& rampOf(ColourMap map, bool darkBackground);

/// The colours of what is no ordinary value. No ramp comes near the first six; the two of img2col are quieter.
namespace mark_colour {
constexpr Argb kNaN = 0xFFFF1FE0;
constexpr Argb kPlusInfinity = 0xFFFF0F2F;
constexpr Argb kMinusInfinity = 0xFF00FFFF;
constexpr Argb kAbove = 0xFFD8FF00;
constexpr Argb kBelow = 0xFF6A14FF;
constexpr Argb kDirty = 0xFF00E000;
constexpr Argb kBorder = 0xFFA8888F;
constexpr Argb kChannelPadding = 0xFF6E5A96;
}  // namespace mark_colour

/// Perceived lightness, from 0 to 1, and two axes of hue.
struct Oklab {
    double lightness;
    double a;
    double b;
};
Oklab oklabOf(Argb colour);

}  // namespace tilescope
