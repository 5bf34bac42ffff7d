#pragma once

#include <map>

#include "core/check/standard.h"
#include "core/io/reading.h"

namespace tilescope {

/// An output as it was dumped.
struct Written {
    Tensor tensor;
    std::vector<Layout> alternatives;  ///< If its axis order is not recorded.
    std::optional<Source> shapeless;   ///< If it takes its shape from the reference.

    /// On the axes of a reference, in each way that fits.
    std::vector<Tensor> beside(const Layout& reference) const;
};

/// How well references fit the outputs at the probes.
struct Fit {
    int64_t cells = 0;
    int64_t mismatches = 0;
    int64_t undefined = 0;  ///< Beside those cells.
    double worst = 0;       ///< The largest error, in units of what is allowed.
    /// From 0 to 1, and about 0.7 for unrelated values. A wrong factor alone counts for little.
    double distance = 0;
    /// The finite values of the first output, or at a spot of that spot's.
    std::vector<double> actual, expected;

    bool passes() const { return mismatches == 0; }
};

/// A few small boxes of a call's outputs, on which a hypothesis is tried before all of it is computed.
class Probes {
public:
    Probes(std::vector<Written> outputs, Standard standard) : outputs_(std::move(outputs)), standard_(standard) {}

    /// Adds a box around the worst element of a whole comparison, and takes its tolerance over.
    void learn(size_t output, const Tensor& actual, const Comparison& comparison);
    /// None if the first has another shape than its output.
    std::optional<Fit> fitOf(const ops::References& references, const Task& task);
    /// At the last worst element alone, and not rounded. None if the reference has another shape.
    std::optional<Fit> fitAtSpot(const ops::References& references, const Task& task);

    const Standard& standard() const { return standard_; }
    const Written& output(size_t number) const { return outputs_[number]; }

private:
    struct Spot {
        size_t output;
        int64_t offset;  ///< In the storage.
        Tolerance tolerance;
    };
    struct Probe {
        Box box;
        std::vector<double> values;
    };
    /// The probes of one way to put an output on a reference's axes. Those at spots come last.
    using View = std::vector<Probe>;

    const std::vector<View>& viewsFor(const ops::Reference& reference);
    Fit measure(const ops::Reference& reference, std::span<const Probe> probes, bool rounds, const Task& task) const;

    std::vector<Written> outputs_;
    Standard standard_;
    std::vector<Spot> spots_;
    std::map<std::tuple<size_t, std::vector<int64_t>, std::string>, std::vector<View>> views_;
};

}  // namespace tilescope
