// What `diff` and `check` print for one pair.

#include "app/cli/command.h"
#include "app/cli/diff_report.h"
#include "core/number/number_text.h"
#include "core/view/command_line.h"

namespace tilescope::cli {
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

/// One side of a pair as JSON, and as text.
std::pair<Json, std::string> sideReport(const Diagnosis& diagnosis, size_t side) {
    const Source& source = side == 0 ? diagnosis.a : diagnosis.b;
    const Lineup& lineup = diagnosis.lineup;
    Json json{{"source", source.label()}};
    std::string text = line("  {:<9}  {}", side == 0 ? "actual" : "expected", source.label());
    if (const std::optional<Reading>& reading = side == 0 ? lineup.a : lineup.b) {
        const bool isViewed = !lineup.viewed.empty();
        json.update(isViewed ? describe(source, *reading, lineup.viewed[side])
                             : describe(reading->dtype, reading->layout));
        text += line("{:13}{}", "",
                     isViewed ? description(source, *reading, lineup.viewed[side])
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

std::string findingsText(const Findings& findings, const ReadOptions& actual) {
    std::string text;
    for (const Finding& finding : findings) {
        text += line("  finding    {}", finding.message);
        if (finding.remedy) text += line("{:13}To read it so, add{}", "", optionWords(*finding.remedy, "a-"));
        if (!finding.step.empty())
            text += line("{:13}To undo it, use{}", "", optionWords({.view = actual.then(finding.step).view}, "a-"));
    }
    return text;
}

}  // namespace

Json metricsJson(const Metrics& metrics) {
    Json json = Json::object();
    for (const auto& [key, value] : metrics.named()) json.emplace(key, orNull(value));
    return json;
}

Json findingsJson(const Findings& findings) {
    Json list = Json::array();
    for (const Finding& finding : findings) {
        Json json{{"kind", nameOf(finding.kind)}, {"message", finding.message}};
        if (!finding.mistake.empty()) json["mistake"] = finding.mistake;
        if (finding.example) json["index"] = *finding.example;
        if (finding.amount) json[finding.kind == Finding::Kind::Scale ? "factor" : "shift"] = *finding.amount;
        for (const auto& [name, text] : finding.remedy.value_or(ReadOptions()).texts()) json["read_as"][name] = text;
        list.push_back(std::move(json));
    }
    return list;
}

std::pair<Json, std::string> pairReport(const Diagnosis& diagnosis) {
    const auto& [a, b, lineup, survey, comparison, findings] = diagnosis;

    const auto [actualJson, actualText] = sideReport(diagnosis, 0);
    const auto [expectedJson, expectedText] = sideReport(diagnosis, 1);
    Json sides{{"findings", findingsJson(findings)}, {"actual", actualJson}, {"expected", expectedJson}};
    const std::string text = findingsText(findings, a.options) + actualText + expectedText;
    if (!comparison) {
        Json report{{"verdict", "shape_mismatch"}, {"reason", lineup.shapeMismatch.text()}};
        for (const char* key : {"count", "mismatches", "rtol", "atol", "metrics", "worst"}) report[key] = nullptr;
        report.update(sides);
        return {std::move(report), line("SHAPE MISMATCH: {}", lineup.shapeMismatch.text()) + text};
    }
    sides["actual"].update({{"nan", survey->a.nan}, {"inf", survey->a.infinities}});
    sides["expected"].update({{"nan", survey->b.nan}, {"inf", survey->b.infinities}});
    Json report = comparisonJson(*comparison);
    report.update(sides);
    return {std::move(report),
            fmt::format("{}: {}\n{}{}", comparison->passes() ? "PASS" : "FAIL", comparison->mismatchText(), text,
                        detailText(*comparison, *survey, lineup.pair->a->layout()))};
}

}  // namespace tilescope::cli
