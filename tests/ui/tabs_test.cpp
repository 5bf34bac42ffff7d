#include <QApplication>
#include <QMessageBox>

#include "tests/ui/suite.h"
#include "ui/support/text.h"

namespace tilescope::test {

/// Tabs, Back and Forward, and sessions.
class TabsTest : public Suite {
    Q_OBJECT

    QTabBar& tabs() const { return user().find<QTabBar>("documents", &user().frame()); }
    QString missing() const { return user().find<ui::MessageBar>("missing", &user().frame()).text(); }
    QString verdict() const { return static_cast<ui::ElidedLabel&>(user().find<QLabel>("verdict")).fullText(); }
    const Document& document() const { return user().window().workspace().document(); }
    /// Two versions of a kernel, each in a tab of its own against one golden.
    void openKernels() const {
        const Shape shape{20, 30};
        for (const auto& [name, wrong] :
             {std::pair("work/golden.npy", 0), {"work/v1/out.npy", 3}, {"work/v2/out.npy", 1}}) {
            files().npy(name, tensorOf(DType::Float32, layoutOf("ND", shape),
                                       [wrong = wrong](const Index& at) { return at[0] < wrong ? 0 : 1 + at[1]; }));
        }
        user().openPair(files() / "work/v1/out.npy", files() / "work/golden.npy");
        user().press("Ctrl+N");
        user().openPair(files() / "work/v2/out.npy", files() / "work/golden.npy");
    }
    void save(const std::string& name) const {
        user().press("Ctrl+S");
        user().answerDialog(files() / name);
    }
    void openSession(const std::string& name) const {
        user().pickCommand("open session");
        user().answerDialog(files() / name);
    }

private slots:
    void twoTabsStandSideBySideWithOneCursor() {
        openKernels();
        QCOMPARE(tabs().tabText(0), "v1/out.npy");
        user().press("Ctrl+\\");
        ui::MainWindow& right = user().window();
        ui::MainWindow& left = *user().frame().beside();
        QVERIFY(left.isVisible() && left.geometry().right() < right.x());
        QCOMPARE(user().frame().width(), 1280);
        user().click(user().map("actual"), Driver::pixelOf(user().map("actual"), {2, 7}));
        QCOMPARE(left.page().cursor().pinnedElement(), Index({2, 7}));

        auto& other = user().find<ui::Heatmap>("difference", &left);
        user().click(other, Driver::pixelOf(other, {5, 6}));
        QCOMPARE(&user().window(), &left);
        user().press("W");
        QCOMPARE(right.page().cursor().pinnedElement(), left.page().cursor().pinnedElement());
        QVERIFY(right.page().cursor().pinnedElement() < Index({3, 0}));
        user().press("Ctrl+Shift+W");
        QCOMPARE(&user().window(), &right);
        QVERIFY(user().frame().beside() == nullptr && user().find("side panel").isVisible());
    }

    void aDuplicateGoesItsOwnWay() {
        openValues({6, 8}, rampOver({6, 8}));
        user().press("Ctrl+Shift+T");
        user().fill(user().find("view"), "x[:1]");
        QCOMPARE(user().fact("statistics", "max"), "7");
        user().click(tabs(), tabs().tabRect(0).center());
        QCOMPARE(user().fact("statistics", "max"), "47");
    }

    void aLargeTabThatHasRestedDrawsAgain() {
        openValues({600, 600}, rampOver({600, 600}));
        const QRgb before = Driver::colourOf(user().map("source"), {300, 300});
        const ui::Renderer& renderer = user().map("source").renderer();
        user().press("Ctrl+N");
        user().press("Ctrl+N");
        QTRY_VERIFY(!renderer.detail()->raster);
        user().press("Ctrl+Tab");
        QVERIFY(renderer.detail()->raster);
        QVERIFY(std::abs(qGray(Driver::colourOf(user().map("source"), {300, 300})) - qGray(before)) < 3);
    }

    void backAndForwardUndoEachKindOfChange() {
        files().npy("f/a.npy", tensorOf(DType::Float32, layoutOf("ND", {64, 64}), rampOver({64, 64})));
        files().npy("f/b.npy", tensorOf(DType::Float32, {1, 2, 3}));
        user().open(files() / "f");
        ui::Heatmap& map = user().map("source");
        std::vector<Document> steps{document()};
        const auto step = [&](const std::function<void()>& change) {
            change();
            QVERIFY(!document().showsSameAs(steps.back()));
            steps.push_back(document());
        };
        step([&] {
            for (int notch = 0; notch < 3; ++notch) user().wheel(map, map.rect().center(), 1);
        });
        step([&] { user().fill(user().find("view"), "x[:9]"); });
        step([&] { user().pick(user().find<QComboBox>("type"), "int32"); });
        step([&] { user().clickRow("b.npy"); });
        for (size_t at = steps.size() - 1; at-- > 0;) {
            user().press(at % 2 == 0 ? "Alt+Left" : "Ctrl+Z");
            QVERIFY2(document().showsSameAs(steps[at]), qPrintable(QString::number(at)));
        }
        QCOMPARE(user().fact("statistics", "max"), "4095");
        QVERIFY(!map.view().zoom());
        for (const Document& later : std::span(steps).subspan(1)) {
            QTest::mouseClick(user().frame().windowHandle(), Qt::ForwardButton, {}, {600, 400});
            Driver::settle();
            QVERIFY(document().showsSameAs(later));
        }
        QCOMPARE(user().fact("statistics", "max"), "3");

        user().press("Ctrl+W");
        user().press("Ctrl+Z");
        QCOMPARE(user().fact("statistics", "max"), "3");
    }

