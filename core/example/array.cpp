#include "core/example/array.h"

#include <array>
#include <cmath>
#include <numbers>

namespace tilescope::example {
namespace {

constexpr int64_t kSide = 28;
constexpr int64_t kColours = 3;
constexpr int64_t kFilters = 40;
constexpr int64_t kKernel = 5;
constexpr int64_t kCentre = kKernel / 2;
constexpr int64_t kFirstTailChannel = 32;

/// A disc, a ring and a wave, one to a colour.
double pixel(const Index& at) {
    const double y = (static_cast<double>(at[2]) + 0.5) / kSide - 0.5;
    const double x = (static_cast<double>(at[3]) + 0.5) / kSide - 0.5;
    const double radius = std::hypot(x, y);
    const std::array colours{0.5 - 0.5 * std::tanh(22 * (std::hypot(x + 0.1, y + 0.1) - 0.2)),
                             std::exp(-std::pow((radius - 0.34) / 0.07, 2)),
                             0.6 * std::sin(9 * x + 6 * y) * std::exp(-5 * radius * radius)};
    return roundedTo(DType::Float16, colours[at[1]]);
}

/// Edge detectors at many angles, each with its own mix of the colours.
double weight(const Index& at) {
    const auto filter = static_cast<double>(at[0]);
    const double angle = filter * std::numbers::pi * 0.382;
    const double along =
        static_cast<double>(at[2] - kCentre) * std::sin(angle) + static_cast<double>(at[3] - kCentre) * std::cos(angle);
    const double mix = std::cos(filter * 0.9 + 2.1 * static_cast<double>(at[1]));
    return roundedTo(DType::Float16, mix * (0.05 * along + 0.05 * std::cos(filter * 0.55)));
}

double tapSum(const Activations& image, const Activations& filter, const Index& at, int64_t kernelRows) {
    const Box taps{{0, kColours}, {0, kernelRows}, {0, kKernel}};
    double sum = 0;
    Index tap = cornerOf(taps);
    do {
        sum += image.at({0, tap[0], at[2] + tap[1] - kCentre, at[3] + tap[2] - kCentre}) *
               filter.at({at[1], tap[0], tap[1], tap[2]});
    } while (advance(tap, taps, taps.size()));
    return sum;
}

}  // namespace

Activations image() {
    return Activations::of({1, kColours, kSide, kSide}, pixel);
}

Activations filters() {
    return Activations::of({kFilters, kColours, kKernel, kKernel}, weight);
}

Activations convolved(const Activations& image, const Activations& filter, bool faulty) {
    return Activations::of({1, kFilters, kSide, kSide}, [&](const Index& at) {
        return tapSum(image, filter, at, faulty && at[1] >= kFirstTailChannel ? 1 : kKernel);
    });
}

}  // namespace tilescope::example
