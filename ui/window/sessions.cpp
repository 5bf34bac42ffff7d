// Saving a window's tabs, opening them again, and finding their files if those have moved.

#include <QMessageBox>
#include <set>

#include "core/base/text.h"
#include "core/session/folders.h"
#include "ui/support/text.h"
#include "ui/window/window_host.h"

namespace tilescope::ui {
namespace {

std::set<Path> pathsOf(Document document) {
    std::set<Path> paths;
    // A reading may be of a file that was closed long ago.
    document.readings = {};
    document.mapPaths([&](const Path& path) { return *paths.insert(path).first; });
    return paths;
}

}  // namespace

SavedTabs WindowHost::saved() const {
    SavedTabs session{.address = machine_->address(), .current = static_cast<size_t>(indexOf(current()))};
    if (isSplit_) session.beside = indexOf(*beside());
    for (MainWindow* tab : tabs_) session.tabs.push_back(tab->workspace().document());
    return session;
}

void WindowHost::saveSession(const Path& file) {
    try {
        if (file.extension() != SavedTabs::kExtension)
            return current().complain(tr("Nothing was written. A session's name ends in .tilescope."));
        saved().write(file);
        if (file == lastSessionFile()) return;
        current().currentPage().say(tr("Wrote %1.").arg(pathText(file)), MessageBar::Tone::Good);
        preferences_.addRecent(pathText(file));
        Q_EMIT preferencesChanged();
    } catch (const Error& error) {
        current().complain(wordsOf(error.problem()));
    }
}

void WindowHost::openSession(const Path& file) {
    SavedTabs session;
    try {
        session = SavedTabs::read(file);
    } catch (const Error& error) {
        return current().complain(qs(error.problem().text()));
    }
    const auto go = [this, session] {
        if (session.address == machine_->address() || moveTo(session.address)) addSession(session);
    };
    if (session.address == machine_->address() ||
        (session.address.isLocal() && std::ranges::all_of(tabs_, &MainWindow::isUnused)))
        return go();
    const QString words = session.address.isLocal()
                              ? tr("This session is of files on this machine. Disconnect, and close the open tabs?")
                              : tr("This session is of files on another machine. To reach them, Tilescope would close "
                                   "the open tabs and run "
                                   "this command. Agree only if you trust it.\n\n%1")
                                    .arg(qs(printable(session.address.shellLine())));
    auto* question =
        new QMessageBox(QMessageBox::NoIcon, tr("Open Session"), words, QMessageBox::Ok | QMessageBox::Cancel, this);
    question->setTextFormat(Qt::PlainText);
    question->setDefaultButton(QMessageBox::Cancel);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QMessageBox::finished, this, [go](int answer) {
        if (answer == QMessageBox::Ok) go();
    });
    question->open();
}

void WindowHost::addSession(const SavedTabs& session) {
    MainWindow& before = current();
    isSplit_ = false;
    restored_.clear();
    for (const Document& document : session.tabs) restored_.emplace_back(&addTab(document), document);
    if (before.isUnused()) removeTab(before);
    if (session.beside) selectTab(*restored_[*session.beside].first);
    selectTab(*restored_[session.current].first);
    isSplit_ = session.beside.has_value();
    showTabs();
    lookForMissingFiles();
}

void WindowHost::lookForMissingFiles() {
    std::set<Path> paths;
    for (const auto& [tab, document] : restored_) paths.merge(pathsOf(document));
    requests::Identify request;
    for (const Path& path : paths) request.names.push_back({path});
    locating_.ask(machine_->session(), request, [this](const std::vector<Identity>& found) {
        missing_.clear();
        // A folder comes right before what is in it, and stands for that.
        for (const Identity& each : found) {
            if (!each.exists && (missing_.empty() || !liesIn(each.name.path, missing_.back())))
                missing_.push_back(each.name.path);
        }
        if (missing_.empty()) return missingBar_->hide();
        const QString first = pathText(missing_.front());
        missingBar_->findChild<QPushButton*>()->setText(tr("Locate…"));
        missingBar_->say(missing_.size() == 1 ? tr("This session needs %1, which is not there.").arg(first)
                                              : tr("This session needs %1 and %2 more, which are not there.")
                                                    .arg(first, countText(std::ssize(missing_) - 1)),
                         MessageBar::Tone::Caution);
    });
}

void WindowHost::askToLocate() {
    const Path lost = missing_.front();
    const auto liesInside = [&](const Path& path) { return path != lost && liesIn(path, lost); };
    const bool isFolder = std::ranges::any_of(
        restored_, [&](const auto& tab) { return std::ranges::any_of(pathsOf(tab.second), liesInside); });
    askToOpen(this, *machine_, tr("Locate %1").arg(pathText(lost.filename())), isFolder,
              [this, lost](const Path& found) { relocate(lost, found); });
}

/// The other missing files have probably moved in the same way.
void WindowHost::relocate(const Path& from, const Path& to) {
    Path oldBase = from.parent_path();
    Path newBase = to.parent_path();
    while (oldBase.has_filename() && oldBase.filename() == newBase.filename()) {
        oldBase = oldBase.parent_path();
        newBase = newBase.parent_path();
    }
    const auto moved = [&](const Path& path) {
        const auto under = [&](const Path& base, const Path& onto) {
            return path == base ? onto : onto / path.lexically_relative(base);
        };
        if (liesIn(path, from)) return under(from, to);
        const bool isMissing = std::ranges::any_of(missing_, [&](const Path& lost) { return liesIn(path, lost); });
        return isMissing && liesIn(path, oldBase) ? under(oldBase, newBase) : path;
    };
    for (auto& [tab, document] : restored_) {
        const std::set<Path> before = pathsOf(document);
        document.mapPaths(moved);
        if (tab && pathsOf(document) != before && tab->mayBeReplaced()) tab = &replaceTab(*tab, document);
    }
    lookForMissingFiles();
}

}  // namespace tilescope::ui
