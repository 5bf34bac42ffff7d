#include "ui/support/file_watcher.h"

#include "core/session/folders.h"

namespace tilescope::ui {

FileWatcher::FileWatcher(SessionPtr session, std::function<void(const Path&)> changed)
    : session_(std::move(session)), changed_(std::move(changed)) {
    constexpr int kPeriodMs = 300;
    timer_.callOnTimeout([this] { poll(); });
    timer_.start(kPeriodMs);
}

FileWatcher::Stamps FileWatcher::nextTurn() {
    Stamps turn;
    for (auto entry = known_.upper_bound(lastPolled_); turn.size() < std::min(known_.size(), kMostPerTurn); ++entry) {
        if (entry == known_.end()) entry = known_.begin();
        lastPolled_ = turn.insert(*entry).first->first;
    }
    for (const Path& path : favoured_) {
        if (const auto entry = known_.find(path); entry != known_.end()) turn.insert(*entry);
    }
    return turn;
}

void FileWatcher::poll() {
    if (known_.empty() || polling_.busy()) return;
    polling_.ask(session_, requests::FindChanged{nextTurn()}, [this](const Stamps& differing) {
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
