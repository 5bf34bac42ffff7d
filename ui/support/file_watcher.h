#pragma once

#include <QTimer>
#include <map>
#include <vector>

#include "core/file/file_bytes.h"
#include "ui/support/jobs.h"

namespace tilescope::ui {

/// Notices that a file or folder has changed, gone or come back. It polls, because dumps often lie on network
/// mounts, which send no events. Many files take turns, so that a large run does not keep such a mount busy.
class FileWatcher {
public:
    using Stamps = FileStamps;
    static constexpr size_t kMostPerTurn = 256;

    FileWatcher(SessionPtr session, std::function<void(const Path&)> changed);

    /// `known` is the state that the caller has seen.
    void watch(const Path& path, const FileStamp& known) { known_[path] = known; }
    void watchOnly(Stamps known) { known_ = std::move(known); }
    /// Those of them that are watched need not wait for their turn.
    void favour(std::vector<Path> paths) { favoured_ = std::move(paths); }
    void forget(const Path& path) { known_.erase(path); }
    void clear() { known_.clear(); }

private:
    Stamps nextTurn();
    void poll();

    SessionPtr session_;
    std::function<void(const Path&)> changed_;
    Stamps known_;
    std::vector<Path> favoured_;
    Path lastPolled_;
    QTimer timer_;
    JobSlot polling_{JobSlot::Routine()};
};

}  // namespace tilescope::ui
