#include "core/layout/location.h"
#include "tests/support/expect.h"
#include "tests/support/oracle.h"

namespace tilescope::test {
namespace {

TEST(Layout, AgreesWithTheOracleAtEveryCell) {
    std::mt19937 random(2);
    for (int round = 0; round < 400; ++round) {
        const auto [shape, axes] = oracle::randomShape(random);
        const Layout layout = oracle::randomLayout(random, shape, axes);
        if (layout.storageShape().count() > 20000) continue;
        SCOPED_TRACE(layout.text() + " of " + axes.text() + " " + shape.text());
        std::vector<std::optional<Index>> expected(layout.storageShape().count());
        for (int64_t cell = 0; cell < shape.count(); ++cell) {
            const Index index = shape.indexAt(cell);
            const oracle::Place place = oracle::place(layout, index);
            ASSERT_EQ(layout.storageShape().extents(), place.storageShape);
            ASSERT_EQ(layout.mapping().offsetOf(index), place.offset);
            expected[place.offset] = index;
        }
        for (int64_t offset = 0; offset < std::ssize(expected); ++offset)
            ASSERT_EQ(layout.mapping().indexAt(offset), expected[offset]);
    }
}

TEST(Layout, GivesTheFiguresOfTheManuals) {
    const Layout blocked = layoutOf("NC1HWC0", {1, 20, 14, 14});
    EXPECT_EQ(locateIndex(blocked, DType::Float16, {0, 17, 1, 2}).byteOffset, 6786);
    EXPECT_THAT(partArithmetic(blocked, {0, 17, 1, 2}), ElementsAre("c1 = 17/16 = 1", "c0 = 17%16 = 1"));
    EXPECT_EQ(offsetArithmetic(blocked, 3393), "1·3136 + 1·224 + 2·16 + 1 = 3393");
    EXPECT_EQ(layoutOf("FRACTAL_Z", {2, 2, 32, 32}, "HWCN").storageShape(), Shape({8, 2, 16, 16}));
    EXPECT_EQ(layoutOf("FRACTAL_Z", {64, 1, 3, 3}, "", {.groups = 64}).storageShape(), Shape({36, 1, 16, 16}));

    const Layout matrix = layoutOf("NZ", {20, 28});
    std::vector<int64_t> tileStarts;
    for (const int64_t offset : {0, 256, 512, 768})
        tileStarts.push_back(matrix.shape().offsetOf(matrix.mapping().indexAt(offset).value_or(Index{9, 9})));
    EXPECT_THAT(tileStarts, ElementsAre(0, 448, 16, 464));
}

TEST(Layout, DefaultC0FollowsTheType) {
    const auto c0 = [](const char* format, DType dtype) {
        return TileChoice().resolve(Format::parse(format), dtype).c0;
    };
    EXPECT_EQ(c0("NZ", DType::Int4), 64);
    EXPECT_EQ(c0("5HD", DType::Int8), 32);
    EXPECT_EQ(c0("5HD", DType::Float32), 16);
    EXPECT_EQ(c0("ND_ALIGN", DType::Float32), 8);
    EXPECT_EQ(c0("fractal_nz_c0_8", DType::Int8), 8);
}

TEST(Layout, AShortShapeTakesItsUsualAxes) {
    EXPECT_EQ(layoutOf("NC1HWC0", {20}).storageShape(), Shape({1, 2, 1, 1, 16}));
    EXPECT_EQ(layoutOf("NC1HWC0", {20, 3}, "NHWC").storageShape(), Shape({1, 1, 20, 3, 16}));
    EXPECT_EQ(layoutOf("FRACTAL_Z", {20, 40}, "HWCN").storageShape(), Shape({2, 3, 16, 16}));
    EXPECT_EQ(layoutOf("NZ", {20}).storageShape(), Shape({2, 1, 16, 16}));
}

TEST(Layout, SaysWhyItCannotHoldAShape) {
    EXPECT_THAT(errorOf([] { layoutOf("FRACTAL_Z", {6, 1, 3, 3}, "", {.groups = 4}); }), mentions("4 groups", "6"));
    EXPECT_THAT(errorOf([] { layoutOf("FRACTAL_Z_C04", {6, 5, 3, 3}); }), HasSubstr("C is 5"));
    EXPECT_THAT(errorOf([] { layoutOf("NC1HWC0", {1, 2, 3, 4}, "ND"); }), HasSubstr("--layout"));
    EXPECT_THAT(errorOf([] { layoutOf("NC1HWC0", {1, 2, 3, 4, 5}, "NCDHW"); }), HasSubstr("D is 3"));
    EXPECT_THAT(errorOf([] { layoutOf("NCHW", {1, 2, 3, 4, 5}); }), HasSubstr("has 5"));
    EXPECT_THAT(errorOf([] { layoutOf("NZ", {4, 4}, "", {.c0 = 0}); }), HasSubstr("C0"));
    EXPECT_THAT(errorOf([] { layoutOf("NC1HWC0_C04", {4}, "", {.c0 = 16}); }), HasSubstr("always has C0 4"));
    EXPECT_THAT(errorOf([] { locateIndex(layoutOf("ND", {2, 3}), DType::Int8, {2, 0}); }), mentions("[2,0]", "2×3"));
    EXPECT_THAT(errorOf([] { locateOffset(layoutOf("ND", {2, 3}), DType::Int8, 6); }), HasSubstr("6 cells"));
}

TEST(Format, NamesWinOverTagsAndBadTagsAreUnknown) {
    EXPECT_EQ(Format::parse("nhwc").name(), "NHWC");
    EXPECT_EQ(Format::parse("fracz").name(), "FRACTAL_Z");
    EXPECT_EQ(layoutOf("nCdhw16c", {1, 17, 2, 3, 4}).storageShape(), Shape({1, 2, 2, 3, 4, 16}));
    EXPECT_EQ(layoutOf("hwio", {5, 4, 3, 2}).storageShape(), Shape({3, 2, 4, 5}));
    for (const char* name : {"NC1HWC9", "nchw8c", "nChw0c", "nChw8", "nChh8c", "NChw8c", ""}) {
        EXPECT_THAT(errorOf([&] { Format::parse(name); }), HasSubstr("unknown layout")) << name;
    }
}

}  // namespace
}  // namespace tilescope::test
