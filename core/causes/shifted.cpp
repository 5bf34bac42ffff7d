// Actual is expected moved along an axis, or through memory.

#include "core/causes/rules.h"
#include "core/steps/moving.h"

namespace tilescope {
namespace {

/// A constant added to a ramp looks like a shift, but shows at the edge too.
bool isOneDifference(const Evidence& evidence) {
    const Specimen& first = evidence.mismatches.specimens.front();
    return std::ranges::all_of(evidence.mismatches.specimens, [&](const Specimen& each) {
        return evidence.loose().matches(each.a - (first.a - first.b), each.b);
    });
}

struct ShiftSearch {
    const Evidence& evidence;
    Peek& a;
    Peek& b;
    bool isFar;
    std::optional<size_t> axis;  ///< None for all elements in their order.
    int64_t extent;
    int64_t stride;

    /// The shifts that fit one line through a mismatch, the shortest first.
    std::vector<int64_t> candidates() const {
        constexpr int64_t kTried = 16;
        const Index& anchor = evidence.mismatches.specimens.front().index;
        const int64_t middle = evidence.shape().offsetOf(anchor) / stride % extent;
        const int64_t reach = stride == 1 ? 1 << 16 : 1 << 11;
        const Range window = Range{middle - reach, middle + reach}.within({0, extent});
        // At least a quarter of the elements must be left to check.
        const Range distances = (isFar ? Range{extent / 2 + 1, 3 * extent / 4 + 1} : Range{1, extent / 2 + 1})
                                    .within({1, 3 * window.size() / 4 + 1});
        if (distances.size() == 0) return {};
        Box line = cellBox(anchor);
        if (axis) line[*axis] = window;
        const std::vector<double> actual = axis ? a.read(line) : a.read(window);
        const std::vector<double> expected = axis ? b.read(line) : b.read(window);
        std::vector<int64_t> wrong;
        for (int64_t place = 0; place < window.size(); ++place) {
            if (!evidence.tolerance.matches(actual[place], expected[place])) wrong.push_back(place);
        }
        const auto fits = [&](int64_t by) {
            int64_t balance = 0;
            for (int64_t number = 0; number < std::ssize(wrong) && balance > -9;
                 number += ceilDiv(std::ssize(wrong), kTried)) {
                const int64_t place = wrong[number];
                if (Range{0, window.size()}.contains(place + by))
                    balance += evidence.isNear(actual[place + by], expected[place]) ? 1 : -3;
            }
            return balance >= 0;
        };
        std::vector<int64_t> shifts;
        for (int64_t distance = distances.begin; distance < distances.end; ++distance)
            std::ranges::copy_if(std::array{distance, -distance}, std::back_inserter(shifts), fits);
        return shifts;
    }

    /// Values that repeat fit a shift by their period, and its edge would then excuse a fault at the end.
    bool excusesMost(int64_t by) const {
        const size_t checked = evidence.mismatches.countIf([&](const Specimen& each) {
            return Range{0, extent}.contains(evidence.shape().offsetOf(each.index) / stride % extent - by);
        });
        return 5 * checked < evidence.mismatches.specimens.size();
    }

    std::optional<Finding> run() const {
        constexpr size_t kMostTried = 256;
        std::optional<std::pair<int64_t, Support>> best;
        const std::vector<int64_t> shifts = candidates();
        for (const int64_t by : std::span(shifts).first(std::min(shifts.size(), kMostTried))) {
            const Move move = [&](const Index& at) {
                const int64_t offset = evidence.shape().offsetOf(at);
                return Range{0, extent}.contains(offset / stride % extent + by) ? std::optional(offset + by * stride)
                                                                                : std::nullopt;
            };
            const auto support = supportOf(evidence, a, move, std::log2(2 * std::abs(by)));
            if (support && excusesMost(by)) continue;
            // In smooth values the shifts beside the right one fit nearly as well.
            if (support && (!best || (by != -best->first && support->residue < 0.7 * best->second.residue)))
                best = {by, *support};
        }
        if (!best) return std::nullopt;
        std::optional<Finding> finding = axis ? confirmedAsRoll(best->first, *axis) : std::nullopt;
        if (!finding) finding = confirmed(best->first, best->second);
        if (finding)
            finding->figures = {{"axis", axis ? Finding::Figure(static_cast<int64_t>(*axis)) : Finding::Figure()},
                                {"by", best->first}};
        return finding;
    }

