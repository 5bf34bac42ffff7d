#include "app/cli/comparing.h"

#include "core/session/exports.h"

namespace tilescope::cli {
namespace {

struct DiffRequest {
    std::string actual;
    std::string expected;
    DiffOptions options;
    std::optional<Path> report;
};

ExitCode run(const DiffRequest& request, Console& console) {
    const DiffOptions& options = request.options;
    const JudgedRun judged = console.ask(
        requests::JudgeRun{.request = {request.actual, request.expected, options}, .report = request.report});
    throwIfAny(judged.problem);
    if (judged.result) return printRun(judged, request.report, console);

    if (options.graph || options.map)
        throw Error("--graph and --map pair the tensors of two runs, but this is one pair");
    OpenedPair pair = console.ask(requests::OpenPair{
        .sources = {Wanted{{request.actual}, options.actual}, Wanted{{request.expected}, options.expected}},
        .both = options.both,
        .tolerance = options.tolerance,
        .kernel = options.kernel,
        .report = request.report});
    throwIfAny(pair.problem);
    throwIfAny(pair.unfitTiling);
    pair.analysis = console.ask(requests::Analyse{.pair = pair.held, .tolerance = options.tolerance});
    if (request.report) {
        const RunRequest named{(*pair.sources)[0].name.text(), (*pair.sources)[1].name.text(), options};
        console.ask(requests::Export{requests::Export::PairReport{pair.analysis.diagnosis, named}, *request.report});
    }
    console.warn(pair.analysis.warnings);
    console.result(pairPrintout(pair));
    return pair.analysis.passes() ? kSuccess : kDifference;
}

}  // namespace

Action declareDiff(Arguments& arguments) {
    const auto request = std::make_shared<DiffRequest>();
    using Text = const std::string&;
    arguments.required("ACTUAL", "", "The tensor in doubt, a; or a folder or a file of them",
                       [=](Text text) { request->actual = text; });
    arguments.required("EXPECTED", "", "The golden, b", [=](Text text) {
        if (text.empty()) throw Error("expected a file or a folder, found an empty name");
        request->expected = text;
    });
    declareReport(arguments, request->report);
    arguments.diffOptions(request->options);
    return [request](Console& console) { return run(*request, console); };
}

}  // namespace tilescope::cli
