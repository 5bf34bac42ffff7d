#include "app/cli/terminal.h"

#include <unistd.h>

#include "app/process.h"

namespace tilescope::cli {
namespace {

using namespace std::chrono_literals;

}  // namespace

Terminal::Terminal(bool wantsJson) : wantsJson_(wantsJson), nextProgress_(std::chrono::steady_clock::now() + 500ms) {
    catchSignals();
}

Task Terminal::task() {
    Task task{.cancelled = wasSignalled};
    if (::isatty(STDERR_FILENO) != 0) task.progress = [this](double done) { showProgress(done); };
    return task;
}

void Terminal::showProgress(double done) {
    constexpr int kWidth = 30;
    const std::scoped_lock lock(mutex_);
    if (std::chrono::steady_clock::now() < nextProgress_) return;
    nextProgress_ = std::chrono::steady_clock::now() + 100ms;
    progressShown_ = true;
    writeToStderr(
        fmt::format("\r[{:<{}}] {:3.0f}%", std::string(static_cast<size_t>(done * kWidth), '#'), kWidth, done * 100));
}

void Terminal::clearProgress() {
    if (std::exchange(progressShown_, false)) writeToStderr("\r\x1b[K");
}

void Terminal::warn(const Warnings& warnings) {
    clearProgress();
    for (const Problem& warning : warnings) {
        writeToStderr(line("warning: {}", warning.text()));
        warnings_.push_back(warning);
    }
}

void Terminal::fail(std::string_view message) {
    clearProgress();
    printError(message);
}

void Terminal::result(Printout printout) {
    print(wantsJson_ ? jsonText(std::move(printout.json), warnings_) : printout.text);
}

void Terminal::print(const std::string& shown) {
    clearProgress();
    if (std::fwrite(shown.data(), 1, shown.size(), stdout) != shown.size() || std::fflush(stdout) != 0)
        throw Error("cannot write the result: {}", std::generic_category().message(errno));
}

}  // namespace tilescope::cli
