#pragma once

#include <chrono>
#include <mutex>

#include "app/cli/console.h"

namespace tilescope::cli {

/// Results go to stdout, and all else to stderr. It shows progress if stderr is a terminal and the work takes long.
class Terminal final : public Console {
public:
    /// From here on Ctrl+C cancels the task in place of killing the program, so that no temporary file stays.
    explicit Terminal(bool wantsJson);

    bool wantsJson() const override { return wantsJson_; }
    void warn(const Warnings& warnings) override;
    void result(Printout printout) override;
    void print(const std::string& shown) override;
    void fail(std::string_view message);

private:
    Task task() override;
    void showProgress(double done);
    void clearProgress();

    bool wantsJson_;
    Warnings warnings_;
    std::mutex mutex_;
    std::chrono::steady_clock::time_point nextProgress_;
    bool progressShown_ = false;
};

}  // namespace tilescope::cli
