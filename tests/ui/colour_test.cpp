#include <fstream>

#include "tests/ui/suite.h"
#include "ui/support/theme.h"

namespace tilescope::test {

class ColourTest : public Suite {
    Q_OBJECT

    ui::Heatmap& source() { return user().map("source"); }
    QRect around(const Index& element) {
        return QRect(Driver::pixelOf(source(), element), QSize()).adjusted(-10, -10, 10, 10) & source().rect();
    }

    /// 64 million zeros of float16, but for one code.
    void openNeedle(std::string_view code) {
        const Path path = files().write("needle.bin", "");
        resize_file(path, uintmax_t{2} * 8192 * 8192);
        const int64_t offset = layoutOf("NZ", {8192, 8192}).mapping().offsetOf({5000, 3001});
        std::fstream(path, std::ios::in | std::ios::out | std::ios::binary).seekp(2 * offset) << code;
        user().open(path, "", optionsOf({{"dtype", "fp16"}, {"layout", "NZ"}, {"shape", "8192,8192"}}));
    }

private slots:
    void theLinesOfAMosaicHideNoRowOfAChannel() {
        const Shape shape{1, 1024, 14, 14};
        user().open(files().npy("t.npy", tensorOf(DType::Float32, layoutOf("ND", shape),
                                                  [](const Index& at) { return at[2] == 13 ? kNan : 0; })),
                    "", {.format = Format::parse("NCHW")});
        ui::Heatmap& map = user().map("source");
        QVERIFY(map.view().space().kind() == SpaceKind::Mosaic && map.viewport().cellSize().height() < 2);
        const QImage picture = map.grab().toImage();
        const QRect frame = map.viewport().frame().toRect();
        int stripes = 0;
        for (int y = frame.top(), before = 0; y <= frame.bottom(); ++y) {
            const QRgb pixel = picture.pixel(Driver::pixelOf(map, {0, 0, 0, 3}).x(), y);
            const int isMagenta = qRed(pixel) - qGreen(pixel) > 60 ? 1 : 0;
            stripes += isMagenta > std::exchange(before, isMagenta) ? 1 : 0;
        }
        QCOMPARE(stripes, map.view().plane().whole().rows.size() / 14);
    }

    void eachSpecialValueHasAMarkOfItsOwn() {
        const std::vector<double> values{0, 1, 2, 3, kNan, kInf, -kInf};
        openValues({7}, [&](const Index& at) { return values[at[0]]; });
        user().fill(user().find("range low"), "1");
        user().fill(user().find("range high"), "2");
        const Ramp& ramp = rampOf(ColourMap::Ocean, true);
        const std::vector<QRgb> expected{mark_colour::kBelow,        ramp.front(),      ramp.back(),
                                         mark_colour::kAbove,        mark_colour::kNaN, mark_colour::kPlusInfinity,
                                         mark_colour::kMinusInfinity};
        const int below = source().viewport().frame().toRect().bottom() + 2;
        for (int64_t i = 0; i < 7; ++i) {
            QCOMPARE(Driver::colourOf(source(), {i}), expected[i]);
            QVERIFY2(Driver::countColour(source(), QRect(0, below, source().width(), source().height() - below),
                                         expected[i]) > 0,
                     "it is missing from the legend");
        }
    }

    void paddingIsHatchedAndDirtyPaddingStandsOut() {
        const auto paddingImage = [&](const char* name, std::byte filler) {
            user().open(files().dump(name, {}, {featureMaps(filler)}));
            return source().grab(source().viewport().pixelsOf(Rect{{1, 5}, {22, 30}}).toRect()).toImage();
        };
        const auto coloursIn = [](const QImage& image) {
            QSet<QRgb> colours;
            for (int x = 0; x < image.width(); ++x) colours << image.pixel(x, 3);
            return colours;
        };
        const ui::Theme& theme = ui::Theme::current();
        QCOMPARE(coloursIn(paddingImage("clean", {})), QSet<QRgb>({theme.canvas.rgb(), theme.hatch.rgb()}));
        const QSet<QRgb> dirty = coloursIn(paddingImage("dirty", std::byte{0x7B}));
        QCOMPARE(dirty.size(), 2);
        for (const QRgb colour : dirty) QVERIFY(qGreen(colour) > qRed(colour) + 100);
        QCOMPARE(user().fact("statistics", "dirty padding"), "504");
        QCOMPARE(user().fact("statistics", "max"), "839");
    }

