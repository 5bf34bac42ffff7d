#include "core/session/history.h"

namespace tilescope {

void History::note(const Document& shown) {
    constexpr size_t kMostSteps = 200;
    if (shown.isEmpty()) return;
    const std::optional<Document> before = std::exchange(noted_, shown);
    if (steps_.empty() || (before && !before->showsSameAs(shown))) {
        if (!steps_.empty()) steps_.resize(place_ + 1);
        if (steps_.size() == kMostSteps) steps_.erase(steps_.begin());
        place_ = steps_.size();
        steps_.push_back(shown);
    } else if (steps_[place_].showsSameAs(shown)) {
        steps_[place_] = shown;  // With the cursor where it is now.
    }
}

std::optional<Document> History::step(const Document& shown, int by) {
    note(shown);
    // What was closed last is still the newest step.
    const size_t wanted = shown.isEmpty() && by < 0 ? place_ : place_ + by;
    if (wanted >= steps_.size()) return std::nullopt;
    noted_.reset();
    return steps_[place_ = wanted];
}

}  // namespace tilescope
