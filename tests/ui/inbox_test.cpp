#include <QTabBar>

#include "core/base/text.h"
#include "core/engine/opening.h"
#include "tests/ui/suite.h"

namespace tilescope::test {

class InboxTest : public Suite {
    Q_OBJECT

    static Path inbox() { return cacheFolder() / "inbox"; }
    QTabBar& tabs() { return user().find<QTabBar>("documents", &user().frame()); }
    QString verdict() { return static_cast<ui::ElidedLabel&>(user().find<QLabel>("verdict")).fullText(); }
    Outcome show(const std::string& arguments) { return runShell("tilescope-cli show " + arguments, files().path()); }
    bool hasTabs(int count) {
        const bool isReached = QTest::qWaitFor([&] { return tabs().count() == count && !user().window().isUnused(); });
        Driver::settle();
        return isReached;
    }

private slots:
    void anArrayOfPythonOpensBesideWhatIsOpen() {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("Python cannot load a library that is built with AddressSanitizer");
#endif
        openValues({2, 2}, [](const Index&) { return 7; });
        user().frame().listen();
        runPython(fmt::format("import sys; sys.path.insert(0, '{}/../python')\n"
                              "import tilescope as ts, numpy as np\n"
                              "x = np.arange(12.0).reshape(3, 4)\n"
                              "ts.show(x + 2 * (x == 5) + (x == 6), x.T, b_view='x.T', atol=1.5)",
                              Path(TILESCOPE_CLI).parent_path().string()),
                  files().path());
        QVERIFY(hasTabs(2));
        VERIFY_MENTIONS(verdict(), "1 of 12");

        user().press("Ctrl+Tab");
        QCOMPARE(user().fact("statistics", "max"), "7");
        VERIFY_MENTIONS(user().frame().windowTitle(), "t.npy");
        user().click(tabs(), tabs().tabRect(1).center());
        user().click(*tabs().tabButton(1, QTabBar::RightSide));
        QVERIFY(!tabs().isVisible());
        QCOMPARE(user().fact("statistics", "max"), "7");
    }

    void whatCameBeforeTheWindowTakesItsEmptyTab() {
        files().npy("a & b.npy", featureMaps());
        QVERIFY(show("'a & b.npy'").out.starts_with("No window is open"));
        user().frame().listen();
        QVERIFY(hasTabs(1));
        QCOMPARE(user().fact("statistics", "max"), "839");
        QCOMPARE(show("'a & b.npy' --view 'x[..., :1]'").out, "Sent to your window.\n");
        QVERIFY(hasTabs(2));
        QCOMPARE(tabs().tabText(0), "a && b.npy");
    }

    void aTabThatIsStillOpeningDoesNotGiveWay() {
        files().npy("x.npy", featureMaps());
        QVERIFY(user().window().isUnused());
        user().window().open({{files() / "x.npy"}});
        QVERIFY(!user().window().isUnused());
        Driver::settle();
    }

    void oldEntriesAreClearedAway() {
        files().npy("x.npy", featureMaps());
        remove_all(inbox());
        show("x.npy");
        remove(inbox() / ".listening");
        const Path entry = *std::filesystem::directory_iterator(inbox());
        last_write_time(entry, last_write_time(entry) - std::chrono::hours(2));
        user().frame().listen();
        QTRY_VERIFY(!exists(entry));
        QVERIFY(user().window().isUnused());
    }

    void anEntryOfFormat1OpensAndANewerOneIsRefused() {
        user().frame().listen();
        QTRY_VERIFY(exists(inbox()));
        const auto post = [&](const std::string& name, const std::string& request) {
            files().write(name + "/request", request);
            std::filesystem::rename(files() / name, inbox() / name);
        };
        post("kept", contentsOf(Path(TILESCOPE_TEST_DATA) / "inbox-1.request"));
        QVERIFY(hasTabs(1));
        VERIFY_MENTIONS(verdict(), "2 of 6");
        post("newer", std::string("version=2") + '\0');
        QTRY_VERIFY(user().window().problem().contains("newer Tilescope"));
    }
};

[[maybe_unused]] const bool kInboxTestAdded = Suite::add<InboxTest>("inbox");

}  // namespace tilescope::test

#include "inbox_test.moc"
#include "ui/support/widgets.h"
