#include "ui/support/file_watcher.h"

namespace tilescope::ui {

FileWatcher::FileWatcher(std::function<void(const Path&)> changed) : changed_(std::move(changed)) {
    constexpr int kPeriodMs = 300;
    timer_.callOnTimeout([this] { poll(); });
    timer_.start(kPeriodMs);
}

void FileWatcher::poll() {
    if (known_.empty() || polling_.busy()) return;
    using Stamps = std::map<Path, FileStamp>;
    polling_.run(
        [stale = known_](const Job&) {
            Stamps differing = stale;
            std::erase_if(differing, [](const auto& entry) { return FileStamp::of(entry.first) == entry.second; });
            return differing;
        },
        [this](const Stamps& differing) {
            for (const auto& [path, stamp] : differing) {
                // The caller may have read it again in the meantime. If not, it watches it anew once it has.
                const auto entry = known_.find(path);
                if (entry == known_.end() || entry->second != stamp) continue;
                known_.erase(entry);
                changed_(path);
            }
        });
}

}  // namespace tilescope::ui