    /// What has left at one end has come in at the other, so nothing is lost and a view undoes it.
    std::optional<Finding> confirmedAsRoll(int64_t by, size_t along) const {
        const int64_t start = (by + extent) % extent;
        // A narrow edge is a small share of all elements, so it is tried by itself.
        size_t misses = 0;
        const std::span<const Specimen> some = evidence.mismatches.first(32);
        for (const Specimen& each : some) {
            Index at = each.index;
            at[along] = (by > 0 ? extent - by : 0) + at[along] % std::abs(by);
            const int64_t offset = evidence.shape().offsetOf(at);
            misses += evidence.isNear(a.at(offset + ((at[along] + start) % extent - at[along]) * stride), b.at(offset))
                          ? 0
                          : 1;
        }
        if (16 * misses > some.size()) return std::nullopt;
        const Expression view = Expression::parse(
            fmt::format("concatenate([x[{0}{1}:], x[{0}:{1}]], axis={2})", wholeAxesText(along), start, along));
        const auto left = remainderOf(evidence, view);
        if (!left) return std::nullopt;
        return mendedBy(
            view, evidence,
            {Finding::Kind::Shifted,
             phrase("Actual is expected rolled by {} along the {} axis, so that it wraps around; undoing that {}.", by,
                    axisName(evidence, along), gainText(evidence, *left))});
    }

    std::optional<Finding> confirmed(int64_t by, const Support& support) const {
        const auto overlapOf = [&](const ArrayPtr& side, int64_t start) {
            const ArrayPtr whole = axis ? side : reshaped(side, {extent});
            Box box = wholeBox(whole->shape());
            box[axis.value_or(0)] = Range{start, start + extent}.within({0, extent});
            return sliceOf(whole, box);
        };
        const Pair overlap(overlapOf(evidence.pair.a, by), overlapOf(evidence.pair.b, -by));
        const auto left = remainderOf(evidence, overlap, support.mismatches);
        if (!left) return std::nullopt;
        const std::string formula = phrase("actual[i] is expected[i {} {}]", by > 0 ? "−" : "+", std::abs(by));
        const std::string opening =
            axis ? phrase("Actual is expected moved by {} along the {} axis: {}.", std::abs(by),
                          axisName(evidence, *axis), formula)
                 : phrase("Actual is expected moved by {} through memory: {}.", std::abs(by), formula);
        return Finding{Finding::Kind::Shifted, opening + overlapText(overlap.a->shape().count(), *left)};
    }
};

std::optional<Finding> findShift(const Evidence& evidence, bool isFar) {
    if (isOneDifference(evidence)) return std::nullopt;
    const Shape& shape = evidence.shape();
    Peek a(evidence.pair.a);
    Peek b(evidence.pair.b);
    for (size_t axis = 0; axis < shape.rank(); ++axis) {
        if (auto finding = ShiftSearch{evidence, a, b, isFar, axis, shape[axis], shape.strides()[axis]}.run())
            return finding;
    }
    return shape.squeezed().rank() > 1 ? ShiftSearch{evidence, a, b, isFar, std::nullopt, shape.count(), 1}.run()
                                       : std::nullopt;
}

}  // namespace

std::optional<Finding> findNearShift(const Evidence& evidence) {
    return findShift(evidence, false);
}

std::optional<Finding> findFarShift(const Evidence& evidence) {
    return findShift(evidence, true);
}

}  // namespace tilescope
