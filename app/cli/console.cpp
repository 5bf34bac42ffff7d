#include "app/cli/console.h"

#include <unistd.h>

#include "app/process.h"
#include "core/file/file_bytes.h"

namespace tilescope::cli {
namespace {

using namespace std::chrono_literals;

/// JSON may hold the C1 controls as they are, which a terminal obeys.
std::string jsonText(const Json& json) {
    std::string text;
    for (const char c : json.dump(2, ' ', false, Json::error_handler_t::replace)) {
        if (text.ends_with('\xc2') && static_cast<unsigned char>(c) < 0xA0) {
            text.pop_back();
            text += fmt::format("\\u{:04x}", static_cast<unsigned char>(c));
        } else {
            text += c;
        }
    }
    return text + "\n";
}

}  // namespace

Console::Console(bool wantsJson) : wantsJson_(wantsJson), nextProgress_(std::chrono::steady_clock::now() + 500ms) {
    catchSignals();
}

Task Console::task() {
    Task task{.cancelled = wasSignalled};
    if (::isatty(STDERR_FILENO) != 0) task.progress = [this](double done) { showProgress(done); };
    return task;
}

void Console::showProgress(double done) {
    constexpr int kWidth = 30;
    const std::scoped_lock lock(mutex_);
    if (std::chrono::steady_clock::now() < nextProgress_) return;
    nextProgress_ = std::chrono::steady_clock::now() + 100ms;
    progressShown_ = true;
    writeToStderr(
        fmt::format("\r[{:<{}}] {:3.0f}%", std::string(static_cast<size_t>(done * kWidth), '#'), kWidth, done * 100));
}

void Console::clearProgress() {
    if (std::exchange(progressShown_, false)) writeToStderr("\r\x1b[K");
}

void Console::warn(const Warnings& warnings) {
    clearProgress();
    for (const std::string& warning : textsOf(warnings)) {
        writeToStderr(line("warning: {}", warning));
        warnings_.push_back(warning);
    }
}

void Console::fail(std::string_view message) {
    clearProgress();
    printError(message);
}

void Console::result(Json json, const std::string& text) {
    clearProgress();
    json["warnings"] = warnings_;
    const std::string shown = wantsJson_ ? jsonText(json) : text;
    if (std::fwrite(shown.data(), 1, shown.size(), stdout) != shown.size() || std::fflush(stdout) != 0)
        throw Error("cannot write the result: {}", systemError());
}

}  // namespace tilescope::cli
