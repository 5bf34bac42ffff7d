#pragma once

#include "app/cli/command.h"
#include "core/io/destination.h"
#include "core/verdict/run_result.h"

namespace tilescope::cli {

/// The --report of a command. It does nothing unless one is asked for.
class ReportRequest {
public:
    void declare(Arguments& arguments);
    /// Before the work, so that a bad name costs no time.
    void checkAgainst(const Inputs& inputs) const;
    bool isWanted() const { return path_.has_value(); }
    void write(const RunResult& result, Console& console) const;

private:
    std::optional<Path> path_;
};

}  // namespace tilescope::cli
