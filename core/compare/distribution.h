#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tilescope {

/// The finite values of a tensor in order, for percentiles and histograms.
class Distribution {
public:
    struct Entry {
        double value;
        double weight;  ///< How many elements it stands for.
    };

    Distribution() = default;
    Distribution(std::vector<Entry> entries, bool sampled);

    bool empty() const { return values_.empty(); }
    /// Whether it comes from a sample. The two extremes are exact even then.
    bool sampled() const { return sampled_; }
    /// The least value that at least this share of the elements do not exceed. Not for an empty distribution.
    double quantile(double share) const;
    /// The elements between each edge and the next. The last bin includes its upper edge.
    std::vector<double> histogram(const std::vector<double>& edges) const;
    /// All of them up to `most`. Of more, both tails stay whole, and neighbours between them share an entry.
    std::vector<Entry> entries(size_t most) const;
    size_t size() const { return values_.size(); }

private:
    std::vector<double> values_;
    std::vector<double> weightBefore_{0};  ///< One longer than the values.
    bool sampled_ = false;
};

}  // namespace tilescope
