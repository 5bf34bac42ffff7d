#include <QApplication>
#include <QClipboard>

#include "tests/ui/suite.h"

namespace tilescope::test {

class ViewTest : public Suite {
    Q_OBJECT

    ui::Heatmap& source() { return user().map("source"); }
    QPushButton& sideButton(const char* side) { return user().find<QPushButton>(side, &user().find("source view")); }

private slots:
    void theWheelZoomsAboutThePointerADragPansAndFFits() {
        openValues({200, 300}, rampOver({200, 300}));
        const QPoint pointer = Driver::pixelOf(source(), {90, 140});
        const double fitted = source().viewport().cellSize().width();
        user().wheel(source(), pointer, 8);
        QVERIFY(source().viewport().cellSize().width() > 8 * fitted);
        VERIFY_MENTIONS(user().readout(), "[90, 140] = 27140");

        const QPoint before = Driver::pixelOf(source(), {90, 140});
        user().drag(source(), before, before + QPoint(-120, 50));
        QVERIFY((Driver::pixelOf(source(), {90, 140}) - before - QPoint(-120, 50)).manhattanLength() <= 2);
        QVERIFY(!user().pinned());
        user().press("F");
        QCOMPARE(source().viewport().cellSize().width(), fitted);
        user().press("+");
        QVERIFY(source().viewport().cellSize().width() > fitted);
        user().press("-");
        QVERIFY(!source().view().zoom());
    }

    void cellsAreSharpAndShowTheirValuesCloseUp() {
        openValues({100, 100}, [](const Index& at) { return (at[0] + at[1]) % 2 == 0 ? 0.25 : 8.125; });
        const Ramp& ramp = rampOf(ColourMap::Ocean, true);
        const QRect frame = source().viewport().frame().toRect().adjusted(1, 1, -1, -1);
        QCOMPARE(Driver::countColour(source(), frame, ramp.front()) + Driver::countColour(source(), frame, ramp.back()),
                 frame.width() * frame.height());
        user().press("Z");
        const QRect cell = source().viewport().pixelsOf(Point{50, 50}).toRect().adjusted(2, 2, -2, -2);
        const int inked = cell.width() * cell.height() - Driver::countColour(source(), cell, ramp.front());
        QVERIFY2(inked > 30 && inked < cell.width() * cell.height() / 4, qPrintable(QString::number(inked)));
    }

    void tileBordersAppearOnceTheyCanBeToldApart() {
        const Shape shape{1600, 1600};
        user().open(files().write("t.bin", std::string(shape.count(), '\0')), "",
                    optionsOf({{"dtype", "uint8"}, {"layout", "NZ"}, {"shape", "1600,1600"}, {"c0", "16"}}));
        const QRgb zero = rampOf(ColourMap::Ocean, true).front();
        const auto otherPixels = [&] {
            const QRect frame = source().viewport().frame().toRect().adjusted(1, 1, -1, -1);
            return frame.width() * frame.height() - Driver::countColour(source(), frame, zero);
        };
        QCOMPARE(otherPixels(), 0);
        user().wheel(source(), Driver::pixelOf(source(), {800, 800}), 12);
        const int border = qRound(source().viewport().xOf(800) - 0.5);
        const int y = Driver::pixelOf(source(), {808, 808}).y();
        QVERIFY(Driver::colourAt(source(), {border, y}) != zero);
        QCOMPARE(Driver::colourAt(source(), {border + 8, y}), zero);
    }

    void anyAxesNestOnRowsAndColumnsAndTheRestGetSliders() {
        user().open(files().dump("dump", {}, {featureMaps()}));
        QCOMPARE(sideButton("rows").text() + " by " + sideButton("columns").text(), "H, W by C1, C0");
        user().pick(user().find<QComboBox>("kind", &user().find("source view")), "Logical");
        QCOMPARE(sideButton("rows").text() + " by " + sideButton("columns").text(), "H by W");
        QVERIFY(user().find("slice C").isVisible());
        Driver::pickFromMenu(sideButton("columns"), "C");
        QCOMPARE(sideButton("columns").text(), "C, W");
        QVERIFY(user().window().findChild<QWidget*>("slice C") == nullptr);
        user().click(source(), source().viewport().pixelsOf(Point{2, 17 * 7 + 3}).center().toPoint());
        VERIFY_PINNED(0, 17, 2, 3);
        user().press("T");
        QCOMPARE(sideButton("rows").text(), "C, W");
        user().press("A");
        QCOMPARE(sideButton("columns").text(), "C, W");
    }

    void slidersChooseTheSliceByMouseAndKeyAndPlay() {
        openValues({4, 5, 2, 2}, [](const Index& at) { return static_cast<double>(at[1]); });
        const Ramp& ramp = rampOf(ColourMap::Ocean, true);
        auto& slider = *user().find("slice d1").findChild<QSlider*>();
        QCOMPARE(Driver::colourOf(source(), {0, 0, 1, 1}), ramp.front());
        user().drag(slider, {6, slider.height() / 2}, {slider.width() - 1, slider.height() / 2});
        QCOMPARE(Driver::colourOf(source(), {0, 4, 1, 1}), ramp.back());

        user().click(source(), Driver::pixelOf(source(), {0, 4, 1, 0}));
        user().press("PgUp");
        user().press("Shift+PgDown");
        VERIFY_PINNED(1, 3, 1, 0);
        QCOMPARE(slider.value(), 3);
        user().press("Shift+Space");
        QTRY_COMPARE(slider.value(), 1);
    }

    void aDraggedRegionGivesItsStatisticsAndCopiesAsText() {
        openValues({6, 10}, rampOver({6, 10}));
        user().drag(source(), Driver::pixelOf(source(), {3, 4}), Driver::pixelOf(source(), {2, 2}), Qt::ShiftModifier);
        QCOMPARE(user().fact("region", "mean"), "28");
        user().press("Ctrl+C");
        QCOMPARE(QApplication::clipboard()->text(), "22\t23\t24\n32\t33\t34\n");
        user().press("Esc");
        QVERIFY(user().find("region").isHidden());

        user().click(source(), Driver::pixelOf(source(), {0, 0}));
        user().press("Shift+Right, Shift+Down");
        QCOMPARE(user().fact("region", "max"), "11");
        user().press("Ctrl+A");
        QCOMPARE(user().fact("region", "elements"), "60");
    }

    void theLinePlotShowsThePinnedRowOrColumn() {
        openValues({3, 4}, rampOver({3, 4}));
        const auto curve = [&] {
            std::vector<double> values;
            for (const Extremes& block : user().find<ui::LinePlot>("line plot").curves().at(0).blocks)
                values.push_back(block.low);
            return values;
        };
        user().click(source(), Driver::pixelOf(source(), {1, 2}));
        user().press("L");
        QCOMPARE(curve(), std::vector<double>({4, 5, 6, 7}));
        user().press("L");
        QCOMPARE(curve(), std::vector<double>({2, 6, 10}));
        user().press("L");
        QVERIFY(user().find("line plot").isHidden());
    }
};

[[maybe_unused]] const bool kViewTestAdded = Suite::add<ViewTest>("view");

}  // namespace tilescope::test

#include "view_test.moc"
