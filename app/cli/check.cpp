#include "app/cli/comparing.h"

#include "core/ops/operator.h"
#include "core/session/exports.h"
#include "core/session/folders.h"

namespace tilescope::cli {
namespace {

struct CheckRequest {
    RunRequest run;
    std::optional<Path> report;
};

ExitCode checkOne(const CheckRequest& request, Console& console) {
    const CheckedDump check = console.ask(requests::CheckDump{
        .dump = request.run.actual, .options = request.run.options.forCheck(), .report = request.report});
    throwIfAny(check.problem);
    console.warn(check.unusedAttributes);
    const PairAnalysis& telling = check.outputs[check.telling].pair.analysis;
    if (request.report)
        console.ask(requests::Export{requests::Export::PairReport{telling.diagnosis, request.run}, *request.report});
    console.warn(check.warnings);
    if (!check.doubt.empty() && telling.comparison) console.warn({check.doubt});
    console.result(checkPrintout(check));
    return telling.passes() ? kSuccess : kDifference;
}

ExitCode checkAll(const CheckRequest& request, Console& console) {
    const JudgedRun judged = console.ask(requests::JudgeRun{.request = request.run, .report = request.report});
    throwIfAny(judged.problem);
    if (judged.counts.pass + judged.counts.fail > 0) return printRun(judged, request.report, console);

    const RunResult& result = *judged.result;
    console.warn(result.warnings);
    const auto rank = [&](const RunPair& pair) {
        return std::pair(pair.outcome == RunPair::Outcome::Aside,
                         ops::findOperator(result.callOf(result.calls[pair.call]).type) == nullptr);
    };
    const auto first = std::ranges::min_element(result.pairs, {}, rank);
    const Error error("nothing could be checked among {}",
                      counted(std::ssize(result.calls), result.actual->isOfFramework() ? "call" : "dump"));
    if (first == result.pairs.end()) throw error.about(request.run.actual);
    throw Error(error.problem()
                    .about(request.run.actual)
                    .so(result.labelOf(result.calls[first->call]) + ": " + first->reason().text()));
}

}  // namespace

Action declareCheck(Arguments& arguments) {
    const auto request = std::make_shared<CheckRequest>();
    using Text = const std::string&;
    arguments.required("DUMP", "", "An operator's dump, a folder of them, or one that msprobe wrote",
                       [=](Text text) { request->run.actual = text; });
    arguments.attributes(request->run.options.attributes);
    arguments.option("--graph", "FILE", "A compiled graph, which has the operators' attributes",
                     [=](Text text) { request->run.options.graph = text; });
    arguments.tolerances(request->run.options.tolerance);
    declareReport(arguments, request->report);
    return [request](Console& console) {
        const bool isRun = console.ask(requests::Identify{{{request->run.actual}}}).front().isRunFolder;
        return (isRun ? checkAll : checkOne)(*request, console);
    };
}

}  // namespace tilescope::cli
