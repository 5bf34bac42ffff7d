#include <QApplication>
#include <QClipboard>
#include <QToolButton>

#include "tests/ui/suite.h"
#include "ui/panels/saved_menu.h"

namespace tilescope::test {

class ViewLineTest : public Suite {
    Q_OBJECT

    QLineEdit& line(const char* side) { return user().find<QLineEdit>("view", &user().find(side)); }
    QString badge() { return user().find<QLabel>("badge").text(); }
    QLabel& problemNote() { return user().find<QLabel>("view problem", &user().frame()); }
    QString shapeIn(const char* map) { return ui::qs(user().map(map).view().space().layout().shape().text()); }
    void openMade(const std::string& script, const std::string& actual = "a.npy",
                  const std::string& expected = "b.npy") {
        runPython("x = np.random.default_rng(1).standard_normal((2, 4, 6, 8)).astype('f4')\n" + script, files().path());
        user().openPair(files() / actual, files() / expected);
    }
    QString copied(const char* command) {
        user().pickCommand(command);
        return QApplication::clipboard()->text();
    }
    void saveAs(QWidget& field, const QString& name) {
        auto* menu = field.findChild<ui::SavedMenu*>();
        user().click(*field.findChild<QToolButton*>());
        QTest::keyClicks(menu->focusWidget(), name);
        QTest::keyClick(menu->focusWidget(), Qt::Key_Return);
        Driver::settle();
    }

private slots:
    void actsAsOneTypesAndKeepsTheLastGoodPicture() {
        openValues({6, 8}, rampOver({6, 8}));
        user().press("Ctrl+K");
        user().type("[2:].T");
        QTRY_COMPARE(shapeIn("source"), "8×4");
        user().type("[9");
        user().press("Return");
        VERIFY_MENTIONS(problemNote().text(), "expected ']'");
        user().type("]");
        QTRY_VERIFY(problemNote().text().contains("the index 9 is outside axis 0 of 8×4"));
        QVERIFY(problemNote().isVisible());
        QCOMPARE(shapeIn("source"), "8×4");
        user().fill(line("source line"), "x[2:].T");
        QVERIFY(!problemNote().isVisible());
        user().fill(user().find("axis names"), "D,S");
        ui::Heatmap& source = user().map("source");
        user().moveTo(source, Driver::pixelOf(source, {5, 1}));
        VERIFY_MENTIONS(user().readout(), "[d5 s1] = 29 ");
        VERIFY_MENTIONS(user().readout(), "stored at [3, 5]   byte 116 (file 244)");
        VERIFY_MENTIONS(copied("copy command"), "--view 'x[2:].T' --axes D,S");
        user().press("Ctrl+E");
        user().answerDialog(files() / "out.npy");
        QCOMPARE(openTensor(files() / "out.npy").elementAt({5, 1}).value(), 29);
    }

    void typingAnotherShapeReshapes() {
        openValues({6, 8}, rampOver({6, 8}));
        user().fill(user().find("shape"), "4,12");
        user().fill(user().find("shape"), "3,16");
        QCOMPARE(line("source line").text(), "x.reshape(3, 16)");
        QCOMPARE(shapeIn("source"), "3×16");
    }

    void aPaddedBufferShowsBesideItsGoldenAndIsCutByDragging() {
        openMade("np.save('b', x[0, 0]); np.save('a', np.pad(x[0, 0], [(0, 2), (0, 8)]))");
        QCOMPARE(shapeIn("actual"), "8×16");
        QCOMPARE(shapeIn("expected apart"), "6×8");
        ui::Heatmap& apart = user().map("expected apart");
        user().moveTo(apart, Driver::pixelOf(apart, {1, 2}));
        VERIFY_MENTIONS(user().readout(), "expected   stored at [1, 2]");
        ui::Heatmap& actual = user().map("actual");
        user().drag(actual, Driver::pixelOf(actual, {0, 0}), Driver::pixelOf(actual, {5, 7}), Qt::ShiftModifier);
        user().click(user().find("keep region"));
        QCOMPARE(line("actual line").text(), "x[:6, :8]");
        QCOMPARE(badge(), "PASS");

        user().drag(actual, Driver::pixelOf(actual, {1, 0}), Driver::pixelOf(actual, {2, 7}), Qt::ShiftModifier);
        user().press("Shift+K");
        VERIFY_MENTIONS(copied("copy command"), "--a-view 'x[:6, :8][1:3]' --b-view 'x[1:3]'");
        user().pickCommand("export report");
        user().answerDialog(files() / "report.html");
        VERIFY_MENTIONS(ui::qs(contentsOf(files() / "report.html")), "x[:6, :8][1:3]");
    }

