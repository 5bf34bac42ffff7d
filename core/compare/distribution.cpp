#include "core/compare/distribution.h"

#include <algorithm>

namespace tilescope {

Distribution::Distribution(std::vector<Entry> entries, bool sampled) : sampled_(sampled) {
    std::ranges::sort(entries, {}, &Entry::value);
    for (const Entry& entry : entries) {
        values_.push_back(entry.value);
        weightBefore_.push_back(weightBefore_.back() + entry.weight);
    }
}

std::vector<Distribution::Entry> Distribution::entries(size_t most) const {
    const size_t tail = most / 16;
    const size_t group = size() <= most ? 1 : size() / (most / 8);
    std::vector<Entry> kept;
    for (size_t first = 0; first < size();) {
        const size_t end = first + (first >= tail && first + group + tail <= size() ? group : 1);
        kept.push_back({values_[(first + end) / 2], weightBefore_[end] - weightBefore_[first]});
        first = end;
    }
    return kept;
}

double Distribution::quantile(double share) const {
    const auto reached =
        std::lower_bound(weightBefore_.begin() + 1, weightBefore_.end() - 1, share * weightBefore_.back());
    return values_[reached - weightBefore_.begin() - 1];
}

std::vector<double> Distribution::histogram(const std::vector<double>& edges) const {
    std::vector<double> counts;
    for (size_t i = 1; i < edges.size(); ++i) {
        const auto first = std::ranges::lower_bound(values_, edges[i - 1]);
        const auto last = i + 1 == edges.size() ? std::ranges::upper_bound(values_, edges[i])
                                                : std::ranges::lower_bound(values_, edges[i]);
        counts.push_back(weightBefore_[last - values_.begin()] - weightBefore_[first - values_.begin()]);
    }
    return counts;
}

}  // namespace tilescope
