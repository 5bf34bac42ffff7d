#include "app/cli/diff_report.h"
#include "app/cli/report_request.h"
#include "core/base/language.h"
#include "core/base/text.h"
#include "core/check/check_folder.h"
#include "core/io/folder.h"

namespace tilescope::cli {
namespace {

struct CheckRequest {
    Path source;
    CheckOptions options;
    ReportRequest report;
};

void printCheck(const DumpCheck& check, Console& console) {
    console.warn(check.warnings);
    Json json{{"verdict", check.passes() ? "pass" : "fail"},
              {"name", check.name.operatorName},
              {"type", check.name.operatorType},
              {"attributes", check.attributes},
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
    text += fmt::format("  operator   {}{}{}\n", check.name.operatorType, check.attributes.empty() ? "" : " with ",
                        check.attributes);
    console.result(std::move(json), text);
}

ExitCode checkOne(const CheckRequest& request, Console& console) {
    const DumpName name = dumpNameOf(request.source);
    Inputs inputs;
    inputs.add(request.source);
    if (request.options.graph) inputs.add(*request.options.graph);
    request.report.checkAgainst(inputs);
    const DumpCheck check = DumpCheck::of(request.source, request.options, console.task());
    for (const std::string& unused : request.options.attributes.unusedBy({&name, 1}))
        console.warn({fmt::format("--attr {} does not apply to {} {}", unused, name.operatorType, name.operatorName)});
    request.report.write(asRun(check, request.options), console);
    printCheck(check, console);
    return check.passes() ? kSuccess : kDifference;
}

ExitCode checkAll(const CheckRequest& request, Console& console) {
    const RunListener listener{[&](const RunResult&, const Inputs& inputs) { request.report.checkAgainst(inputs); }};
    const RunResult result = checkFolder(request.source, request.options, console.task(), listener);
    if (result.counts().pass + result.counts().fail == 0) {
        console.warn(result.warnings);
        const auto known =
            std::ranges::find_if(result.pairs, [](const RunPair& row) { return ops::findOperator(row.operatorType); });
        const RunPair& first = known == result.pairs.end() ? result.pairs.front() : *known;
        throw Error("nothing could be checked among {}; {}: {}", counted(std::ssize(result.pairs), "dump"),
                    first.label(), first.reason)
            .about(request.source.string());
    }
    request.report.write(result, console);
    printRun(result, console);
    return result.passes() ? kSuccess : kDifference;
}

}  // namespace

Run declareCheck(Arguments& arguments) {
    const auto request = std::make_shared<CheckRequest>();
    using Text = const std::string&;
    arguments.required("DUMP", "", "An operator's dump, or a folder of them",
                       [=](Text text) { request->source = SourceName::parse(text).path; });
    arguments.attributes(request->options.attributes);
    arguments.option("--graph", "JSON", "A compiled graph, which has the operators' attributes",
                     [=](Text text) { request->options.graph = text; });
    arguments.tolerances(request->options.tolerance);
    request->report.declare(arguments);
    return [request](Console& console) { return (isFolder(request->source) ? checkAll : checkOne)(*request, console); };
}

}  // namespace tilescope::cli