    void aViewAtItsLimitIsNotLengthened() {
        const Path path = files().npy("t.npy", tensorOf(DType::Float32, layoutOf("ND", {6, 6}), rampOver({6, 6})));
        user().open(path, "", optionsOf({{"view", "x" + QString(".T").repeated(199).toStdString()}}));
        ui::Heatmap& source = user().map("source");
        user().drag(source, Driver::pixelOf(source, {0, 0}), Driver::pixelOf(source, {2, 3}), Qt::ShiftModifier);
        user().click(user().find("keep region"));
        VERIFY_MENTIONS(user().find<ui::MessageBar>("notice").text(), "at most 200 steps");
        QCOMPARE(shapeIn("source"), "6×6");
    }

    void swappedAxesAreUndoneWithAClick() {
        openMade("np.save('a', x); np.save('b', x.transpose(0, 2, 1, 3).copy())");
        QCOMPARE(badge(), "FAIL");
        user().click(user().find("apply finding"));
        QCOMPARE(line("actual line").text(), "x.swapaxes(1, 2)");
        QCOMPARE(badge(), "PASS");
    }

    void twoRawFilesAreReadOnTheDiffPage() {
        openMade("x.tofile('a.bin'); x.tofile('b.bin')", "a.bin", "b.bin");
        QWidget& reading = user().find("actual reading");
        QVERIFY(reading.isVisible());
        user().pick(user().find<QComboBox>("type", &reading), "float32");
        user().fill(user().find("shape", &reading), "8,6,8");
        QCOMPARE(badge(), "PASS");
        QCOMPARE(shapeIn("expected"), "8×6×8");
        user().fill(user().find("shape", &user().find("expected reading")), "48,8");
        QCOMPARE(shapeIn("expected apart"), "48×8");
    }

    void aFileOfScalesIsFoundBesideTheSourceAndWatched() {
        openMade(
            "q = (x * 20).astype('i1'); np.save('a', q); np.save('scale', x[0, 0, 0]); np.save('b', q * x[0, 0, 0])");
        user().fill(line("actual line"), "x * load('scale.npy')");
        QCOMPARE(badge(), "PASS");
        runPython("np.save('scale', np.ones(8, 'f4'))", files().path());
        QTRY_COMPARE_WITH_TIMEOUT(badge(), "FAIL", 20000);
    }

    void aTensorMeetsAnotherPartOfItself() {
        openMade("np.save('a', np.stack([x[0], x[1], x[0]]))", "a.npy", "a.npy");
        user().fill(line("actual line"), "x[0]");
        user().fill(line("expected line"), "x[1]");
        QCOMPARE(badge(), "FAIL");
        user().fill(line("expected line"), "x[2]");
        QCOMPARE(badge(), "PASS");
        QCOMPARE(line("actual line").text(), "x[0]");
    }

    void savedLayoutsAndViewsStandInThePickersAfterARestart() {
        const Path path = openValues({8, 64}, rampOver({8, 64}));
        user().fill(user().find("target layout"), "Sw<3,3,3> o (8,64):(64,1)");
        ui::Heatmap& target = user().map("target");
        user().moveTo(target, Driver::pixelOf(target, {1, 60}));
        VERIFY_MENTIONS(user().readout(), "= 124, swizzled 116");
        VERIFY_MENTIONS(copied("C"), "offset ^= (offset & 0x1c0) >> 3;");
        saveAs(user().find("target layout"), "smem & tile");
        user().fill(line("source line"), "x[::-1]");
        saveAs(line("source line"), "upside down");
        restart();
        user().open(path);
        user().pick(user().find<QComboBox>("target layout"), "smem & tile");
        VERIFY_MENTIONS(copied("copy command"), "--to 'Sw<3,3,3> o (8,64):(64,1)'");
        user().click(*line("source line").findChild<QToolButton*>());
        auto* menu = line("source line").findChild<ui::SavedMenu*>();
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().front()).center());
        Driver::settle();
        VERIFY_MENTIONS(copied("copy command"), "--view 'x[::-1]'");
    }

    void anExpressionOpensAsASource() {
        user().open("=arange(24).reshape(4, 6) / 2");
        QCOMPARE(shapeIn("source"), "4×6");
        QCOMPARE(user().fact("statistics", "max"), "11.5");
    }
};

[[maybe_unused]] const bool kViewLineTestAdded = Suite::add<ViewLineTest>("view_line");

}  // namespace tilescope::test

#include "view_line_test.moc"