    void oneNaNAmong64MillionIsVisible() {
        openNeedle("\x01\x7E");
        QVERIFY(Driver::countColour(source(), around({5000, 3001}), mark_colour::kNaN) >= 12);
        QVERIFY(Driver::countColour(user().map("target"), user().map("target").viewport().frame().toRect(),
                                    mark_colour::kNaN) >= 12);
        QCOMPARE(Driver::countColour(source(), around({3001, 5000}), mark_colour::kNaN), 0);
    }

    void oneOutlierAmong64MillionIsVisible() {
        openNeedle("\x01\x70");
        QVERIFY(Driver::countColour(source(), around({5000, 3001}), rampOf(ColourMap::Ocean, true).back()) >= 1);
        QVERIFY(Driver::countColour(source(), around({5000, 3001}), ui::Theme::current().text.rgb()) >= 12);
    }

    void theRangeIsDraggedOnTheHistogram() {
        openValues({10, 10}, rampOver({10, 10}));
        auto& histogram = user().find<ui::HistogramPlot>("histogram");
        user().drag(histogram, {qRound(histogram.xOf(99)), 30}, {qRound(histogram.xOf(50)), 30});
        QVERIFY(std::abs(user().find<QLineEdit>("range high").text().toDouble() - 50) < 1);
        const QRgb above = source().renderer().detail()->picture.colours[static_cast<size_t>(Special::Above)];
        QCOMPARE(Driver::colourOf(source(), {5, 5}), above);
        QVERIFY(Driver::colourOf(source(), {4, 5}) != above);
    }

    void aRangeEndsWithItsTensorUnlessItIsLocked() {
        const auto high = [&] { return user().find<QLineEdit>("range high").text(); };
        openValues({10}, rampOver({10}), "a.npy");
        user().fill(user().find("range high"), "5");
        openValues({20}, rampOver({20}), "b.npy");
        QCOMPARE(high(), "19");
        user().click(user().find("lock range"), QPoint(6, 8));
        user().clickRow("a.npy");
        QCOMPARE(high(), "19");
        user().press("K");
        QCOMPARE(high(), "9");
    }

    void percentilesAndTheLogScaleSeePastAnOutlier() {
        openValues({20, 20}, [](const Index& at) { return at == Index{0, 0} ? 1e9 : static_cast<double>(at[1] + 1); });
        QCOMPARE(Driver::colourOf(source(), {5, 0}), Driver::colourOf(source(), {5, 19}));
        user().press("S");
        QVERIFY(qGray(Driver::colourOf(source(), {5, 19})) > qGray(Driver::colourOf(source(), {5, 0})) + 10);
        user().press("S, R");
        QCOMPARE(Driver::colourOf(source(), {5, 19}), rampOf(ColourMap::Ocean, true).back());
        QCOMPARE(Driver::colourOf(source(), {0, 0}), mark_colour::kAbove);
    }

    void signedDataDivergesInBothThemesUntilAMapIsChosen() {
        openValues({3}, [](const Index& at) { return std::array{-1.0, 0.0, 4.0}[at[0]]; });
        QCOMPARE(Driver::colourOf(source(), {1}), rampOf(ColourMap::Diverging, true)[127]);
        user().press("Ctrl+T");
        QCOMPARE(Driver::colourOf(source(), {1}), rampOf(ColourMap::Diverging, false)[127]);
        QCOMPARE(source().grab().toImage().pixel(1, 1), qRgb(255, 255, 255));
        user().pick(user().find<QComboBox>("colour map"), "Grey");
        QCOMPARE(Driver::colourOf(source(), {0}), rampOf(ColourMap::Grey, false).front());
    }

    void colourByOriginShowsALayoutWithoutData() {
        const Shape shape{1, 20, 6, 7};
        user().open(files().dump(
            "dump", {}, {tensorOf(DType::Float16, layoutOf("NC1HWC0", shape), [](const Index&) { return 0; })}));
        user().press("O");
        for (const Index& element : {Index{0, 2, 1, 1}, Index{0, 18, 4, 3}}) {
            const QRgb expected =
                rampOf(ColourMap::Ocean,
                       true)[static_cast<size_t>(255.999 * static_cast<double>(shape.offsetOf(element)) / 839)];
            QCOMPARE(Driver::colourOf(source(), element), expected);
            QCOMPARE(Driver::colourOf(user().map("target"), element), expected);
        }
    }
};

[[maybe_unused]] const bool kColourTestAdded = Suite::add<ColourTest>("colour");

}  // namespace tilescope::test

#include "colour_test.moc"
