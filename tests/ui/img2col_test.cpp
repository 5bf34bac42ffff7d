#include <QApplication>
#include <QClipboard>

#include "tests/ui/suite.h"

namespace tilescope::test {

class Img2colTest : public Suite {
    Q_OBJECT

    static constexpr QRgb kWindow = 0xFFFFC233;
    static constexpr QRgb kCell = 0xFFFF5A4D;

    /// Whether an outline of this colour runs along the top of an element's cell.
    bool isMarked(const char* name, const Index& element, QRgb colour) {
        ui::Heatmap& heatmap = user().map(name);
        const QRectF cell =
            heatmap.viewport().pixelsOf(heatmap.view().plane().pointOf(heatmap.view().space().cellOf(element)));
        return Driver::countColour(heatmap, QRect(qRound(cell.center().x()), qRound(cell.top()) - 6, 1, 9), colour) > 0;
    }
    void pointAt(const char* name, const Index& element) {
        user().moveTo(user().map(name), Driver::pixelOf(user().map(name), element));
    }
    QString summary() { return user().find<QLabel>("geometry summary").text(); }
    QString product() { return static_cast<ui::Caption&>(user().find("dot product")).text(); }
    QString sweepStep() { return user().find<QLabel>("player step").text(); }
    void spin(const char* name, const char* key, int times) {
        user().click(user().find(name), QPoint(8, 10));
        for (int i = 0; i < times; ++i) user().press(key);
    }

    void showImage() {
        user().press("Ctrl+3");
        user().pick(user().find<QComboBox>("input choice"), "Built-in image");
    }

private slots:
    void itStartsTinyAndTakesAnyShapeAndGroups() {
        user().press("Ctrl+3");
        QCOMPARE(user().map("matrix").accessibleName(), "Matrix M 4 × K 9");
        VERIFY_MENTIONS(summary(), "from 32\u00a0B to 72\u00a0B, or 2.25 times");
        pointAt("matrix", {3, 8});
        VERIFY_MENTIONS(user().readout(), "[m3 k8] = 15");
        user().fill(user().find("input shape"), "2,6,5,3");
        spin("groups", "Up", 1);
        QCOMPARE(user().map("filter").accessibleName(), "Filter N 4 × K 54, 2 groups");
        pointAt("filter", {3, 30});
        VERIFY_MENTIONS(product(), "27 products");
        spin("groups", "Up", 2);
        VERIFY_MENTIONS(user().map("matrix").message(), "4 groups do not divide C = 6");
        user().fill(user().find("input shape"), "5,5");
        VERIFY_MENTIONS(user().map("matrix").message(), "four or five axes");
    }

    void aCellOfTheMatrixShowsItsWindowItsTapAndItsOutput() {
        showImage();
        // Row 17 is the output (2, 3), and column 85 channel 5 of the tap (1, 2).
        pointAt("matrix", {17, 85});
        VERIFY_MENTIONS(user().readout(), "a copy of the input's [n0 c5 h2 w4], one of 9");
        QCOMPARE(user().map("input").view().plane().slice()[1], 5);
        QVERIFY(isMarked("input", {0, 5, 0, 2, 3}, kWindow) && isMarked("input", {0, 5, 0, 3, 5}, kCell));
        QVERIFY(!isMarked("input", {0, 5, 0, 2, 1}, kWindow));
        QVERIFY(isMarked("output", {0, 0, 0, 2, 3}, kWindow));
        VERIFY_MENTIONS(product(), "output [n0 c0 h2 w3] = ");
        pointAt("filter", {2, 85});
        VERIFY_MENTIONS(product(), "output [n0 c2 h2 w3] = ");
    }

    void anInputCellShowsAllItsCopies() {
        showImage();
        pointAt("input", {0, 0, 0, 1, 1});
        VERIFY_MENTIONS(user().readout(), "[n0 c0 h0 w0] has copies in the matrix: 4");
        for (const Index& copy : {Index{0, 64}, Index{1, 48}, Index{7, 16}, Index{8, 0}})
            QVERIFY(isMarked("matrix", copy, kCell));
        QVERIFY(!isMarked("matrix", {30, 64}, kCell));
    }

    void theThreeKindsOfPaddingLookAndReadDifferently() {
        showImage();
        user().click(user().find("stored"), QPoint(6, 8));
        ui::Heatmap& matrix = user().map("matrix");
        const QPoint tilePadding = matrix.viewport().pixelsOf(Point{58, 70}).center().toPoint();
        const QSet<QRgb> colours{Driver::colourOf(matrix, {4, 5}), Driver::colourOf(matrix, {20, 14}),
                                 Driver::colourAt(matrix, tilePadding)};
        QVERIFY(colours.size() == 3 && colours.contains(mark_colour::kBorder));
        pointAt("matrix", {4, 5});
        VERIFY_MENTIONS(user().readout(), "the pad value");
        pointAt("matrix", {20, 14});
        VERIFY_MENTIONS(user().readout(), "channel 14 only fills its block");
        user().moveTo(matrix, tilePadding);
        VERIFY_MENTIONS(user().readout(), "tile padding");
    }

