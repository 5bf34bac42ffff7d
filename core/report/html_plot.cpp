#include <algorithm>

#include "core/base/language.h"
#include "core/number/number_text.h"
#include "core/report/error_bars.h"
#include "core/report/html_parts.h"
#include "core/report/summary.h"

namespace tilescope::html {

std::string errorPlot(const RunResult& result) {
    constexpr double kLeft = 48;
    constexpr double kTop = 24;
    constexpr double kWidth = 940;
    constexpr double kHeight = 170;
    constexpr int64_t kMostBars = 470;
    const Fault* culprit = result.culprit();
    const ErrorBars axis = ErrorBars::of(result, result.trackOf(culprit != nullptr ? culprit->call : 0), kMostBars);
    const auto yOf = [&](double exponent) { return kTop + kHeight * (1 - axis.shareOf(exponent)); };
    std::string svg = fmt::format(R"(<svg viewBox="0 0 1000 230" role="img" aria-label="{}">)",
                                  translated("The error of each call, in execution order"));
    for (const int exponent : axis.ticks()) {
        svg += fmt::format(
            R"(<path class="grid" d="M{0} {1:.1f}h{2}"/><text x="{3}" y="{4:.1f}" text-anchor="end">{5}</text>)", kLeft,
            yOf(exponent), kWidth, kLeft - 6, yOf(exponent) + 4, ErrorBars::tickText(exponent));
    }

    const double pitch = std::min(kWidth / static_cast<double>(std::max<size_t>(axis.bars.size(), 1)), 60.0);
    const auto xOf = [&](size_t bar) { return kLeft + pitch * static_cast<double>(bar); };
    for (double free = 0; const ErrorBars::Layer& layer : axis.layers) {
        if (xOf(layer.bar) < free) continue;
        svg += fmt::format(R"(<path class="grid" d="M{0:.1f} {1}v{2}"/><text x="{3:.1f}" y="{4}">{5}</text>)",
                           xOf(layer.bar), kTop, kHeight + 14, xOf(layer.bar) + 3, kTop + kHeight + 14,
                           escaped(layer.number));
        free = xOf(layer.bar) + 24;
    }
    for (size_t number = 0; number < axis.bars.size(); ++number) {
        const ErrorBars::Bar& bar = axis.bars[number];
        const CallResult& call = result.calls[bar.call];
        const std::string label = escaped(result.labelOf(call));
        const double y = kTop + kHeight * (1 - bar.height);
        svg += fmt::format(
            R"(<a href="#call{}"><rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{}: {}</title></rect></a>)",
            bar.call, toneOf(call.state), xOf(number) + 0.12 * pitch, y, 0.76 * pitch, kTop + kHeight - y, label,
            call.error ? percentText(*call.error) : translated(nameOf(call.state)));
        if (call.state != CallResult::State::Culprit) continue;
        const double middle = xOf(number) + pitch / 2;
        svg +=
            fmt::format(R"(<text class="culprit" x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", middle, kTop - 8,
                        middle < 200   ? "start"
                        : middle > 800 ? "end"
                                       : "middle",
                        label);
    }
    return svg + fmt::format(R"(<text x="{}" y="226">{} →</text></svg>)", kLeft,
                             axis.layers.empty() ? translated("in execution order")
                                                 : translated("in execution order, by layer"));
}

}  // namespace tilescope::html
