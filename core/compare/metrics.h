#pragma once

#include "core/compare/survey.h"

namespace tilescope {

/// Over the elements where both sides are finite. One that is undefined is none.
struct Metrics {
    std::optional<double> cosine, maxAbs, meanAbs, rmse, maxRel, meanRel, sumRel, relL2, kl, meanA, stdA, meanB, stdB;

    /// With the keys of the JSON report, in the order in which they are shown.
    std::vector<std::pair<std::string_view, std::optional<double>>> named() const;
};

/// A cosine gets more digits than the others, since it is all in the last ones.
std::string metricText(std::string_view key, std::optional<double> value);

/// The sums behind the metrics.
class MetricSums {
public:
    explicit MetricSums(const Survey& survey) : survey_(&survey) {}

    /// For the three kinds of value that PairedCells gives.
    template <class Value>
    void add(std::span<Value> a, std::span<Value> b);
    void merge(const MetricSums& other);
    Metrics finish(bool complex) const;

private:
    template <class Real>
    struct Sums {
        Real ab = 0, aa = 0, bb = 0;
        Real distance = 0, squaredDistance = 0, relative = 0;
        Real p = 0, pMinusQ = 0, divergence = 0;
        Real maxDistance = 0, maxRelative = 0;
    };
    template <class Real>
    void take(const Sums<Real>& sums);

    const Survey* survey_;
    Sums<long double> sums_;
};

}  // namespace tilescope
