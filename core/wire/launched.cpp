#include "core/wire/launched.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <functional>
#include <thread>

#include "core/base/text.h"
#include "core/file/file_bytes.h"

namespace tilescope::wire {
namespace {

/// Its end to read from, and its end to write to.
std::pair<Descriptor, Descriptor> newPipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw Error("cannot start a process: {}", systemError());
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

bool happensWithin(std::chrono::milliseconds time, const std::function<bool()>& hasHappened) {
    for (const auto deadline = Link::Clock::now() + time; !hasHappened();
         std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
        if (Link::Clock::now() >= deadline) return false;
    }
    return true;
}

}  // namespace

Launched::Launched(const std::string& line, const std::vector<std::string>& variables) {
    auto [childInput, toChild] = newPipe();
    auto [fromChild, childOutput] = newPipe();
    auto [errors, childErrors] = newPipe();
    std::vector<std::string> words{"env"};
    words.insert(words.end(), variables.begin(), variables.end());
    words.insert(words.end(), {"/bin/sh", "-c", line});
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, childInput.number(), STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, childOutput.number(), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, childErrors.number(), STDERR_FILENO);
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    errno = ::posix_spawn(&process_, "/usr/bin/env", &actions, &attributes, arguments.data(), environ);
    const std::string failure = errno != 0 ? systemError() : "";
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    if (!failure.empty()) throw Error("cannot start a process: {}", failure);

    ::fcntl(errors.number(), F_SETFL, O_NONBLOCK);
    errors_ = std::move(errors);
    link_.emplace(std::move(fromChild), std::move(toChild));
}

const std::string& Launched::complaints() {
    constexpr size_t kMostKept = 4000;
    std::array<char, 1 << 16> bytes;
    if (const ssize_t got = ::read(errors_.number(), bytes.data(), bytes.size()); got > 0)
        complaints_ = std::string(lastBytes(complaints_.append(bytes.data(), got), kMostKept));
    return complaints_;
}

std::optional<int> Launched::stop(std::chrono::milliseconds patience) {
    if (process_ < 0) return std::nullopt;
    link_->close();
    const pid_t leader = std::exchange(process_, -1);
    int status = 0;
    bool isReaped = false;
    const auto hasEnded = [&] { return isReaped = isReaped || ::waitpid(leader, &status, WNOHANG) != 0; };
    if (happensWithin(patience, hasEnded)) return WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;

    // A server on this machine takes the signal as a request to clean up and go. The shell may go before it does.
    ::kill(-leader, SIGTERM);
    ::kill(-leader, SIGCONT);
    if (!happensWithin(std::chrono::milliseconds(500), [&] { return hasEnded() && ::kill(-leader, 0) != 0; }))
        ::kill(-leader, SIGKILL);
    if (!isReaped) ::waitpid(leader, nullptr, 0);
    return std::nullopt;
}

}  // namespace tilescope::wire
