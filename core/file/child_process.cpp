#include "core/file/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "core/base/language.h"
#include "core/file/file_bytes.h"

namespace tilescope {
namespace {

struct Frame {
    enum Kind : uint32_t { kMessage, kFailure, kDone };
    Kind kind;
    uint32_t size;
};

/// False if the other side is gone.
bool sendFrame(int descriptor, Frame::Kind kind, std::string_view text) {
    const Frame frame{kind, static_cast<uint32_t>(text.size())};
    const std::string whole = std::string(reinterpret_cast<const char*>(&frame), sizeof frame).append(text);
    for (std::string_view rest = whole; !rest.empty();) {
        const ssize_t put = ::send(descriptor, rest.data(), rest.size(), MSG_NOSIGNAL);
        if (put < 0 && errno != EINTR) return false;
        if (put > 0) rest.remove_prefix(put);
    }
    return true;
}

std::string receiveOrder(int descriptor) {
    const auto fill = [&](void* into, size_t size) {
        if (::recv(descriptor, into, size, MSG_WAITALL) != static_cast<ssize_t>(size)) ::_exit(1);
    };
    Frame frame{};
    fill(&frame, sizeof frame);
    std::string order(frame.size, '\0');
    fill(order.data(), order.size());
    return order;
}

[[noreturn]] void runChild(ChildProcess::Work work, int descriptor) {
    // A crash is expected here, and leaves neither a core file nor the C library's last words.
    ::prctl(PR_SET_DUMPABLE, 0);
    ::dup2(::open("/dev/null", O_WRONLY), STDERR_FILENO);
    for (const int signal : {SIGPROF, SIGSEGV, SIGBUS, SIGFPE, SIGABRT}) std::signal(signal, SIG_DFL);
    try {
        work(receiveOrder(descriptor), ChildProcess::Line(descriptor));
        sendFrame(descriptor, Frame::kDone, {});
    } catch (const std::exception& error) {
        sendFrame(descriptor, Frame::kFailure, error.what());
    }
    ::_exit(0);
}

}  // namespace

void ChildProcess::Line::send(std::string_view message) const {
    if (!sendFrame(descriptor_, Frame::kMessage, message)) ::_exit(1);
}

void ChildProcess::Line::allow(std::chrono::milliseconds time) {
    const itimerval timer{.it_value = {time.count() / 1000, time.count() % 1000 * 1000}};
    ::setitimer(ITIMER_PROF, &timer, nullptr);
}

ChildProcess::ChildProcess(Work work, std::string_view order) {
    const auto launch = [&](int childsEnd) {
        const pid_t process = ::fork();
        if (process != 0) return process;
        ::close(descriptor_);
        runChild(work, childsEnd);
    };
    start(launch, order);
}

ChildProcess::ChildProcess(const std::vector<std::string>& command, std::string_view order) {
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    const auto launch = [&](int childsEnd) {
        posix_spawn_file_actions_t actions;
        ::posix_spawn_file_actions_init(&actions);
        ::posix_spawn_file_actions_adddup2(&actions, childsEnd, STDIN_FILENO);
        pid_t process = -1;
        const int failure = ::posix_spawn(&process, words[0], &actions, nullptr, words.data(), environ);
        ::posix_spawn_file_actions_destroy(&actions);
        errno = failure;
        return failure == 0 ? process : -1;
    };
    start(launch, order);
}

void ChildProcess::serve(Work work) {
    runChild(work, STDIN_FILENO);
}

void ChildProcess::start(const std::function<pid_t(int)>& launch, std::string_view order) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw Error("cannot start a process: {}", systemError());
    descriptor_ = ends[0];
    process_ = launch(ends[1]);
    const std::string reason = systemError();
    ::close(ends[1]);
    if (process_ < 0) {
        ::close(descriptor_);
        throw Error("cannot start a process: {}", reason);
    }
    sendFrame(descriptor_, Frame::kMessage, order);  // If the child is gone already, receive() says so.
}

ChildProcess::~ChildProcess() {
    ::close(descriptor_);
    if (process_ <= 0) return;
    ::kill(process_, SIGKILL);
    reap();
}

int ChildProcess::reap() {
    int status = 0;
    while (::waitpid(process_, &status, 0) < 0 && errno == EINTR) continue;
    process_ = -1;
    return status;
}

void ChildProcess::readWhole(void* into, size_t size, const Task& task) {
    constexpr int kCancelCheckMilliseconds = 50;
    for (size_t done = 0; done < size;) {
        task.check();
        if (pollfd wanted{descriptor_, POLLIN, 0}; ::poll(&wanted, 1, kCancelCheckMilliseconds) <= 0) continue;
        const ssize_t got = ::read(descriptor_, static_cast<char*>(into) + done, size - done);
        if (got > 0) done += got;
        if (got > 0 || (got < 0 && errno == EINTR)) continue;
        const int status = reap();
        throw Died("{}",
                   WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF ? translated("hung") : translated("crashed"));
    }
}

std::optional<std::string> ChildProcess::receive(const Task& task) {
    Frame frame{};
    readWhole(&frame, sizeof frame, task);
    std::string text(frame.size, '\0');
    readWhole(text.data(), text.size(), task);
    if (frame.kind == Frame::kFailure) throw Error("{}", text);
    return frame.kind == Frame::kMessage ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace tilescope
