#include <QAbstractItemModelTester>
#include <QApplication>
#include <QDropEvent>
#include <QMenu>
#include <QMimeData>

#include <csignal>
#include "core/base/text.h"
#include "core/engine/local_session.h"
#include "tests/ui/suite.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::test {

class HabitsTest : public Suite {
    Q_OBJECT

    ui::Heatmap& source() { return user().map("source"); }
    void drop(const std::vector<Path>& paths) {
        QMimeData data;
        QList<QUrl> urls;
        for (const Path& path : paths) urls << QUrl::fromLocalFile(ui::pathText(path));
        data.setUrls(urls);
        QDragEnterEvent enter({600, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release({600, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(user().frame().windowHandle(), &enter);
        QApplication::sendEvent(user().frame().windowHandle(), &release);
        Driver::settle();
    }
    Outcome launch(const std::string& arguments) {
        return runShell("env -u DISPLAY -u QT_QPA_PLATFORM " + shellWord(TILESCOPE_WINDOW) + " " + arguments,
                        files().path());
    }

private slots:
    void aThemeAndALanguageOnTheCommandLineAreNotSaved() {
        files().npy("x.npy", featureMaps());
        // Opening a file saves the settings, for the list of recent ones.
        const Outcome saved =
            runShell("export XDG_CONFIG_HOME=$PWD; " + shellWord(TILESCOPE_WINDOW) +
                         " x.npy --theme light --language zh_CN & for i in $(seq 600); do "
                         "grep -qs x.npy tilescope/*.ini && break; sleep 0.05; done; kill $!; cat tilescope/*.ini",
                     files().path());
        VERIFY_MENTIONS(ui::qs(saved.out), "theme=dark");
        VERIFY_MENTIONS(ui::qs(saved.out), "language=system");
    }

    void loneFoldersShareARowUntilOneGetsASibling() {
        const Tensor tensor = featureMaps();
        files().npy("run/2026/0/net/1/0/x.npy", tensor);
        user().open(files() / "run");
        QCOMPARE(user().rows(), QStringList({"run", "2026/0/net/1/0", "x.npy"}));
        user().open(files() / "run/2026/0");
        QCOMPARE(user().window().workspace().selected().text(), (files() / "run/2026/0/net/1/0/x.npy").string());
        QVERIFY(user().window().problem().isEmpty());

        files().npy("run/2026/0/net/1/1/x.npy", tensor);
        QTRY_COMPARE(user().rows(), QStringList({"run", "2026/0/net/1"}));
        user().open(files() / "run/2026/0/net/1/1/x.npy");
        QCOMPARE(user().rows(), QStringList({"run", "2026/0/net/1", "0", "1", "x.npy"}));
    }

    void aContainerWithAPlainEndingShowsItsTensorsOnceChosen() {
        files().npy("out/a.npy", featureMaps());
        files().write("out/workspace.bin", contentsOf(sample("kernel-workspace.bin")));
        user().open(files() / "out");
        user().clickRow("workspace.bin");
        user().press("Right");
        QCOMPARE(user().rows(), QStringList({"out", "a.npy", "workspace.bin", "desc5.0", "desc5.1"}));
        user().clickRow("desc5.1");
        QCOMPARE(user().fact("statistics", "max"), "6");
    }

    void aRawGoldenIsReadLikeTheRawOutput() {
        user().open(files().write("output.bin", "\1\2"), "", optionsOf({{"dtype", "int8"}}));
        user().openPair(files() / "output.bin", files().write("golden.bin", "\1\2"));
        QCOMPARE(user().find<QLabel>("badge").text(), "PASS");
    }

    void aSignalStopsAnExportAndLeavesNothing() {
        const Path huge = files().write("huge.bin", "");
        resize_file(huge, uintmax_t{1} << 36);
        ui::JobSlot slot;
        slot.ask(
            localSession(),
            requests::Export{requests::Export::Tensors{{{huge}, optionsOf({{"dtype", "fp32"}})}, {.cast = DType::Int4}},
                             files() / "out.bin"},
            [](const Exported&) {});
        QTRY_COMPARE(files().names().size(), 2);
        ui::JobHub::instance().abandon();
        QCOMPARE(files().names().size(), 1);

        // The real window catches the signal to do that, and then dies of it.
        const Outcome outcome = runShell(shellWord(TILESCOPE_WINDOW) +
                                             " & until grep -q 'SigCgt.*[4-7c-f]...$' /proc/$!/status; do kill -0 $! "
                                             "|| exit; done; kill $!; wait $!",
                                         files().path());
        QCOMPARE(outcome.status, 128 + SIGTERM);
    }

    void theEmptyWindowOffersAnExample() {
        user().click(user().find<QPushButton>("example"));
        QCOMPARE(user().find<QLabel>("badge").text(), "FAIL");
        user().press("Ctrl+W");
        user().press("Ctrl+W");
        QVERIFY(user().find("welcome").isVisible());
    }

    void oneDroppedFileOpensAndTwoAreCompared() {
        const Path a = files().npy("a.npy", tensorOf(DType::Int8, {1, 7}));
        drop({a});
        if (!Driver::usualAddress.isLocal()) {
            VERIFY_MENTIONS(user().window().problem(), "Copy it there");
            return;
        }
        QCOMPARE(user().fact("statistics", "max"), "7");
        drop({a, files().npy("b.npy", tensorOf(DType::Int8, {1, 4}))});
        QCOMPARE(user().fact("metrics", "max_abs"), "3");
        QCOMPARE(user().rows(), QStringList({"a.npy", "b.npy"}));
    }

    void settingsAndRecentFilesSurviveARestart() {
        openValues({3}, rampOver({3}), "a&b.npy");
        user().press("Ctrl+T, C, S, R");
        user().press("L, Ctrl+I");
        restart();
        QVERIFY(!ui::Theme::current().dark);
        user().click(user().find<QPushButton>("recent"));
        QCOMPARE(user().rows(), QStringList({"a&b.npy"}));
        QCOMPARE(user().find<QComboBox>("colour map", &user().window().page()).currentText(), "Ocean");
        QCOMPARE(user().find<QComboBox>("range mode", &user().window().page()).currentText(), "1 – 99 %");
        QVERIFY(user().find<QCheckBox>("log scale", &user().window().page()).isChecked());
        QVERIFY(user().find("line plot").isVisible() && !user().find("side panel").isVisible());
    }

    void settingsOfFormat1StillRead() {
        const Path stored = Path(qgetenv("XDG_CONFIG_HOME").toStdString()) / "tilescope" / "tilescope.ini";
        create_directories(stored.parent_path());
        copy_file(Path(TILESCOPE_TEST_DATA) / "settings-1.ini", stored,
                  std::filesystem::copy_options::overwrite_existing);
        const ui::Preferences loaded = ui::Preferences::load();
        QVERIFY(!loaded.dark && !loaded.showsTree && loaded.showsSidePanel);
        QCOMPARE(loaded.colours, (ColourOptions{ColourMap::Ember, true, ColourOptions::RangeMode::Percentile}));
        QCOMPARE(std::pair(loaded.difference, loaded.line), std::pair(DifferenceKind::Steps, ui::LineMode::Column));
        QCOMPARE(loaded.recent, QStringList({"/data/run", "/data/a, b.npy"}));
    }

    void anotherTensorOfTheSameShapeKeepsTheView() {
        const Shape shape{4, 300, 300};
        files().npy("run/a.npy", tensorOf(DType::Int8, layoutOf("ND", shape), [](const Index&) { return 1; }));
        files().npy("run/b.npy", tensorOf(DType::Int16, layoutOf("ND", shape), [](const Index&) { return 2; }));
        files().npy("run/c.npy", tensorOf(DType::Int8, {3}));
        user().open(files() / "run");
        user().press("T, PgDown, Z");
        user().click(source());
        const auto view = [&] { return std::tuple(source().view().plane(), source().view().zoom(), user().pinned()); };
        const auto before = view();
        user().clickRow("b.npy");
        QVERIFY(view() == before);
        VERIFY_MENTIONS(user().readout(), "] = 2 (");
        user().press("Down");
        QVERIFY(!source().view().zoom() && !user().pinned());
    }

    void aChangedFileReloadsAndKeepsTheView() {
        openValues({200, 200}, [](const Index&) { return 1; });
        user().press("Z");
        user().click(source());
        const auto before = std::pair(source().view().zoom(), user().pinned());
        files().npy("t.npy", tensorOf(DType::Float64, layoutOf("ND", {200, 200}), [](const Index&) { return 5; }));
        QTRY_COMPARE(user().fact("statistics", "max"), "5");
        Driver::settle();
        QVERIFY(std::pair(source().view().zoom(), user().pinned()) == before);
        VERIFY_MENTIONS(user().readout(), "] = 5 (");
    }

    void theListFollowsItsFolderAndFilters() {
        const QAbstractItemModelTester tester(&user().window().tree().model());
        for (const char* name : {"run/Add.b.1.5.101", "run/Relu.c.1.5.102", "run/Add.d.1.5.104"})
            files().dump(name, {}, {featureMaps()});
        user().open(files() / "run");
        user().clickRow("c");
        std::filesystem::remove(files() / "run/Add.b.1.5.101");
        files().dump("run/Add.e.1.5.103", {}, {featureMaps()});
        QTRY_COMPARE(user().rows(), QStringList({"run", "c", "e", "d"}));
        user().press("Ctrl+L");
        user().type("add");
        QCOMPARE(user().rows(), QStringList({"run", "e", "d"}));
        QCOMPARE(user().window().workspace().actual().path, files() / "run/Relu.c.1.5.102");
    }

    void picturesExportAsVectorsUnlessTheCellsAreTooMany() {
        openValues({2}, [](const Index& at) { return at[0] == 0 ? kNan : 1; });
        const QSize size = source().size();
        const QPoint inNaN = Driver::pixelOf(source(), {0}) - QPoint(25, 25);
        user().press("Ctrl+Shift+E");
        user().answerDialog(files() / "picture.png");
        const QImage image(ui::pathText(files() / "picture.png"));
        QCOMPARE(image.size(), size * 2);
        QCOMPARE(image.pixel(2 * inNaN), mark_colour::kNaN);
        user().press("Ctrl+Shift+E");
        user().answerDialog(files() / "picture.pdf");
        const std::string pdf = contentsOf(files() / "picture.pdf");
        QVERIFY(pdf.starts_with("%PDF") && pdf.find("/Subtype /Image") == std::string::npos);
        openValues({300, 300}, rampOver({300, 300}), "large.npy");
        user().press("Ctrl+Shift+E");
        user().answerDialog(files() / "large.svg");
        VERIFY_MENTIONS(user().find<ui::MessageBar>("notice").text(), "too many cells for vectors");
        VERIFY_MENTIONS(contentsOf(files() / "large.svg").c_str(), "<image");
    }

    void aQuestionMarkListsTheKeysAndNoTwoCommandsShareOne() {
        user().press("?");
        QWidget* dialog = QApplication::activeModalWidget();
        QVERIFY(dialog != nullptr);
        const QList<ui::FactTable*> tables = dialog->findChildren<ui::FactTable*>();
        QVERIFY(std::ranges::any_of(tables,
                                    [](const ui::FactTable* table) { return table->valueOf("Next Mismatch") == "N"; }));
        QList<QKeySequence> keys;
        for (const QAction* action : user().window().findChildren<QAction*>()) keys << action->shortcuts();
        QCOMPARE(QSet(keys.begin(), keys.end()).size(), keys.size());
    }

    void longWorkShowsProgressAndCanBeCancelled() {
        const Path huge = files().write("huge.bin", "");
        resize_file(huge, uintmax_t{1} << 38);
        user().window().workspace().setOptions({huge, ""}, optionsOf({{"dtype", "fp16"}, {"shape", "262144,524288"}}));
        user().window().open({{huge, ""}});
        QTRY_VERIFY(user().find("cancel").isVisible());
        user().click(user().find("cancel"));
        QCOMPARE(source().message(), "Cancelled.");
    }

    void theProgramSavesAScreenshotOrSaysWhyNot() {
        QCOMPARE(launch("--example --size 1280x720 --screenshot shot.png").status, 0);
        QCOMPARE(QImage(ui::pathText(files() / "shot.png")).size(), QSize(1280, 720));
        files().write("raw.bin", "1234");
        const Outcome refused = launch("raw.bin --screenshot other.png");
        QVERIFY2(refused.status == 2 && refused.err.find("--dtype") != std::string::npos, refused.err.c_str());
        QVERIFY(!exists(files() / "other.png"));
        QCOMPARE(launch("raw.bin --dtype int8 --shape 2,2 --to NZ --screenshot other.png").status, 0);
        QCOMPARE(launch("raw.bin --dtype int8 --shape 2,2 --to NC1HWC0 --screenshot other.png").status, 2);
        QCOMPARE(launch("raw.bin").status, 2);
        QCOMPARE(launch("--lesson 99 --screenshot other.png").status, 2);
        VERIFY_MENTIONS(ui::qs(launch("--lesson tiles --screenshot other.png").err), "expected a lesson's number");
    }

    void theProgramSavesFiguresAndHandouts() {
        files().write("own.json", contentsOf(Path(TILESCOPE_TEST_DATA) / "lesson-1.json"));
        QCOMPARE(launch("--lesson own.json,2 --figure step.svg --handout own.pdf --answers").status, 0);
        VERIFY_MENTIONS(runShell("pdftotext own.pdf -", files().path()).out.c_str(), "Answer: c1 = 4/4 = 1");
        QCOMPARE(launch("--example --figure diff.svg").status, 0);
        VERIFY_MENTIONS(contentsOf(files() / "diff.svg").c_str(), "FAIL");
        for (const char* refused :
             {"--example --figure a.gif", "--figure a.svg", "--handout a.pdf", "--lesson 1 --handout no/a.pdf"})
            QCOMPARE(launch(refused).status, 2);
        QCOMPARE(files().names(), (std::vector<std::string>{"diff.svg", "own.json", "own.pdf", "step.svg"}));
    }

    void aTypeForBothSidesGoesToTheRawOneAlone() {
        files().write("raw.bin", storageOf(tensorOf(DType::Float16, {1, 2, 3, 4})));
        files().npy("golden.npy", tensorOf(DType::Float32, {1, 2, 3, 4}));
        const auto pictureWith = [this](const std::string& options) {
            const bool saved = launch("raw.bin golden.npy --screenshot shot.png " + options).status == 0;
            return saved ? QImage(ui::pathText(files() / "shot.png")) : QImage();
        };
        const QImage shared = pictureWith("--dtype float16");
        QVERIFY(!shared.isNull());
        QCOMPARE(shared, pictureWith("--a-dtype float16"));
        QVERIFY(shared != pictureWith("--a-dtype float16 --b-dtype float16"));
    }
};

[[maybe_unused]] const bool kHabitsTestAdded = Suite::add<HabitsTest>("habits");

}  // namespace tilescope::test

#include "habits_test.moc"
