#include "core/compare/distance.h"
#include "core/run/sequences.h"
#include "core/verdict/allowance.h"
#include "core/verdict/tokens.h"
#include "tests/support/expect.h"
#include "tests/support/fixtures.h"

namespace tilescope::test {
namespace {

constexpr double kLowest = -3e38;

/// Noise around 1 in size, after a change of each element.
Tensor noiseOf(DType dtype, const std::function<double(const Index&, double)>& change) {
    const Shape shape{32, 256};
    std::mt19937 random(1);
    std::vector<double> values(shape.count());
    for (double& value : values) value = std::normal_distribution<double>()(random);
    return tensorOf(dtype, Layout::plain(shape),
                    [&](const Index& at) { return change(at, values[shape.offsetOf(at)]); });
}

/// Between float16 with a fault and float32 without, which both have `shape` applied to their noise.
Gap gapWith(const std::function<double(const Index&, double)>& shape,
            const std::function<double(const Index&, double)>& fault) {
    const Pair pair(noiseOf(DType::Float16, [&](const Index& at, double x) { return fault(at, shape(at, x)); }),
                    noiseOf(DType::Float32, shape));
    return measureGap(pair, {DType::Float16, DType::Float32});
}

double unchanged(const Index& /*at*/, double x) {
    return x;
}

TEST(Distances, NeitherOutliersNorAFillHideOneWrongElementAndNoneRaisesAnAlarm) {
    const Distance allowance = allowanceAfter({}, DType::Float16, kMostGrowth);
    const std::vector<std::function<double(const Index&, double)>> shapes{
        unchanged,
        [](const Index& at, double x) { return at[1] % 100 == 7 ? 5000 * x : x; },
        [](const Index& at, double x) { return at[0] == 0 ? 1000 * x : x; },
        [](const Index& at, double x) { return at[0] == 20 && at[1] == 9 ? 30000 : x; },
        [](const Index& at, double x) { return at[1] > 8 * at[0] ? x - 1000 : x; },
        [](const Index& at, double x) { return at[1] > 8 * at[0] ? kLowest : x; },
        [](const Index&, double x) { return 1e-5 * x; }};
    for (size_t number = 0; const auto& shape : shapes) {
        const double size = ++number == shapes.size() ? 1e-5 : 1;
        EXPECT_TRUE(gapWith(shape, unchanged).within(allowance)) << number;
        const Gap gap = gapWith(shape, [=](const Index& at, double x) {
            return at == Index{20, 3} ? x + size / 4 : x;
        });
        EXPECT_FALSE(gap.within(allowance)) << number;
        EXPECT_EQ(gap.worstRow, 20) << number;
    }
}

TEST(Distances, AnEvenRelativeErrorGivesAboutItself) {
    const Gap gap = gapWith(unchanged, [](const Index&, double x) { return 1.05 * x; });
    EXPECT_NEAR(gap.distance.whole, 0.045, 0.006);
}

TEST(Distances, HiddenMatchesHiddenAndAnOverflowIsNoMask) {
    const auto causal = [](const Index& at, double x) { return at[1] > at[0] ? -1e9 : x; };
    EXPECT_EQ(gapWith(causal, unchanged).hidden, 32 * 256 - 32 * 33 / 2);
    EXPECT_GT(gapWith(causal, [](const Index& at, double x) { return at[1] == at[0] + 1 ? 0 : x; }).distance.peak, 1);
    const auto lowest = [](const Index& at, double x) { return at[1] > at[0] ? -HUGE_VAL : x; };
    EXPECT_EQ(gapWith(lowest, [](const Index& at, double x) { return at[1] == at[0] + 1 ? 0 : x; }).oneSided, 32);
    const Gap overflow = gapWith(unchanged, [](const Index& at, double x) { return at[0] == 1 ? -HUGE_VAL : x; });
    EXPECT_EQ(overflow.nonFinite, 256);
    EXPECT_EQ(overflow.oneSided, 0);
}

using Keys = std::vector<uint64_t>;

size_t longestCommon(const Keys& left, const Keys& right) {
    std::vector<size_t> row(right.size() + 1);
    for (const uint64_t key : left) {
        const std::vector<size_t> above = row;
        for (size_t j = 0; j < right.size(); ++j)
            row[j + 1] = key == right[j] ? above[j] + 1 : std::max(row[j], above[j + 1]);
    }
    return row.back();
}

TEST(Sequences, ShortOnesGetTheLongestCommonPart) {
    std::mt19937 random(1);
    for (int round = 0; round < 500; ++round) {
        std::array sides{Keys(random() % 40), Keys(random() % 40)};
        for (Keys& side : sides) std::ranges::generate(side, [&] { return random() % (2 + round % 9); });
        const auto matches = alignSequences(sides[0], sides[1]);
        ASSERT_EQ(matches.size(), longestCommon(sides[0], sides[1]));
        for (size_t i = 0; i < matches.size(); ++i) {
            ASSERT_EQ(sides[0][matches[i].first], sides[1][matches[i].second]);
            ASSERT_TRUE(i == 0 ||
                        (matches[i - 1].first < matches[i].first && matches[i - 1].second < matches[i].second));
        }
    }
}

TEST(Sequences, ManyLayersWithLoopsOfOtherLengthsStayInStep) {
    std::mt19937 random(1);
    std::array<Keys, 2> keys;
    std::array<std::vector<int>, 2> layers;
    for (int layer = 0; layer < 2000; ++layer) {
        for (const size_t side : {0, 1}) {
            for (uint64_t call = 0, count = 46 + (layer % 4 == 0 ? 3 * (random() % 3) : 0); call < count; ++call) {
                keys[side].push_back(call < 40 ? call : 40 + call % 3);
                layers[side].push_back(layer);
            }
        }
    }
    const auto matches = alignSequences(keys[0], keys[1]);
    EXPECT_GE(matches.size(), 2000U * 46);
    for (const auto& [left, right] : matches) ASSERT_EQ(layers[0][left], layers[1][right]);
}

TEST(Choices, ScoresJudgeOnlyARouterThatGoesByThem) {
    const auto rowsOf = [](DType dtype, const std::vector<std::vector<double>>& rows) {
        return tensorOf(dtype, Layout::plain({std::ssize(rows), std::ssize(rows[0])}),
                        [&](const Index& at) { return rows[at[0]][at[1]]; });
    };
    // For the first token, the group of experts 0 and 1 ties with that of 2 and 3.
    const Tensor scores = rowsOf(DType::Float32, {{9, 1, 5, 5}, {9, 1, 7, 6}});
    const auto isBeyondRounding = [&](double second) {
        const Pair indices(rowsOf(DType::Int64, {{2}, {second}}), rowsOf(DType::Int64, {{0}, {second}}));
        return Choices::of(indices, Pair(scores, scores), {}).isBeyondRounding;
    };
    EXPECT_TRUE(isBeyondRounding(0));
    EXPECT_FALSE(isBeyondRounding(2));
}

}  // namespace
}  // namespace tilescope::test
