#include <cmath>

#include "core/compare/statistics.h"
#include "core/session/saved_tabs.h"
#include "core/view/reduction.h"
#include "tests/support/files.h"

namespace tilescope::test {
namespace {

using SavedSession = FileTest;

Path keptSession() {
    return Path(TILESCOPE_TEST_DATA) / "session-1.tilescope";
}

TEST_F(SavedSession, Format1OpensWholeAndIsWrittenBackTheSame) {
    SavedTabs::read(keptSession()).write(scratch / "copy.tilescope");
    for (const Path& path : {keptSession(), scratch / "copy.tilescope"}) {
        const SavedTabs saved = SavedTabs::read(path);
        EXPECT_EQ(std::pair(saved.current, saved.beside), std::pair(size_t{1}, std::optional<size_t>(0)));
        const Document& first = saved.tabs.at(0);
        EXPECT_EQ(first.selected, (SourceName{sample("stored.npz"), "a"}));
        EXPECT_EQ(first.readings.find(first.selected), optionsOf({{"view", "x[1]"}}));
        EXPECT_EQ(first.target,
                  (TargetOptions{.format = Format::parse("NZ"), .tiles = {.c0 = 4}, .cast = DType::Float16}));
        const Look& look = first.looks.at("source view");
        EXPECT_EQ(look.arrangement, (Arrangement{{1}, {0}}));
        EXPECT_EQ(look.zoom, (Look::Zoom{{1.5, 2}, {100, 100}}));
        EXPECT_EQ(look.region, (Rect{{0, 2}, {1, 3}}));
        EXPECT_EQ(look.isSquare, true);
        EXPECT_THAT(first.pins.at(Page::Inspect), ElementsAre(2, 1));
        const Document& second = saved.tabs.at(1);
        EXPECT_EQ(second.tolerance.rtol, 0.5);
        EXPECT_EQ(second.kernel.tiling.tile, Shape({2, 2}));
        EXPECT_THAT(second.attributes.texts(), ElementsAre("Conv2D.pads=1,1,1,1"));
        EXPECT_EQ(second.overview, sample("stored.npz"));
        EXPECT_THAT(second.runText(), HasSubstr("deflated.npz --allow-unmatched"));
        EXPECT_EQ(second.call, 1);
    }
}

TEST_F(SavedSession, AnyNameComesBack) {
    for (const Path& path :
         {scratch / "=x.npy", scratch / "\xff\n\".npy", scratch.path(), Path("=ones(3)"), Path("/data/x")}) {
        SavedTabs{.tabs = {{.selected = {path, "\xfe"}}}}.write(scratch / "s.tilescope");
        EXPECT_EQ(SavedTabs::read(scratch / "s.tilescope").tabs.at(0).selected, (SourceName{path, "\xfe"}));
    }
}

TEST_F(SavedSession, ADamagedOrNewerOneSaysSo) {
    const auto refusal = [&](const std::string& from, const std::string& to) {
        std::string text = contentsOf(keptSession());
        text.replace(text.find(from), from.size(), to);
        return errorOf([&] { SavedTabs::read(scratch.write("s.tilescope", text)); });
    };
    EXPECT_THAT(refusal("session\": 1", "session\": 2"), HasSubstr("s.tilescope: the session has format 2"));
    EXPECT_THAT(refusal("tilescope_session", "other"), HasSubstr("no session"));
    EXPECT_THAT(refusal("\"rows\": [1]", "\"rows\": [7]"), HasSubstr("damaged"));
    EXPECT_THAT(refusal("[0, 2, 1, 3]", "[0, 9, 1, 3]"), HasSubstr("'region'"));
    EXPECT_THAT(refusal("\"current\": 1", "\"current\": 2"), HasSubstr("'current'"));
    EXPECT_THAT(refusal("\"inspect\",", "3,"), HasSubstr("damaged"));
    EXPECT_THAT(refusal("\"beside\": 0", R"("server": {"host": "-x", "command": "", "program": ""})"), HasSubstr("-x"));
    EXPECT_THAT(refusal("\"tabs\": [", "\"tabs\": [["), HasSubstr("s.tilescope"));
}

TEST(AxisProfile, AgreesWithAPlainLoopAlongEachAxis) {
    const Shape shape{37, 5, 3000};
    const auto valueAt = [&](const Index& at) {
        return static_cast<double>(shape.offsetOf(at) * 7919 % 1'000'003) - 600'000;
    };
    const ArrayPtr array = elementsOf(tensorOf(DType::Float32, layoutOf("FRACTAL_NZ", shape), valueAt));
    for (size_t axis = 0; axis < shape.rank(); ++axis) {
        std::vector<double> absMax(shape[axis]);
        std::vector<double> sums(shape[axis]);
        for (int64_t offset = 0; offset < shape.count(); ++offset) {
            const Index at = shape.indexAt(offset);
            absMax[at[axis]] = std::max(absMax[at[axis]], std::abs(valueAt(at)));
            sums[at[axis]] += valueAt(at);
        }
        const AxisProfile profile = reduceAlong(*array, axis, AxisMeasure::AbsMax);
        EXPECT_EQ(profile.largest.front().figure, std::ranges::max(absMax));
        for (const auto& [figure, element] : profile.largest) {
            EXPECT_EQ(figure, absMax[element[axis]]);
            EXPECT_EQ(figure, std::abs(valueAt(element)));
        }
        EXPECT_EQ(profile.bins.front().high, std::ranges::max(std::span(absMax).first(profile.binSize)));
        const int64_t each = shape.count() / shape[axis];
        for (const auto& [figure, element] : reduceAlong(*array, axis, AxisMeasure::Mean).largest)
            EXPECT_DOUBLE_EQ(figure, sums[element[axis]] / static_cast<double>(each));
    }
}

TEST(Statistics, WholeBatchesOfFloatsGiveWhatDoublesDo) {
    const auto valueAt = [](const Index& at) {
        return at[0] == 5000    ? NAN
               : at[0] % 7 == 0 ? 0
                                : 1e6 + static_cast<double>(at[0] * 31 % 1000) * (at[0] == 2049 ? -9000 : 1);
    };
    const Statistics narrow = statisticsOf(tensorOf(DType::Int32, layoutOf("ND", {4999}), valueAt));
    EXPECT_EQ(narrow.zeros, 715);
    EXPECT_EQ(narrow.finite.min(), -3'671'000);
    const Statistics quick = statisticsOf(tensorOf(DType::Float32, layoutOf("ND", {9000}), valueAt));
    const Statistics plain = statisticsOf(tensorOf(DType::Float64, layoutOf("ND", {9000}), valueAt));
    EXPECT_EQ(std::tuple(quick.nan, quick.zeros, quick.finite.max()), std::tuple(1, plain.zeros, plain.finite.max()));
    EXPECT_NEAR(quick.finite.mean().value_or(0), plain.finite.mean().value_or(1), 1e-6);
    EXPECT_NEAR(quick.finite.deviation().value_or(0), plain.finite.deviation().value_or(1), 1e-6);
}

TEST(AxisProfile, ANaNComesFirst) {
    const AxisProfile profile =
        reduceAlong(*elementsOf(tensorOf(DType::Float32, {1, HUGE_VAL, NAN, -3})), 0, AxisMeasure::AbsMax);
    std::vector<int64_t> order;
    for (const AxisProfile::Peak& peak : profile.largest) order.push_back(peak.element[0]);
    EXPECT_THAT(order, ElementsAre(2, 1, 3, 0));
    EXPECT_EQ(profile.bins[2].marks, kNaN);
}

}  // namespace
}  // namespace tilescope::test
