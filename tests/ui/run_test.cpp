#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QDir>
#include <QHeaderView>
#include <QScopeGuard>
#include <QSignalSpy>

#include "tests/support/simulated_run.h"
#include "tests/ui/suite.h"
#include "ui/support/row_names.h"

namespace tilescope::test {

/// Two runs, findings and guesses.
class RunTest : public Suite {
    Q_OBJECT

    QTreeView& table() const { return user().find<QTreeView>("run table"); }
    QString label(const char* name) const { return user().find<QLabel>(name).text(); }
    QString cell(int row, int column) const { return table().model()->index(row, column).data().toString(); }
    QString shown() const { return QString::fromStdString(user().window().workspace().actual().path.filename()); }
    void clickPair(int row) const {
        user().click(*table().viewport(), table().visualRect(table().model()->index(row, 0)).center());
    }
    Path rawFeatureMaps() const { return files().write("out.bin", storageOf(featureMaps())); }

private slots:
    void twoFoldersLandOnTheCulpritWithNoClick() {
        const QAbstractItemModelTester tester(table().model());
        openFaultyRun();
        VERIFY_MENTIONS(label("run headline"), "op9");
        VERIFY_MENTIONS(label("run details"), "9 pass, 3 fail");
        VERIFY_MENTIONS(shown(), "op9");
        QCOMPARE(table().currentIndex().row(), 9);
        QCOMPARE(cell(10, ui::RunModel::kVerdict), "downstream");
        VERIFY_MENTIONS(label("finding"), "C 16–19");
    }

    void aRunThatIsDumpedAgainIsComparedAgain() {
        openFaultyRun();
        writeSimulatedRun(files(), 12);
        QTRY_COMPARE(label("run headline"), "All 12 pairs match");
        writeSimulatedRun(files(), 13);
        QTRY_COMPARE(label("run headline"), "All 13 pairs match");
        VERIFY_MENTIONS(shown(), "op9");
    }

    void aRunThatIsDeletedGivesAMessageUntilItIsBack() {
        openFaultyRun();
        remove_all(files() / "npu");
        QTRY_VERIFY(label("run details").contains("No such file"));
        QCOMPARE(table().model()->rowCount(), 0);
        create_directories(files() / "npu/0");
        QTRY_VERIFY(label("run details").contains("no tensor in common"));
        const Scratch again;
        writeSimulatedRun(again, 12);
        copy(again / "npu", files() / "npu/0");
        QTRY_COMPARE(label("run headline"), "All 12 pairs match");
        Driver::settle();
        QCOMPARE(label("badge"), "PASS");
    }

    void aFileThatIsNotOnScreenIsWatchedToo() {
        const auto write = [this](const std::string& name, double value) {
            files().npy(name + ".npy", tensorOf(DType::Float32, {value, value}));
        };
        // More than one turn of the watcher, with the file that changes in the last.
        for (size_t i = 0; i < ui::FileWatcher::kMostPerTurn; ++i) {
            for (const std::string run : {"a/0/t", "b/0/t"}) write(run + std::to_string(i), 1);
        }
        user().openPair(files() / "a", files() / "b");
        QCOMPARE(shown(), "t0.npy");
        const FileStamp folder = FileStamp::of(files() / "b/0");
        write("b/0/t99", 2);
        QCOMPARE(FileStamp::of(files() / "b/0"), folder);
        QTRY_VERIFY(label("run headline").contains("t99"));
        Driver::settle();
        write("b/1/t0", 1);
        QTRY_VERIFY(label("run details").contains("1 without a partner"));
    }

    void scratchFilesInsideARunDoNotCompareItForEver() {
        // Compressed, and too large to be unpacked in memory.
        runPython("for run in 'ab': np.savez_compressed(run, x=np.zeros(17 << 20, 'i1'))", files().path());
        for (const std::string run : {"a", "b"}) files().write(run + "/t.npz", contentsOf(files() / (run + ".npz")));
        const auto restore = qScopeGuard([usual = QDir::tempPath().toLocal8Bit()] { qputenv("TMPDIR", usual); });
        qputenv("TMPDIR", (files() / "a").c_str());
        user().openPair(files() / "a", files() / "b");
        QCOMPARE(label("run badge"), "PASS");
        const QSignalSpy comparisons(table().model(), &QAbstractItemModel::modelReset);
        QTest::qWait(1000);
        QCOMPARE(comparisons.size(), 0);
    }

