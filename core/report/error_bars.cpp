#include "core/report/error_bars.h"

#include <algorithm>

#include "core/base/text.h"

namespace tilescope {
namespace {

using State = CallResult::State;

/// The 3 of "model.layers.3".
std::string_view layerNumberOf(const Call& call) {
    const std::string_view last = std::string_view(call.module).substr(call.module.rfind('.') + 1);
    return call.routing != Call::Routing::Routed && parseDigits(last) ? last : std::string_view();
}

bool hasNonFinite(const RunResult& result, const CallResult& call) {
    return call.fails() && std::ranges::any_of(result.pairsOf(call), [](const RunPair& pair) {
               return pair.figures() != nullptr && pair.figures()->nonFiniteMismatches > 0 && !pair.view.masksDiffer;
           });
}

}  // namespace

ErrorBars ErrorBars::of(const RunResult& result, const Track& track, int64_t mostBars) {
    constexpr double kLeast = -6;
    constexpr double kMost = 4;
    ErrorBars plot;
    std::vector<uint32_t> shown;
    std::vector<Layer> layers;
    for (uint32_t number = track.calls.begin, layerEnd = 0; number < track.calls.end; ++number) {
        const CallResult& call = result.calls[number];
        const bool isLeaf = call.end == number + 1;
        if (!isLeaf && number >= layerEnd && !layerNumberOf(result.callOf(call)).empty()) {
            layers.push_back({shown.size(), std::string(layerNumberOf(result.callOf(call)))});
            layerEnd = call.end;
        }
        if ((isLeaf && call.state != State::Covered) || call.state >= State::Suspect) shown.push_back(number);
        if (!(call.error > 0)) continue;
        const double exponent = std::clamp<double>(std::log10(*call.error), kLeast, kMost);
        plot.lowest = std::min(plot.lowest, static_cast<int>(std::floor(exponent)));
        plot.highest = std::max(plot.highest, static_cast<int>(std::ceil(exponent - 0.2)));
    }
    const auto heightOf = [&](const CallResult& call) {
        constexpr double kStub = 0.03;
        if (call.state == State::Pending) return 0.0;
        if (hasNonFinite(result, call) || (call.fails() && !call.error)) return 1.0;
        return call.error > 0 ? std::clamp(plot.shareOf(std::log10(*call.error)), kStub, 1.0) : kStub;
    };
    const auto perBar = static_cast<size_t>(std::max<int64_t>(ceilDiv(std::ssize(shown), mostBars), 1));
    for (size_t first = 0; first < shown.size(); first += perBar) {
        const uint32_t call = std::ranges::max(
            std::span(shown).subspan(first, std::min(perBar, shown.size() - first)), {},
            [&](uint32_t each) { return std::pair(result.calls[each].state, result.calls[each].error); });
        plot.bars.push_back({call, shown[first], heightOf(result.calls[call])});
    }
    for (Layer& layer : layers) plot.layers.push_back({layer.bar / perBar, std::move(layer.number)});
    return plot;
}

size_t ErrorBars::barOf(uint32_t call) const {
    return std::max<ptrdiff_t>(std::ranges::upper_bound(bars, call, {}, &Bar::first) - bars.begin() - 1, 0);
}

std::vector<int> ErrorBars::ticks() const {
    std::vector<int> exponents;
    for (int exponent = highest; exponent >= lowest; exponent -= 1 + (highest - lowest) / 6)
        exponents.push_back(exponent);
    return exponents;
}

std::string ErrorBars::tickText(int exponent) {
    return exponent >= -4 && exponent <= 1 ? fmt::format("{:g}%", std::pow(10.0, exponent + 2))
                                           : fmt::format("1e{}", exponent);
}

}  // namespace tilescope
