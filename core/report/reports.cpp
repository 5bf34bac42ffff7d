#include "core/report/reports.h"

#include "core/base/text.h"
#include "core/file/output_file.h"

namespace tilescope {

void checkReportName(const Path& path) {
    if (!hasExtension(path.filename().string(), ".csv .html .htm"))
        throw Error("expected a name that ends in .csv or .html, which chooses the format").about(path.string());
}

void writeReport(const Path& path, const RunResult& result, const Task& task) {
    checkReportName(path);
    writeWholeFile(path, hasExtension(path.filename().string(), ".csv") ? csvReport(result) : htmlReport(result, task));
}

}  // namespace tilescope