    void backUndoesAToleranceAndANewChangeEndsForward() {
        openKernels();
        user().fill(user().find("atol"), "100");
        VERIFY_MENTIONS(verdict(), "all 600");
        user().press("Alt+Left");
        VERIFY_MENTIONS(verdict(), "30 of 600");
        QCOMPARE(user().find<QLineEdit>("atol").text(), "");
        user().fill(user().find("atol"), "10");
        user().press("Alt+Right");
        VERIFY_MENTIONS(verdict(), "20 of 600");
    }

    void backGoesToTheCallBefore() {
        openFaultyRun();
        const SourceName culprit = document().selected;
        user().press("[");
        QVERIFY(document().selected != culprit);
        user().press("Alt+Left");
        QCOMPARE(document().selected, culprit);
        QCOMPARE(user().find<QLabel>("badge").text(), "FAIL");
    }

    void aSessionComesBackDownToTheCursor() {
        openKernels();
        user().fill(user().find("atol"), "10");
        user().press("Ctrl+\\");
        user().click(user().map("actual"), Driver::pixelOf(user().map("actual"), {2, 7}));
        user().press("Z");
        const Document before = document();
        save("work/s.tilescope");
        restart();
        // The paths of a server are whole, since the session does not lie beside them.
        const bool moves = Driver::usualAddress.isLocal();
        if (moves) std::filesystem::rename(files() / "work", files() / "moved");
        openSession(moves ? "moved/s.tilescope" : "work/s.tilescope");
        QCOMPARE(tabs().count(), 2);
        QVERIFY(user().frame().beside() != nullptr);
        VERIFY_MENTIONS(verdict(), "20 of 600");
        VERIFY_PINNED(2, 7);
        QCOMPARE(document().looks.at("diff view").zoom, before.looks.at("diff view").zoom);
        QCOMPARE(missing(), "");
    }

    void filesThatHaveMovedCanBeLocated() {
        openKernels();
        save("s.tilescope");
        restart();
        create_directory(files() / "new");
        for (const char* name : {"v1", "v2"}) std::filesystem::rename(files() / "work" / name, files() / "new" / name);
        openSession("s.tilescope");
        VERIFY_MENTIONS(missing(), "v1/out.npy and 1 more");
        user().click(user().find("locate", &user().frame()));
        user().answerDialog(files() / "new/v1/out.npy");
        QCOMPARE(missing(), "");
        VERIFY_MENTIONS(verdict(), "30 of 600");
    }

    void theLastSessionAndRecentPairsAreOffered() {
        openFaultyRun();
        user().press("[");
        const SourceName shown = document().selected;
        restart();
        user().click(user().find("last session"));
        QCOMPARE(document().selected, shown);
        user().press("Ctrl+N");
        VERIFY_MENTIONS(user().find<QPushButton>("recent").text(), "npu  ↔  ");
        user().click(user().find("recent"));
        VERIFY_MENTIONS(user().find<QLabel>("run headline").text(), "op9");
    }

    void aSessionRunsNoCommandBeforeTheUserAgrees() {
        const Path file = files().npy("x.npy", tensorOf(DType::Float32, {4, 5}));
        const Address address{.command = fmt::format("touch {}/ran &&", files().path().string()),
                              .program = TILESCOPE_CLI};
        SavedTabs{address, {{.roots = {{file}}, .selected = {file}}}}.write(files() / "s.tilescope");
        for (const QMessageBox::StandardButton answer : {QMessageBox::Cancel, QMessageBox::Ok}) {
            openSession("s.tilescope");
            auto* question = user().frame().findChild<QMessageBox*>();
            VERIFY_MENTIONS(question->text(), "/ran &&");
            QVERIFY(!exists(files() / "ran"));
            QTest::mouseClick(question->button(answer), Qt::LeftButton);
            user().frame().activateWindow();
            Driver::settle();
        }
        QCOMPARE(user().fact("statistics", "max"), "5");
        QVERIFY(exists(files() / "ran"));
    }

    void aDamagedSessionLeavesTheTabsAsTheyAre() {
        openValues({2, 2}, rampOver({2, 2}));
        files().write("s.tilescope", "{\"tilescope_session\": 9}");
        openSession("s.tilescope");
        VERIFY_MENTIONS(user().window().problem(), "newer Tilescope");
        QCOMPARE(user().fact("statistics", "max"), "3");
    }

    void aRawFileIsReadAsLastTimeWhileItsSizeIsTheSame() {
        const Path raw = files().write("x.bin", std::string(48, '\0'));
        user().open(raw, "", optionsOf({{"dtype", "float16"}, {"shape", "4,6"}}));
        restart();
        user().open(raw);
        QCOMPARE(user().map("source").view().space().cells(), Shape({4, 6}));
        VERIFY_MENTIONS(user().find<ui::MessageBar>("notice").text(), "as it was last time");
        restart();
        user().open(files().write("x.bin", std::string(96, '\0')));
        QCOMPARE(document().readings.find({raw}), ReadOptions());
    }
};

[[maybe_unused]] const bool kTabsTestAdded = Suite::add<TabsTest>("tabs");

}  // namespace tilescope::test

#include "tabs_test.moc"
