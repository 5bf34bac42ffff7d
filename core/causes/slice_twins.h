#pragma once

#include "core/evidence/excerpts.h"

namespace tilescope {

/// Finds, by excerpts, which slices of one side look like a slice of actual.
class SliceTwins {
public:
    /// Whether the slice with that number may be the twin of the other.
    using Allows = std::function<bool(int64_t twin, int64_t slice)>;

    /// Twins are sought among the slices of `side`. None if the slice that looks worst has no twin.
    static std::optional<SliceTwins> among(const Evidence& evidence, const ArrayPtr& side, size_t axis,
                                           const Allows& allows);

    /// How many elements of a slice's excerpt differ between the two sides, by this tolerance.
    int64_t mismatchesIn(int64_t slice, const Tolerance& tolerance) const;
    /// Whether those are so few that they may be strays.
    bool looksRight(int64_t slice) const { return 16 * mismatchesIn(slice, evidence_.loose()) <= width_; }
    std::optional<int64_t> twinOf(int64_t slice, const Allows& allows);

private:
    SliceTwins(const Evidence& evidence, const ArrayPtr& side, size_t axis, const Excerpts& excerpts);
    double sumOf(const std::vector<double>& values, int64_t slice) const;

    const Evidence& evidence_;
    Peek peek_;
    int64_t width_;
    std::vector<double> actual_;
    std::vector<double> expected_;
    bool isAmongActual_;
    std::vector<std::pair<double, int64_t>> bySum_;  ///< Twins have nearly the same sum.
};

/// The slices at some indices of an axis.
ArrayPtr slicesAt(const ArrayPtr& array, size_t axis, const std::vector<int64_t>& indices);

}  // namespace tilescope
