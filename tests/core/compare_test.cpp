#include "core/compare/compare.h"

#include <cmath>

#include "core/base/threads.h"
#include "core/compare/statistics.h"
#include "tests/support/expect.h"
#include "tests/support/oracle.h"

namespace tilescope::test {
namespace {

using enum DType;
using Values = std::vector<double>;

Comparison compared(const Pair& pair, const ToleranceOptions& options = {}) {
    const Survey surveyed = survey(pair);
    return compare(pair, surveyed, Tolerance::resolve(options, pair, surveyed));
}

Comparison compared(DType dtype, const Values& a, const Values& b, const ToleranceOptions& options = {}) {
    return compared({tensorOf(dtype, a), tensorOf(dtype, b)}, options);
}

/// The definitions, with no care for speed, in arithmetic that shares nothing with the product's.
std::map<std::string_view, long double> plainMetrics(const Values& a, const Values& b) {
    const auto n = static_cast<long double>(a.size());
    const auto sum = [&](const auto& term) {
        long double total = 0;
        for (size_t i = 0; i < a.size(); ++i)
            total += term(static_cast<long double>(a[i]), static_cast<long double>(b[i]));
        return total;
    };
    const auto unit = [](const Values& side) {
        return [range = std::ranges::minmax(side)](long double x) {
            return std::max((x - range.min) / (range.max - range.min), 0x1p-23L);
        };
    };
    const auto p = unit(a);
    const auto q = unit(b);
    const long double sumP = sum([&](auto x, auto) { return p(x); });
    const long double sumQ = sum([&](auto, auto y) { return q(y); });
    const long double meanA = sum([](auto x, auto) { return x; }) / n;
    const long double squares = sum([](auto x, auto y) { return (x - y) * (x - y); });
    const long double normB = std::sqrt(sum([](auto, auto y) { return y * y; }));
    return {{"cosine",
             sum([](auto x, auto y) { return x * y; }) / std::sqrt(sum([](auto x, auto) { return x * x; })) / normB},
            {"mean_abs", sum([](auto x, auto y) { return std::abs(x - y); }) / n},
            {"rmse", std::sqrt(squares / n)},
            {"rel_l2", std::sqrt(squares) / normB},
            {"sum_rel", sum([](auto x, auto y) { return y == 0 ? 0 : std::abs((x - y) / y); })},
            {"kl", sum([&](auto x, auto y) { return p(x) / sumP * std::log(p(x) / sumP / (q(y) / sumQ)); })},
            {"mean_a", meanA},
            {"std_a", std::sqrt(sum([&](auto x, auto) { return (x - meanA) * (x - meanA); }) / n)}};
}

void expectPlainResult(const Pair& pair) {
    const Values a = valuesOf(*pair.a);
    const Values b = valuesOf(*pair.b);
    const Comparison result = compared(pair, {.rtol = 0.01, .atol = 0.05});
    const auto expected = plainMetrics(a, b);
    for (const auto& [key, value] : result.metrics.named()) {
        if (!expected.contains(key)) continue;
        const auto wanted = static_cast<double>(expected.at(key));
        EXPECT_NEAR(value.value_or(kNan), wanted, 1e-9 * std::abs(wanted) + 1e-15) << key;
    }

    const Mapping& mapping = pair.a->stored()->mapping();
    MismatchProfile profile(pair.a->layout());
    std::vector<AxisCounts> logical = profile.logical();
    std::vector<AxisCounts> stored = profile.stored();
    const auto count = [](std::vector<AxisCounts>& axes, const Index& at) {
        for (size_t axis = 0; axis < at.size(); ++axis) ++axes[axis].counts[at[axis] / axes[axis].binSize];
    };
    Values excess;
    for (size_t i = 0; i < a.size(); ++i) {
        if (excess.emplace_back(std::abs(a[i] - b[i]) - (0.05 + 0.01 * std::abs(b[i]))) <= 0) continue;
        count(logical, mapping.shape().indexAt(static_cast<int64_t>(i)));
        count(stored, mapping.partsOf(mapping.shape().indexAt(static_cast<int64_t>(i))));
    }
    EXPECT_EQ(result.mismatches, std::ranges::count_if(excess, [](double over) { return over > 0; }));
    EXPECT_TRUE(std::ranges::equal(result.profile.logical(), logical, {}, &AxisCounts::counts, &AxisCounts::counts));
    EXPECT_TRUE(std::ranges::equal(result.profile.stored(), stored, {}, &AxisCounts::counts, &AxisCounts::counts));
    if (result.mismatches > 0) {
        EXPECT_EQ(mapping.shape().offsetOf(result.worst[0].index), std::ranges::max_element(excess) - excess.begin());
    }
}

Pair noisyPair(std::mt19937& random, const Layout& a, const Layout& b) {
    std::normal_distribution<double> normal;
    Values golden(a.shape().count());
    for (double& value : golden) value = normal(random);
    const auto at = [&](const Index& index) { return golden[a.shape().offsetOf(index)]; };
    return {tensorOf(
                Float16, a, [&](const Index& index) { return at(index) + 0.03 * normal(random); }, std::byte{0xFF}),
            tensorOf(Float32, b, at, std::byte{0xFF})};
}

TEST(Compare, AgreesWithThePlainDefinitionsInAnyLayouts) {
    std::mt19937 random(8);
    for (int round = 0; round < 150; ++round) {
        const auto [shape, axes] = oracle::randomShape(random);
        if (shape.count() < 8) continue;
        const Layout a = oracle::randomLayout(random, shape, axes);
        SCOPED_TRACE(a.text() + " " + shape.text());
        expectPlainResult(noisyPair(random, a, oracle::randomLayout(random, shape, axes)));
    }
}

TEST(Compare, ManyPiecesGiveThePlainResultAtAnyThreadCount) {
    std::mt19937 random(9);
    const Pair pair = noisyPair(random, layoutOf("NZ", {700, 1300}), layoutOf("ND", {700, 1300}));
    ASSERT_GT(pair.pieces().count(), 2);
    expectPlainResult(pair);
    const auto metrics = compared(pair).metrics.named();
    const ThreadLimit alone(1);
    EXPECT_EQ(compared(pair).metrics.named(), metrics);
}

TEST(Compare, NonFiniteValuesMatchOnlyThemselves) {
    EXPECT_TRUE(compared(Float32, {kNan, kInf, -kInf, 1}, {kNan, kInf, -kInf, 1}).passes());
    const Comparison result = compared(Float32, {100, kInf, kNan, 1}, {1, -kInf, 1, 1}, {.allowedShare = 1});
    EXPECT_FALSE(result.passes());
    EXPECT_EQ(std::tuple(result.mismatches, result.nonFiniteMismatches, result.worst[0].index),
              std::tuple(3, 2, Index{1}));
    EXPECT_EQ(result.metrics.maxAbs, 99);
    EXPECT_EQ(result.passingAtol, std::nullopt);
}

TEST(Compare, TheToleranceIsRelativeToExpectedAndIncludesItsEdge) {
    EXPECT_TRUE(compared(Float32, {1.25}, {1}, {.rtol = 0.25, .atol = 0}).passes());
    EXPECT_FALSE(compared(Float32, {1.25}, {1}, {.rtol = 0.21, .atol = 0}).passes());
    EXPECT_EQ(compared(Float32, {1.25}, {1}, {.rtol = 0.125}).passingAtol, 0.125);
    EXPECT_TRUE(compared(Int8, {1, 2, 3, 9}, {1, 2, 3, 4}, {.allowedShare = 0.25}).passes());
    EXPECT_FALSE(compared(Int8, {1, 2, 3, 9}, {1, 2, 3, 4}, {.allowedShare = 0.24}).passes());
    EXPECT_EQ(parseShare("1%"), 0.01);
    for (const char* text : {"-1", "nan", "inf", "0,1", ""})
        EXPECT_THAT(errorOf([&] { parseTolerance(text); }), HasSubstr("expected")) << text;
}

TEST(Compare, DefaultsFollowTheTypesAndTheSizeOfTheValues) {
    const auto defaults = [](DType a, DType b, const Values& values) {
        const Tolerance tolerance = compared({tensorOf(a, values), tensorOf(b, values)}).tolerance;
        return std::pair(tolerance.rtol, tolerance.atol);
    };
    EXPECT_EQ(defaults(Float16, Float32, {2, 8}), std::pair(1e-3, 1e-3));
    EXPECT_EQ(defaults(Float32, Float32, {0x1p-10, 0x1p-20, 0, -1e9}), std::pair(1e-4, 1e-4 * 0x1p-15));
    EXPECT_EQ(defaults(Float16, Float32, {0}), std::pair(1e-3, 0x1p-24));
    EXPECT_EQ(defaults(Int32, Float16, {2}), std::pair(0.0, 0.0));
    EXPECT_EQ(defaults(Float4E2M1, Float4E2M1, {2}), std::pair(0.0, 0.0));
    EXPECT_FALSE(compared(Float32, {0, 0}, {1e-7, 2e-7}).passes());
}

TEST(Compare, WideIntegersAreExact) {
    const auto tensor = [](int64_t value) {
        return Tensor{Int64, Layout::plain({}), std::make_shared<MemoryBytes>(std::as_bytes(std::span(&value, 1)))};
    };
    const Comparison result = compared({tensor((1LL << 60) + 1), tensor(1LL << 60)});
    EXPECT_EQ(std::tuple(result.mismatches, result.metrics.maxAbs), std::tuple(1, 1.0));
}

TEST(Compare, ComplexValuesDifferByTheirDistance) {
    const auto tensor = [](std::array<float, 2> value) {
        return Tensor{Complex64, Layout::plain({}), std::make_shared<MemoryBytes>(std::as_bytes(std::span(value)))};
    };
    const Comparison result = compared({tensor({3, 4}), tensor({3, -4})});
    EXPECT_EQ(std::tuple(result.mismatches, result.metrics.maxAbs, result.metrics.meanA),
              std::tuple(1, 8.0, std::nullopt));
}

TEST(Compare, MetricsSurviveExtremeValuesAndAreNeverMadeUp) {
    for (const double scale : {1e300, 1e-300}) {
        const Metrics metrics = compared(Float64, {3 * scale, 0}, {3 * scale, 4 * scale}).metrics;
        EXPECT_DOUBLE_EQ(metrics.cosine.value_or(0), 0.6);
        EXPECT_DOUBLE_EQ(metrics.relL2.value_or(0), 0.8);
        EXPECT_DOUBLE_EQ(metrics.stdA.value_or(0), 1.5 * scale);
    }
    EXPECT_EQ(compared(Float64, {1e9, 1e9 + 1}, {0, 0}).metrics.stdA, 0.5);
    EXPECT_EQ(compared(Float32, {2}, {-1}).metrics.cosine, -1);
    const Metrics zeros = compared(Float32, {1, 2}, {0, 0}).metrics;
    EXPECT_FALSE(zeros.cosine || zeros.relL2 || zeros.kl);
    const Comparison empty = compared(Float32, {}, {});
    EXPECT_TRUE(empty.passes() && empty.worst.empty() && !empty.metrics.maxAbs);
}

TEST(Statistics, PaddingIsCountedAndNeverEntersAValue) {
    // The larger float16 tensor is summarised by its codes, and the larger float32 one from a sample.
    for (const auto& [dtype, side] : {std::pair{Float16, 10}, {Float16, 160}, {Float32, 160}}) {
        const ValueAt valueAt = [](const Index& at) {
            return at[2] + at[3] == 0 && at[1] < 2 ? (at[1] == 0 ? kNan : -kInf) : static_cast<double>(at[1]);
        };
        const Summary summary =
            summarize(tensorOf(dtype, layoutOf("NC1HWC0", {1, 21, side, side}), valueAt, std::byte{0x70}));
        const Statistics& statistics = summary.statistics;
        const int64_t pixels = int64_t{side} * side;
        EXPECT_EQ(std::tuple(statistics.nan, statistics.minusInfinity, statistics.zeros, statistics.padding,
                             statistics.dirtyPadding),
                  std::tuple(1, 1, pixels - 1, 11 * pixels, 11 * pixels));
        EXPECT_EQ(std::pair(statistics.finite.min(), statistics.finite.max()),
                  std::pair(std::optional(0.0), std::optional(20.0)));
        EXPECT_NEAR(statistics.finite.mean().value_or(0),
                    static_cast<double>(210 * pixels - 1) / static_cast<double>(21 * pixels - 2), 1e-12);
        EXPECT_EQ(summary.distribution.quantile(0.5), 10);
        EXPECT_EQ(summary.distribution.sampled(), dtype == Float32);
    }
}

}  // namespace
}  // namespace tilescope::test
