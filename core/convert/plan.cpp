#include "core/convert/plan.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace tilescope {
namespace {

/// Logical axes whose offsets cannot be told apart, because a virtual axis of either side mixes them.
using AxisGroup = std::vector<size_t>;

std::vector<AxisGroup> coupledAxes(const Mapping& from, const Mapping& to) {
    std::vector<size_t> label(from.shape().rank());
    std::iota(label.begin(), label.end(), 0);
    for (const Mapping* mapping : {&from, &to}) {
        for (const Mapping::Part& part : mapping->parts()) {
            const std::vector<size_t> axes = mapping->axesOf(part);
            for (const size_t axis : axes) std::ranges::replace(label, size_t{label[axis]}, size_t{label[axes[0]]});
        }
    }
    std::vector<AxisGroup> groups(label.size());
    for (size_t axis = 0; axis < label.size(); ++axis) groups[label[axis]].push_back(axis);
    std::erase_if(groups, [](const AxisGroup& group) { return group.empty(); });
    return groups;
}

/// A stretch of one logical axis over which the offset in a window grows evenly.
struct Stretch {
    int64_t length;
    int64_t offset = 0;
    int64_t stride = 0;
    bool inside = true;
};

/// The share of a window's offsets that comes from one group of axes.
class GroupOffsets {
public:
    /// It walks the run axis in steps of `pace`.
    GroupOffsets(const Window& window, const AxisGroup& group, size_t runAxis, int64_t pace)
        : mapping_(window.mapping) {
        for (const Mapping::Digit& digit : mapping_.digits()) {
            if (digit.axis == runAxis && digit.divisor <= pace &&
                (lowest_ == nullptr || digit.divisor > lowest_->divisor))
                lowest_ = &digit;
        }
        if (lowest_ != nullptr) digitPace_ = pace / lowest_->divisor;
        const std::vector<int64_t> strides = window.strides();
        for (size_t i = 0; i < mapping_.parts().size(); ++i) {
            const Mapping::Part& part = mapping_.parts()[i];
            const std::vector<size_t> axes = mapping_.axesOf(part);
            if (axes.empty() || std::ranges::count(group, axes[0]) == 0) continue;
            int64_t weight = 0;
            for (const Mapping::Term& term : mapping_.virtualAxes()[part.virtualAxis].terms) {
                if (&mapping_.digits()[term.digit] == lowest_) weight = term.weight * digitPace_;
            }
            parts_.push_back({&part, window.box[i], strides[i], weight});
        }
    }

    Stretch stretchAt(const Index& index, int64_t longest) const {
        Stretch stretch{longest};
        const auto endAfter = [&](int64_t steps) { stretch.length = std::min(stretch.length, steps); };
        if (lowest_ != nullptr) endAfter(ceilDiv(lowest_->extent - lowest_->of(index), digitPace_));
        for (const auto& [part, range, stride, weight] : parts_) {
            const int64_t value = mapping_.virtualValue(part->virtualAxis, index);
            const int64_t at = part->of(value);
            stretch.offset += (at - range.begin) * stride;
            stretch.inside = stretch.inside && range.contains(at);
            if (weight % part->divisor != 0) {
                endAfter(ceilDiv(part->divisor - value % part->divisor, weight));
            } else if (const int64_t step = weight / part->divisor % part->extent; step != 0) {
                const int64_t border = at < range.end ? range.end : part->extent;
                endAfter(ceilDiv((at < range.begin ? range.begin : border) - at, step));
                stretch.stride += step * stride;
            }
        }
        return stretch;
    }

    /// Whether the parts that a step along the run axis moves have nothing to do with another axis.
    bool isIndependentOf(size_t axis) const {
        return std::ranges::all_of(parts_, [&](const WindowPart& own) {
            return own.weight == 0 || std::ranges::count(mapping_.axesOf(*own.part), axis) == 0;
        });
    }

private:
    struct WindowPart {
        const Mapping::Part* part;
        Range range;
        int64_t stride;
        int64_t weight;  ///< What a step along the run axis adds to the part's virtual axis.
    };
    const Mapping& mapping_;
    const Mapping::Digit* lowest_ = nullptr;  ///< The lowest that a step moves.
    int64_t digitPace_ = 1;
    std::vector<WindowPart> parts_;
};

/// A strided box within one group of axes.
struct Segment {
    int64_t from;
    int64_t to;
    std::array<Loop, 5> loops;
};

/// Folds segments of one form that follow each other at even steps into one, with a new loop at `level`.
void foldRepeats(std::vector<Segment>& segments, size_t level) {
    std::ranges::stable_sort(segments, {}, &Segment::loops);
    size_t kept = 0;
    for (size_t first = 0; first < segments.size();) {
        Segment folded = segments[first];
        Loop loop;
        size_t next = first + 1;
        for (; next < segments.size() && segments[next].loops == folded.loops; ++next) {
            const Loop longer{loop.count + 1, segments[next].from - segments[next - 1].from,
                              segments[next].to - segments[next - 1].to};
            if (loop.count > 1 && (longer.fromStride != loop.fromStride || longer.toStride != loop.toStride)) break;
            loop = longer;
        }
        folded.loops[level] = loop;
        segments[kept++] = folded;
        first = next;
    }
    segments.resize(kept);
}

/// Walks one axis of a group in both windows.
class Walk {
public:
    Walk(const Window& from, const Window& to, const AxisGroup& group, size_t axis, int64_t pace = 1)
        : source_(from, group, axis, pace), target_(to, group, axis, pace), axis_(axis), pace_(pace) {}

    size_t axis() const { return axis_; }
    int64_t pace() const { return pace_; }
    /// Whether its stretches are the same anywhere along the other axis.
    bool isIndependentOf(size_t other) const {
        return source_.isIndependentOf(other) && target_.isIndependentOf(other);
    }

