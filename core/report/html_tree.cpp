#include "core/base/text.h"
#include "core/report/call_rows.h"
#include "core/report/html_parts.h"
#include "core/report/summary.h"

namespace tilescope::html {
namespace {

std::string operandTable(const RunResult& result, const CallResult& call) {
    std::string rows;
    for (const RunPair& pair : result.pairsOf(call)) {
        if (pair.outcome == RunPair::Outcome::Aside) continue;
        const PairFigures* figures = pair.figures();
        const std::string remark =
            figures == nullptr
                ? pair.reason().text()
                : phrase("{} mismatches, max_abs {}, cosine {}", grouped(figures->mismatches),
                         metricText("max_abs", figures->metrics.maxAbs), metricText("cosine", figures->metrics.cosine));
        rows += fmt::format(R"(<tr><td>{}<td>{}<td class="dim">{}<td class="n">{}<td>{})",
                            escaped(result.operandOf(pair).port.name), valuesText(result, pair), escaped(remark),
                            errorText(pair), translated(nameOf(pair.outcome)));
    }
    return rows.empty() ? rows : "<table>" + rows + "</table>";
}

void addCall(const RunResult& result, uint32_t number, std::string& page) {
    // A browser would not open a page with the operands of many more.
    constexpr size_t kMostInFull = 20'000;
    const CallResult& call = result.calls[number];
    const CallRow row = CallRow::of(result, number);
    const bool leadsToCulprit =
        call.state == CallResult::State::Culprit || call.worstInside == CallResult::State::Culprit;
    page += fmt::format(
        R"(<details id="call{}" class="{}"{}><summary><span>{} <i>{}</i></span>{}<em>{}</em><b>{}</b></summary>)",
        number, toneOf(call.state), leadsToCulprit ? " open" : "", escaped(row.name), escaped(row.detail),
        call.worstInside >= CallResult::State::Downstream
            ? fmt::format(R"(<u class="{}">●</u>)", toneOf(call.worstInside))
            : "",
        row.error, translated(nameOf(call.state)));
    if (result.calls.size() <= kMostInFull || call.state >= CallResult::State::Suspect)
        page += operandTable(result, call);
    for (uint32_t child = number + 1; child < call.end; child = result.calls[child].end) addCall(result, child, page);
    page += "</details>\n";
}

}  // namespace

std::string_view toneOf(CallResult::State state) {
    using enum CallResult::State;
    if (state >= Downstream) return state == Downstream ? "later" : "first";
    return state == Pass ? "pass" : state <= Covered ? "quiet" : "open";
}

std::string callTree(const RunResult& result) {
    std::string page;
    for (const Track& track : result.tracks) {
        const bool hasHeading = result.tracks.size() > 1;
        const bool isOpen = result.culprit() != nullptr && track.calls.contains(result.culprit()->call);
        if (hasHeading)
            page += fmt::format("<details{}><summary><span>{}</span></summary>", isOpen ? " open" : "",
                                escaped(track.text()));
        for (uint32_t number = track.calls.begin; number < track.calls.end; number = result.calls[number].end)
            addCall(result, number, page);
        if (hasHeading) page += "</details>\n";
    }
    return page;
}

}  // namespace tilescope::html
