#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QStandardItemModel>

#include "tests/ui/suite.h"

namespace tilescope::test {

class InspectTest : public Suite {
    Q_OBJECT

    QString notice() { return user().find<ui::MessageBar>("notice").text(); }

private slots:
    void opensADumpPicksATargetAndExportsIt() {
        const Path dump =
            files().dump("Conv2D.conv1.2.5.1700000000000002", {tensorOf(DType::Int32, {1, 2})}, {featureMaps()});
        user().press("Ctrl+O");
        user().answerDialog(dump);
        QCOMPARE(user().rows(), QStringList({"conv1", "input.0", "output.0"}));
        user().clickRow("output.0");
        QCOMPARE(user().find<QLineEdit>("shape").text(), "1×20×6×7");

        user().pick(user().find<QComboBox>("target layout"), "FRACTAL_Z");
        user().click(user().find("export"));
        user().answerDialog(files() / "out.npy");
        VERIFY_MENTIONS(notice(), "Wrote");
        const Shape shape = featureMaps().shape();
        QVERIFY(contentsOf(files() / "out.npy") ==
                contentsOf(files().npy("expected.npy",
                                       tensorOf(DType::Float16, layoutOf("FRACTAL_Z", shape), rampOver(shape)))));
    }

    void aRawFileIsDescribedStepByStep() {
        const Path raw = files().write("out.bin", storageOf(featureMaps()));
        user().open(raw);
        VERIFY_MENTIONS(user().map("source").message(), "“Type”");
        user().pick(user().find<QComboBox>("type"), "float16");
        QCOMPARE(user().map("source").view().space().cells().count(), 32 * 6 * 7);
        user().fill(user().find("source layout"), "5hd");
        VERIFY_MENTIONS(user().map("source").message(), "“Shape”");
        user().fill(user().find("shape"), "1,40,6,7");
        VERIFY_MENTIONS(user().map("source").message(), "4032 bytes");
        user().fill(user().find("shape"), "1,20,six");
        VERIFY_MENTIONS(notice(), "not a shape");
        user().fill(user().find("shape"), "1x20x6x7");
        QCOMPARE(user().fact("statistics", "max"), "839");
        QCOMPARE(notice(), "");
        user().click(user().find("reset reading"));
        VERIFY_MENTIONS(user().map("source").message(), "“Type”");
    }

    void copyAsCommandDoesWhatTheWindowWould() {
        user().open(files().write("it's $(raw).bin", storageOf(featureMaps())), "",
                    optionsOf({{"dtype", "fp16"}, {"layout", "5HD"}, {"shape", "1,20,6,7"}}));
        user().fill(user().find("target layout"), "nChw8c");
        user().pick(user().find<QComboBox>("cast"), "float32");
        user().press("Ctrl+Shift+C");
        QCOMPARE(runShell(QApplication::clipboard()->text().toStdString(), files().path()).status, 0);
        const Shape shape = featureMaps().shape();
        QVERIFY(storageOf(openTensor(files() / "out.npy")) ==
                storageOf(tensorOf(DType::Float32, layoutOf("nChw8c", shape), rampOver(shape))));
    }

    void theTileWidthOfATargetCanBeTyped() {
        user().open(files().dump("dump", {}, {featureMaps()}));
        user().pick(user().find<QComboBox>("target layout"), "NC1HWC0");
        auto& numbers = user().find<QPushButton>("target numbers");
        QTimer::singleShot(0, this, [&] {
            auto& c0 = user().find<QLineEdit>("c0", &numbers);
            c0.selectAll();
            QTest::keyClicks(&c0, "8");
            QTest::keyClick(&c0, Qt::Key_Return);
            numbers.menu()->close();
        });
        user().click(numbers);
        QCOMPARE(user().map("target").view().space().cells().text(), "1×3×6×7×8");
    }

    void aTargetThatCannotHoldTheTensorIsDisabledWithTheReason() {
        openValues({4, 5}, rampOver({4, 5}));
        QVERIFY(user().map("target").isHidden());
        auto& targets = user().find<QComboBox>("target layout");
        const auto item = [&](const char* name) {
            return qobject_cast<QStandardItemModel*>(targets.model())->item(targets.findText(name));
        };
        QVERIFY(item("FRACTAL_NZ")->isEnabled() && !item("NC1HWC0")->isEnabled());
        VERIFY_MENTIONS(item("NC1HWC0")->toolTip(), "named axes");
        user().fill(targets, "NC1HWC0");
        VERIFY_MENTIONS(user().map("target").message(), "named axes");
        QVERIFY(!user().find("export").isEnabled());
    }

