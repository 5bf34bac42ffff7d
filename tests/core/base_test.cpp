#include <atomic>
#include <random>

#include "core/base/pieces.h"
#include "core/base/text.h"
#include "core/base/wide.h"
#include "tests/support/expect.h"
#include "tests/support/oracle.h"

namespace tilescope::test {
namespace {

TEST(Shape, ParsesAsPeopleTypeIt) {
    for (const char* text : {"1,3,8,8", "1x3x8x8", "(1, 3, 8, 8)", "[1,3,8,8,]", " 1 3 8 8 ", "1×3×8×8",
                             "torch.Size([1, 3, 8, 8])", "1，3，8，8"}) {
        EXPECT_EQ(Shape::parse(text), Shape({1, 3, 8, 8})) << text;
    }
    EXPECT_EQ(Shape::parse("()"), Shape());
    EXPECT_EQ(Shape::parse("0x3"), Shape({0, 3}));
    for (const char* text : {"", "1,,3", "-1,3", "1.5", "3,a", "99999999999999999999"}) {
        EXPECT_THAT(errorOf([&] { Shape::parse(text); }), HasSubstr("not a shape")) << text;
    }
    EXPECT_EQ(parseIndex("[n0 c17 h1 w2]"), Index({0, 17, 1, 2}));
}

TEST(Shape, RefusesWhatIsPastTheLimits) {
    EXPECT_THAT(errorOf([] { Shape({1LL << 40, 1LL << 40, 0}); }), HasSubstr("limit"));
    EXPECT_THAT(errorOf([] { Shape({1LL << 20, (1LL << 20) + 1}).checkLimits(); }), HasSubstr("1099511627776"));
    EXPECT_THAT(errorOf([] { Shape(std::vector<int64_t>(17, 1)).checkLimits(); }), HasSubstr("rank 17"));
}

TEST(Text, CountsTakeThousandsCommasOnlyInTheirPlaces) {
    EXPECT_EQ(parseCount("6,786"), 6786);
    EXPECT_EQ(parseCount("0x1A82"), 6786);
    EXPECT_EQ(parseCount("1,2"), std::nullopt);
    EXPECT_EQ(parseCount("-1"), std::nullopt);
    EXPECT_EQ(parseReal("−0.5"), -0.5);
    EXPECT_EQ(parseReal("0,5"), std::nullopt);
}

TEST(Text, AnEnumerationHasOneConjunction) {
    const std::vector<std::string> parts{"a", "b", "c"};
    EXPECT_EQ(enumerated(parts, " or "), "a, b or c");
    EXPECT_EQ(enumerated(std::span(parts).first(2), " or "), "a or b");
    EXPECT_EQ(enumerated(std::span(parts).first(1), " or "), "a");
}

TEST(Text, AShellGetsAnyWordBackUnchanged) {
    for (const std::string word :
         {"plain.npy", "a b", "it's", "$(echo x)", "`x`;*", "~", "名字", "", "a\tb%s\\", "end\n\n", "-\nx\xC2\x9B"}) {
        EXPECT_EQ(runShell("printf %s " + shellWord(word), "/").out, word);
        EXPECT_EQ(printable(shellWord(word)), shellWord(word));
    }
}

TEST(Wide, AgreesWithExactArithmeticOnAll64BitIntegers) {
    std::mt19937_64 random(1);
    for (int round = 0; round < 10'000; ++round) {
        const uint64_t a = random() >> random() % 64;
        const uint64_t b = round % 2 == 0 ? a + random() % 3 - 1 : random();
        ASSERT_EQ(Wide(a) < Wide(b), a < b);
        ASSERT_EQ(Wide(a) == Wide(b), a == b);
        ASSERT_EQ((Wide(a) - Wide(b)).bits(), a - b);
        ASSERT_EQ(Wide(static_cast<int64_t>(b)).bits(), b);
        ASSERT_EQ(Wide(static_cast<int64_t>(b)) < Wide(a), std::cmp_less(static_cast<int64_t>(b), a));
    }
}

TEST(Wide, KeepsSmallTermsOfASumAndTheSquaresOfAnyDouble) {
    EXPECT_EQ(static_cast<double>(Wide(1e20) + 1.5 - 1e20), 1.5);
    for (const double size : {1e-320, 1e-200, 3.0, 1e200, 1e308}) {
        const Wide square = Wide(size) * size;
        EXPECT_DOUBLE_EQ(static_cast<double>(((square + square + square + square) / 4).root()), size);
        EXPECT_GT(square + square, square);
    }
    EXPECT_EQ(static_cast<double>(Wide(1e308) * 10), HUGE_VAL);
    EXPECT_EQ(static_cast<double>(Wide(1e300) / HUGE_VAL), 0);
    EXPECT_TRUE(std::isnan(static_cast<double>(Wide(HUGE_VAL) - HUGE_VAL)));
}

TEST(Box, AFlatRangeIsItsBoxesInOrder) {
    const Shape shape{3, 1, 4, 5};
    for (int64_t begin = 0; begin < shape.count(); ++begin) {
        for (int64_t end = begin; end <= shape.count(); ++end) {
            int64_t next = begin;
            for (const Box& box : boxesOfRange(shape, {begin, end})) {
                forEachRun(shape, box, [&](int64_t offset, int64_t, int64_t length) {
                    EXPECT_EQ(std::exchange(next, next + length), offset);
                });
            }
            ASSERT_EQ(next, end);
        }
    }
}

TEST(Pieces, CoverEachCellOnceWithinTheBudget) {
    std::mt19937 random(1);
    const Shape shape{5, 7, 300};
    for (int round = 0; round < 50; ++round) {
        const Box whole = oracle::randomBox(random, shape);
        const int64_t budget = 1 + static_cast<int64_t>(random() % 500);
        const Pieces pieces(whole, budget, [&](const Box& box) { return transferEffort(shape, box); });
        std::vector<int> missing(shape.count());
        const auto add = [&](const Box& box, int times) {
            forEachRun(shape, box, [&](int64_t offset, int64_t, int64_t length) {
                for (int64_t i = 0; i < length; ++i) missing[offset + i] += times;
            });
        };
        add(whole, 1);
        for (int64_t number = 0; number < pieces.count(); ++number) {
            ASSERT_LE(volumeOf(pieces[number]), budget);
            add(pieces[number], -1);
        }
        ASSERT_THAT(missing, testing::Each(0));
    }
}

TEST(ParallelFor, StopsWhenCancelledAndPassesErrorsOn) {
    std::atomic<int> done = 0;
    EXPECT_THROW(parallelFor(100000, {.cancelled = [&] { return done >= 10; }}, [&](int64_t) { ++done; }), Cancelled);
    EXPECT_LT(done, 1000);
    const auto failAtSeven = [](int64_t number) {
        if (number == 7) throw Error("seven");
    };
    EXPECT_EQ(errorOf([&] { parallelFor(100, {}, failAtSeven); }), "seven");
}

}  // namespace
}  // namespace tilescope::test
