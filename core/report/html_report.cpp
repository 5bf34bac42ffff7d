#include "core/base/language.h"
#include "core/base/text.h"
#include "core/formats/json.h"
#include "core/number/number_text.h"
#include "core/report/html_parts.h"
#include "core/report/reports.h"
#include "core/report/summary.h"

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
.maps { display: grid; grid-template-columns: repeat(3, 1fr); gap: 16px } .one { grid-template-columns: min(100%, 480px) } figure { margin: 0 } figcaption { font-weight: 600; font-size: 13px }
.map { position: relative } img { display: block; width: 100%; image-rendering: pixelated; outline: 1px solid var(--line) }
.map u { position: absolute; width: 12px; height: 12px; margin: -8px; border: 2px solid var(--ink); border-radius: 50% }
.legend { display: flex; align-items: center; gap: 6px; font-size: 12px; color: var(--dim); margin-top: 6px; white-space: nowrap }
.legend i { flex: 1; height: 8px } .legend b { width: 10px; height: 10px }
details { font-size: 13px; font-variant-numeric: tabular-nums } details > :not(summary) { margin-left: 16px }
summary { display: flex; gap: 8px; padding: 3px 0; border-bottom: 1px solid var(--line); cursor: pointer }
summary::before { content: "▸"; color: var(--dim) } [open] > summary::before { content: "▾" }
summary span { flex: 1; white-space: nowrap; overflow: hidden; text-overflow: ellipsis } summary i { color: var(--dim); font-style: normal; margin-left: 6px }
summary em { width: 64px; text-align: right; font-style: normal } summary b { width: 84px; color: var(--tone); font-weight: 400 } summary u { color: var(--tone); text-decoration: none }
.quiet { --tone: var(--dim) } .later > summary b { color: #b0595c } .first > summary { background: #fdf0f0; font-weight: 600 } :target > summary { background: #eef4ff }
table { border-collapse: collapse; font-size: 12px; margin: 2px 0 6px } td { padding: 1px 12px 1px 0 } .n { text-align: right; white-space: nowrap }
</style>
)";

std::string heading(const std::string& text) {
    return "<h2>" + escaped(text) + "</h2>";
}

std::string summaryHtml(const RunResult& result, const RunSummary& summary) {
    const std::string sides = phrase(
        "{} against {}", result.request.actual.string(),
        result.request.isCheck() ? translated("what each operator's inputs give") : result.request.expected.string());
    std::string page = fmt::format(
        R"(<h1><span class="badge {}">{}</span>{}</h1><p class="dim">{}</p><dl>)", result.passes() ? "pass" : "first",
        result.passes() ? translated("PASS") : translated("FAIL"), escaped(summary.headline), escaped(sides));
    for (const RunSummary::Line& line : summary.lines)
        page += fmt::format("<dt>{}</dt><dd>{}</dd>\n", nameOf(line.topic), escaped(line.text()));
    if (!summary.configuration.empty())
        page += fmt::format("<dt>{}</dt><dd><code>{}</code></dd>", translated("to dump its tensors"),
                            escaped(summary.configuration));
    const DiffOptions& options = result.request.options;
    for (const auto& [term, own] : {std::pair(translated("view of actual"), &options.actual),
                                    {translated("view of expected"), &options.expected}}) {
        if (const auto view = own->orElse(options.both).view)
            page += fmt::format("<dt>{}</dt><dd><code>{}</code></dd>", term, escaped(view->text()));
    }
    if (!summary.command.empty())
        page += fmt::format("<dt>{}</dt><dd><code>{}</code></dd>", translated("to see it"), escaped(summary.command));
    return page + "</dl>\n";
}

std::string warningsHtml(const RunResult& result) {
    constexpr size_t kMostListed = 50;
    Warnings all = result.warnings;
    for (const RunPair& pair : result.pairs) {
        if (pair.details) std::ranges::copy(pair.details->warnings, std::back_inserter(all));
    }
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
    if (result.calls.size() > 1) page += heading(translated("Error by call")) + html::errorPlot(result) + "\n";
    if (result.diagnosis && result.diagnosis->comparison) {
        page += heading(result.labelOf(result.pairs[result.culprit() != nullptr ? *result.culprit()->pair : 0])) +
                html::heatmaps(*result.diagnosis->lineup.pair, *result.diagnosis->comparison, task) + "\n";
    }
    return page + heading(translated("All calls")) + html::callTree(result) + warningsHtml(result) + "</html>\n";
}

}  // namespace tilescope
