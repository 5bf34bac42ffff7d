// Whole rows, heads or channels are in another order.

#include "core/causes/rules.h"
#include "core/causes/slice_twins.h"

namespace tilescope {
namespace {

/// For each slice of expected, where it lies in actual.
std::optional<Index> placesAlong(const Evidence& evidence, size_t axis) {
    auto twins = SliceTwins::among(evidence, evidence.pair.b, axis, [](int64_t, int64_t) { return true; });
    if (!twins) return std::nullopt;
    constexpr int64_t kLost = -1;
    Index places(evidence.shape()[axis], kLost);
    std::vector<int64_t> wrong;
    for (int64_t slice = 0; slice < std::ssize(places); ++slice) {
        if (twins->mismatchesIn(slice, evidence.tolerance) == 0) {
            places[slice] = slice;
        } else {
            wrong.push_back(slice);
        }
    }
    for (const int64_t slice : wrong) {
        auto twin = twins->twinOf(slice, [&](int64_t other, int64_t) { return places[other] == kLost; });
        if (!twin && twins->looksRight(slice) && places[slice] == kLost) twin = slice;
        if (!twin) return std::nullopt;
        places[*twin] = slice;
    }
    return places;
}

bool isReversal(const Index& places) {
    return places.size() > 2 && std::ranges::is_sorted(places, std::greater());
}

/// As a list, or as its rising runs where that is shorter.
std::string indicesText(const Index& places) {
    if (isReversal(places)) return "::-1";
    std::vector<std::string> runs;
    for (size_t first = 0, end = 1; first < places.size(); first = end++) {
        while (end < places.size() && places[end] == places[end - 1] + 1) ++end;
        runs.push_back(end == first + 1 ? fmt::format("[{}]", places[first])
                                        : fmt::format("arange({}, {})", places[first], places[end - 1] + 1));
    }
    const std::array texts{"[" + joined(places, ", ") + "]", "concatenate([" + joined(runs, ", ") + "])"};
    return std::ranges::min(texts, {}, &std::string::size);
}

std::string orderText(const Index& places, const std::vector<int64_t>& moved) {
    constexpr size_t kMostNamed = 4;
    if (isReversal(places)) return translated("they are reversed");
    if (moved.size() == 2) return phrase("{} and {} are exchanged", moved[0], moved[1]);
    std::vector<std::string> moves;
    for (const int64_t slice : std::span(moved).first(std::min(moved.size(), kMostNamed)))
        moves.push_back(fmt::format("{} → {}", slice, places[slice]));
    if (moved.size() > kMostNamed) moves.emplace_back("…");
    return phrase("{} of {} have moved ({})", grouped(std::ssize(moved)), grouped(std::ssize(places)),
                  joined(moves, ", "));
}

}  // namespace

std::optional<Finding> findPermutation(const Evidence& evidence) {
    const Shape& shape = evidence.shape();
    for (size_t axis = 0; axis < shape.rank(); ++axis) {
        const std::optional<Index> places = placesAlong(evidence, axis);
        if (!places) continue;
        std::vector<int64_t> moved;
        for (int64_t slice = 0; slice < shape[axis]; ++slice) {
            if ((*places)[slice] != slice) moved.push_back(slice);
        }
        const Move move = [&](Index at) {
            at[axis] = (*places)[at[axis]];
            return shape.offsetOf(at);
        };
        Peek actual(evidence.pair.a);
        if (moved.empty() ||
            !supportOf(evidence, actual, move, static_cast<double>(moved.size()) * std::log2(shape[axis])))
            continue;
        const Expression view = Expression::parse("x[" + wholeAxesText(axis) + indicesText(*places) + "]");
        const auto left = remainderOf(evidence, view);
        if (!left) continue;
        return mendedBy(
            view, evidence,
            {Finding::Kind::Permuted,
             phrase("Actual has expected's slices along the {} axis in another order: {}; putting them back {}.",
                    axisName(evidence, axis), orderText(*places, moved), gainText(evidence, *left)),
             {{"axis", static_cast<int64_t>(axis)}}});
    }
    return std::nullopt;
}

}  // namespace tilescope
