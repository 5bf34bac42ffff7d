// The ways in which a tab opens a source: by name, from the recent list, by a drop, to check it, or as the example.

#include <QDropEvent>
#include <QMimeData>

#include "core/session/saved_tabs.h"
#include "ui/dialogs/server_dialog.h"
#include "ui/support/text.h"
#include "ui/window/main_window.h"

namespace tilescope::ui {
namespace {

std::vector<SourceName> localFilesOf(const QMimeData& data) {
    std::vector<SourceName> files;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) files.push_back({toPath(url.toLocalFile()), ""});
    }
    return files;
}

}  // namespace

void MainWindow::open(const std::vector<SourceName>& sources, const DiffOptions& options) {
    if (sources.empty()) return;
    if (sources.size() == 1 && sources[0].path.extension() == SavedTabs::kExtension && workspace_.machine().isLocal()) {
        Q_EMIT sessionChosen(sources[0].path);
        return;
    }
    if (&currentPage() == learn_) showPage(Page::Inspect);
    if (sources.size() == 2) showPage(Page::Diff);
    run_->stop();
    if (options.kernel != workspace_.document().kernel) workspace_.setKernel(options.kernel);
    tree_->open(sources, [this, options](const std::vector<Identity>& added) {
        Machine& machine = workspace_.machine();
        machine.lastFolder = added.front().name.path.parent_path();
        QStringList entries;
        for (const Identity& each : added)
            entries << pathText(machine.address().textOf(added.size() == 2 ? Path(each.name.text()) : each.name.path));
        if (entries.removeAll({}) == 0 && entries.size() == 2) entries = {entries.join(QChar())};
        for (const QString& entry : entries) preferences_.addRecent(entry);
        welcome_->setRecent(preferences_.recent);
        Q_EMIT preferencesChanged();
        if (added.size() == 2 && added[0].name.tensor.empty() && added[1].name.tensor.empty())
            run_->start({added[0].name.path, added[1].name.path, options});
    });
}

void MainWindow::openRecent(const QString& text) {
    const Address& here = workspace_.machine().address();
    Address address;
    std::vector<SourceName> sources;
    for (const QString& each : text.split(QChar())) {
        const auto [own, path] = splitHost(toPath(each));
        address = own;
        sources.push_back({path});
    }
    if (address.host == here.host && here.command.empty()) return open(sources);
    if (qs(address.host) == preferences_.server) address.program = preferences_.serverProgram.toStdString();
    Q_EMIT machineChosen(address, sources);
}

void MainWindow::browseOnceConnected() {
    Machine* machine = &workspace_.machine();
    const auto once = std::make_shared<QMetaObject::Connection>();
    *once = connect(machine, &Machine::stateChanged, this, [=, this] {
        if (machine->state() != Machine::State::Connected) return;
        disconnect(*once);
        (new ServerDialog(this, *machine, tr("Open"), ServerDialog::Mode::Either, [this](const Path& path) {
            open({{path}});
        }))->open();
    });
}

void MainWindow::openAndCheck(const SourceName& source) {
    showPage(Page::Diff);
    tree_->open({source},
                [this](const std::vector<Identity>& added) { check(added.front().name, added.front().isRunFolder); });
}

void MainWindow::checkCurrent() {
    const std::optional<Path> folder = tree_->isOnFolder() ? tree_->currentFolder() : std::nullopt;
    check(folder ? SourceName{*folder} : workspace_.selected(), folder.has_value());
}

void MainWindow::check(const SourceName& source, bool isFolder) {
    if (source.path.empty()) return;
    showPage(Page::Diff);
    if (isFolder) return run_->start({source.path});
    if (!run_->isCheck()) run_->stop();
    workspace_.check(source);
    tree_->followWorkspace();
}

void MainWindow::usePairing(const Path& file) {
    if (!run_->request() || run_->isCheck()) return workspace_.setAttributes(workspace_.document().attributes, file);
    pairing_.ask(
        workspace_.session(), requests::IsNameMap{file},
        [this, file](bool isMap) {
            std::optional<RunRequest> request = run_->request();
            if (!request) return;
            (isMap ? request->options.map : request->options.graph) = file;
            run_->start(*request);  // Anew, since the first divergence may be another.
        },
        [this](const QString& problem) { complain(problem); });
}

void MainWindow::openExample() {
    showPage(Page::Diff);
    run_->stop();
    example_.ask(
        workspace_.session(), requests::WriteExample(),
        [this](const Example& example) {
            tree_->open({example.actual, example.expected});
        },
        [this](const QString& problem) { complain(problem); });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFilesOf(*event->mimeData()).empty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // A move would invite the file manager to delete the original.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    const std::vector<SourceName> files = localFilesOf(*event->mimeData());
    const Machine& machine = workspace_.machine();
    if (machine.isLocal()) return open(files);
    trouble_->say(tr("This window shows the files of %1, and that lies on this machine. Copy it there, as with scp, or "
                     "choose File › Disconnect.")
                      .arg(machine.name()),
                  MessageBar::Tone::Bad);
}

}  // namespace tilescope::ui