    void controlsActAtOnceAndStopAtValidValues() {
        showImage();
        spin("stride W", "Up", 3);
        VERIFY_MENTIONS(summary(), "Wo = (7 + 2 − 3)/4 + 1 = 2");
        VERIFY_MENTIONS(summary(), "Never read: w = 2, 6");
        spin("stride W", "Down", 6);
        spin("kernel H", "Up", 12);
        spin("before H", "Down", 2);
        spin("dilation H", "Up", 2);
        VERIFY_MENTIONS(summary(), "Ho = (7 + 2 − 9)/1 + 1 = 1\nWo = (7 + 2 − 3)/1 + 1 = 7");
        user().pick(user().find<QComboBox>("pad mode"), "VALID");
        VERIFY_MENTIONS(summary(), "Ho = (7 + 0 − 7)/1 + 1 = 1");
        user().fill(user().find("pad value"), "1e9");
        VERIFY_MENTIONS(user().find("pad value").toolTip(), "does not fit float16");
        user().pick(user().find<QComboBox>("input choice"), "Built-in volume");
        VERIFY_MENTIONS(summary(), "Do = (3 + 0 − 2)/1 + 1 = 2");
        QCOMPARE(user().window().problem(), "");
    }

    void playsAndStepsUntilThePointerTakesOver() {
        showImage();
        user().click(user().find("step back"));
        QCOMPARE(sweepStep(), "49 / 49");
        user().pick(user().find<QComboBox>("sweep unit"), "by fractal");
        QCOMPARE(sweepStep(), "4 / 36");
        user().pick(user().find<QComboBox>("sweep unit"), "by load3d call");
        user().click(user().find("play"));
        QTRY_COMPARE(sweepStep(), "3 / 9");
        pointAt("matrix", {3, 130});
        QCOMPARE(sweepStep(), "9 / 9");
        QVERIFY(!user().find<QPushButton>("play").isChecked());
    }

    void theLargestPresetIsComputedForTheViewportOnly() {
        user().press("Ctrl+3");
        user().pick(user().find<QComboBox>("input choice"), "32×16×224×224, kernel 7, stride 2");
        VERIFY_MENTIONS(summary(), "to 629.4\u00a0MB");
        QVERIFY(user().map("matrix").renderer().detail()->picture.grid.rect.count() < 1'000'000);
    }

    void aDumpsInputAndFilterGiveItsOutputAndExportAsTheCommandDoes() {
        const Shape shape{2, 1, 1, 2};
        const Tensor filter = tensorOf(DType::Float16, layoutOf("FRACTAL_Z", shape),
                                       [](const Index& at) { return at[3] == 0 ? 10 : -1; });
        const Shape image{1, 1, 3, 5};
        user().open(
            files().dump("dump", {tensorOf(DType::Float16, layoutOf("NC1HWC0", image), rampOver(image)), filter},
                         {featureMaps()}),
            "input.0");
        user().press("Ctrl+3");
        user().pick(user().find<QComboBox>("filter choice"), "dump · input.1");
        user().pick(user().find<QComboBox>("pad mode"), "VALID");
        pointAt("output", {0, 0, 0, 1, 2});
        VERIFY_MENTIONS(product(), "= 62 = row 6 · filter 0 = 7·10 + 8·(-1)");

        user().press("Ctrl+E");
        user().answerDialog(files() / "shown.npy");
        user().press("Ctrl+Shift+C");
        QCOMPARE(runShell(QApplication::clipboard()->text().toStdString(), files().path()).status, 0);
        QCOMPARE(openTensor(files() / "shown.npy").shape().text(), "2×1×16×16");
        QVERIFY(contentsOf(files() / "shown.npy") == contentsOf(files() / "matrix.npy"));
        user().pick(user().find<QComboBox>("filter choice"), "dump · output.0");
        VERIFY_MENTIONS(user().map("matrix").message(), "the filter has 20 channels, and the input 1");
    }

    void aTensorWithoutSpatialAxesIsSaidSo() {
        openValues({4, 5}, rampOver({4, 5}));
        user().press("Ctrl+3");
        VERIFY_MENTIONS(user().find<ui::MessageBar>("warnings").text(), "This is the built-in image");
        user().pick(user().find<QComboBox>("input choice"), "The selected tensor");
        VERIFY_MENTIONS(user().map("matrix").message(), "needs spatial axes");
    }
};

[[maybe_unused]] const bool kImg2colTestAdded = Suite::add<Img2colTest>("img2col");

}  // namespace tilescope::test

#include "img2col_test.moc"
