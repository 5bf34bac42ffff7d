#include "app/cli/console.h"

#include <unistd.h>

#include <atomic>
#include <csignal>

#include "core/file/file_bytes.h"

namespace tilescope::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<int> caughtSignal = 0;

/// Names come from files, and a terminal obeys control characters.
std::string printable(std::string_view text) {
    std::string safe;
    for (const char c : text)
        safe += (static_cast<unsigned char>(c) < ' ' && c != '\n') || c == '\x7F' ? fmt::format("\\x{:02x}", c)
                                                                                  : std::string(1, c);
    return safe;
}

}  // namespace

Console::Console(bool wantsJson) : wantsJson_(wantsJson), nextProgress_(std::chrono::steady_clock::now() + 500ms) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // A signal that the caller ignores, as nohup does, stays ignored.
        if (std::signal(signal, [](int caught) { caughtSignal = caught; }) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    std::signal(SIGXFSZ, SIG_IGN);  // A size limit is then an error like a full disk.
}

Task Console::task() {
    Task task{.cancelled = [] { return caughtSignal != 0; }};
    if (::isatty(STDERR_FILENO) != 0) task.progress = [this](double done) { showProgress(done); };
    return task;
}

void Console::showProgress(double done) {
    constexpr int kWidth = 30;
    const std::scoped_lock lock(mutex_);
    if (std::chrono::steady_clock::now() < nextProgress_) return;
    nextProgress_ = std::chrono::steady_clock::now() + 100ms;
    progressShown_ = true;
    fmt::print(stderr, "\r[{:<{}}] {:3.0f}%", std::string(static_cast<size_t>(done * kWidth), '#'), kWidth, done * 100);
}

void Console::clearProgress() {
    if (std::exchange(progressShown_, false)) fmt::print(stderr, "\r\x1b[K");
}

void Console::warn(const Warnings& warnings) {
    clearProgress();
    for (const std::string& warning : textsOf(warnings)) {
        fmt::print(stderr, "warning: {}\n", printable(warning));
        warnings_.push_back(warning);
    }
}

void Console::fail(std::string_view message) {
    clearProgress();
    fmt::print(stderr, "error: {}\n", printable(message));
}

void Console::result(Json json, const std::string& text) {
    clearProgress();
    json["warnings"] = warnings_;
    fmt::print("{}", wantsJson_ ? json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n" : printable(text));
    if (std::fflush(stdout) != 0) throw Error("cannot write the result: {}", systemError());
}

void Console::passOnSignal() {
    fail("cancelled");
    std::signal(caughtSignal, SIG_DFL);
    std::raise(caughtSignal);
}

}  // namespace tilescope::cli
