// What `diff` and `check` print for one pair.

#include "core/number/number_text.h"
#include "core/printout/comparisons.h"
#include "core/view/command_line.h"

namespace tilescope {
namespace {

/// An integer keeps all its digits, and a complex number is a list of two.
Json valueJson(const Scalar& scalar) {
    if (isInteger(scalar.dtype)) return Json::parse(valueText(scalar));
    if (!isComplex(scalar.dtype)) return scalar.value();
    const auto half = [&](int64_t number) {
        return Scalar::at(componentOf(scalar.dtype), scalar.bytes.data(), number).value();
    };
    return {half(0), half(1)};
}

Printout sidePrintout(const OpenedPair& pair, size_t side) {
    const SourceFacts& source = (*pair.sources)[side];
    Json json{{"source", source.name.text()}};
    std::string text = line("  {:<9}  {}", side == 0 ? "actual" : "expected", source.name.text());
    if (const std::optional<Reading>& reading = pair.readings[side]) {
        json.update(pair.viewed ? describe(source.options, *reading, (*pair.viewed)[side])
                                : describe(reading->dtype, reading->layout));
        text += line("{:13}{}", "",
                     pair.viewed ? description(source.options, *reading, (*pair.viewed)[side])
                                 : description(reading->dtype, reading->layout));
    }
    return {std::move(json), text};
}

Json comparisonJson(const Comparison& result) {
    Json json{{"verdict", result.passes() ? "pass" : "fail"},
              {"count", result.count},
              {"mismatches", result.mismatches},
              {"non_finite_mismatches", result.nonFiniteMismatches},
              {"rtol", result.tolerance.rtol},
              {"atol", result.tolerance.atol},
              {"allow", result.tolerance.allowedShare},
              {"passing_atol", orNull(result.passingAtol)},
              {"metrics", metricsJson(result.metrics)},
              {"worst", nullptr}};
    if (!result.worst.empty()) {
        const WorstElement& worst = result.worst.front();
        json["worst"] = {{"index", worst.index}, {"a", valueJson(worst.a)}, {"b", valueJson(worst.b)}};
    }
    return json;
}

std::string detailText(const Comparison& result, const Survey& survey, const Layout& layout) {
    std::string text = fmt::format("  tolerance  rtol {}, atol {}", numberText(result.tolerance.rtol),
                                   numberText(result.tolerance.atol));
    if (result.tolerance.allowedShare > 0)
        text += fmt::format(", {}% may mismatch", numberText(100 * result.tolerance.allowedShare));
    if (result.passingAtol) text += fmt::format("; all match from atol {}", upperBoundText(*result.passingAtol));
    if (survey.a.nan + survey.a.infinities + survey.b.nan + survey.b.infinities > 0) {
        text += fmt::format("\n  NaN, Inf   actual {} and {}, expected {} and {}; {} of them mismatch", survey.a.nan,
                            survey.a.infinities, survey.b.nan, survey.b.infinities, result.nonFiniteMismatches);
    }
    if (!result.worst.empty()) {
        const WorstElement& worst = result.worst.front();
        text += fmt::format("\n  worst      {}: actual {}, expected {}", layout.elementText(worst.index),
                            valueText(worst.a), valueText(worst.b));
    }
    constexpr size_t kMetricsPerLine = 5;
    const auto metrics = result.metrics.named();
    for (size_t i = 0; i < metrics.size(); ++i) {
        const auto& [key, value] = metrics[i];
        if (i % kMetricsPerLine == 0) text += i == 0 ? "\n  metrics  " : "\n           ";
        text += fmt::format("  {} {}", key, metricText(key, value));
    }
    return text + "\n";
}

std::string findingsText(const Findings& findings) {
    constexpr size_t kLongestView = 600;
    std::string text;
    for (const Finding& finding : findings) {
        text += line("  {:<9}  {}", finding.isClue() ? "clue" : "finding", finding.message);
        if (finding.remedy) text += line("{:13}To read it so, add{}", "", optionWords(*finding.remedy, "a-"));
        const std::string words =
            optionWords({.view = finding.views[0]}, "a-") + optionWords({.view = finding.views[1]}, "b-");
        if (words.empty() || finding.remedy) continue;
        text += words.size() > kLongestView ? line("{:13}--json gives a view that undoes it", "")
                                            : line("{:13}To undo it, use{}", "", words);
    }
    return text;
}

Json figureJson(const Finding::Figure& figure) {
    return std::visit(
        []<class Value>(const Value& value) {
            Json json;
            if constexpr (std::is_same_v<Value, Box>) {
                for (const Range& range : value) json.push_back({range.begin, range.end});
            } else if constexpr (!std::is_same_v<Value, std::monostate>) {
                json = value;
            }
            return json;
        },
        figure);
}

Json tilesJson(const KernelTiles& tiles) {
    Json failing = Json::array();
    for (int64_t tile = 0; tile < tiles.count(); ++tile) {
        if (tiles.fails(tile))
            failing.push_back({{"tile", tile}, {"core", tiles.coreOf(tile)}, {"mismatches", tiles.mismatchesIn(tile)}});
    }
    return {{"tile", tiles.tile().extents()}, {"count", tiles.count()}, {"failing", std::move(failing)}};
}

}  // namespace

Json metricsJson(const Metrics& metrics) {
    Json json = Json::object();
    for (const auto& [key, value] : metrics.named()) json.emplace(key, orNull(value));
    return json;
}

Json findingsJson(const Findings& findings) {
    Json lists{{"findings", Json::array()}, {"clues", Json::array()}};
    for (const Finding& finding : findings) {
        Json json{{"kind", nameOf(finding.kind)}, {"message", finding.message}};
        if (finding.isClue()) json.erase("kind");
        if (!finding.mistake.empty()) json["mistake"] = finding.mistake;
        if (finding.example) json["index"] = *finding.example;
        for (const auto& [key, figure] : finding.figures) json[key] = figureJson(figure);
        for (const auto& [name, text] : finding.remedy.value_or(ReadOptions()).texts()) json["read_as"][name] = text;
        for (size_t side = 0; const std::optional<Expression>& view : finding.views) {
            if (view) json[side == 0 ? "view" : "expected_view"] = view->text();
            ++side;
        }
        lists[finding.isClue() ? "clues" : "findings"].push_back(std::move(json));
    }
    return lists;
}

Json baselineJson(const BaselineRatios& ratios) {
    const auto finite = [](double ratio) { return std::isfinite(ratio) ? Json(ratio) : Json(); };
    return {{"source", ratios.baseline.name.text()},
            {"rel_l2", orNull(ratios.baseline.metrics.relL2)},
            {"max_abs", orNull(ratios.baseline.metrics.maxAbs)},
            {"rel_l2_ratio", finite(ratios.relL2)},
            {"max_abs_ratio", finite(ratios.maxAbs)}};
}

Printout pairPrintout(const OpenedPair& pair) {
    const std::optional<Survey>& survey = pair.analysis.survey;
    const std::optional<Comparison>& comparison = pair.analysis.comparison;
    const Findings findings = pair.analysis.findings.value_or(Findings());

    const auto [actualJson, actualText] = sidePrintout(pair, 0);
    const auto [expectedJson, expectedText] = sidePrintout(pair, 1);
    Json sides = findingsJson(findings);
    sides.update({{"actual", actualJson}, {"expected", expectedJson}});
    std::string text = findingsText(findings) + actualText + expectedText;
    if (!comparison) {
        Json report{{"verdict", "shape_mismatch"}, {"reason", pair.shapeMismatch.text()}};
        for (const char* key : {"count", "mismatches", "rtol", "atol", "metrics", "worst"}) report[key] = nullptr;
        report.update(sides);
        return {std::move(report), line("SHAPE MISMATCH: {}", pair.shapeMismatch.text()) + text};
    }
    sides["actual"].update({{"nan", survey->a.nan}, {"inf", survey->a.infinities}});
    sides["expected"].update({{"nan", survey->b.nan}, {"inf", survey->b.infinities}});
    Json report = comparisonJson(*comparison);
    report.update(sides);
    if (comparison->tiles) report["tiles"] = tilesJson(*comparison->tiles);
    std::string headline = comparison->mismatchText();
    if (const auto& ratios = comparison->baseline) {
        report["baseline"] = baselineJson(*ratios);
        text += line("  baseline   {}", ratios->baseline.name.text()) + line("  elements   {}", headline);
        headline = comparison->verdictText();
    }
    return {std::move(report), fmt::format("{}: {}\n{}{}", comparison->passes() ? "PASS" : "FAIL", headline, text,
                                           detailText(*comparison, *survey, (*pair.paired)[0].layout))};
}

Printout checkPrintout(const CheckedDump& check) {
    const CheckedDump::Output& telling = check.outputs[check.telling];
    Json json{{"verdict", telling.pair.analysis.passes() ? "pass" : "fail"},
              {"name", check.name->operatorName},
              {"type", check.name->operatorType},
              {"attributes", check.attributes},
              {"found", check.found},
              {"fused", check.tail.empty() ? Json() : Json(check.tail)},
              {"outputs", Json::array()}};
    std::string text;
    for (const CheckedDump::Output& output : check.outputs) {
        auto [figures, words] = pairPrintout(output.pair);
        figures["tensor"] = (*output.pair.sources)[0].arrayName;
        figures["variant"] = output.variant.empty() ? Json() : Json(output.variant);
        json["outputs"].push_back(std::move(figures));
        // The verdict of the whole stands first.
        text.insert(&output == &telling ? 0 : text.size(), words);
    }
    text += line("  operator   {}{}{}", check.name->operatorType, check.attributes.empty() ? "" : " with ",
                 check.attributes);
    return {std::move(json), text};
}

}  // namespace tilescope
