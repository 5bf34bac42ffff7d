#pragma once

#include "core/engine/local_session.h"
#include "core/printout/printout.h"

#include <chrono>
#include <mutex>
#include <optional>

namespace tilescope::cli {

/// Where a command's words go: results to stdout, all else to stderr.
class Console {
public:
    /// From here on Ctrl+C cancels the task in place of killing the program, so that no temporary file stays.
    explicit Console(bool wantsJson);

    bool wantsJson() const { return wantsJson_; }
    /// Shows progress if stderr is a terminal and the work takes long.
    template <class Request>
    auto ask(Request request) {
        return session_->ask(std::move(request), task());
    }
    void warn(const Warnings& warnings);
    void fail(std::string_view message);
    /// Prints the one or the other. The JSON gains the warnings so far.
    void result(Printout printout);
    void print(const std::string& shown);

private:
    Task task();
    void showProgress(double done);
    void clearProgress();

    SessionPtr session_ = localSession();
    bool wantsJson_;
    Warnings warnings_;
    std::mutex mutex_;
    std::chrono::steady_clock::time_point nextProgress_;
    bool progressShown_ = false;
};

}  // namespace tilescope::cli
