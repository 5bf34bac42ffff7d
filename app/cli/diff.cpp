#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/compare/compare.h"
#include "core/compare/lineup.h"
#include "core/number/number_text.h"

namespace tilescope::cli {
namespace {

struct DiffOptions {
    std::string actual;
    std::string expected;
    SidedReadOptions read;
    ToleranceOptions tolerance;
};

/// An integer keeps all its digits, and a complex number is a list of two.
Json valueJson(const Scalar& scalar) {
    if (isInteger(scalar.dtype)) return Json::parse(valueText(scalar));
    if (!isComplex(scalar.dtype)) return scalar.value();
    const auto half = [&](int64_t number) {
        return Scalar::at(componentOf(scalar.dtype), scalar.bytes.data(), number).value();
    };
    return {half(0), half(1)};
}

Json sideJson(const Source& source, const std::optional<Reading>& reading) {
    Json json{{"source", source.label()}};
    if (reading) json.update(describe(reading->dtype, reading->layout));
    return json;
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
              {"metrics", Json::object()},
              {"worst", nullptr}};
    for (const auto& [key, value] : result.metrics.named()) json["metrics"][std::string(key)] = orNull(value);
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

ExitCode run(const DiffOptions& options, Console& console) {
    Source a = Source::open(SourceName::parse(options.actual), options.read.a, console.task());
    Source b = Source::open(SourceName::parse(options.expected), options.read.b, console.task());
    shareOptions(options.read.both, a, b);
    const Lineup lineup = lineUp(a, b, options.tolerance, console.task());
    console.warn(lineup.warnings);

    Json sides{{"findings", Json::array()}, {"actual", sideJson(a, lineup.a)}, {"expected", sideJson(b, lineup.b)}};
    const auto sideText = [](const char* role, const Source& source, const std::optional<Reading>& reading) {
        return fmt::format("  {:<9}  {}\n{}", role, source.label(),
                           reading ? fmt::format("{:13}{}\n", "", description(reading->dtype, reading->layout)) : "");
    };
    const std::string sidesText = sideText("actual", a, lineup.a) + sideText("expected", b, lineup.b);
    if (!lineup.pair) {
        Json report{{"verdict", "shape_mismatch"}, {"reason", lineup.shapeMismatch}};
        for (const char* key : {"count", "mismatches", "rtol", "atol", "metrics", "worst"}) report[key] = nullptr;
        report.update(sides);
        console.result(std::move(report), fmt::format("SHAPE MISMATCH: {}\n{}", lineup.shapeMismatch, sidesText));
        return kDifference;
    }

    const Pair& pair = *lineup.pair;
    const Survey survey = tilescope::survey(pair, console.task().step(0, 2));
    const Comparison result =
        compare(pair, survey, Tolerance::resolve(options.tolerance, pair, survey), console.task().step(1, 2));
    sides["actual"].update({{"nan", survey.a.nan}, {"inf", survey.a.infinities}});
    sides["expected"].update({{"nan", survey.b.nan}, {"inf", survey.b.infinities}});
    Json report = comparisonJson(result);
    report.update(sides);
    console.result(std::move(report),
                   fmt::format("{}: {}\n{}{}", result.passes() ? "PASS" : "FAIL", result.mismatchText(), sidesText,
                               detailText(result, survey, pair.a.layout)));
    return result.passes() ? kSuccess : kDifference;
}

}  // namespace

Run declareDiff(Arguments& arguments) {
    const auto options = std::make_shared<DiffOptions>();
    ToleranceOptions* tolerance = &options->tolerance;
    using Text = const std::string&;
    arguments.required("ACTUAL", "", "The tensor in doubt, a", [=](Text text) { options->actual = text; });
    arguments.required("EXPECTED", "", "The golden, b", [=](Text text) { options->expected = text; });
    arguments.option("--rtol", "X", "An element matches if |a - b| <= atol + rtol |b|. Default: by the types",
                     [=](Text text) { tolerance->rtol = parseTolerance(text); });
    arguments.option("--atol", "X", "Default: rtol times the typical |b|, and at most rtol",
                     [=](Text text) { tolerance->atol = parseTolerance(text); });
    arguments.option("--allow", "SHARE", "The share of elements that may mismatch, as 0.01 or 1%",
                     [=](Text text) { tolerance->allowedShare = parseShare(text); });
    arguments.readOptions(options->read);
    return [options](Console& console) { return run(*options, console); };
}

}  // namespace tilescope::cli
