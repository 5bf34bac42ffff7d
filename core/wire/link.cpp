#include "core/wire/link.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <array>
#include <csignal>

namespace tilescope::wire {

Descriptor::~Descriptor() {
    if (number_ >= 0) ::close(number_);
}

Link::Link(Descriptor input, Descriptor output)
    : input_(std::move(input)), output_(std::move(output)), bell_(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
    ::fcntl(output_.number(), F_SETFL, ::fcntl(output_.number(), F_GETFL) | O_NONBLOCK);
}

void Link::send(std::string bytes) {
    const std::scoped_lock lock(mutex_);
    queue_.push_back(std::move(bytes));
    ::eventfd_write(bell_.number(), 1);
}

void Link::writeSome() {
    // Else a pipe that has no reader any more would end the whole program.
    sigset_t pipe;
    ::sigemptyset(&pipe);
    ::sigaddset(&pipe, SIGPIPE);
    ::pthread_sigmask(SIG_BLOCK, &pipe, nullptr);
    const std::scoped_lock lock(mutex_);
    while (!queue_.empty()) {
        const std::string& bytes = queue_.front();
        const ssize_t put = ::write(output_.number(), bytes.data() + written_, bytes.size() - written_);
        if (put < 0) {
            // What the other side has said before it went is still worth reading.
            isWriting_ = errno == EAGAIN || errno == EINTR;
            return;
        }
        lastWrite_ = Clock::now();
        written_ += put;
        if (written_ < bytes.size()) return;
        written_ = 0;
        queue_.pop_front();
    }
}

std::optional<std::string> Link::exchange() {
    std::unique_lock lock(mutex_);
    if (isWriting_ && queue_.empty() && Clock::now() - lastWrite_ > std::chrono::seconds(1))
        queue_.push_back(Frame().bytes());
    const bool writes = isWriting_ && !queue_.empty();
    lock.unlock();

    std::array<pollfd, 3> waits{
        {{input_.number(), POLLIN, 0}, {writes ? output_.number() : -1, POLLOUT, 0}, {bell_.number(), POLLIN, 0}}};
    ::poll(waits.data(), waits.size(), 100);
    if (eventfd_t rings = 0; waits[2].revents != 0) ::eventfd_read(bell_.number(), &rings);
    if (waits[1].revents != 0) writeSome();
    if (waits[0].revents == 0) return "";

    std::string bytes(size_t{1} << 16, '\0');
    const ssize_t got = ::read(input_.number(), bytes.data(), bytes.size());
    if (got < 0 && (errno == EAGAIN || errno == EINTR)) return "";
    if (got <= 0) return std::nullopt;
    lastRead_ = Clock::now();
    bytes.resize(got);
    return bytes;
}

void Link::close() {
    input_ = Descriptor();
    output_ = Descriptor();
}

}  // namespace tilescope::wire
