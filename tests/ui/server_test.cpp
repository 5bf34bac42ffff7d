#include <QDialogButtonBox>
#include <QFileDialog>
#include <QListView>
#include <csignal>

#include "core/base/text.h"
#include "tests/support/simulated_run.h"
#include "tests/support/ssh_server.h"
#include "tests/ui/suite.h"
#include "ui/dialogs/prompt_dialog.h"
#include "ui/support/text.h"

namespace tilescope::test {

/// What only a window on a server has. All other suites run through one too.
class ServerTest : public Suite {
    Q_OBJECT

    static constexpr const char* kOddName = "it's a \"run\" $(touch made) 转储";

    ui::Machine& machine() const { return user().window().workspace().machine(); }
    QString linkText() const { return user().find<ui::MessageBar>("link").text(); }
    QString notice() const { return user().find<ui::MessageBar>("notice", &user().window().page()).text(); }
    QString label(const char* name) const { return user().find<QLabel>(name).text(); }
    pid_t processOf(const char* name) const { return std::stoi(contentsOf(*link_ / name)); }
    static bool isAlive(pid_t process) {
        QFile status(QString("/proc/%1/stat").arg(process));
        return status.open(QIODevice::ReadOnly) && !status.readAll().contains(") Z ");
    }

    void connectThroughRelay(double bitsPerSecond = 1e10) {
        link_ = std::make_unique<Scratch>();
        create_directory(*link_ / "tmp");
        Address address = relayed(link_->path(), 0, bitsPerSecond);
        address.command = "TMPDIR=" + shellWord((*link_ / "tmp").string()) + " " + address.command;
        moveTo(address);
    }

    Path writeNoise(const std::string& name, const Shape& shape) const {
        std::mt19937 random(3);
        return files().npy(name, tensorOf(DType::Int32, layoutOf("ND", shape),
                                          [&](const Index&) { return static_cast<int32_t>(random()); }));
    }

    static QWidget& dialog() {
        if (!QTest::qWaitFor([] { return QApplication::activeModalWidget() != nullptr; }))
            throw Error("no dialog has opened");
        Driver::settle();
        return *QApplication::activeModalWidget();
    }

    void doubleClickEntry(const QString& name) const {
        auto& list = user().find<QListView>("server entries", &dialog());
        const QModelIndexList rows =
            list.model()->match(list.model()->index(0, 0), Qt::DisplayRole, name, 1, Qt::MatchExactly);
        QCOMPARE(rows.size(), 1);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(rows.front()).center());
        QTest::mouseDClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(rows.front()).center());
        Driver::settle();
    }

    /// Does not wait.
    void download(const char* command, const Path& path, const QString& filter = {}) const {
        user().window().findChild<QAction*>(command)->trigger();
        QTest::mouseClick(&user().find("download", &dialog()), Qt::LeftButton);
        auto& local = dynamic_cast<QFileDialog&>(dialog());
        if (!filter.isEmpty()) Q_EMIT local.filterSelected(filter);
        auto& name = user().find<QLineEdit>("fileNameEdit", &local);
        local.setOption(QFileDialog::DontConfirmOverwrite);
        name.setFocus();
        name.setText(ui::pathText(path));
        QTest::keyClick(&name, Qt::Key_Return);
        user().frame().activateWindow();
    }

    Outcome launch(const std::string& arguments) const {
        return runShell(shellWord(TILESCOPE_WINDOW) + " --screenshot shot.png " + arguments, files().path());
    }

    std::unique_ptr<Scratch> link_;