    void aPairIsJudgedAsItsRunJudgedIt() {
        openFaultyRun();
        clickPair(8);
        VERIFY_MENTIONS(shown(), "op8");
        QCOMPARE(label("badge"), "PASS");
        user().fill(user().find("rtol"), "1e-3");
        QCOMPARE(label("badge"), "FAIL");
        QCOMPARE(cell(8, ui::RunModel::kVerdict), "downstream");
        VERIFY_MENTIONS(shown(), "op8");
    }

    void thePlotTheKeysTheFilterAndTheHeaderAllLeadToPairs() {
        openFaultyRun();
        auto& plot = user().find<ui::ErrorPlot>("error plot");
        user().click(plot, QPoint(plot.xOf(3), plot.height() / 2));
        VERIFY_MENTIONS(shown(), "op3");
        user().press("]");
        VERIFY_MENTIONS(shown(), "op4");
        user().press("Ctrl+L");
        user().type("fail");
        QCOMPARE(table().model()->rowCount(), 3);
        VERIFY_MENTIONS(shown(), "op4");
        user().fill(user().find("run filter"), "pass");
        const QPoint errorColumn(table().header()->sectionViewportPosition(ui::RunModel::kError) + 15, 8);
        user().click(*table().header()->viewport(), errorColumn);
        user().click(*table().header()->viewport(), errorColumn + QPoint(10, 0));
        QVERIFY(cell(0, ui::RunModel::kError).chopped(1).toDouble() >
                1.5 * cell(8, ui::RunModel::kError).chopped(1).toDouble());
    }

    void theReportIsSavedAndClosingTheRunShowsTheFiles() {
        openFaultyRun();
        user().click(user().find("report"));
        user().answerDialog(files() / "r.html");
        VERIFY_MENTIONS(QString::fromStdString(contentsOf(files() / "r.html")), "op9 (Mix)");
        user().click(user().find("close run"));
        QVERIFY(!table().isVisible() && user().find("sources").isVisible());
    }

    void whatIsUnreadableOrUnpairedHasARowAndNoPairAMessage() {
        writeSimulatedRun(files(), 3);
        files().write("npu/Mix.op1.2.5.1700000000000001", "damaged");
        files().npy("other/x.npy", featureMaps());
        user().openPair(files() / "npu", files() / "golden");
        QCOMPARE(label("run badge"), "FAIL");
        QCOMPARE(cell(table().currentIndex().row(), ui::RunModel::kVerdict), "unreadable");
        user().openPair(files() / "npu", files() / "other");
        VERIFY_MENTIONS(label("run details"), "no tensor in common");
    }

    void aMapFromTheMenuPairsRunsThatShareNoName() {
        const Tensor tensor = tensorOf(DType::Float32, layoutOf("ND", {4}), rampOver({4}));
        for (const char* name : {"a/x.npy", "a/y.npy", "b/p.npy", "b/q.npy"}) files().npy(name, tensor);
        user().openPair(files() / "a", files() / "b");
        VERIFY_MENTIONS(label("run details"), "pair them with “Diff › Use a Graph or a Name Map”");
        user().pickCommand("use pairing");
        user().answerDialog(files().write("my map.csv", "x,p\ny,q\n"));
        QCOMPARE(label("run headline"), "All 2 pairs match");

        user().pickCommand("copy run command");
        const Outcome outcome = runShell(QApplication::clipboard()->text().toStdString(), files().path());
        VERIFY_MENTIONS(outcome.out.c_str(), "PASS: All 2 pairs match");
        files().write("my map.csv", "x,p\n");
        QTRY_VERIFY(label("run details").contains("2 without a partner"));
    }

    void theTableCopiesAsItIsShownAndNamesStayText() {
        const Tensor tensor = tensorOf(DType::Float32, layoutOf("ND", {4}), rampOver({4}));
        for (const char* name : {"a/=1+1.npy", "a/y.npy", "b/=1+1.npy", "b/y.npy"}) files().npy(name, tensor);
        user().openPair(files() / "a", files() / "b");
        table().actions().front()->trigger();
        QCOMPARE(QApplication::clipboard()->text(), "Call\tError\tVerdict\n'=1+1\t0%\tpass\ny\t0%\tpass\n");
    }

