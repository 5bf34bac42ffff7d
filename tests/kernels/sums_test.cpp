#include <algorithm>
#include <random>

#include "core/compare/compare.h"
#include "core/number/cast.h"
#include "core/number/small_float.h"
#include "tests/kernels/every_target.h"

namespace tilescope::test {
namespace {

ON_EVERY_TARGET(Sums);

using Values = std::vector<double>;

Tensor vectorOf(DType dtype, Values& values) {
    const auto bytes = std::make_shared<MemoryBytes>(std::ssize(values) * cellBytes(dtype));
    castCells(DType::Float64, std::as_bytes(std::span(values)).data(), dtype, bytes->inPlace().data(),
              std::ssize(values));
    decode(dtype, bytes->resident().data(), values);
    return {dtype, Layout::plain({std::ssize(values)}), bytes};
}

/// Rounded noise with zeros, masks and wrong values, and with a few that are not finite if asked.
std::pair<Values, Values> noisySides(int64_t count, bool finite) {
    std::mt19937 random(1);
    Values a;
    Values b;
    for (int64_t i = 0; i < count; ++i) {
        const double value = std::normal_distribution<double>()(random);
        b.push_back(i % 7 == 0 ? std::copysign(0, value) : (i % 5000 == 1 ? -10'000 : 30 * value));
        a.push_back(i % 997 == 0 ? 100 * value : b.back());
    }
    if (!finite) std::tie(a[3000], a[5001], b[5001], b[9000]) = std::tuple(NAN, -HUGE_VAL, -HUGE_VAL, HUGE_VAL);
    return {a, b};
}

/// One batch alone takes the scalar way, so each lane of a kernel must give exactly its sums.
TEST_P(Sums, EachLaneHasTheBitsOfItsBatchAlone) {
    const auto [a, b] = noisySides(kernels::kAbreast * kBatchSize, true);
    for (int64_t batch = 0; batch < kernels::kAbreast; ++batch) {
        Values ownA(&a[batch * kBatchSize], &a[batch * kBatchSize] + kBatchSize);
        Values ownB(&b[batch * kBatchSize], &b[batch * kBatchSize] + kBatchSize);
        const Pair alone{vectorOf(DType::Float16, ownA), vectorOf(DType::Float64, ownB)};
        // The other lanes are not finite, and so add nothing.
        Values amongA(a.size(), NAN);
        Values amongB(a.size(), NAN);
        std::ranges::copy(ownA, &amongA[batch * kBatchSize]);
        std::ranges::copy(ownB, &amongB[batch * kBatchSize]);
        const Pair among{vectorOf(DType::Float16, amongA), vectorOf(DType::Float64, amongB)};
        ASSERT_TRUE(PairedCells(among, wholeBox(among.a->shape()))
                        .sumAbreast<kernels::SurveySums>(false, kernels::surveyBatches)[batch]);

        const Survey expected = survey(alone);
        const Survey found = survey(among);
        EXPECT_EQ(found.typicalMagnitude, expected.typicalMagnitude);
        EXPECT_EQ(found.signal, expected.signal);
        EXPECT_EQ(found.a.values.min(), expected.a.values.min());
        EXPECT_EQ(found.b.values.max(), expected.b.values.max());
        EXPECT_EQ(compare(among, found, {}).metrics.named(), compare(alone, expected, {}).metrics.named());
    }
}

TEST_P(Sums, ABatchOf32BitValuesHasTheMomentsOfWiderArithmetic) {
    // A mean far from zero and an outlier in front are the two ways to make one pass cancel.
    for (const auto& [first, mean] : {std::pair(0.0, 0.0), {1e6, 1e6}, {1e9, 0.0}}) {
        Values values = noisySides(kBatchSize, true).first;
        for (double& value : values) value = std::round(value + mean);
        values[0] = first;
        const std::vector<float> floats(values.begin(), values.end());
        const std::vector<int32_t> integers(values.begin(), values.end());
        Moments expected;
        expected.add(values);
        for (const auto& sums : {kernels::sumFloats(floats.data()), kernels::sumIntegers(integers.data())}) {
            Moments found;
            found.add(sums.value().moments, kBatchSize);
            EXPECT_EQ(sums.value().zeros, std::ranges::count(values, 0));
            EXPECT_EQ(std::pair(found.min(), found.max()), std::pair(expected.min(), expected.max()));
            EXPECT_NEAR(found.mean().value(), expected.mean().value(), 1e-6);
            EXPECT_NEAR(found.deviation().value() / expected.deviation().value(), 1, 1e-11);
        }
    }
    for (const float odd : {NAN, HUGE_VALF}) {
        std::vector<float> floats(kBatchSize, 1);
        floats[77] = odd;
        EXPECT_FALSE(kernels::sumFloats(floats.data()));
    }
}

TEST_P(Sums, ExtremeValuesAreLeftToWiderArithmetic) {
    for (const double extreme : {1e200, 1e-200, -1e101}) {
        Values values(kernels::kAbreast * kBatchSize, 1);
        values[2500] = extreme;
        const Tensor tensor = vectorOf(DType::Float64, values);
        EXPECT_TRUE(survey({tensor, tensor}).b.values.extreme()) << extreme;
    }
}

TEST_P(Sums, TheScreenMissesNoRecord) {
    for (const DType dtype : {DType::Float16, DType::HiFloat8, DType::Int16}) {
        for (const auto& [finite, atol] : {std::pair(true, 0.01), {true, 1e6}, {false, 0.01}}) {
            auto [a, b] = noisySides(20'011, finite);
            const Pair pair{vectorOf(dtype, a), vectorOf(DType::Float32, b)};
            const Tolerance tolerance{.rtol = 1e-3, .atol = atol};
            const Survey surveyed = survey(pair);
            Comparison plain;
            std::vector<std::tuple<int, double, int64_t>> worstFirst;
            double passingAtol = 0;
            for (int64_t i = 0; i < std::ssize(a); ++i) {
                const bool matches = tolerance.matches(a[i], b[i]);
                const double distance = std::abs(a[i] - b[i]);
                plain.mismatches += !matches;
                if (!std::isfinite(distance)) {
                    worstFirst.emplace_back(matches ? 3 : 0, 0, i);
                    continue;
                }
                worstFirst.emplace_back(matches ? 2 : 1, (matches ? 0 : tolerance.around(std::abs(b[i]))) - distance,
                                        i);
                passingAtol = std::max(passingAtol, distance - tolerance.rtol * std::abs(b[i]));
                plain.peak = std::max(plain.peak, distance / (std::abs(b[i]) + surveyed.signal));
                plain.maxSteps = std::max(plain.maxSteps, distance / stepAt(dtype, std::abs(b[i])));
            }
            std::ranges::sort(worstFirst);

            const Comparison found = compare(pair, surveyed, tolerance);
            EXPECT_EQ(found.mismatches, plain.mismatches);
            EXPECT_DOUBLE_EQ(found.peak, plain.peak);
            EXPECT_EQ(found.maxSteps, plain.maxSteps);
            EXPECT_EQ(found.passingAtol, finite ? std::optional(passingAtol) : std::nullopt);
            ASSERT_GT(found.worst.size(), 20U);
            for (size_t i = 0; i < found.worst.size(); ++i)
                EXPECT_EQ(found.worst[i].index[0], std::get<2>(worstFirst[i]));
        }
    }
}

}  // namespace
}  // namespace tilescope::test
