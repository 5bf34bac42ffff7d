#include "core/view/colour_map.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace tilescope {
namespace {

using Vector = std::array<double, 3>;
using Matrix = std::array<Vector, 3>;

// The Oklab colour space, as Björn Ottosson defined it.
constexpr Matrix kConesOfRgb{{{0.4122214708, 0.5363325363, 0.0514459929},
                              {0.2119034982, 0.6806995451, 0.1073969566},
                              {0.0883024619, 0.2817188376, 0.6299787005}}};
constexpr Matrix kLabOfCones{{{0.2104542553, 0.7936177850, -0.0040720468},
                              {1.9779984951, -2.4285922050, 0.4505937099},
                              {0.0259040371, 0.7827717662, -0.8086757660}}};
constexpr Matrix kConesOfLab{
    {{1, 0.3963377774, 0.2158037573}, {1, -0.1055613458, -0.0638541728}, {1, -0.0894841775, -1.2914855480}}};
constexpr Matrix kRgbOfCones{{{4.0767416621, -3.3077115913, 0.2309699292},
                              {-1.2684380046, 2.6097574011, -0.3413193965},
                              {-0.0041960863, -0.7034186147, 1.7076147010}}};

Vector times(const Matrix& matrix, const Vector& v) {
    Vector product{};
    for (size_t row = 0; row < 3; ++row)
        product[row] = matrix[row][0] * v[0] + matrix[row][1] * v[1] + matrix[row][2] * v[2];
    return product;
}

/// A colour by lightness, chroma and hue in degrees.
struct Stop {
    double lightness;
    double chroma;
    double hue;
};

Argb argbOf(const Stop& stop) {
    const double angle = stop.hue * std::numbers::pi / 180;
    Vector cones = times(kConesOfLab, {stop.lightness, stop.chroma * std::cos(angle), stop.chroma * std::sin(angle)});
    for (double& cone : cones) cone = cone * cone * cone;
    Argb colour = 0xFF;
    for (const double channel : times(kRgbOfCones, cones)) {
        const double linear = std::clamp(channel, 0.0, 1.0);
        const double encoded = linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
        colour = colour << 8 | static_cast<Argb>(std::lround(encoded * 255));
    }
    return colour;
}

Ramp through(const std::vector<Stop>& stops) {
    Ramp ramp{};
    for (size_t i = 0; i < ramp.size(); ++i) {
        const double at = static_cast<double>(i * (stops.size() - 1)) / static_cast<double>(ramp.size() - 1);
        const size_t left = std::min(static_cast<size_t>(at), stops.size() - 2);
        const auto mix = [&](double Stop::*field) {
            return std::lerp(stops[left].*field, stops[left + 1].*field, at - static_cast<double>(left));
        };
        Stop stop{mix(&Stop::lightness), mix(&Stop::chroma), mix(&Stop::hue)};
        // Grey has no hue to blend with.
        if (stops[left].chroma == 0 || stops[left + 1].chroma == 0)
            stop.hue = stops[stops[left].chroma == 0 ? left + 1 : left].hue;
        ramp[i] = argbOf(stop);
    }
    return ramp;
}

Ramp twoTone(const Stop& low, const Stop& high) {
    Ramp ramp{};
    std::fill(std::fill_n(ramp.begin(), ramp.size() / 2, argbOf(low)), ramp.end(), argbOf(high));
    return ramp;
}

}  // namespace

const Ramp& rampOf(ColourMap map, bool darkBackground) {
    static const Ramp ocean =
        through({{0.22, 0.06, 285}, {0.405, 0.11, 258}, {0.59, 0.095, 210}, {0.775, 0.115, 155}, {0.96, 0.07, 100}});
    static const Ramp ember =
        through({{0.17, 0.03, 290}, {0.37, 0.11, 325}, {0.57, 0.13, 375}, {0.77, 0.125, 420}, {0.97, 0.045, 455}});
    static const Ramp grey = through({{0.14, 0, 0}, {0.98, 0, 0}});
    static const std::array diverging{
        through({{0.36, 0.115, 260},
                 {0.56, 0.135, 250},
                 {0.76, 0.10, 238},
                 {0.96, 0, 0},
                 {0.76, 0.125, 66},
                 {0.56, 0.135, 46},
                 {0.36, 0.10, 34}}),
        through({{0.88, 0.06, 238},
                 {0.675, 0.13, 245},
                 {0.47, 0.115, 254},
                 {0.265, 0, 0},
                 {0.47, 0.11, 45},
                 {0.675, 0.135, 56},
                 {0.88, 0.085, 76}}),
    };
    static const std::array passFail{twoTone({0.93, 0.012, 250}, {0.55, 0.14, 45}),
                                     twoTone({0.32, 0.02, 250}, {0.76, 0.14, 58})};
    switch (map) {
        case ColourMap::Ocean: return ocean;
        case ColourMap::Ember: return ember;
        case ColourMap::Grey: return grey;
        case ColourMap::Diverging: return diverging[darkBackground ? 1 : 0];
        default: return passFail[darkBackground ? 1 : 0];
    }
}

Oklab oklabOf(Argb colour) {
    Vector linear{};
    for (size_t channel = 0; channel < 3; ++channel) {
        const double encoded = (colour >> (16 - 8 * channel) & 0xFF) / 255.0;
        linear[channel] = encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
    }
    Vector cones = times(kConesOfRgb, linear);
    for (double& cone : cones) cone = std::cbrt(cone);
    const Vector lab = times(kLabOfCones, cones);
    return {lab[0], lab[1], lab[2]};
}

}  // namespace tilescope
