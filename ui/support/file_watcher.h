#pragma once

#include <QTimer>
#include <map>

#include "core/file/file_bytes.h"
#include "ui/support/jobs.h"

namespace tilescope::ui {

/// Notices that a file or folder has changed, gone or come back. It polls, because dumps often lie on network
/// mounts, which send no events.
class FileWatcher {
public:
    explicit FileWatcher(std::function<void(const Path&)> changed);

    /// `known` is the state that the caller has seen.
    void watch(const Path& path, const FileStamp& known) { known_[path] = known; }
    void forget(const Path& path) { known_.erase(path); }
    void clear() { known_.clear(); }

private:
    void poll();

    std::function<void(const Path&)> changed_;
    std::map<Path, FileStamp> known_;
    QTimer timer_;
    JobSlot polling_{JobSlot::Routine()};
};

}  // namespace tilescope::ui