private slots:
    void connectBrowsesTheServerAndDisconnectComesBack() {
        const Path path = files().npy(std::string(kOddName) + "/x.npy", tensorOf(DType::Int8, {1, 7}));
        user().pickCommand("connect");
        QTest::keyClicks(&user().find("server", &dialog()), "-oops\r");
        VERIFY_MENTIONS(user().find<QLabel>("server remark", &dialog()).text(), "starts with '-'");
        user().find<QLineEdit>("server", &dialog()).setText(ui::qs("env -C " + shellWord(files().path().string())));
        QTest::keyClicks(&user().find("server program", &dialog()), TILESCOPE_CLI "\r");
        QTRY_VERIFY(!machine().isLocal());
        QTest::keyClicks(&user().find("fileNameEdit", &dialog()), "nothing\r");
        VERIFY_MENTIONS(user().find<QLabel>("server remark", &dialog()).text(), "There is no");
        doubleClickEntry(kOddName + QString("/"));
        dialog().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&dialog()));
        QTest::keyClick(&dialog(), Qt::Key_Up, Qt::AltModifier);
        // A button takes a moment to show that its key was pressed.
        QTRY_COMPARE(user().find<QLineEdit>("server folder", &dialog()).text(), ui::pathText(files().path()));
        auto& list = user().find<QListView>("server entries", &dialog());
        list.setFocus();
        QTest::keyClick(&list, Qt::Key_Home);
        QTest::keyClick(&list, Qt::Key_Return);
        doubleClickEntry("x.npy");
        QCOMPARE(user().fact("statistics", "max"), "7");
        QCOMPARE(user().window().workspace().selected().path, path);
        QVERIFY2(runShell(fmt::format("ls -l /proc/{}/fd | grep x.npy", ::getpid()), "/").status != 0,
                 "the window has the file open");
        QVERIFY2(user().preferences().recent.isEmpty(), "a path is no use without its command");

        user().frame().activateWindow();
        user().pickCommand("disconnect");
        QVERIFY(machine().isLocal() && user().find("welcome").isVisible());
    }

    void aFaultIsSaidAndTheViewComesBack_data() {  // NOLINT(readability-identifier-naming)
        QTest::addColumn<QString>("said");
        QTest::newRow("kill") << "has ended";
        QTest::newRow("cut") << "has ended";
        QTest::newRow("garbage") << "no message";
    }

    void aFaultIsSaidAndTheViewComesBack() {
        QFETCH(QString, said);
        const std::string fault = QTest::currentDataTag();
        connectThroughRelay();
        openFaultyRun();
        user().press("]");
        user().click(user().map("actual"));
        user().press("Z");
        const auto view = [&] {
            return std::tuple(user().window().workspace().actual(), user().map("actual").view().zoom(), user().pinned(),
                              label("run headline"), label("badge"), user().readout());
        };
        const auto before = view();
        for (const bool isFirst : {true, false}) {
            const pid_t server = processOf("server");
            if (fault == "kill") {
                ::kill(server, SIGKILL);
            } else {
                link_->write(fault, "");
                user().press("F5");
            }
            QTRY_VERIFY(linkText().contains(said) && linkText().contains("Connected again") == isFirst);
            if (!isFirst) user().click(user().find("link action"));
            QTRY_VERIFY(machine().state() == ui::Machine::State::Connected);
            Driver::settle();
            QVERIFY(view() == before);
            QCOMPARE(user().window().problem(), "");
            QTRY_VERIFY(!isAlive(server));
        }
    }

    void whileTheServerIsSilentThePictureMovesAndLessonsWork() {
        connectThroughRelay();
        user().open(writeNoise("t.npy", {2, 600, 600}));
        ui::Heatmap& source = user().map("source");
        const pid_t server = processOf("server");
        ::kill(server, SIGSTOP);
        user().sendWheel(source, source.rect().center(), 8);
        QTest::mouseMove(user().frame().windowHandle(), source.mapTo(&user().window(), source.rect().center()));
        QVERIFY(source.view().zoom() && source.pageCursor().hovered());
        QTRY_VERIFY_WITH_TIMEOUT(linkText().contains("does not answer"), 10000);
        ::kill(server, SIGCONT);
        QTRY_COMPARE(linkText(), "");
        QTRY_VERIFY(user().readout().contains("] = "));

        machine().giveUp();
        user().wheel(source, source.rect().center(), 4);
        QVERIFY(source.message().isEmpty() && source.renderer().detail());
        // The picture of another slice would be wrong.
        source.view().setSlice(0, 1);
        Driver::settle();
        VERIFY_MENTIONS(source.message(), "no connection");
        user().press("Ctrl+4");
        QVERIFY(user().map("stored").renderer().detail());
        user().press("Ctrl+1");
        user().click(user().find("link action"));
        QTRY_VERIFY(source.message().isEmpty() && source.renderer().detail());
        QCOMPARE(source.view().plane().slice()[0], 1);
    }

    void anExportIsDownloadedWholeOrNotAtAll() {
        connectThroughRelay(40e6);
        const Path path = writeNoise("run/t.npy", {1000, 1000});
        files().npy("run/sub/u.npy", tensorOf(DType::Int8, {5}));
        create_directory(files() / "desk");
        user().open(files() / "run");
        user().clickRow("t.npy");
        download("export", files() / "desk/t.npy");
        Driver::settle();
        QCOMPARE(valuesOf(openTensor(files() / "desk/t.npy")), valuesOf(openTensor(path)));
        download("export folder", files() / "desk/all", "Folder of NumPy files (*)");
        Driver::settle();
        QCOMPARE(valuesOf(openTensor(files() / "desk/all/sub/u.npy")), std::vector{5.0});
        QCOMPARE(contentsOf(files() / "desk/all/t.npy"), contentsOf(files() / "desk/t.npy"));
        download("export", path);
        Driver::settle();
        VERIFY_MENTIONS(notice(), "also the input");

        for (const bool isCancelled : {true, false}) {
            const Scratch desk;
            download("export", desk / "t.npy");
            QTRY_VERIFY(!desk.names().empty());
            isCancelled ? ui::JobHub::instance().cancelLongWork() : void(link_->write("cut", ""));
            Driver::settle();
            VERIFY_MENTIONS(notice(), "Nothing was written");
            QVERIFY(desk.names().empty());
            QTRY_VERIFY(is_empty(*link_ / "tmp"));
        }
    }

    void noServerOutlivesItsWindow() {
        connectThroughRelay();
        openValues({3}, rampOver({3}));
        const pid_t first = processOf("server");
        QVERIFY(isAlive(first));
        moveTo({});
        QTRY_VERIFY(!isAlive(first));

        // Nor one that heeds neither its input nor a signal.
        moveTo({.command = fmt::format("sh -c {}; :", shellWord(fmt::format("trap '' TERM; echo $$ >{}; exec sleep 100",
                                                                            (*link_ / "deaf").string())))});
        QTRY_VERIFY(exists(*link_ / "deaf") && !is_empty(*link_ / "deaf"));
        moveTo({});
        QTRY_VERIFY(!isAlive(processOf("deaf")));

        // Nor does it outlive a window that is killed while the server is at work.
        resize_file(files().write("huge.bin", ""), uintmax_t{1} << 38);
        QProcess window;
        window.start(TILESCOPE_WINDOW, {ui::pathText(files() / "huge.bin"), "--dtype", "fp16", "--via",
                                        ui::qs(relayed(link_->path()).command), "--server", TILESCOPE_CLI});
        QTRY_VERIFY(runShell("ls -l /proc/$(cat server)/fd | grep huge.bin", link_->path()).status == 0);
        window.kill();
        window.waitForFinished();
        QTRY_VERIFY(!isAlive(processOf("server")));
    }

    void whatKeepsItFromConnectingIsSaidWithTheNextStep() {
        files().npy("t.npy", featureMaps());
        const auto refusal = [&](const std::string& arguments) {
            const Outcome outcome = launch(arguments);
            return outcome.status == 2 ? ui::qs(outcome.err) : "status " + QString::number(outcome.status);
        };
        QCOMPARE(refusal("t.npy --via 'echo Welcome; printf no-newline; env'"), "status 0");
        VERIFY_MENTIONS(refusal("t.npy --via env --server /no/such/program"), "Install tilescope-cli there");
        VERIFY_MENTIONS(refusal("t.npy --via 'echo; echo tilescope-serve 9.0 7.0; cat; :'"),
                        "another protocol: 9.0 7.0 there");
        VERIFY_MENTIONS(refusal("t.npy --via " +
                                shellWord("echo " + shellWord("error: expected a command, found 'serve'") + " >&2; :")),
                        "too old");
        VERIFY_MENTIONS(refusal("t.npy --via 'echo Permission denied. >&2; false'"), "(Permission denied)");
        VERIFY_MENTIONS(refusal("t.npy --via 'tilescope-cli serve </dev/null; :'"), "has ended");
        VERIFY_MENTIONS(refusal("t.npy --via yes"), "no message");
        VERIFY_MENTIONS(refusal("npu7:/run t.npy"), "scp -r t.npy npu7:");
        VERIFY_MENTIONS(refusal("npu7:/run npu8:/golden"), "scp -r npu8:/golden npu7:");
        VERIFY_MENTIONS(refusal("-- -oProxyCommand:/run"), "starts with '-'");
        files().npy("npu7:t.npy", featureMaps());
        QCOMPARE(refusal("npu7:t.npy"), "status 0");
    }

    void twoRunsAreComparedThroughOpenSsh() {
        const SshServer server;
        const Scratch runs;
        writeSimulatedRun(runs, 12,
                          [](int op, const Index& at, double value) { return op == 9 && at[1] >= 16 ? 0 : value; });
        const Path folder = files() / kOddName;
        copy(runs.path(), folder, std::filesystem::copy_options::recursive);
        create_symlink(TILESCOPE_CLI, folder / "cli");
        moveTo({.host = "npu7", .program = folder / "cli"});
        user().openPair(folder / "npu", folder / "golden");
        VERIFY_MENTIONS(label("run headline"), "op9");
        QCOMPARE(label("badge"), "FAIL");
        QCOMPARE(user().preferences().recent.front().section(QChar(), 1), "npu7:" + ui::pathText(folder / "golden"));

        const std::string arguments =
            fmt::format("{} {} --server {}", shellWord("npu7:" + (folder / "npu").string()),
                        shellWord("npu7:" + (folder / "golden").string()), shellWord((folder / "cli").string()));
        const Outcome outcome = launch(arguments);
        QVERIFY2(outcome.status == 0, outcome.err.c_str());
        QVERIFY(!exists(files() / "made"));
        server.forgetHostKey();
        VERIFY_MENTIONS(ui::qs(launch(arguments).err), "Host key verification failed");
    }

    void sshsQuestionsAreDialogs() {
        ui::PromptDialog password("me@npu7's password: ", {});
        password.show();
        QCOMPARE(password.findChild<QLineEdit*>()->echoMode(), QLineEdit::Password);
        QTest::keyClicks(password.findChild<QLineEdit*>(), " s3cret\r");
        QCOMPARE(std::pair(password.result(), password.answer()),
                 std::pair(int{QDialog::Accepted}, QString(" s3cret")));

        ui::PromptDialog trust("Are you sure you want to continue connecting (yes/no/[fingerprint])? ", {});
        trust.show();
        QTest::keyClick(&trust, Qt::Key_Return);
        QVERIFY(trust.isHidden() && trust.result() == QDialog::Rejected);
        trust.show();
        QTest::mouseClick(trust.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Yes), Qt::LeftButton);
        QCOMPARE(std::pair(trust.result(), trust.answer()), std::pair(int{QDialog::Accepted}, QString("yes")));
    }
};

[[maybe_unused]] const bool kServerTestAdded = Suite::add<ServerTest>("server");

}  // namespace tilescope::test

#include "server_test.moc"
