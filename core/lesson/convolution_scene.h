#pragma once

#include "core/lesson/scene.h"
#include "core/view/sweep.h"

namespace tilescope {

/// A made-up image and its img2col matrix, perhaps with a made-up filter and the output.
class ConvolutionScene : public Scene {
public:
    explicit ConvolutionScene(KeyReader& reader);

    const Geometry& geometry() const { return geometry_; }
    /// None without a filter.
    const std::optional<int64_t>& groups() const { return groups_; }
    bool isStored() const { return isStored_; }
    /// Without one, the scene shows the copies of the mark.
    const std::optional<SweepUnit>& sweep() const { return sweep_; }
    /// N, C, H and W of the output if there is a sweep, and else of the input.
    const Index& mark() const { return mark_; }

    std::vector<CodeLine> code() const override;

private:
    Figures figures() const override;
    /// From N, C, any more axes, kh and kw to a row of columns.
    std::string columnsCode(const std::string& name, const Shape& shape) const;

    Geometry geometry_;
    std::optional<int64_t> groups_;
    bool isStored_;
    std::optional<SweepUnit> sweep_;
    Index mark_;
};

}  // namespace tilescope
