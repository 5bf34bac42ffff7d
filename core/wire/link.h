#pragma once

#include <chrono>
#include <deque>
#include <mutex>

#include "core/wire/frames.h"

namespace tilescope::wire {

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    int number() const { return number_; }

private:
    int number_;
};

/// Two pipes to the other side. Any thread may send and never waits, and one thread moves the bytes.
class Link {
public:
    using Clock = std::chrono::steady_clock;

    Link(Descriptor input, Descriptor output);

    void send(std::string bytes);
    void send(const Frame& frame) { send(frame.bytes()); }
    /// Until then what is sent stays here. From then on the other side gets a pulse each second.
    void startWriting() { isWriting_ = true; }
    /// Waits a tenth of a second at most, and gives what has arrived. None once the other side has closed its end.
    std::optional<std::string> exchange();
    /// Since the last byte arrived.
    Clock::duration silence() const { return Clock::now() - lastRead_; }
    /// For the thread that moves the bytes.
    void close();

private:
    void writeSome();

    Descriptor input_;
    Descriptor output_;
    Descriptor bell_;
    std::mutex mutex_;
    std::deque<std::string> queue_;
    size_t written_ = 0;  ///< Of the queue's first.
    bool isWriting_ = false;
    Clock::time_point lastRead_ = Clock::now();
    Clock::time_point lastWrite_ = Clock::now();
};

}  // namespace tilescope::wire
