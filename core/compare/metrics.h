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

    /// With `wide`, in Wide numbers.
    void add(const PairedCells& cells, bool wide);
    void merge(const MetricSums& other);
    Metrics finish(bool complex) const;

private:
    template <class Value>
    void addBatch(std::span<Value> a, std::span<Value> b);
    template <class Real>
    void take(const ErrorSums<Real>& sums);

    const Survey* survey_;
    ErrorSums<Wide> sums_;
};

}  // namespace tilescope
