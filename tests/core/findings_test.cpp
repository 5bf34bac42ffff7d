#include "core/findings/findings.h"

#include "core/base/threads.h"
#include "tests/support/files.h"
#include "tests/support/planted_faults.h"

namespace tilescope::test {
namespace {

using Kind = Finding::Kind;

class FindingsOf : public FileTest {
protected:
    static Findings of(const Pair& pair) {
        const Survey surveyed = survey(pair);
        Findings findings = findingsOf(pair, surveyed, compare(pair, surveyed, Tolerance::resolve({}, pair, surveyed)));
        std::erase_if(findings, std::mem_fn(&Finding::isClue));
        return findings;
    }
    static std::vector<double> noise(const Shape& shape) {
        std::mt19937 random(1);
        std::vector<double> values(shape.count());
        for (double& value : values) value = std::normal_distribution<double>()(random);
        return values;
    }
    /// The messages for a float16 tensor of noise, after `fault` has had each element. That the wrong values are a
    /// constant goes without saying.
    static std::vector<std::string> messages(const Layout& layout,
                                             const std::function<double(const Index&, double)>& fault) {
        const std::vector<double> expected = noise(layout.shape());
        std::vector<double> actual = expected;
        for (int64_t i = 0; i < std::ssize(actual); ++i) actual[i] = fault(layout.shape().indexAt(i), actual[i]);
        std::vector<std::string> texts;
        for (const Finding& finding :
             of({tensorFrom(DType::Float16, layout, actual),
                 tensorFrom(DType::Float32, Layout::plain(layout.shape(), layout.axes()), expected)})) {
            if (finding.kind != Kind::Constant)
                texts.push_back(fmt::format("{}: {}", nameOf(finding.kind), finding.message));
        }
        return texts;
    }

