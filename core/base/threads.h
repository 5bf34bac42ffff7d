#pragma once

#include <cstdint>
#include <functional>

namespace tilescope {

/// Calls `work` on this thread and on as many idle ones as come to help, `most` threads in all. Each call must go on
/// until nothing is left to do. Rethrows the first exception. Calls may nest, and work in a forked child too.
void onThreads(int64_t most, const std::function<void()>& work);

/// Caps the threads of the whole process while it lives.
class ThreadLimit {
public:
    explicit ThreadLimit(int64_t threads);
    ThreadLimit(const ThreadLimit&) = delete;
    ThreadLimit& operator=(const ThreadLimit&) = delete;
    ~ThreadLimit();

private:
    int64_t threads_;
};

}  // namespace tilescope
