#include "ui/heatmap/ruler.h"

#include <QCoreApplication>
#include <QStringList>

#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

constexpr double kLeastBorderGap = 7;

/// Along a tiled axis, ticks fall on tile borders. A long axis is taken for one with the usual tiles of 16.
int64_t stepOfAtLeast(double least, const ViewAxis& axis, bool isInner) {
    constexpr int64_t kLongAxis = 64;
    const bool isBinary = isInner || axis.tile > 0 || axis.extent >= kLongAxis;
    int64_t step = 1;
    for (int turn = 0; static_cast<double>(step) < least; ++turn) {
        if (step < axis.tile) {
            while (axis.tile % ++step != 0) continue;
        } else {
            step = !isBinary && turn % 3 == 1 ? step / 2 * 5 : step * 2;
        }
    }
    return step;
}

/// Several numbers with only commas between them would be read as one.
QString bracketed(const QStringList& parts) {
    return parts.size() > 1 ? "[" + parts.join(", ") + "]" : parts.value(0);
}

}  // namespace

QString axisText(const ViewAxis& axis) {
    const QString name = qs(axis.name);
    return name.startsWith('+') ? QCoreApplication::translate("tilescope::ui::Heatmap", "added to %1").arg(name.mid(1))
                                : name;
}

Ruler::Ruler(const Space& space, const std::vector<size_t>& side) : axes_(picked(space.axes(), side)) {
    if (std::ranges::any_of(axes_, [](const ViewAxis& axis) { return axis.extent > 1; })) {
        std::erase_if(axes_, [](const ViewAxis& axis) { return axis.extent == 1; });
    }
    std::vector<int64_t> extents;
    for (const ViewAxis& axis : axes_) extents.push_back(std::max<int64_t>(axis.extent, 1));
    strides_ = Shape(extents).strides();
}

QString Ruler::names() const {
    QStringList names;
    for (const ViewAxis& axis : axes_) names << qs(axis.name).remove('+');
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
    return bracketed(indices);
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

Ruler::Marks Ruler::marks(Range visible, double cellPixels,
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
    const int64_t step = stepOfAtLeast(roomAt(level) / pixelsOf(level), axes_[level], level > 0);
    std::vector<Tick> ticks;
    for (const int64_t at : multiples(visible, level, step)) {
        const int64_t left = axes_[level].extent - at / stride % axes_[level].extent;
        const bool crowdsNext = level > 0 && static_cast<double>(left) * pixelsOf(level) < roomAt(level);
        if (!crowdsNext)
            ticks.push_back({static_cast<double>(at) + static_cast<double>(stride) / 2, labelAt(at, level)});
    }
    QStringList names;
    for (const ViewAxis& axis : std::span(axes_).first(level + 1)) names << axisText(axis);
    return {bracketed(names), ticks};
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