    /// The stretch from `index` on as the first loop of a segment, and whether both windows hold it.
    std::pair<Segment, bool> at(const Index& index, const Box& logical) const {
        const Stretch read = source_.stretchAt(index, ceilDiv(logical[axis_].end - index[axis_], pace_));
        const Stretch write = target_.stretchAt(index, read.length);
        const Loop loop = write.length == 1 ? Loop() : Loop{write.length, read.stride, write.stride};
        return {{read.offset, write.offset, {loop}}, read.inside && write.inside};
    }

private:
    GroupOffsets source_;
    GroupOffsets target_;
    size_t axis_;
    int64_t pace_;
};

/// Where an axis is split into very short stretches, as by interleaving, every second or fourth element of it makes a
/// long one.
Walk walkOfLoneAxis(const Window& from, const Window& to, const Box& logical, size_t axis) {
    constexpr int64_t kShort = 8;
    constexpr int64_t kFewestSteps = 16;
    const auto keepsDigits = [&](int64_t pace, const Mapping& mapping) {
        return std::ranges::all_of(mapping.digits(), [&](const Mapping::Digit& digit) {
            return digit.axis != axis || digit.divisor > pace || pace % digit.divisor == 0;
        });
    };
    for (int64_t pace = 1;;) {
        Walk walk(from, to, {axis}, axis, pace);
        if (logical[axis].size() < kFewestSteps * kShort * pace) return walk;
        // The first stretch may start in the middle.
        Index index = cornerOf(logical);
        index[axis] += pace * walk.at(index, logical).first.loops[0].count;
        const int64_t length = index[axis] < logical[axis].end ? walk.at(index, logical).first.loops[0].count : 1;
        pace *= length;
        if (length == 1 || length >= kShort || !keepsDigits(pace, from.mapping) || !keepsDigits(pace, to.mapping))
            return walk;
    }
}

/// The axis to walk, and perhaps a second to walk within each of its stretches. A segment is then a rectangle, such as
/// one group of a grouped filter.
std::pair<Walk, std::optional<Walk>> walksOf(const Window& from, const Window& to, const Box& logical,
                                             AxisGroup group) {
    std::ranges::stable_sort(group, std::greater(), [&](size_t axis) { return logical[axis].size(); });
    if (group.size() == 1) return {walkOfLoneAxis(from, to, logical, group[0]), std::nullopt};
    const Walk longest(from, to, group, group[0]);
    const Walk second(from, to, group, group[1]);
    if (longest.isIndependentOf(second.axis())) return {longest, second};
    if (second.isIndependentOf(longest.axis())) return {second, longest};
    return {longest, std::nullopt};
}

std::vector<Segment> segmentsOf(const Window& from, const Window& to, const Box& logical, const AxisGroup& group) {
    const auto [along, across] = walksOf(from, to, logical, group);
    Box starts = cellBox(cornerOf(logical));
    for (const size_t axis : group) {
        if (axis != along.axis() && (!across || axis != across->axis())) starts[axis] = logical[axis];
    }

    starts[along.axis()].end = starts[along.axis()].begin + along.pace();

    std::vector<Segment> segments;
    Index start = cornerOf(logical);
    Index index;
    do {
        for (index = start; index[along.axis()] < logical[along.axis()].end;) {
            const auto [stretch, inside] = along.at(index, logical);
            if (across) {
                for (int64_t& at = index[across->axis()]; at < logical[across->axis()].end;) {
                    auto [rectangle, held] = across->at(index, logical);
                    at += rectangle.loops[0].count;
                    rectangle.loops[1] = stretch.loops[0];
                    if (held) segments.push_back(rectangle);
                }
                index[across->axis()] = start[across->axis()];
            } else if (inside) {
                segments.push_back(stretch);
            }
            index[along.axis()] += stretch.loops[0].count * along.pace();
        }
    } while (advance(start, starts, starts.size()));
    for (size_t level = 2; level < Segment().loops.size() && segments.size() > 1; ++level) foldRepeats(segments, level);
    return segments;
}

/// A part that no logical axis moves is always 0, so a window that starts further on holds only padding.
bool holdsOnlyPadding(const Window& window) {
    for (size_t i = 0; i < window.box.size(); ++i) {
        if (window.box[i].begin > 0 && window.mapping.axesOf(window.mapping.parts()[i]).empty()) return true;
    }
    return false;
}

}  // namespace

Plan::Plan(const Window& from, const Window& to, const Box& logical) : stores_(to.stores) {
    if (volumeOf(logical) == 0 || holdsOnlyPadding(from) || holdsOnlyPadding(to)) return;
    boxes_.emplace_back();
    for (const AxisGroup& group : coupledAxes(from.mapping, to.mapping)) {
        std::vector<StridedBox> product;
        for (const Segment& segment : segmentsOf(from, to, logical, group)) {
            for (StridedBox box : boxes_) {
                box.from += segment.from;
                box.to += segment.to;
                std::ranges::copy_if(segment.loops, std::back_inserter(box.loops),
                                     [](const Loop& loop) { return loop.count > 1; });
                product.push_back(std::move(box));
            }
        }
        boxes_ = std::move(product);
    }
}

int64_t Plan::elementCount() const {
    int64_t total = 0;
    for (const StridedBox& box : boxes_) {
        int64_t count = 1;
        for (const Loop& loop : box.loops) count *= loop.count;
        total += count;
    }
    return total;
}

void Plan::run(int64_t width, const std::byte* from, std::byte* to) const {
    for (const StridedBox& box : boxes_) copyStrided(box, width, from, to, stores_);
}

}  // namespace tilescope
