#pragma once

#include "core/layout/layout.h"

namespace tilescope {

/// How many mismatches lie at each index of one axis. A long axis is counted in bins.
struct AxisCounts {
    std::string name;
    int64_t extent = 0;
    int64_t binSize = 1;
    std::vector<int64_t> counts;
};

/// Where the mismatches gather, along each logical axis and along each part of the storage.
class MismatchProfile {
public:
    MismatchProfile() = default;
    explicit MismatchProfile(const Layout& layout);

    /// Counts the cells of a logical box whose byte in `mismatched` is 1.
    void add(const Mapping& mapping, const Box& box, const uint8_t* mismatched);
    void merge(const MismatchProfile& other);

    const std::vector<AxisCounts>& logical() const { return logical_; }
    const std::vector<AxisCounts>& stored() const { return stored_; }
    template <class Archive>
    void serialize(Archive& archive) {
        archive(logical_, stored_);
    }

private:
    std::vector<AxisCounts> logical_;
    std::vector<AxisCounts> stored_;
};

}  // namespace tilescope
