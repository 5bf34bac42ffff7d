#include "app/cli/report_request.h"

#include "core/report/reports.h"

namespace tilescope::cli {

void ReportRequest::declare(Arguments& arguments) {
    arguments.option("--report", "FILE", "Write a .csv or an .html report too", [this](const std::string& text) {
        checkReportName(text);
        path_ = text;
    });
}

void ReportRequest::checkAgainst(const Inputs& inputs) const {
    if (!path_) return;
    inputs.checkIsNot(*path_);
    const OutputFile trial(*path_);
}

void ReportRequest::write(const RunResult& result, Console& console) const {
    if (path_) writeReport(*path_, result, console.task());
}

}  // namespace tilescope::cli
