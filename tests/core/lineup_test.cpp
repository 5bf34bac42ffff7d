#include "core/compare/lineup.h"

#include "core/compare/alignment.h"
#include "tests/support/expect.h"

namespace tilescope::test {
namespace {

TEST(Align, NamedAxesMeetByNameAndOthersByPosition) {
    EXPECT_EQ(align(layoutOf("NCHW", {2, 4, 4, 4}), layoutOf("NHWC", {2, 4, 4, 4})).axes, AxisMap({0, 2, 3, 1}));
    EXPECT_EQ(align(layoutOf("NCHW", {1, 3, 1, 5}), layoutOf("ND", {3, 5, 1})).axes, AxisMap({1, 3, std::nullopt}));
    EXPECT_EQ(align(layoutOf("NCHW", {2, 3, 4, 5}), layoutOf("NHWC", {2, 3, 4, 5})).axes, std::nullopt);
}

TEST(Align, AnotherOrderIsUsedOnlyIfItIsTheOnlyOne) {
    const Alignment one = align(layoutOf("ND", {2, 4, 5, 3}), layoutOf("NCHW", {2, 3, 4, 5}));
    EXPECT_EQ(one.axes, AxisMap({0, 3, 1, 2}));
    EXPECT_THAT(one.remark.text(), HasSubstr("actual is taken to be NHWC"));
    const Alignment two = align(layoutOf("NCHW", {2, 3, 3, 3}), layoutOf("ND", {3, 3, 3, 2}));
    EXPECT_EQ(two.axes, std::nullopt);
    EXPECT_THAT(two.remark.text(), mentions("HWCN or CHWN", "--b-layout"));
}

TEST(Align, NothingIsCroppedBroadcastOrFlattened) {
    for (const Shape& other : {Shape{6}, Shape{3, 2}, Shape{2, 2}, Shape{1, 3}}) {
        const Alignment alignment = align(layoutOf("ND", {2, 3}), layoutOf("ND", other));
        EXPECT_EQ(alignment.axes, std::nullopt);
        EXPECT_THAT(alignment.remark.text(), mentions("2×3", other.text()));
    }
}

class LineUp : public testing::Test {
protected:
    static void expectSameValues(const Lineup& lineup) {
        if (!lineup.pair) FAIL() << lineup.shapeMismatch.text();
        EXPECT_EQ(valuesOf(*lineup.pair->a), valuesOf(*lineup.pair->b));
    }
    Source golden(const Shape& shape) const {
        return Source::open(
            {scratch.npy("golden.npy", tensorOf(DType::Float32, layoutOf("ND", shape), rampOver(shape)))});
    }

    Scratch scratch;
};

TEST_F(LineUp, ABlockedArrayTakesTheOtherSidesShapeAndSaysWhatBecamePadding) {
    const Shape shape{1, 2, 3, 13};
    const Path blocked = scratch.npy(
        "a.npy", tensorOf(DType::Float16, layoutOf("NC1HWC0", shape, "NHWC"), rampOver(shape), std::byte{1}));
    const Lineup lineup = lineUp(Source::open({blocked}, optionsOf({{"layout", "NC1HWC0"}})), golden(shape), {});
    expectSameValues(lineup);
    EXPECT_THAT(textsOf(lineup.warnings), ElementsAre(HasSubstr("18 of them not zero")));
}

TEST_F(LineUp, RawBytesTakeTheShapeOnlyIfItFits) {
    const Source raw = Source::open({scratch.write("a.bin", storageOf(tensorOf(DType::Int16, {0, 1, 2, 3, 4, 5})))});
    Source a = raw;
    Source b = golden({2, 3});
    shareOptions(optionsOf({{"dtype", "int16"}}), a, b);
    EXPECT_EQ(b.options, ReadOptions());
    expectSameValues(lineUp(a, b, {}));
    EXPECT_THAT(lineUp(a, golden({2, 2}), {}).shapeMismatch.text(), mentions("6", "2×2"));
}

TEST_F(LineUp, OfSeveralAxisOrdersItNamesTheOneThatMatches) {
    const Shape cube{1, 4, 4, 4};
    const Path dump =
        scratch.dump("Op.a.1.2.3", {tensorOf(DType::Float16, layoutOf("NC1HWC0", cube, "NHWC"), rampOver(cube))}, {});
    const Lineup lineup = lineUp(Source::open({dump}), golden(cube), {});
    expectSameValues(lineup);
    EXPECT_THAT(textsOf(lineup.warnings), Contains(HasSubstr("NHWC matches")));
}

TEST_F(LineUp, ExpectedIsAddressedByActualsAxes) {
    const Shape shape{2, 3, 4, 5};
    const Tensor tensor = tensorOf(DType::Float32, layoutOf("NHWC", shape, "NCHW"), rampOver(shape));
    Source a = golden(shape);
    a.options = optionsOf({{"layout", "NCHW"}});
    expectSameValues(lineUp(a, Source::open({scratch.npy("b.npy", tensor)}, optionsOf({{"layout", "NHWC"}})), {}));
}

}  // namespace
}  // namespace tilescope::test
