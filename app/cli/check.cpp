#include "app/cli/diff_report.h"
#include "app/cli/report_request.h"
#include "core/base/language.h"
#include "core/base/text.h"
#include "core/check/check_dump.h"
#include "core/run/import.h"

namespace tilescope::cli {
namespace {

struct CheckRequest {
    RunRequest run;
    ReportRequest report;
};

void printCheck(const DumpCheck& check, Console& console) {
    console.warn(check.warnings);
    if (!check.doubt.empty() && check.telling().diagnosis.comparison)
        console.warn({check.doubt.about(check.path.string())});
    Json json{{"verdict", check.passes() ? "pass" : "fail"},
              {"name", check.name.operatorName},
              {"type", check.name.operatorType},
              {"attributes", check.attributes},
              {"found", check.found},
              {"fused", check.tail.empty() ? Json() : Json(check.tail)},
              {"outputs", Json::array()}};
    std::string text;
    for (const CheckedOutput& output : check.outputs) {
        auto [figures, words] = pairReport(output.diagnosis);
        figures["tensor"] = output.diagnosis.a.array->name;
        figures["variant"] = output.variant.empty() ? Json() : Json(output.variant);
        json["outputs"].push_back(std::move(figures));
        // The verdict of the whole stands first.
        text.insert(&output == &check.telling() ? 0 : text.size(), words);
    }
    text += line("  operator   {}{}{}", check.name.operatorType, check.attributes.empty() ? "" : " with ",
                 check.attributes);
    console.result(std::move(json), text);
}

ExitCode checkOne(const CheckRequest& request, Console& console) {
    const DumpName name = dumpNameOf(request.run.actual);
    Inputs inputs;
    const OperatorDump dump = OperatorDump::open(request.run.actual, console.task());
    for (const auto& [path, stamp] : dump.files) inputs.add(path);
    if (request.run.options.graph) inputs.add(*request.run.options.graph);
    request.report.checkAgainst(inputs);
    const DumpCheck check =
        DumpCheck::of(dump, request.run.options.forCheck(), Graph::read(request.run.options.graph), console.task());
    for (const std::string& unused : request.run.options.attributes.unusedBy({&name, 1}))
        console.warn({fmt::format("--attr {} does not apply to {} {}", unused, name.operatorType, name.operatorName)});
    request.report.write(RunResult::ofOnePair(check.telling().diagnosis, request.run), console);
    printCheck(check, console);
    return check.passes() ? kSuccess : kDifference;
}

ExitCode checkAll(const CheckRequest& request, Console& console) {
    const RunResult result = judged(request.run, request.report, console);
    if (result.counts().pass + result.counts().fail > 0) return printRun(result, request.report, console);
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
                       [=](Text text) { request->run.actual = SourceName::parse(text).path; });
    arguments.attributes(request->run.options.attributes);
    arguments.option("--graph", "FILE", "A compiled graph, which has the operators' attributes",
                     [=](Text text) { request->run.options.graph = text; });
    arguments.tolerances(request->run.options.tolerance);
    request->report.declare(arguments);
    return [request](Console& console) {
        return (isRunFolder(request->run.actual) ? checkAll : checkOne)(*request, console);
    };
}

}  // namespace tilescope::cli
