#include "app/cli/diff_report.h"
#include "app/cli/report_request.h"
#include "core/run/import.h"

namespace tilescope::cli {
namespace {

struct DiffRequest {
    std::string actual;
    std::string expected;
    DiffOptions options;
    ReportRequest report;
};

ExitCode run(const DiffRequest& request, Console& console) {
    const DiffOptions& options = request.options;
    const SourceName actual = SourceName::parse(request.actual);
    const SourceName expected = SourceName::parse(request.expected);
    if (areRuns(actual, expected, console.task()))
        return printRun(judged({actual.path, expected.path, options}, request.report, console), request.report,
                        console);

    Source a = Source::open(actual, options.actual, console.task());
    Source b = Source::open(expected, options.expected, console.task());
    shareOptions(options.both, a, b);
    if (options.graph || options.map)
        throw Error("--graph and --map pair the tensors of two runs, but this is one pair");
    Inputs inputs;
    inputs.add(a.stamps());
    inputs.add(b.stamps());
    std::optional<Source> baseline;
    if (options.kernel.baseline) {
        Source expected = b;
        shareOptions(options.both,
                     baseline.emplace(Source::open(*options.kernel.baseline, options.kernel.reading, console.task())),
                     expected);
        inputs.add(baseline->stamps());
    }
    request.report.checkAgainst(inputs);
    KernelStandard kernel{.tiling = options.kernel.tiling};
    Warnings ofBaseline;
    if (baseline)
        kernel.baseline =
            Baseline::measure(*baseline, b, lineUp(*baseline, b, {}, console.task()), ofBaseline, console.task());
    Diagnosis diagnosis = Diagnosis::of(a, b, options.tolerance, console.task(), kernel);
    for (const Problem& warning : ofBaseline) {
        if (std::ranges::count(diagnosis.lineup.warnings, warning) == 0) diagnosis.lineup.warnings.push_back(warning);
    }
    request.report.write(RunResult::ofOnePair(diagnosis, {a.label(), b.label(), options}), console);
    console.warn(diagnosis.lineup.warnings);
    auto [json, text] = pairReport(diagnosis);
    console.result(std::move(json), text);
    return diagnosis.passes() ? kSuccess : kDifference;
}

}  // namespace

Action declareDiff(Arguments& arguments) {
    const auto request = std::make_shared<DiffRequest>();
    using Text = const std::string&;
    arguments.required("ACTUAL", "", "The tensor in doubt, a; or a folder or a file of them",
                       [=](Text text) { request->actual = text; });
    arguments.required("EXPECTED", "", "The golden, b", [=](Text text) { request->expected = text; });
    request->report.declare(arguments);
    arguments.diffOptions(request->options);
    return [request](Console& console) { return run(*request, console); };
}

}  // namespace tilescope::cli
