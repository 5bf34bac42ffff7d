#include <QApplication>
#include <QClipboard>

#include "tests/ui/suite.h"
#include "ui/support/theme.h"

namespace tilescope::test {

class DiffTest : public Suite {
    Q_OBJECT

    /// Three faults of growing size in a ramp of 2×20×6×7. Expected is float32 and plain.
    void openFaults() {
        const Shape shape{2, 20, 6, 7};
        const ValueAt golden = [&](const Index& at) { return static_cast<double>(shape.offsetOf(at) % 100); };
        const std::map<Index, double> faults{{{0, 17, 1, 2}, 1}, {{1, 16, 3, 3}, -30}, {{1, 18, 5, 0}, 4}};
        const ValueAt faulty = [&](const Index& at) { return golden(at) + (faults.contains(at) ? faults.at(at) : 0); };
        user().openPair(files().dump("dump", {}, {tensorOf(DType::Float16, layoutOf("NC1HWC0", shape), faulty)}),
                        files().npy("golden.npy", tensorOf(DType::Float32, layoutOf("ND", shape), golden)));
    }
    QString verdict() {
        return user().find<QLabel>("badge").text() + " " +
               static_cast<ui::ElidedLabel&>(user().find<QLabel>("verdict")).fullText();
    }

private slots:
    void showsTheVerdictOverThreePicturesWithOneView() {
        openFaults();
        QCOMPARE(verdict(), "FAIL 3 of 1,680 elements mismatch (0.179%)");
        QCOMPARE(user().fact("metrics", "max_abs"), "30");
        ui::Heatmap& actual = user().map("actual");
        ui::Heatmap& expected = user().map("expected");
        QCOMPARE(Driver::colourOf(actual, {0, 5, 2, 3}), Driver::colourOf(expected, {0, 5, 2, 3}));
        user().wheel(expected, Driver::pixelOf(expected, {0, 17, 1, 2}), 4);
        QVERIFY((Driver::pixelOf(actual, {0, 17, 1, 2}) - Driver::pixelOf(user().map("difference"), {0, 17, 1, 2}))
                    .manhattanLength() <= 1);
        user().moveTo(expected, Driver::pixelOf(expected, {0, 17, 1, 2}));
        VERIFY_MENTIONS(user().readout(), "[n0 c17 h1 w2] = 24 (");
        VERIFY_MENTIONS(user().readout(), "expected 23 (0x41B80000");
        VERIFY_MENTIONS(user().readout(), "MISMATCH: off by 1");
    }

    void keysWalkTheMismatchesAcrossSlices() {
        openFaults();
        user().press("N");
        VERIFY_PINNED(0, 17, 1, 2);
        user().press("N");
        VERIFY_PINNED(1, 16, 3, 3);
        QCOMPARE(user().map("difference").view().plane().slice()[0], 1);
        user().press("W");
        VERIFY_PINNED(1, 16, 3, 3);
        user().press("P");
        user().press("P");
        VERIFY_PINNED(1, 18, 5, 0);
        auto& worst = user().find<QTreeWidget>("worst list");
        QCOMPARE(worst.topLevelItemCount(), 3);
        user().click(*worst.viewport(), worst.visualItemRect(worst.topLevelItem(2)).center());
        VERIFY_PINNED(0, 17, 1, 2);
    }

    void theDifferenceComesInFiveKinds() {
        openFaults();
        user().press("PgDown");
        ui::Heatmap& difference = user().map("difference");
        QCOMPARE(Driver::colourOf(difference, {1, 16, 3, 3}), rampOf(ColourMap::Diverging, true).front());
        user().click(difference, Driver::pixelOf(difference, {1, 16, 3, 2}));
        user().press("Shift+Right");
        // Expected is 36 there, where float16 has steps of 1/32.
        for (const char* text : {"0\t-30\n", "0\t30\n", "0\t0.8333333333333334\n", "0\t960\n", "0\t1\n"}) {
            user().press("Ctrl+C");
            QCOMPARE(QApplication::clipboard()->text(), text);
            user().press("D");
        }
        user().pick(user().find<QComboBox>("difference kind"), "Pass / fail");
        QCOMPARE(Driver::colourOf(difference, {1, 18, 5, 0}), rampOf(ColourMap::PassFail, true).back());
        QCOMPARE(Driver::colourOf(difference, {1, 2, 2, 2}), rampOf(ColourMap::PassFail, true).front());
    }

    void tolerancesActAsTheyAreTyped() {
        openFaults();
        user().pick(user().find<QComboBox>("difference kind"), "Pass / fail");
        user().click(user().find("atol"));
        user().type("2");
        VERIFY_MENTIONS(verdict(), "FAIL 2 of");
        QCOMPARE(Driver::colourOf(user().map("difference"), {0, 17, 1, 2}), rampOf(ColourMap::PassFail, true).front());
        user().type("x");
        VERIFY_MENTIONS(user().find("atol").toolTip(), "'2x'");
        user().fill(user().find("allow"), "1%");
        VERIFY_MENTIONS(verdict(), "PASS 2 of");

        user().press("Ctrl+Shift+C");
        const Outcome outcome = runShell(QApplication::clipboard()->text().toStdString(), "/");
        QVERIFY2(outcome.status == 0 && outcome.out.starts_with("PASS: 2 of"), outcome.out.c_str());
    }

