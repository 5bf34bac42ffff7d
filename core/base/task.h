#pragma once

#include <cstdint>
#include <functional>

namespace tilescope {

/// The caller's hold on long work. Both functions are optional, and may be called from any thread.
struct Task {
    std::function<bool()> cancelled;
    std::function<void(double)> progress;  ///< From 0 to 1.

    /// Throws Cancelled if the work is no longer wanted.
    void check() const;
    void report(double done) const;
    /// The task of step `number` out of `count` equal ones.
    Task step(int64_t number, int64_t count) const;
    /// The task of a step that takes the progress from one share to another.
    Task between(double from, double to) const;
};

/// Makes a task this thread's own while it lives, for long work that lies below calls which pass no task on.
class TaskScope {
public:
    explicit TaskScope(const Task& task);
    TaskScope(const TaskScope&) = delete;
    TaskScope& operator=(const TaskScope&) = delete;
    ~TaskScope();

    /// Throws Cancelled if any task of this thread is no longer wanted.
    static void check();

private:
    const Task& task_;
    const TaskScope* outer_;
};

/// Calls `work(0)` to `work(count - 1)` on all threads, or on `mostThreads`, and rethrows the first exception.
void parallelFor(int64_t count, const Task& task, const std::function<void(int64_t)>& work,
                 int64_t mostThreads = INT64_MAX);

}  // namespace tilescope