    void aGuessedAxisOrderIsMarkedUntilItIsChosen() {
        const Shape cube{1, 4, 4, 4};
        user().open(
            files().dump("dump", {tensorOf(DType::Float16, layoutOf("NC1HWC0", cube, "NHWC"), rampOver(cube))}, {}));
        VERIFY_MENTIONS(user().find<ui::MessageBar>("warnings").text(), "NCHW is a guess");
        user().pick(user().find<QComboBox>("axis order"), "NHWC");
        QCOMPARE(user().find<ui::MessageBar>("warnings").text(), "");
    }

    void anExportSaysWhatItsCastLostOrWhyItFailed() {
        openValues({2}, [](const Index& at) { return at[0] == 0 ? 1e6 : 1; });
        user().pick(user().find<QComboBox>("cast"), "float16");
        user().moveTo(user().map("target"), Driver::pixelOf(user().map("target"), {0}));
        VERIFY_MENTIONS(user().readout(), "as float16: +Inf");
        user().press("Ctrl+E");
        user().answerDialog(files() / "half");
        VERIFY_MENTIONS(notice(), "1 value overflowed");
        QCOMPARE(valuesOf(openTensor(files() / "half.npy")), std::vector({kInf, 1.0}));
        user().press("Ctrl+E");
        user().answerDialog(files() / "out.xyz");
        VERIFY_MENTIONS(notice(), "Nothing was written");
    }

    void aWholeDumpExportsToHdf5() {
        user().open(files().dump("dump", {tensorOf(DType::Int32, {1, 2})}, {featureMaps()}));
        user().window().findChild<QAction*>("export file")->trigger();
        user().answerDialog(files() / "all.h5");
        QCOMPARE(valuesOf(openTensor(files() / "all.h5", "input.0")), std::vector({1.0, 2.0}));
        QCOMPARE(valuesOf(openTensor(files() / "all.h5", "output.0")), valuesOf(featureMaps()));
    }

    void aWholeFolderExportsToOneFile() {
        files().dump("run/Add.a.1.5.100", {}, {featureMaps()});
        copy_file(sample("table.csv"), files() / "run/t.csv");
        user().open(files() / "run");
        user().window().findChild<QAction*>("export folder")->trigger();
        user().answerDialog(files() / "all.npz");
        QCOMPARE(valuesOf(openTensor(files() / "all.npz", "Add.a.1.5.100.output.0")), valuesOf(featureMaps()));
        QCOMPARE(openTensor(files() / "all.npz", "t").shape().text(), "2×3");
    }

    void theTensorsOfAnyContainerAreRows() {
        user().open(sample("views-2.pt"));
        user().clickRow("net/cut");
        QCOMPARE(user().fact("statistics", "max"), "22");
        user().open(sample("kernel.log"), "desc5.0");
        VERIFY_MENTIONS(user().find<ui::MessageBar>("warnings").text(), "six decimals");
    }

    void anMsprobeFolderOpensOnItsFirstCall() {
        files().write("rank0/dump.json", R"({"data": {"Torch.z.0.forward": {}, "Torch.a.0.forward": {}}})");
        for (const char* call : {"a", "z"})
            files().write(fmt::format("rank0/dump_tensor_data/Torch.{}.0.forward.output.0.pt", call),
                          contentsOf(sample("lone.pt")));
        user().open(files() / "rank0");
        VERIFY_MENTIONS(user().frame().windowTitle(), "Torch.z.0.forward");
        QCOMPARE(user().fact("statistics", "max"), "3");
    }

    void anOverflowRecordNamesItsOperator() {
        std::vector<double> status(256);
        status[33] = 5;
        status[34] = 2;
        status[130] = 32;
        files().dump("Conv2D.conv1.2.5.100", {}, {featureMaps()});
        user().open(files().dump("Opdebug.Node_OpDebug.9.7.101", {}, {tensorOf(DType::UInt64, status)}));
        VERIFY_MENTIONS(user().find<ui::MessageBar>("warnings").text(), "Conv2D conv1 overflowed in AI Core");
    }
};

[[maybe_unused]] const bool kInspectTestAdded = Suite::add<InspectTest>("inspect");

}  // namespace tilescope::test

#include "inspect_test.moc"
