#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/task.h"

namespace tilescope {

/// Work that runs in another process, so that a crash or an endless loop in it takes nothing else down. It gets an
/// order and sends messages back.
class ChildProcess {
public:
    /// What receive() throws if the work crashed or ran out of time.
    class Died : public Error {
    public:
        using Error::Error;
    };

    /// The work's line to its parent.
    class Line {
    public:
        explicit Line(int descriptor) : descriptor_(descriptor) {}
        void send(std::string_view message) const;
        /// Ends the work unless it calls again within this much processor time. Waiting for a disk does not count.
        static void allow(std::chrono::milliseconds time);

    private:
        int descriptor_;
    };

    using Work = void (*)(const std::string& order, const Line& line);

    /// In a copy of this process. Only the calling thread is copied, so the work may take no lock that another thread
    /// could hold.
    ChildProcess(Work work, std::string_view order);
    /// In a program of its own, which calls serve().
    ChildProcess(const std::vector<std::string>& command, std::string_view order);
    [[noreturn]] static void serve(Work work);

    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// The next message, or none once the work is done. An exception of the work arrives as an Error.
    std::optional<std::string> receive(const Task& task);

private:
    void start(const std::function<pid_t(int childsEnd)>& launch, std::string_view order);
    void readWhole(void* into, size_t size, const Task& task);
    int reap();

    pid_t process_ = -1;
    int descriptor_ = -1;
};

}  // namespace tilescope