    Layout matrix = layoutOf("FRACTAL_NZ", {57, 70});
};

// It prints figures of docs/findings.md.
TEST_F(FindingsOf, PlantedFaultsAreNamedRightlyOrNotAtAll) {
    constexpr int kCases = 200;
    std::mt19937 random(2026);
    using enum Kind;
    for (const Kind kind : {NonFinite, Saturated, Scale, Bias, Transposed, WrongLayout, TailBlock, Tile, Slice,
                            Periodic, Noise, Unrelated, DirtyPadding}) {
        int right = 0;
        std::vector<std::string> wrong;
        for (int round = 0; round < kCases; ++round) {
            const Pair pair = plantFault(kind, random);
            const Findings findings = of(pair);
            if (findings.empty()) continue;
            if (findings.front().kind == kind) ++right;
            if (findings.front().kind != kind)
                wrong.push_back(pair.a->shape().text() + ": " + findings.front().message);
        }
        fmt::print("| `{}` | {} | {} | {} |\n", nameOf(kind), right, kCases - right - std::ssize(wrong), wrong.size());
        EXPECT_GE(right, kCases * 95 / 100) << nameOf(kind);
        EXPECT_THAT(wrong, testing::SizeIs(testing::Le(kCases / 100))) << nameOf(kind);
    }
    for (int round = 0; round < kCases; ++round) EXPECT_THAT(of(plantFault(std::nullopt, random)), IsEmpty());
}

TEST_F(FindingsOf, EachGivesItsEvidence) {
    EXPECT_THAT(messages(matrix, [](const Index& at, double value) { return at[1] >= 64 ? 0 : value; }),
                ElementsAre(mentions("tail_block: All 342 mismatches", "column 64–69")));
    EXPECT_THAT(messages(matrix, [](const Index&, double value) { return value / 8; }),
                ElementsAre(mentions("scale:", "0.125 (1/8)")));
    EXPECT_THAT(messages(matrix, [](const Index&, double value) { return value - 0.25; }),
                ElementsAre(mentions("bias:", "minus 0.25")));
    EXPECT_THAT(messages(matrix, [](const Index& at, double value) { return at[0] % 8 > 5 ? 9 : value; }),
                ElementsAre(mentions("periodic:", "row 6–7 of every 8")));
    EXPECT_THAT(messages(matrix, [](const Index& at, double value) { return at[0] == 3 ? kNan : value; }),
                ElementsAre(mentions("non_finite:", "NaN in actual only", "[3,0]"), mentions("slice:", "row 3 of 57")));
    const Layout image = layoutOf("NC1HWC0", {2, 70, 8, 8});
    EXPECT_THAT(messages(image, [](const Index& at,
                                   double value) { return at[0] == 1 && at[1] / 16 == 2 && at[2] > 5 ? 9 : value; }),
                ElementsAre(mentions("tile:", "1 of 40", "N 1, C1 2, H 6–7")));
    EXPECT_THAT(messages(image, [](const Index& at, double value) { return at[1] % 16 == 3 ? 9 : value; }),
                ElementsAre(mentions("slice:", "C0 lane 3")));
    EXPECT_THAT(messages(image, [](const Index& at, double value) { return at[0] == 1 ? 9 : value; }),
                ElementsAre(mentions("slice:", "N 1 of 2")));
}

TEST_F(FindingsOf, ABandOfNeighboursIsASliceAndItsEndsAreNeverOverstated) {
    std::mt19937 random(4);
    const auto spoiling = [](const Layout& layout, const std::function<bool(const Index&)>& isWrong) {
        return messages(layout, [&](const Index& at, double value) { return isWrong(at) ? 9 : value; });
    };
    const Layout heads = layoutOf("ND", {4, 77, 64});
    EXPECT_THAT(spoiling(heads, [](const Index& at) { return at[1] >= 64; }),
                ElementsAre(mentions("slice: All 3,328", "at row 64–76 of 77")));
    EXPECT_THAT(spoiling(heads,
                         [&](const Index& at) {
                             return Range{10, 30}.contains(at[2]) || random() % 200 == 0;
                         }),
                ElementsAre(mentions("slice:", "at column 10–29 of 64")));
    EXPECT_THAT(spoiling(layoutOf("FRACTAL_NZ", {1000, 300}), [](const Index& at) { return at[0] / 125 == 3; }),
                ElementsAre(mentions("slice:", "at row 375–499 of 1,000")));
    EXPECT_THAT(spoiling(layoutOf("FRACTAL_NZ", {117, 26}), [](const Index& at) { return at[0] / 18 == 3; }),
                ElementsAre(mentions("slice:", "at row 54–71 of 117")));
    EXPECT_THAT(spoiling(layoutOf("ND", {1000}), [](const Index& at) { return at[0] >= 976; }),
                ElementsAre(mentions("slice:", "at index 976–999 of 1,000")));
    EXPECT_THAT(spoiling(layoutOf("ND", {100'000}), [](const Index& at) { return at[0] < 30'000; }),
                ElementsAre(mentions("slice:", "at about index ", "–299")));

    EXPECT_THAT(spoiling(heads, [](const Index& at) { return at[1] >= 20; }), IsEmpty());
    EXPECT_THAT(spoiling(layoutOf("ND", {400, 20}), [](const Index& at) { return at[0] < 20 || at[0] / 20 == 4; }),
                IsEmpty());
    // Here the error is everywhere, and merely crosses the tolerance along the way.
    EXPECT_THAT(
        messages(heads, [](const Index& at, double value) { return value + 2e-5 * static_cast<double>(at[1]); }),
        testing::Each(testing::Not(HasSubstr("slice"))));
}

TEST_F(FindingsOf, WhatNoKindExplainsGetsNone) {
    std::mt19937 random(4);
    EXPECT_THAT(messages(matrix,
                         [](const Index& at, double value) {
                             return at == Index{3, 66} ? 9 : value;
                         }),
                IsEmpty());
    EXPECT_THAT(messages(matrix, [&](const Index&, double value) { return random() % 10 == 0 ? 9 : value; }),
                IsEmpty());
    EXPECT_THAT(messages(matrix, [](const Index& at, double value) { return at[0] == 3 || at[1] == 5 ? 9 : value; }),
                IsEmpty());
    EXPECT_THAT(messages(matrix, [](const Index&, double value) { return std::tanh(value); }), IsEmpty());
    EXPECT_THAT(messages(matrix, [](const Index&, double value) { return std::max(value + 0.3, 0.0); }), IsEmpty());
    EXPECT_THAT(messages(layoutOf("ND", {4, 100}),
                         [](const Index& at, double value) { return at[1] == at[0] * at[0] * 7 ? 9 : value; }),
                IsEmpty());
    EXPECT_THAT(of({tensorOf(DType::Float32, {2}), tensorOf(DType::Float32, {1})}), IsEmpty());
}

TEST_F(FindingsOf, ASmallBiasOrFactorForEachChannelIsNoRounding) {
    const Layout image = layoutOf("NC1HWC0", {2, 70, 12, 12});
    const std::vector<double> draws = noise(image.shape());
    const auto slip = [&](int64_t number) { return 0.03 * draws[draws.size() - 1 - number]; };
    EXPECT_THAT(messages(image, [&](const Index& at, double value) { return value + slip(at[1]); }),
                ElementsAre(mentions("bias:", "for each C")));
    EXPECT_THAT(messages(image, [&](const Index& at, double value) { return value * (1 + slip(at[1])); }),
                ElementsAre(mentions("scale:", "for each C")));
    // Rounded weights do give each channel some error of its own.
    EXPECT_THAT(messages(image, [&](const Index& at,
                                    double value) { return value + slip(at[1]) + slip(image.shape().offsetOf(at)); }),
                ElementsAre(mentions("noise:")));
}

TEST_F(FindingsOf, DeadChannelsNeitherMakeNorHideAPattern) {
    const Layout layout = layoutOf("NC1HWC0", {2, 24, 8, 8});
    const auto kindsWith = [&](const std::function<double(int64_t, double)>& fault) {
        std::vector<double> expected = noise(layout.shape());
        std::vector<double> actual = expected;
        for (int64_t i = 0; i < std::ssize(actual); ++i) {
            const int64_t channel = layout.shape().indexAt(i)[1];
            if (channel % 7 == 3 || (channel > 16 && channel < 21)) expected[i] = 0;
            actual[i] = fault(channel, expected[i]);
        }
        std::vector<Kind> kinds;
        for (const Finding& finding :
             of({tensorFrom(DType::Float16, layout, actual), tensorFrom(DType::Float32, layout, expected)}))
            kinds.push_back(finding.kind);
        return kinds;
    };
    EXPECT_THAT(kindsWith([](int64_t channel, double value) { return channel >= 16 ? 0 : value; }),
                ElementsAre(Kind::TailBlock, Kind::Constant));
    EXPECT_THAT(kindsWith([](int64_t channel, double value) { return channel % 4 > 1 ? 0 : value; }),
                ElementsAre(Kind::Periodic, Kind::Constant));
    EXPECT_THAT(kindsWith([](int64_t, double) { return 0; }), ElementsAre(Kind::Constant));
}

TEST_F(FindingsOf, AFaultShowsThroughNoiseThatOnlyJustMismatches) {
    std::mt19937 random(4);
    EXPECT_THAT(messages(matrix,
                         [&](const Index& at, double value) {
                             return at[0] == 3 ? 9 : value + 5e-4 * std::normal_distribution<double>()(random);
                         }),
                ElementsAre(mentions("slice:", "row 3", "leaves aside")));
}

TEST_F(FindingsOf, ALargePairGivesTheSameAtAnyNumberOfThreads) {
    const auto run = [] {
        return messages(layoutOf("FRACTAL_NZ", {1500, 1500}), [](const Index& at, double value) {
            return at[1] >= 1488 || at[0] * at[1] % 9973 == 1 ? 9 : value;
        });
    };
    const std::vector<std::string> parallel = run();
    EXPECT_THAT(parallel, ElementsAre(mentions("tail_block: About 9", "column 1488–1499")));
    const ThreadLimit alone(1);
    EXPECT_EQ(run(), parallel);
}

TEST_F(FindingsOf, TheRemedyOfAWrongLayoutMakesThePairMatch) {
    const Shape shape{1, 32, 4, 9};
    const Source golden =
        Source::open({scratch.npy("b.npy", tensorFrom(DType::Float32, Layout::plain(shape), noise(shape)))});
    for (const char* format : {"NC1HWC0", "NHWC"}) {
        const Tensor written = tensorFrom(DType::Float16, layoutOf(format, shape, "NCHW"), noise(shape));
        for (const Shape& claimed : {shape, written.layout.storageShape(), Shape{1152}}) {
            Source actual =
                Source::open({scratch.npy("a.npy", {written.dtype, Layout::plain(claimed), written.bytes})});
            const Findings findings = Diagnosis::of(actual, golden, {}).findings;
            ASSERT_EQ(findings.size(), 1);
            EXPECT_THAT(findings[0].message, mentions(format, "which"));
            actual.options = findings[0].remedy.value();
            EXPECT_TRUE(Diagnosis::of(actual, golden, {}).passes());
            actual.options = {.view = findings[0].views[0].value()};
            EXPECT_TRUE(Diagnosis::of(actual, golden, {}).passes());
        }
    }
}

TEST_F(FindingsOf, ShapesThatDifferByASwapAreTransposedOnlyIfTheValuesAre) {
    python(
        "b = np.random.default_rng(1).normal(size=(2, 5, 7)); np.save('b', b); np.save('swapped', b.swapaxes(1, 2)); "
        "np.save('other', -b.swapaxes(1, 2))");
    EXPECT_THAT(cli("diff swapped.npy b.npy").out, mentions("SHAPE MISMATCH", "axes 1 and 2 swapped"));
    EXPECT_THAT(cli("diff other.npy b.npy").out, testing::Not(HasSubstr("finding")));
}

TEST_F(FindingsOf, ScoresThatAreLostBesideAMaskAreNoRounding) {
    const Shape shape{64, 64};
    std::vector<double> expected = noise(shape);
    std::vector<double> actual(expected.size());
    for (size_t i = 0; i < expected.size(); ++i) {
        if (i % 64 > i / 64) actual[i] = expected[i] = -10'000;
    }
    for (const Finding& finding : of({tensorFrom(DType::Float16, Layout::plain(shape), actual),
                                      tensorFrom(DType::Float32, Layout::plain(shape), expected)}))
        EXPECT_NE(finding.kind, Kind::Noise) << finding.message;
    for (size_t i = 0; i < expected.size(); ++i) actual[i] = expected[i] * (i * 7919 % 13 < 6 ? 1.004 : 0.996);
    EXPECT_THAT(of({tensorFrom(DType::Float16, Layout::plain(shape), actual),
                    tensorFrom(DType::Float32, Layout::plain(shape), expected)}),
                testing::Each(testing::Field(&Finding::kind, Kind::Noise)));
}

TEST_F(FindingsOf, NoMessageContradictsItself) {
    python(R"(
random = np.random.default_rng(1)
b = random.normal(size=(1, 6, 5, 7))
np.save("b", b); np.save("turned", b.transpose(0, 2, 3, 1).reshape(b.shape))
whole = random.integers(-900, 900, 4000, "i4")
np.save("whole", whole); np.save("near", whole + random.integers(-3, 4, 4000, "i4"))
)");
    EXPECT_THAT(cli("diff turned.npy b.npy").out, testing::Not(HasSubstr("as ND, not as ND;")));
    EXPECT_THAT(cli("diff near.npy whole.npy").out, HasSubstr("whole numbers of this size are exact to about 0.00"));
}

}  // namespace
}  // namespace tilescope::test
