#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <thread>

#include "core/wire/launched.h"
#include "core/wire/remote_session.h"

namespace tilescope::wire {

/// One run of a server, from its start to its end, as the window sees it.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(Address address, const std::vector<std::string>& variables, RemoteSession::Observer observer);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() { close(); }

    std::any call(const std::any& request, const Task& task, const Session::Listener& advanced);
    void send(const Frame& frame) { process_.link().send(frame); }
    /// Ends the server, and all calls.
    void close();

private:
    class Lease;
    struct Ticket;
    /// The frames that a call has yet to read.
    struct Inbox {
        std::deque<Frame> frames;
        size_t bytes = 0;
    };

    void listen();
    /// Returns what has come after it. None if the server has ended first.
    std::optional<std::string> awaitGreeting();
    void readFrames(std::string bytes);
    void deliver(Frame frame);
    Problem reasonForEnd(bool hasGreeted);
    /// None after a moment without one.
    std::optional<Frame> nextFrame(uint32_t call);
    std::any awaitReply(uint32_t call, const std::any& request, const Task& task, const Session::Listener& advanced);
    LinkLost lost() const;

    Address address_;
    RemoteSession::Observer observer_;
    Launched process_;
    std::mutex mutex_;
    std::condition_variable arrived_;
    std::map<uint32_t, Inbox> inboxes_;
    uint32_t lastCall_ = 0;
    bool hasEnded_ = false;
    std::atomic<bool> isClosing_ = false;
    std::atomic<bool> isGarbled_ = false;
    std::thread listener_;
};

}  // namespace tilescope::wire
