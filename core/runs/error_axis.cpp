#include "core/runs/error_axis.h"

#include <algorithm>

namespace tilescope {
namespace {

double relL2Of(const RunPair& pair) {
    return pair.figures ? pair.figures->metrics.relL2.value_or(0) : 0;
}

}  // namespace

ErrorAxis ErrorAxis::of(std::span<const RunPair> pairs) {
    constexpr double kLeast = -16;
    constexpr double kMost = 4;
    ErrorAxis axis;
    for (const RunPair& pair : pairs) {
        if (relL2Of(pair) == 0) continue;
        const double exponent = std::clamp(std::log10(relL2Of(pair)), kLeast, kMost);
        axis.lowest = std::min(axis.lowest, static_cast<int>(std::floor(exponent - 0.1)));
        axis.highest = std::max(axis.highest, static_cast<int>(std::ceil(exponent)));
    }
    return axis;
}

double ErrorAxis::heightOf(const RunPair& pair) const {
    if (pair.outcome == RunPair::Outcome::Pending) return lowest;
    if (pair.fails() && (relL2Of(pair) == 0 || pair.figures->nonFiniteMismatches > 0)) return highest;
    const double stub = lowest + 0.03 * (highest - lowest);
    return relL2Of(pair) == 0 ? stub : std::clamp<double>(std::log10(relL2Of(pair)), stub, highest);
}

std::vector<size_t> ErrorAxis::barsOf(std::span<const RunPair> pairs, int64_t mostBars) const {
    const auto weightOf = [this](const RunPair& pair) {
        return std::tuple(pair.fails() && !pair.isDownstream, pair.outcome > RunPair::Outcome::Pass, heightOf(pair));
    };
    const auto perBar = static_cast<size_t>(ceilDiv(std::ssize(pairs), mostBars));
    std::vector<size_t> bars;
    for (size_t first = 0; first < pairs.size(); first += perBar) {
        const std::span sharing = pairs.subspan(first, std::min(perBar, pairs.size() - first));
        bars.push_back(&*std::ranges::max_element(sharing, {}, weightOf) - pairs.data());
    }
    return bars;
}

std::vector<int> ErrorAxis::ticks() const {
    std::vector<int> exponents;
    for (int exponent = highest; exponent >= lowest; exponent -= 1 + (highest - lowest) / 7)
        exponents.push_back(exponent);
    return exponents;
}

std::string ErrorAxis::tickText(int exponent) {
    return exponent >= 0 && exponent <= 2 ? fmt::format("1{:0<{}}", "", exponent) : fmt::format("1e{}", exponent);
}

}  // namespace tilescope
