#include "ui/heatmap/ruler.h"

#include <QStringList>

#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

constexpr double kLeastBorderGap = 7;

/// Powers of two along a tiled axis, so that ticks fall on tile borders; else 1, 2, 5, 10.
int64_t stepOfAtLeast(double least, bool binary) {
    int64_t step = 1;
    for (int turn = 0; static_cast<double>(step) < least; ++turn)
        step = !binary && turn % 3 == 1 ? step / 2 * 5 : step * 2;
    return step;
}

}  // namespace

Ruler::Ruler(const Space& space, const std::vector<size_t>& side) : axes_(picked(space.axes(), side)) {
    if (std::ranges::any_of(axes_, [](const ViewAxis& axis) { return axis.extent > 1; })) {
        std::erase_if(axes_, [](const ViewAxis& axis) { return axis.extent == 1; });
    }
    std::vector<int64_t> extents;
    for (const ViewAxis& axis : axes_) extents.push_back(std::max<int64_t>(axis.extent, 1));
    strides_ = Shape(extents).strides();
}

QString Ruler::title() const {
    QStringList names;
    for (const ViewAxis& axis : axes_) names << qs(axis.name);
    return names.join(", ");
}

QString Ruler::longestLabel() const {
    return axes_.empty() || axes_[0].extent == 0 ? QString()
                                                 : labelAt(axes_[0].extent * strides_[0] - 1, axes_.size() - 1);
}

QString Ruler::labelAt(int64_t position, size_t level) const {
    QStringList indices;
    for (size_t i = 0; i <= level; ++i) {
        const int64_t index = position / strides_[i] % std::max<int64_t>(axes_[i].extent, 1);
        indices << QString(axes_[i].name.starts_with('+') ? "+%1" : "%1")
                       .arg(axes_[i].firstLabel + index * axes_[i].labelStep);
    }
    return indices.join(',');
}

std::vector<int64_t> Ruler::multiples(Range visible, size_t level, int64_t step) const {
    const int64_t period = step * strides_[level];
    const int64_t parent = axes_[level].extent * strides_[level];
    std::vector<int64_t> positions;
    if (visible.size() == 0) return positions;
    for (int64_t start = visible.begin / parent * parent; start < visible.end; start += parent) {
        const int64_t first = start + std::max<int64_t>(visible.begin - start, 0) / period * period;
        for (int64_t at = first; at < std::min(start + parent, visible.end); at += period) positions.push_back(at);
    }
    return positions;
}

std::vector<Ruler::Tick> Ruler::ticks(Range visible, double cellPixels,
                                      const std::function<double(const QString&)>& roomFor) const {
    if (axes_.empty() || visible.size() == 0) return {};
    const auto pixelsOf = [&](size_t level) { return static_cast<double>(strides_[level]) * cellPixels; };
    const auto roomAt = [&](size_t level) { return roomFor(labelAt(axes_[0].extent * strides_[0] - 1, level)); };
    size_t level = 0;
    while (level + 1 < axes_.size() &&
           pixelsOf(level) >= std::min(axes_[level].labelStep > 1 || axes_[level].name.starts_with('+') ? 8.0 : 2.5,
                                       static_cast<double>(axes_[level + 1].extent)) *
                                  roomAt(level + 1))
        ++level;

    const int64_t stride = strides_[level];
    const int64_t step = stepOfAtLeast(roomAt(level) / pixelsOf(level), level > 0 || axes_[level].tile > 0);
    std::vector<Tick> ticks;
    for (const int64_t at : multiples(visible, level, step)) {
        const int64_t left = axes_[level].extent - at / stride % axes_[level].extent;
        const bool crowdsNext = level > 0 && static_cast<double>(left) * pixelsOf(level) < roomAt(level);
        if (!crowdsNext)
            ticks.push_back({static_cast<double>(at) + static_cast<double>(stride) / 2, labelAt(at, level)});
    }
    return ticks;
}

std::vector<Ruler::Border> Ruler::borders(Range visible, double cellPixels) const {
    std::vector<Border> borders;
    for (size_t level = 0; level < axes_.size(); ++level) {
        const auto add = [&](int64_t step, bool ofTile) {
            if (static_cast<double>(std::min(step, axes_[level].extent) * strides_[level]) * cellPixels <
                kLeastBorderGap)
                return;
            for (const int64_t at : multiples(visible, level, step)) {
                if (at / strides_[level] % axes_[level].extent != 0) borders.push_back({at, ofTile});
            }
        };
        if (level + 1 < axes_.size()) add(1, axes_.back().inTile && !axes_[level].inTile);
        if (axes_[level].tile > 0) add(axes_[level].tile, true);
    }
    return borders;
}

}  // namespace tilescope::ui
