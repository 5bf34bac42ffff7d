#include "app/cli/diff_report.h"
#include "core/runs/reports.h"

namespace tilescope::cli {
namespace {

struct DiffRequest {
    std::string actual;
    std::string expected;
    DiffOptions options;
    std::optional<Path> report;

    /// Before the work, so that a bad name costs no time.
    void checkReport(const Inputs& inputs) const {
        if (!report) return;

        inputs.checkIsNot(*report);
        const OutputFile trial(*report);
    }
};

ExitCode diffRuns(const DiffRequest& request, const Path& actual, const Path& expected, Console& console) {
    RunListener listener;
    if (request.report) listener.paired = [&](const RunResult&, const Inputs& inputs) { request.checkReport(inputs); };
    const RunResult result = compareRuns(actual, expected, request.options, console.task(), listener);
    if (request.report) writeReport(*request.report, result, console.task());
    printRun(result, console);
    return result.passes() ? kSuccess : kDifference;
}

ExitCode run(const DiffRequest& request, Console& console) {
    const DiffOptions& options = request.options;
    const SourceName actual = SourceName::parse(request.actual);
    const SourceName expected = SourceName::parse(request.expected);
    if (areRuns(actual, expected, console.task())) return diffRuns(request, actual.path, expected.path, console);

    Source a = Source::open(actual, options.actual, console.task());
    Source b = Source::open(expected, options.expected, console.task());
    shareOptions(options.both, a, b);
    if (options.graph || options.map)
        throw Error("--graph and --map pair the tensors of two runs, but this is one pair");
    Inputs inputs;
    inputs.add(a);
    inputs.add(b);
    request.checkReport(inputs);
    const Diagnosis diagnosis = Diagnosis::of(a, b, options.tolerance, console.task());
    if (request.report) writeReport(*request.report, RunResult::ofOnePair(diagnosis), console.task());
    printPair(diagnosis, console);
    return diagnosis.passes() ? kSuccess : kDifference;
}

}  // namespace

Run declareDiff(Arguments& arguments) {
    const auto request = std::make_shared<DiffRequest>();
    using Text = const std::string&;
    arguments.required("ACTUAL", "", "The tensor in doubt, a; or a folder or a file of them",
                       [=](Text text) { request->actual = text; });
    arguments.required("EXPECTED", "", "The golden, b", [=](Text text) { request->expected = text; });
    arguments.option("--report", "FILE", "Write a .csv or an .html report too", [=](Text text) {
        checkReportName(text);
        request->report = text;
    });
    arguments.diffOptions(request->options);
    return [request](Console& console) { return run(*request, console); };
}

}  // namespace tilescope::cli
