#include "core/base/threads.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

namespace tilescope {
namespace {

/// The threads that help. They start when they are first wanted, and last as long as the process.
class Crew {
public:
    static Crew& instance() {
        // A forked child has none of its parent's threads, and the lock may be held for ever, so it starts anew.
        static Crew* current = [] {
            ::pthread_atfork(nullptr, nullptr, [] { current = new Crew; });
            return new Crew;
        }();
        return *current;
    }

    void run(int64_t most, const std::function<void()>& work) {
        std::unique_lock lock(mutex_);
        Shift shift{work, std::min(most - 1, mostHelpers())};
        open_.push_back(&shift);
        hire(shift.vacancies);
        for (int64_t i = 0; i < shift.vacancies; ++i) wanted_.notify_one();
        join(shift, lock);
        std::erase(open_, &shift);
        shift.over.wait(lock, [&] { return shift.working == 0; });
        if (shift.failure) std::rethrow_exception(shift.failure);
    }

    void addLimit(int64_t threads) {
        const std::scoped_lock lock(mutex_);
        limits_.insert(threads);
    }

    void removeLimit(int64_t threads) {
        const std::scoped_lock lock(mutex_);
        if (const auto found = limits_.find(threads); found != limits_.end()) limits_.erase(found);
    }

private:
    struct Shift {
        const std::function<void()>& work;
        int64_t vacancies;
        int64_t working = 0;
        std::exception_ptr failure;
        std::condition_variable over;
    };

    /// A container or taskset may allow fewer than the machine has.
    static int64_t allowedProcessors() {
        cpu_set_t allowed;
        return ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                     : std::thread::hardware_concurrency();
    }

    int64_t mostHelpers() const { return std::min(processors_, limits_.empty() ? processors_ : *limits_.begin()) - 1; }

    void hire(int64_t wanted) {
        try {
            for (; hired_ < std::min(helping_ + wanted, mostHelpers()); ++hired_)
                std::thread([this] { serve(); }).detach();
        } catch (const std::system_error&) {
            // The system gives no more threads, so those that there are do the work.
            processors_ = hired_ + 1;
        }
    }

    static void join(Shift& shift, std::unique_lock<std::mutex>& lock) {
        ++shift.working;
        lock.unlock();
        std::exception_ptr failure;
        try {
            shift.work();
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        shift.vacancies = 0;
        if (!shift.failure) shift.failure = std::move(failure);
        if (--shift.working == 0) shift.over.notify_one();
    }

    [[noreturn]] void serve() {
        std::unique_lock lock(mutex_);
        while (true) {
            const auto shift = std::ranges::find_if(open_, [](const Shift* each) { return each->vacancies > 0; });
            if (shift == open_.end() || helping_ >= mostHelpers()) {
                wanted_.wait(lock);
                continue;
            }
            --(*shift)->vacancies;
            ++helping_;
            join(**shift, lock);
            --helping_;
        }
    }

    std::mutex mutex_;
    std::condition_variable wanted_;
    std::vector<Shift*> open_;
    std::multiset<int64_t> limits_;
    int64_t processors_ = allowedProcessors();
    int64_t hired_ = 0;
    int64_t helping_ = 0;
};

}  // namespace

void onThreads(int64_t most, const std::function<void()>& work) {
    if (most <= 1) return work();
    Crew::instance().run(most, work);
}

ThreadLimit::ThreadLimit(int64_t threads) : threads_(threads) {
    Crew::instance().addLimit(threads);
}

ThreadLimit::~ThreadLimit() {
    Crew::instance().removeLimit(threads_);
}

}  // namespace tilescope