    void holdingSpaceShowsExpectedInActualsPlace() {
        openFaults();
        user().press("PgDown");
        const auto shown = [&](const char* name) { return Driver::colourOf(user().map(name), {1, 16, 3, 3}); };
        const QRgb own = shown("actual");
        QVERIFY(own != shown("expected"));
        user().holdKey(Qt::Key_Space, true);
        QCOMPARE(shown("actual"), shown("expected"));
        user().holdKey(Qt::Key_Space, false);
        QCOMPARE(shown("actual"), own);
    }

    void barsShowWhereTheMismatchesGatherAndLeadThere() {
        openFaults();
        auto& bars = user().find<ui::AxisBars>("axis bars");
        const QImage image = bars.grab().toImage();
        const auto isFilled = [&](const char* axis, int64_t index) {
            return image.pixel(bars.barOf(axis, index).center().toPoint()) == ui::Theme::current().bad.rgb();
        };
        QVERIFY(isFilled("C1", 1) && !isFilled("C1", 0));
        QVERIFY(isFilled("C", 17) && !isFilled("C", 15));
        user().click(bars, bars.barOf("C0", 2).center().toPoint());
        VERIFY_PINNED(1, 18, 5, 0);
    }

    void keysWalkTheBars() {
        openFaults();
        const auto& bars = user().find<ui::AxisBars>("axis bars");
        for (int tabs = 0; tabs < 60 && !bars.hasFocus(); ++tabs) user().press("Tab");
        user().press("Right");  // N = 0
        VERIFY_PINNED(0, 17, 1, 2);
        user().press("Down");  // C = 16
        VERIFY_PINNED(1, 16, 3, 3);
        user().press("Right, Right");  // C = 18
        VERIFY_PINNED(1, 18, 5, 0);
        user().press("Left");
        VERIFY_PINNED(0, 17, 1, 2);
        user().press("Up");  // N = 1
        VERIFY_PINNED(1, 16, 3, 3);
    }

    void theLinePlotHasBothSides() {
        openFaults();
        user().press("W, L");
        const std::vector<Raster>& curves = user().find<ui::LinePlot>("line plot").curves();
        QCOMPARE(curves.size(), 2);
        const int64_t column = user()
                                   .map("actual")
                                   .view()
                                   .plane()
                                   .pointOf(user().map("actual").view().space().cellOf({1, 16, 3, 3}))
                                   .column;
        QCOMPARE(std::pair(curves[0].at(0, column).low, curves[1].at(0, column).low), std::pair(6.0, 36.0));
    }

    void shapesThatDoNotLineUpAreSaidInPlace() {
        user().openPair(files().npy("a.npy", tensorOf(DType::Int8, {1, 2})),
                        files().npy("b.npy", tensorOf(DType::Int8, {1, 2, 3})));
        QCOMPARE(verdict(), "FAIL The shapes do not line up");
        QCOMPARE(static_cast<ui::ElidedLabel&>(user().find<QLabel>("remark")).fullText(),
                 "actual is 2 and expected is 3");
        QVERIFY(user().map("actual").field() && user().map("expected apart").field());
    }

    void aLargePairGetsItsVerdictAfterItsPictures() {
        const auto file = [&](const char* name, char last) {
            Path path = files().write(name, std::string(size_t{2048} * 1024 - 1, '\1') + last);
            user().window().workspace().setOptions({path, ""}, optionsOf({{"dtype", "int8"}, {"shape", "2048,1024"}}));
            return path;
        };
        user().openPair(file("a.bin", '\1'), file("b.bin", '\2'));
        VERIFY_MENTIONS(verdict(), "FAIL 1 of 2,097,152");
        user().press("N");
        VERIFY_PINNED(2047, 1023);
        user().press("X");
        QCOMPARE(user().window().workspace().actual().path, files() / "b.bin");
        VERIFY_MENTIONS(user().readout(), "[2047, 1023] = 2");
    }

    void anOperatorMeetsItsGoldenByName() {
        for (const auto& [name, error] : {std::pair{"b", 0}, {"a", 1}}) {
            files().dump(fmt::format("npu/Add.{}.1.5.170{}", name, error), {},
                         {tensorOf(DType::Float16, {1.0 + error})});
            files().npy(fmt::format("golden/{}.0.180{}.npy", name, error), tensorOf(DType::Float32, {1}));
        }
        files().dump("npu/Add.fused.1.5.1709", {}, {tensorOf(DType::Float16, {1})});
        user().open(files() / "golden");
        user().open(files() / "npu");
        user().press("Ctrl+2");
        VERIFY_MENTIONS(verdict(), "PASS");
        user().press("]");
        VERIFY_MENTIONS(verdict(), "FAIL");
        QCOMPARE(user().window().workspace().expected().path, files() / "golden/a.0.1801.npy");
        user().press("]");
        VERIFY_MENTIONS(user().map("actual").message(), "nothing to compare fused with");

        user().clickRow("b");
        QCOMPARE(user().window().workspace().actual().path, files() / "npu/Add.b.1.5.1700");
        user().press("E");
        QCOMPARE(user().window().workspace().actual().path, files() / "npu/Add.fused.1.5.1709");
        VERIFY_MENTIONS(verdict(), "PASS");
    }
};

[[maybe_unused]] const bool kDiffTestAdded = Suite::add<DiffTest>("diff");

}  // namespace tilescope::test

#include "diff_test.moc"
