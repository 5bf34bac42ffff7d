#include "core/base/task.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/base/error.h"
#include "core/base/threads.h"

namespace tilescope {
namespace {

thread_local const TaskScope* innermostScope = nullptr;

}  // namespace

TaskScope::TaskScope(const Task& task) : task_(task), outer_(std::exchange(innermostScope, this)) {}

TaskScope::~TaskScope() {
    innermostScope = outer_;
}

void TaskScope::check() {
    for (const TaskScope* scope = innermostScope; scope != nullptr; scope = scope->outer_) scope->task_.check();
}

void Task::check() const {
    if (cancelled && cancelled()) throw Cancelled();
}

void Task::report(double done) const {
    if (progress) progress(done);
}

Task Task::step(int64_t number, int64_t count) const {
    const double share = 1 / static_cast<double>(count);
    return between(static_cast<double>(number) * share, static_cast<double>(number + 1) * share);
}

Task Task::between(double from, double to) const {
    if (!progress) return *this;
    return {cancelled, [whole = progress, from, to](double done) { whole(from + done * (to - from)); }};
}

void parallelFor(int64_t count, const Task& task, const std::function<void(int64_t)>& work, int64_t mostThreads) {
    // Threads draw numbers from one counter, so a file is read from front to back.
    std::atomic<int64_t> next = 0;
    std::atomic<int64_t> done = 0;
    onThreads(std::min(count, mostThreads), [&] {
        const TaskScope scope(task);
        try {
            for (int64_t number = next++; number < count; number = next++) {
                task.check();
                work(number);
                task.report(static_cast<double>(++done) / static_cast<double>(count));
            }
        } catch (...) {
            next = count;
            throw;
        }
    });
}

}  // namespace tilescope
