#pragma once

#include <nlohmann/json.hpp>

#include <chrono>
#include <mutex>
#include <optional>

#include "core/base/error.h"
#include "core/base/task.h"
#include "core/base/text.h"

namespace tilescope::cli {

using Json = nlohmann::ordered_json;

inline Json orNull(std::optional<double> number) {
    return number ? Json(*number) : Json();
}

/// One line of a command's text. Names come from files, so nothing in it may start another line or steer the terminal.
template <class... Args>
std::string line(fmt::format_string<Args...> format, Args&&... args) {
    return printable(fmt::format(format, std::forward<Args>(args)...)) + "\n";
}

/// Where a command's words go: results to stdout, all else to stderr.
class Console {
public:
    /// From here on Ctrl+C cancels the task in place of killing the program, so that no temporary file stays.
    explicit Console(bool wantsJson);

    bool wantsJson() const { return wantsJson_; }
    /// Shows progress if stderr is a terminal and the work takes long.
    Task task();
    void warn(const Warnings& warnings);
    void fail(std::string_view message);
    /// Prints the one or the other. The text is made of line()s. The JSON gains the warnings so far.
    void result(Json json, const std::string& text);

private:
    void showProgress(double done);
    void clearProgress();

    bool wantsJson_;
    std::vector<std::string> warnings_;
    std::mutex mutex_;
    std::chrono::steady_clock::time_point nextProgress_;
    bool progressShown_ = false;
};

}  // namespace tilescope::cli
