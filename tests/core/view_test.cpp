#include <cmath>
#include <numeric>

#include "core/view/difference.h"
#include "core/view/picture.h"
#include "core/view/region.h"
#include "core/view/search.h"
#include "tests/support/expect.h"
#include "tests/support/oracle.h"

namespace tilescope::test {
namespace {

Plane randomPlane(std::mt19937& random, const Space& space) {
    std::vector<size_t> axes(space.axes().size());
    std::iota(axes.begin(), axes.end(), 0);
    std::ranges::shuffle(axes, random);
    Arrangement arrangement;
    for (const size_t axis : axes) {
        if (const auto side = random() % 5; side < 4)
            (side < 2 ? arrangement.rows : arrangement.columns).push_back(axis);
    }
    return {space.cells(), random() % 4 == 0 ? space.usualArrangement() : arrangement,
            cornerOf(oracle::randomBox(random, space.cells()))};
}

Extremes cellOf(const Tensor& tensor, const Space& space, const Index& cell, uint8_t filler) {
    const auto element = space.elementAt(cell);
    if (!element) return {.marks = filler};
    const double value = tensor.elementAt(*element).value();
    if (std::isfinite(value)) return {value, value};
    return {.marks = std::isnan(value) ? kNaN : (value > 0 ? kPlusInfinity : kMinusInfinity)};
}

void expectCellByCell(const Raster& raster, const Plane& plane, const std::function<Extremes(const Index&)>& cellAt) {
    const Grid& grid = raster.grid;
    std::vector<Extremes> expected(raster.blocks.size());
    for (int64_t row = 0; row < grid.rect.rows.size(); ++row) {
        for (int64_t column = 0; column < grid.rect.columns.size(); ++column) {
            expected[row / grid.rowStep * grid.columns() + column / grid.columnStep].merge(
                cellAt(plane.cellAt({grid.rect.rows.begin + row, grid.rect.columns.begin + column})));
        }
    }
    const auto fields = [](const Extremes& block) { return std::tuple(block.low, block.high, block.marks); };
    EXPECT_TRUE(std::ranges::equal(raster.blocks, expected, {}, fields, fields));
}

TEST(Raster, AnyViewOfAnyTensorAgreesWithItsCells) {
    std::mt19937 random(10);
    for (int round = 0; round < 600 && !HasFailure(); ++round) {
        const auto [shape, axes] = oracle::randomShape(random);
        const DType dtype = allDTypes()[random() % allDTypes().size()].dtype;
        const ValueAt valueAt = [&](const Index&) {
            return random() % 50 == 0 ? std::array{kNan, kInf, -kInf}[random() % 3]
                                      : static_cast<double>(random() % 13) - 6;
        };
        const Tensor tensor = tensorOf(dtype, oracle::randomLayout(random, shape, axes), valueAt, std::byte{0x11});
        const bool own = random() % 2 == 0;
        const Space space(own ? tensor.layout : oracle::randomLayout(random, shape, axes),
                          static_cast<SpaceKind>(random() % 3));
        if (space.cells().count() > 30000) continue;
        SCOPED_TRACE(
            fmt::format("{} {} {} as {}", nameOf(dtype), shape.text(), tensor.layout.text(), space.layout().text()));

        const Plane plane = randomPlane(random, space);
        const Box part = oracle::randomBox(random, {plane.whole().rows.end, plane.whole().columns.end});
        const Grid grid = Grid::covering({part[0], part[1]}, plane.whole(), static_cast<double>(random() % 6),
                                         static_cast<double>(random() % 6));
        const Raster raster =
            rasterize(own ? *inSpace(tensor, space) : *inSpace(elementsOf(tensor), space), plane, grid);
        const uint8_t filler = space.kind() == SpaceKind::Mosaic ? kBlank : (own ? kPadding | kDirty : kPadding);
        const auto cellAt = [&](const Index& cell) { return cellOf(tensor, space, cell, filler); };
        expectCellByCell(raster, plane, cellAt);

        const Grid coarser = Grid::covering({part[0], part[1]}, plane.whole(), static_cast<double>(grid.rowStep * 2),
                                            static_cast<double>(grid.columnStep));
        if (grid.yields(coarser)) expectCellByCell(raster.coarsened(coarser), plane, cellAt);
    }
}

TEST(Space, TheUsualViewIsAnExperts) {
    const auto view = [](const Layout& layout, SpaceKind kind) {
        const Space space(layout, kind);
        std::string names;
        for (const auto& side : {space.usualArrangement().rows, space.usualArrangement().columns}) {
            for (const ViewAxis& axis : picked(space.axes(), side)) names += axis.name + " ";
            names += "| ";
        }
        return names;
    };
    const Layout maps = layoutOf("NC1HWC0", {2, 20, 14, 14});
    const Layout filter = layoutOf("FRACTAL_Z", {64, 1, 3, 3}, "", {.groups = 64});
    EXPECT_EQ(view(maps, SpaceKind::Stored), "H W | C1 C0 | ");
    EXPECT_EQ(view(maps, Space::bestLogicalKind(maps)), "C H | +C W | ");
    EXPECT_EQ(view(filter, SpaceKind::Stored), "G N1 N0 | C1 H W C0 | ");
    EXPECT_EQ(view(filter, Space::bestLogicalKind(filter)), "N | H W | ");
    EXPECT_EQ(view(layoutOf("NCHW", {8, 4, 3, 3}), SpaceKind::Logical), "N H | C W | ");
    EXPECT_EQ(view(layoutOf("NZ", {3, 20, 28}), SpaceKind::Stored), "M1 M0 | N1 N0 | ");
    EXPECT_EQ(view(layoutOf("ND", {5, 1}), SpaceKind::Logical), "| d0 | ");
}

TEST(Colour, LightnessIsMonotonicAndNoMarkLooksLikeAValue) {
    const auto distance = [](Argb one, Argb other) {
        const Oklab x = oklabOf(one);
        const Oklab y = oklabOf(other);
        return std::hypot(x.lightness - y.lightness, x.a - y.a, x.b - y.b);
    };
    std::vector<Argb> marks;
    for (const Special special : {Special::NaN, Special::PlusInfinity, Special::MinusInfinity, Special::Dirty,
                                  Special::Above, Special::Below}) {
        for (const Argb other : marks) EXPECT_GT(distance(colourOf(special), other), 0.15);
        marks.push_back(colourOf(special));
    }
    for (const ColourMap map : {ColourMap::Ocean, ColourMap::Ember, ColourMap::Grey, ColourMap::Diverging}) {
        for (const bool dark : {false, true}) {
            const Ramp& ramp = rampOf(map, dark);
            for (size_t i = 0; i + 4 < ramp.size(); i += 4) {
                const bool rises = map != ColourMap::Diverging || (i < 128) != dark;
                if (i != 124) {
                    EXPECT_EQ(oklabOf(ramp[i + 4]).lightness > oklabOf(ramp[i]).lightness, rises) << i;
                }
                for (const Argb mark : marks)
                    EXPECT_GT(distance(ramp[i], mark), 0.08) << std::hex << mark << " " << ramp[i];
            }
        }
    }
}

TEST(Colour, ADivergingRampKeepsZeroInItsMiddle) {
    const Distribution values({{-1, 1}, {0.5, 1}, {4, 1}}, false);
    for (const bool logarithmic : {false, true}) {
        const Colouring colouring = Colouring::choose({.logarithmic = logarithmic}, {&values});
        EXPECT_EQ(colouring.map, ColourMap::Diverging);
        EXPECT_NEAR(static_cast<double>(colouring.rampIndex(colouring.scale.positionOf(0))), 127.5, 0.5);
        EXPECT_NEAR(colouring.scale.valueAt(colouring.scale.positionOf(0.5)), 0.5, 1e-12);
    }
    EXPECT_EQ((Scale{{-1e308, 1e308}}).positionOf(0), 0.5);
}

TEST(Picture, AShrunkBlockShowsItsMostTellingCell) {
    const Colouring colouring{{{-1, 1}}, ColourMap::Diverging};
    const Raster raster{{{{0, 1}, {0, 6}}},
                        {{-1, 0.2}, {0, 0.5, kNaN}, {0, 2}, {.marks = kPadding}, {1, 1, kPadding}, {.marks = kUnread}}};
    const Ramp& ramp = rampOf(ColourMap::Diverging, false);
    EXPECT_THAT(paint(raster, colouring, 0xFFFFFFFF).pixels,
                ElementsAre(ramp.front(), mark_colour::kNaN, mark_colour::kAbove, 0, ramp.back(), 0xFFFFFFFF));
}

TEST(Search, WalksTheHitsInLogicalOrderAndGoesRound) {
    const Shape shape{300, 200};
    const ArrayPtr field = elementsOf(tensorOf(DType::Float16, layoutOf("NZ", shape), [](const Index& at) {
        return at[0] % 140 == 5 && at[1] == 199 - at[0] / 2 ? 0.4312 : 0;
    }));
    const Query query = Query::parse("0.4312", DType::Float16);
    EXPECT_EQ(countHits(*field, query), 3);
    EXPECT_EQ(findNext(*field, query, std::nullopt, Direction::Forward), Index({5, 197}));
    EXPECT_EQ(findNext(*field, query, Index{5, 197}, Direction::Forward), Index({145, 127}));
    EXPECT_EQ(findNext(*field, query, Index{5, 197}, Direction::Backward), Index({285, 57}));
    EXPECT_EQ(findNext(*field, query, Index{285, 57}, Direction::Forward), Index({5, 197}));
    EXPECT_EQ(findNext(*field, {Query::Kind::NaN}, std::nullopt, Direction::Backward), std::nullopt);
}

TEST(Search, UnderstandsValuesRangesAndSpecials) {
    const ArrayPtr field = elementsOf(tensorOf(DType::Float16, {0, 1, 2, 3, kNan, kInf, -kInf}));
    const std::map<std::string, int64_t> hits{{"2", 1},   {"2..1", 2}, {">2", 2},   {">= 2", 3},  {"<0", 1},
                                              {"NaN", 1}, {"inf", 2},  {"-inf", 1}, {"1e-30", 0}, {"1e30", 0}};
    for (const auto& [text, count] : hits)
        EXPECT_EQ(countHits(*field, Query::parse(text, DType::Float16)), count) << text;
    EXPECT_THAT(errorOf([] { Query::parse("big", DType::Float16); }), HasSubstr("'big'"));
}

TEST(Difference, ComesInFiveKinds) {
    const Pair pair{tensorOf(DType::Float16, {1, 2 + 0x1p-9, 3, kNan, kInf}),
                    tensorOf(DType::Float32, {4, 2, 0, kNan, 1})};
    const auto text = [&](DifferenceKind kind) {
        return regionText(*differenceOf(pair, kind, {0.01, 0}), Plane({5}, {{}, {0}}, {0}), {{0, 1}, {0, 5}});
    };
    EXPECT_EQ(text(DifferenceKind::Signed), "-3\t0.001953125\t3\t0\t+Inf\n");
    EXPECT_EQ(text(DifferenceKind::Absolute), "3\t0.001953125\t3\t0\t+Inf\n");
    EXPECT_EQ(text(DifferenceKind::Relative), "0.75\t0.0009765625\t+Inf\t0\t+Inf\n");
    EXPECT_EQ(text(DifferenceKind::Steps), "768\t1\t50331648\t0\t+Inf\n");
    EXPECT_EQ(text(DifferenceKind::PassFail), "1\t0\t1\t0\t1\n");
}

TEST(Region, LeavesPaddingOutOfItsStatisticsAndItsText) {
    const Shape shape{1, 3, 1, 2};
    const Tensor tensor =
        tensorOf(DType::Int8, layoutOf("NC1HWC0", shape, "", {.c0 = 4}), rampOver(shape), std::byte{99});
    const Space space(tensor.layout, SpaceKind::Stored);
    const Plane plane(space.cells(), space.usualArrangement(), Index(5));
    EXPECT_EQ(regionText(*inSpace(tensor, space), plane, {{0, 2}, {1, 4}}), "2\t4\t\n3\t5\t\n");
    const Statistics statistics = summarizeRegion(*inSpace(tensor, space), plane, {{0, 2}, {1, 4}}).statistics;
    EXPECT_EQ(std::tuple(statistics.finite.max(), statistics.finite.mean(), statistics.dirtyPadding),
              std::tuple(5.0, 3.5, 2));
}

}  // namespace
}  // namespace tilescope::test
