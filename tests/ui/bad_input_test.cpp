#include <QTextDocument>

#include "tests/ui/suite.h"

namespace tilescope::test {

class BadInputTest : public Suite {
    Q_OBJECT

    ui::Heatmap& source() { return user().map("source"); }

    /// Every key that acts on a picture, and the mouse, on both pages.
    void tryEverything() {
        for (const char* page : {"Ctrl+2", "Ctrl+1"}) {
            user().press(page);
            ui::Heatmap& heatmap = user().window().page().activeHeatmap();
            user().click(heatmap, heatmap.viewport().frame().center().toPoint());
            user().wheel(heatmap, heatmap.rect().center(), 3);
            for (const char* key : {"Right", "Shift+Down", "PgDown", "L", "A",      "T",      "A", "Z", "S", "R",
                                    "O",     "N",          "W",      "D", "Ctrl+A", "Ctrl+C", "F", "O", "S", "R"})
                user().press(key);
        }
    }

private slots:
    void aFileThatIsCutDeletedAndReplacedIsReportedAndComesBack() {
        const Path path = openValues({300, 300}, rampOver({300, 300}));
        const std::string whole = contentsOf(path);
        user().press("Z");
        user().click(source());
        const auto before = std::pair(source().view().zoom(), user().pinned());

        resize_file(path, 1000);
        user().press("Down");
        user().press("Up");
        QTRY_VERIFY(source().message().contains("cut short"));
        QVERIFY(!user().readout().contains("] = "));
        QCOMPARE(user().fact("statistics", "max"), "");
        std::filesystem::remove(path);
        QTRY_VERIFY(source().message().contains("No such file"));
        files().write("t.npy", whole);
        QTRY_COMPARE(user().fact("statistics", "max"), "89999");
        QVERIFY(source().view().zoom() == before.first && user().pinned());

        files().npy("t.npy", tensorOf(DType::Int8, {4}));
        QTRY_COMPARE(user().fact("statistics", "max"), "4");
        QVERIFY(!user().pinned());
    }

    void aDiffWhoseGoldenGoesLosesItsVerdict() {
        const Path golden = files().npy("b.npy", tensorOf(DType::Int8, {1}));
        user().openPair(files().npy("a.npy", tensorOf(DType::Int8, {1})), golden);
        QVERIFY(user().find("badge").isVisible());
        std::filesystem::remove(golden);
        QTRY_VERIFY(user().map("actual").message().contains("b.npy"));
        QVERIFY(!user().find("badge").isVisible());
    }

    void oddTensorsDrawSensibly_data() {  // NOLINT(readability-identifier-naming): Qt Test finds it by this name.
        QTest::addColumn<QString>("shape");
        QTest::addColumn<double>("value");
        QTest::addColumn<QRgb>("colour");
        const Ramp& ramp = rampOf(ColourMap::Ocean, true);
        QTest::newRow("scalar") << "()" << 2.5 << ramp[127];
        QTest::newRow("zeros") << "1,3,4,4" << 0.0 << ramp[0];
        QTest::newRow("all NaN") << "2,4" << kNan << mark_colour::kNaN;
        QTest::newRow("all infinite") << "2,4" << -kInf << mark_colour::kMinusInfinity;
        QTest::newRow("one long row") << "1,100000" << -1e308 << ramp[127];
        QTest::newRow("rank 16") << "2,1,1,1,1,1,2,2,2,1,1,1,2,2,1,2" << 1e-320 << ramp[127];
    }

    void oddTensorsDrawSensibly() {
        QFETCH(QString, shape);
        QFETCH(double, value);
        QFETCH(QRgb, colour);
        const Tensor tensor = tensorOf(DType::Float64, layoutOf("ND", Shape::parse(shape.toStdString())),
                                       [&](const Index&) { return value; });
        user().openPair(files().npy("a.npy", tensor), files().npy("b.npy", tensor));
        QCOMPARE(user().find<QLabel>("badge").text(), "PASS");
        user().press("Ctrl+1");
        const QRect frame = source().viewport().frame().toRect();
        QVERIFY(frame.height() >= 40 && frame.width() >= 40);
        QVERIFY(Driver::countColour(source(), frame, colour) > frame.width() * frame.height() * 3 / 4);
        tryEverything();
        QCOMPARE(user().window().problem(), "");
    }

    void anEmptyTensorSaysSo() {
        const Tensor empty = tensorOf(DType::Float16, layoutOf("NC1HWC0", {2, 0, 3, 3}), {});
        user().openPair(files().dump("a", {}, {empty}), files().dump("b", {}, {empty}));
        tryEverything();
        VERIFY_MENTIONS(source().message(), "empty: its shape is 2×0×3×3");
        QCOMPARE(user().fact("statistics", "elements"), "0");
    }

    void aNameThatLooksLikeMarkupStaysText() {
        const QString name = "<b>bold<br>&amp;%1[*].npy";
        user().open(
            files().write(name.toStdString(), contentsOf(files().npy("plain.npy", tensorOf(DType::BFloat16, {1})))));
        user().press("Ctrl+Shift+C");
        QCOMPARE(user().rows(), QStringList({name}));
        VERIFY_MENTIONS(user().frame().windowHandle()->title(), name);
        VERIFY_MENTIONS(user().find<ui::MessageBar>("notice").text(), name);
        for (const QLabel* label : user().window().findChildren<QLabel*>())
            QVERIFY(!label->text().contains("<b>") || label->textFormat() == Qt::PlainText);
        QTextDocument tip;
        tip.setHtml(user().find<QTreeView>("sources").currentIndex().data(Qt::ToolTipRole).toString());
        VERIFY_MENTIONS(tip.toPlainText(), name);
    }

    void whatCannotBeOpenedIsSaidInPlace() {
        user().open(files() / "missing.npy");
        VERIFY_MENTIONS(source().message(), "missing.npy: cannot open it");
        user().open(files().write("nothing.npy", ""));
        VERIFY_MENTIONS(source().message(), "the file is empty");
        tryEverything();
        create_directory(files() / "bare");
        user().open(files() / "bare");
        VERIFY_MENTIONS(source().message(), "folder");
    }
};

[[maybe_unused]] const bool kBadInputTestAdded = Suite::add<BadInputTest>("bad_input");

}  // namespace tilescope::test

#include "bad_input_test.moc"
