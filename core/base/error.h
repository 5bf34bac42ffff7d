#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "core/base/language.h"
#include "core/base/problem.h"

namespace tilescope {

/// A Problem that ends the work. what() words it for the command line.
class Error : public std::runtime_error {
public:
    explicit Error(Problem problem) : std::runtime_error(problem.text()), problem_(std::move(problem)) {}
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : Error(Problem(phrase(format, std::forward<Args>(args)...))) {}

    const Problem& problem() const { return problem_; }
    Error about(const std::string& subject) const { return Error(problem_.about(subject)); }
    Error advising(Remedy remedy) const {
        Problem advised = problem_;
        advised.remedy = std::move(remedy);
        return Error(std::move(advised));
    }

private:
    Problem problem_;
};

/// Thrown out of long work once its Task is cancelled.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// Any exception in words for a user.
inline std::string messageOf(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? translated("there is not enough memory for this")
                                                                  : error.what();
}

/// For a problem that was noted when a file was listed, and only matters once the values are wanted.
inline void throwIfAny(const std::string& problem) {
    if (!problem.empty()) throw Error(Problem(problem));
}

/// Runs `work`, and makes `subject` the subject of any Error that it throws.
template <class Work>
auto about(const std::string& subject, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const Error& error) {
        throw error.about(subject);
    }
}

}  // namespace tilescope
