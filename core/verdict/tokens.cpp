#include "core/verdict/tokens.h"

#include <set>

#include "core/convert/array_views.h"

namespace tilescope {
namespace {

std::vector<double> rowOf(const Array& array, int64_t row) {
    const int64_t width = array.shape().extents().back();
    Box box = cellBox(array.shape().indexAt(row * width));
    box.back() = {0, width};
    return valuesIn(array, box);
}

/// The golden's scores of one token, and how far apart two of them can be and still change places.
struct ScoreRow {
    std::vector<double> golden;
    std::vector<double> descending;
    double margin = 0;

    ScoreRow(const Pair& scores, int64_t token) : golden(rowOf(*scores.b, token)) {
        const std::vector<double> own = rowOf(*scores.a, token);
        const double rtol = traitsOf(scores.coarserType()).defaultRtol;
        for (size_t i = 0; i < own.size(); ++i) {
            if (!std::isfinite(golden[i])) golden[i] = -HUGE_VAL;
            if (std::isfinite(own[i] - golden[i]))
                margin = std::max(margin, 2 * std::abs(own[i] - golden[i]) + rtol * std::abs(golden[i]));
        }
        descending = golden;
        std::ranges::sort(descending, std::greater());
    }

    /// By how much the worst of these experts falls short of the best so many.
    double shortfallOf(std::span<const double> experts) const {
        double shortfall = 0;
        for (const double expert : experts) {
            const bool exists = expert >= 0 && expert < static_cast<double>(golden.size());
            if (!exists) return HUGE_VAL;
            shortfall = std::max(shortfall, descending[experts.size() - 1] - golden[static_cast<size_t>(expert)]);
        }
        return shortfall;
    }
};

}  // namespace

bool LeftOut::holds(int64_t extent, int64_t index) const {
    if (!first_ || all()) return all();
    if (extent == length_) return index >= *first_;
    return extent == batch_ * length_ && positionOf(index) >= *first_;
}

void LeftOut::add(int64_t token, int64_t count, const Shape& activations) {
    if (!first_) {
        const bool fits = activations.rank() == 3 && activations[0] * activations[1] == count;
        isBatchFirst_ = !fits || activations[0] <= activations[1];
        batch_ = fits ? std::min(activations[0], activations[1]) : 1;
        length_ = count / batch_;
    }
    first_ = count == batch_ * length_ ? std::min(first_.value_or(count), positionOf(token)) : 0;
}

Choices Choices::of(const Pair& indices, const std::optional<Pair>& scores, const LeftOut& leftOut) {
    const Shape& shape = indices.a->shape();
    const int64_t width = shape.extents().back();
    const std::vector<double> own = valuesIn(*indices.a, wholeBox(shape));
    const std::vector<double> golden = valuesIn(*indices.b, wholeBox(shape));
    Choices choices{.tokens = shape.count() / width,
                    .usesSameExperts = std::set(own.begin(), own.end()) == std::set(golden.begin(), golden.end())};
    const auto chosenBy = [width](std::span<const double> side, int64_t token) {
        return side.subspan(token * width, width);
    };
    const auto fallsShort = [&](std::span<const double> side, int64_t token) {
        const ScoreRow row(*scores, token);
        return row.shortfallOf(chosenBy(side, token)) > row.margin;
    };
    for (int64_t token = 0; token < choices.tokens; ++token) {
        if (!std::ranges::is_permutation(chosenBy(own, token), chosenBy(golden, token)) &&
            !leftOut.holds(choices.tokens, token))
            choices.rerouted.push_back(token);
    }
    if (scores && std::ranges::none_of(choices.rerouted, std::bind_front(fallsShort, std::span(own)))) return choices;
    // A router may choose by groups, or with a bias. The golden's own choice then shows that the scores cannot judge.
    bool goesByScores = scores.has_value();
    for (int64_t token = 0; goesByScores && token < choices.tokens; ++token) goesByScores = !fallsShort(golden, token);
    constexpr int64_t kFewestToJudge = 8;
    choices.isBeyondRounding =
        goesByScores || std::ssize(choices.rerouted) > std::max(choices.tokens / 2, kFewestToJudge);
    return choices;
}

bool mayBeRerouted(const Pair& scores, int64_t token) {
    constexpr size_t kMostChosen = 8;
    const ScoreRow row(scores, token);
    for (size_t count = 1; count <= std::min(kMostChosen, row.golden.size() / 2); ++count) {
        if (row.descending[count - 1] - row.descending[count] <= row.margin) return true;
    }
    return false;
}

}  // namespace tilescope
