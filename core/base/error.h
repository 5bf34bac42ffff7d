#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace tilescope {

/// A failure whose message is meant for the user: what was expected, what was found and what to try.
class Error : public std::runtime_error {
public:
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Thrown out of long work once its Task is cancelled.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// Things that the user should know although the work succeeded.
using Warnings = std::vector<std::string>;

inline Error errorAbout(const std::string& subject, const Error& error) {
    return std::string_view(error.what()).starts_with(subject) ? error : Error("{}: {}", subject, error.what());
}

/// Runs `work`, and names `subject` in front of any Error that it throws.
template <class Work>
auto about(const std::string& subject, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const Error& error) {
        throw errorAbout(subject, error);
    }
}

}  // namespace tilescope
