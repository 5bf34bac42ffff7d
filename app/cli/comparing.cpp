#include "app/cli/comparing.h"
#include "core/report/reports.h"
#include "core/session/exports.h"

namespace tilescope::cli {

void declareReport(Arguments& arguments, std::optional<Path>& report) {
    arguments.option("--report", "FILE", "Write a .csv or an .html report too", [&report](const std::string& text) {
        checkReportName(text);
        report = text;
    });
}

ExitCode printRun(const JudgedRun& judged, const std::optional<Path>& report, Console& console) {
    const RunResult& result = *judged.result;
    if (report) console.ask(requests::Export{requests::Export::RunReport{judged.held}, *report});
    console.warn(warningsOf(result, console.wantsJson()));
    console.result({console.wantsJson() ? runJson(result, *judged.summary) : Json(), runText(result, *judged.summary)});
    return judged.passes ? kSuccess : kDifference;
}

}  // namespace tilescope::cli
