#include "core/base/language.h"
#include "core/base/text.h"
#include "core/formats/json.h"
#include "core/number/number_text.h"
#include "core/runs/html_parts.h"
#include "core/runs/reports.h"
#include "core/runs/summary.h"

namespace tilescope {
namespace html {

std::string escaped(const std::string& text) {
    std::string safe;
    for (const char c : validUtf8(text)) {
        const bool isMarkup = std::string_view("&<>\"'").find(c) != std::string_view::npos;
        safe += isMarkup || static_cast<unsigned char>(c) < 32 ? fmt::format("&#{};", static_cast<int>(c))
                                                               : std::string(1, c);
    }
    return safe;
}

std::string_view toneOf(const RunResult& result, const RunPair& pair) {
    if (pair.fails()) return &pair == result.firstDivergence() ? "first" : "later";
    return pair.outcome == RunPair::Outcome::Pass ? "pass" : "open";
}

}  // namespace html

namespace {

using html::escaped;

// The policy forbids scripts and any other file, whatever a name may hold.
constexpr std::string_view kPageHead = R"(<meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
:root { --ink: #1c2330; --dim: #667085; --line: #e2e6ec; --pass: #23855a; --first: #cf3339; --later: #e8a0a2; --open: #b57a0a }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: #fff; max-width: 1040px; margin: 32px auto; padding: 0 20px; overflow-wrap: anywhere }
h1 { font-size: 24px; margin: 0 } h2 { font-size: 16px; margin: 32px 0 8px }
.badge { color: #fff; background: var(--tone); border-radius: 6px; padding: 3px 10px; margin-right: 10px; font-size: 17px; vertical-align: 2px }
.pass { --tone: var(--pass) } .first { --tone: var(--first) } .later { --tone: var(--later) } .open { --tone: var(--open) }
.dim, dt, svg text { color: var(--dim); fill: var(--dim) } p.dim { font-size: 13px }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 4px 16px } dd { margin: 0 }
code { background: #f3f5f8; border-radius: 4px; padding: 2px 6px; font-size: 13px; user-select: all }
svg { width: 100% } svg text { font-size: 12px } rect { fill: var(--tone) } .grid { stroke: var(--line) }
svg .culprit { fill: var(--first); font-weight: 600 }
.maps { display: grid; grid-template-columns: repeat(3, 1fr); gap: 16px } figure { margin: 0 } figcaption { font-weight: 600; font-size: 13px }
.map { position: relative } img { display: block; width: 100%; image-rendering: pixelated; outline: 1px solid var(--line) }
.map u { position: absolute; width: 12px; height: 12px; margin: -8px; border: 2px solid var(--ink); border-radius: 50% }
.legend { display: flex; align-items: center; gap: 6px; font-size: 12px; color: var(--dim); margin-top: 6px; white-space: nowrap }
.legend i { flex: 1; height: 8px } .legend b { width: 10px; height: 10px }
table { border-collapse: collapse; width: 100%; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: 4px 8px; border-bottom: 1px solid var(--line) } th { color: var(--dim); font-weight: 500 }
.n { text-align: right; white-space: nowrap } .verdict { color: var(--tone); white-space: nowrap } .later .verdict { color: #b0595c }
tr.first { background: #fdf0f0; font-weight: 600 } tr:target { background: #eef4ff }
</style>
)";

std::string heading(const std::string& text) {
    return "<h2>" + escaped(text) + "</h2>";
}

std::string summaryHtml(const RunResult& result, const RunSummary& summary) {
    const std::string sides =
        phrase("{} against {}", result.actual.string(),
               result.checkWords ? translated("what each operator's inputs give") : result.expected.string());
    std::string page = fmt::format(
        R"(<h1><span class="badge {}">{}</span>{}</h1><p class="dim">{}</p><dl>)", result.passes() ? "pass" : "first",
        result.passes() ? translated("PASS") : translated("FAIL"), escaped(summary.headline), escaped(sides));
    for (const auto& [topic, text] : summary.lines)
        page += fmt::format("<dt>{}</dt><dd>{}</dd>\n", nameOf(topic), escaped(text));
    page += fmt::format("<dt>{}</dt><dd>{}</dd>", translated("pairs"), result.counts().text());
    if (!summary.command.empty())
        page += fmt::format("<dt>{}</dt><dd><code>{}</code></dd>", translated("to see it"), escaped(summary.command));
    return page + "</dl>\n";
}

std::string rowHtml(const RunResult& result, const RunPair& pair) {
    const std::string verdict = &pair == result.firstDivergence() && result.pairs.size() > 1
                                    ? translated("first divergence")
                                : pair.isDownstream ? translated("fail, downstream")
                                                    : translated(nameOf(pair.outcome));
    std::string row =
        fmt::format(R"(<tr id="row{}" class="{}"><td>{}<td>{}<td class="verdict">{})", &pair - result.pairs.data(),
                    html::toneOf(result, pair), escaped(pair.label()), escaped(pair.operatorType), verdict);
    if (!pair.figures)
        return row + fmt::format(R"(<td colspan="5" class="dim">{})"
                                 "\n",
                                 escaped(pair.reason));
    const Metrics& metrics = pair.figures->metrics;
    return row + fmt::format(R"(<td>{} {}<td class="n">{}<td class="n">{}<td class="n">{}<td class="n">{})"
                             "\n",
                             nameOf(pair.figures->dtype), pair.figures->shape.text(), grouped(pair.figures->mismatches),
                             metricText("rel_l2", metrics.relL2), metricText("max_abs", metrics.maxAbs),
                             metricText("cosine", metrics.cosine));
}

std::string warningsHtml(const RunResult& result) {
    constexpr size_t kMostListed = 50;
    Warnings all = result.warnings;
    for (const RunPair& pair : result.pairs) all.insert(all.end(), pair.warnings.begin(), pair.warnings.end());
    if (all.empty()) return {};
    std::string list = heading(translated("Warnings"));
    for (size_t i = 0; i < std::min(all.size(), kMostListed); ++i)
        list += fmt::format(R"(<p class="dim">{}</p>)", escaped(all[i].text()));
    return all.size() > kMostListed
               ? list + fmt::format(R"(<p class="dim">… {}</p>)", phrase("and {} more", all.size() - kMostListed))
               : list;
}

}  // namespace

std::string htmlReport(const RunResult& result, const Task& task) {
    const RunSummary summary = RunSummary::of(result);
    std::string page =
        fmt::format("<!DOCTYPE html>\n<html {}>{}<title>{} – Tilescope</title>\n{}", translated("lang=\"en\""),
                    kPageHead, escaped(summary.headline), summaryHtml(result, summary));
    if (result.pairs.size() > 1)
        page += heading(translated("Error by operator, as rel_l2")) + html::errorPlot(result) + "\n";
    if (result.divergence && result.divergence->diagnosis.comparison) {
        const Diagnosis& diagnosis = result.divergence->diagnosis;
        page += heading(result.firstDivergence()->label()) +
                html::heatmaps(*diagnosis.lineup.pair, *diagnosis.comparison, task) + "\n";
    }
    page +=
        heading(translated("All pairs")) +
        fmt::format(
            R"(<table><tr><th>{}<th>{}<th>{}<th>{}<th class="n">{}<th class="n">rel_l2<th class="n">max_abs<th class="n">cosine)"
            "\n",
            translated("Tensor"), translated("Type"), translated("Verdict"), translated("Values"),
            translated("Mismatches"));
    for (const RunPair& pair : result.pairs) page += rowHtml(result, pair);
    return page + "</table>\n" + warningsHtml(result) + "</html>\n";
}

}  // namespace tilescope
