#pragma once

#include "core/verdict/run_result.h"
#include "ui/support/file_watcher.h"

namespace tilescope::ui {

/// Notices that a run is no longer what was compared.
class RunWatcher {
public:
    /// Of the run's folders, which show files that come, and of its graph and map. They are taken before the run is
    /// listed, so that no file slips in between.
    static FileWatcher::Stamps stampsOf(const RunRequest& request, const Task& task);
    /// Adds the files, once they are known.
    static FileWatcher::Stamps withFilesOf(const RunResult& run, FileWatcher::Stamps stamps, const Task& task);

    explicit RunWatcher(const std::function<void()>& changed) : watcher_([changed](const Path&) { changed(); }) {}

    void setStamps(FileWatcher::Stamps stamps) { stamps_ = std::move(stamps); }
    void start() { watcher_.watchOnly(std::exchange(stamps_, {})); }
    void stop() {
        watcher_.clear();
        stamps_.clear();
    }
    /// The pair on screen and its folders do not wait for the rest of a large run.
    void favour(const RunResult& result, const RunPair& shown);

private:
    FileWatcher::Stamps stamps_;
    FileWatcher watcher_;
};

}  // namespace tilescope::ui
