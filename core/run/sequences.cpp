#include "core/run/sequences.h"

#include <algorithm>
#include <unordered_set>

namespace tilescope {
namespace {

struct Shared {
    std::vector<uint64_t> keys;
    std::vector<size_t> places;
};

/// What the other side lacks altogether can never match, and would only use up the search.
Shared sharedWith(std::span<const uint64_t> own, std::span<const uint64_t> other) {
    const std::unordered_set<uint64_t> known(other.begin(), other.end());
    Shared shared;
    for (size_t place = 0; place < own.size(); ++place) {
        if (!known.contains(own[place])) continue;
        shared.keys.push_back(own[place]);
        shared.places.push_back(place);
    }
    return shared;
}

/// Myers's search: `reach[d][i]` is how far into `left` a path gets that skips d elements, i of them in `left`.
class Search {
public:
    static constexpr int64_t kMostSkips = 512;

    Search(std::span<const uint64_t> left, std::span<const uint64_t> right, bool seesAll)
        : left_(left), right_(right), seesAll_(seesAll) {}

    /// Along the path that gets furthest, whether each skip is in `left`. Of a path that has not reached the end only
    /// the first half is sure enough to follow.
    std::vector<bool> skips() {
        reach_ = {{slide(0, 0)}};
        while (!isAtEnd() && !isAtEdge() && std::ssize(reach_) <= kMostSkips) extend();
        std::vector<bool> path;
        for (int64_t d = std::ssize(reach_) - 1, i = best(); d > 0; --d) {
            path.push_back(comesFromLeft(d, i));
            if (path.back()) --i;
        }
        std::reverse(path.begin(), path.end());
        if (!isAtEnd()) path.resize((path.size() + 1) / 2);
        return path;
    }

private:
    static constexpr int64_t kNowhere = -1;

    int64_t slide(int64_t x, int64_t y) const {
        if (x > std::ssize(left_) || y > std::ssize(right_)) return kNowhere;
        while (x < std::ssize(left_) && y < std::ssize(right_) && left_[x] == right_[y]) ++x, ++y;
        return x;
    }
    /// Where a path starts to slide after its last skip.
    int64_t start(int64_t d, int64_t i, bool fromLeft) const {
        if (fromLeft ? i == 0 : i == d) return kNowhere;
        const int64_t before = reach_[d - 1][fromLeft ? i - 1 : i];
        const int64_t x = before + (fromLeft ? 1 : 0);
        return before == kNowhere || x > std::ssize(left_) || x + d - 2 * i > std::ssize(right_) ? kNowhere : x;
    }
    bool comesFromLeft(int64_t d, int64_t i) const { return start(d, i, true) > start(d, i, false); }

    void extend() {
        const int64_t d = std::ssize(reach_);
        std::vector<int64_t> row;
        for (int64_t i = 0; i <= d; ++i) {
            const int64_t x = start(d, i, comesFromLeft(d, i));
            row.push_back(x == kNowhere ? kNowhere : slide(x, x + d - 2 * i));
        }
        reach_.push_back(std::move(row));
    }

    int64_t progress(int64_t i) const {
        const int64_t x = reach_.back()[i];
        return x == kNowhere ? kNowhere : 2 * x + std::ssize(reach_) - 1 - 2 * i;
    }
    int64_t best() const {
        int64_t found = 0;
        for (int64_t i = 1; i < std::ssize(reach_); ++i) found = progress(i) > progress(found) ? i : found;
        return found;
    }
    bool isAtEnd() const { return progress(best()) == std::ssize(left_) + std::ssize(right_); }
    /// Where the sequences go on, a path that had to use up both views would slip by a whole layer to do so.
    bool isAtEdge() const {
        const int64_t x = reach_.back()[best()];
        return !seesAll_ && (x == std::ssize(left_) || progress(best()) - x == std::ssize(right_));
    }

    std::span<const uint64_t> left_;
    std::span<const uint64_t> right_;
    bool seesAll_;
    std::vector<std::vector<int64_t>> reach_;
};

}  // namespace

std::vector<std::pair<size_t, size_t>> alignSequences(std::span<const uint64_t> left, std::span<const uint64_t> right) {
    // A model repeats itself, so every path slides on to the end. Looking only so far ahead keeps the time linear.
    constexpr size_t kLookAhead = 8192;
    std::vector<std::pair<size_t, size_t>> matches;
    const Shared a = sharedWith(left, right);
    const Shared b = sharedWith(right, left);
    size_t x = 0;
    size_t y = 0;
    const auto takeEqual = [&] {
        for (; x < a.keys.size() && y < b.keys.size() && a.keys[x] == b.keys[y]; ++x, ++y)
            matches.emplace_back(a.places[x], b.places[y]);
    };
    for (takeEqual(); x < a.keys.size() && y < b.keys.size();) {
        const std::span aheadA = std::span(a.keys).subspan(x, std::min(kLookAhead, a.keys.size() - x));
        const std::span aheadB = std::span(b.keys).subspan(y, std::min(kLookAhead, b.keys.size() - y));
        const bool seesAll = aheadA.size() < kLookAhead && aheadB.size() < kLookAhead;
        const size_t limit = x + y + (seesAll ? 2 * kLookAhead : kLookAhead / 2);
        for (const bool skipsLeft : Search(aheadA, aheadB, seesAll).skips()) {
            if (x + y >= limit) break;
            ++(skipsLeft ? x : y);
            takeEqual();
        }
    }
    return matches;
}

}  // namespace tilescope