    void longNamesLoseWhatTheirNeighboursHaveToo() {
        for (const std::string run : {"a", "b"}) {
            for (const char* part : {"3.key", "3.query", "3.value", "4.key"})
                files().npy(run + "/Module.model.layers." + part + ".Linear.forward.0.npy",
                            tensorOf(DType::Float32, {1}));
        }
        user().openPair(files() / "a", files() / "b");
        const auto drawn = [this](int width) {
            QStyleOptionViewItem option;
            option.initFrom(&table());
            option.rect.setWidth(width);
            dynamic_cast<ui::NameDelegate&>(*table().itemDelegateForColumn(ui::RunModel::kName))
                .initStyleOption(&option, table().model()->index(1, ui::RunModel::kName));
            return option.text;
        };
        VERIFY_MENTIONS(drawn(table().columnWidth(ui::RunModel::kName)), "3.query");
        QCOMPARE(drawn(1000), "Module.model.layers.3.query.Linear.forward.0");
    }

    void aClickOnAFindingShowsItsEvidence() {
        openFaultyRun();
        user().click(user().find("finding"));
        VERIFY_PINNED(0, 16, 0, 0);
        QCOMPARE(user().find<QComboBox>("difference kind").currentText(), "Pass / fail");
        user().openPair(files().dump("dirty", {}, {featureMaps(std::byte{1})}),
                        files().dump("clean", {}, {featureMaps()}));
        user().click(user().find("show evidence"));
        VERIFY_MENTIONS(user().readout(), "padding");
    }

    void aWrongLayoutAppliesItself() {
        const Shape shape{32, 48};
        const Tensor tiled = tensorOf(DType::Float16, layoutOf("FRACTAL_NZ", shape), rampOver(shape));
        user().openPair(files().npy("a.npy", {tiled.dtype, Layout::plain(shape), tiled.bytes}),
                        files().npy("b.npy", tensorOf(DType::Float32, Layout::plain(shape), rampOver(shape))));
        VERIFY_MENTIONS(label("finding"), "FRACTAL_NZ");
        user().click(user().find("apply finding"));
        QCOMPARE(label("badge"), "PASS");
        QVERIFY(!user().find("findings").isVisible());
    }

    void rawBytesBesideAGoldenAreReadFromTheDiffPage() {
        const Shape shape = featureMaps().shape();
        user().openPair(rawFeatureMaps(),
                        files().npy("golden.npy", tensorOf(DType::Float32, layoutOf("ND", shape), rampOver(shape))));
        auto& cards = user().find<QListWidget>("guess list", &user().find("diff"));
        QVERIFY(cards.isVisible());
        user().click(*cards.viewport(), cards.visualItemRect(cards.item(0)).center());
        QCOMPARE(label("badge"), "PASS");
        VERIFY_MENTIONS(label("guess caption"), "What you see is a guess");
    }

    void aFileThatIsOpenedAfterARunKeepsNoPartnerFromIt() {
        openFaultyRun();
        user().open(rawFeatureMaps());
        QVERIFY(user().window().workspace().partner().path.empty());
    }

    void aPartnerOfAnotherSizeDoesNotStopTheGuesses() {
        user().openPair(rawFeatureMaps(),
                        files().npy("golden.npy", tensorOf(DType::Float32, layoutOf("ND", {7}), rampOver({7}))));
        VERIFY_MENTIONS(label("guess caption"), "Readings that fit");
    }

    void aRawFileOffersTheReadingsThatFit() {
        const ValueAt wave = [](const Index& at) {
            return std::sin(0.1 * static_cast<double>(at[0]) + 1) * std::cos(0.1 * static_cast<double>(at[1]));
        };
        user().open(
            files().write("t.bin", storageOf(tensorOf(DType::Float16, layoutOf("FRACTAL_NZ", {96, 80}), wave))));
        auto& list = user().find<QListWidget>("guess list");
        user().click(*list.viewport(), list.visualItemRect(list.item(0)).center());
        QCOMPARE(user().find<QLineEdit>("shape").text(), "96×80");
        VERIFY_MENTIONS(label("guess caption"), "What you see is a guess");
        user().press("Right");
        QCOMPARE(list.currentRow(), 1);
        QVERIFY(user().find<QLineEdit>("shape").text() != "96×80" || !list.item(1)->text().contains("FRACTAL_NZ"));
        openValues({2}, rampOver({2}));
        QVERIFY(!list.isVisible());
    }
};

[[maybe_unused]] const bool kRunTestAdded = Suite::add<RunTest>("run");

}  // namespace tilescope::test

#include "run_test.moc"
