#pragma once

#include <QPointer>
#include <QTabBar>
#include <QTimer>

#include "core/session/inbox.h"
#include "core/session/saved_tabs.h"
#include "ui/window/main_window.h"

namespace tilescope::ui {

/// The frame on the desktop. Each of its tabs is a MainWindow, and the tabs show only if there are several. A
/// MainWindow has one language and one machine, so a change of either replaces them all.
class WindowHost : public QWidget {
    Q_OBJECT

public:
    WindowHost(Preferences& preferences, MachinePtr machine);
    ~WindowHost() override;

    /// That of the current tab.
    MainWindow& current() const { return *seen_.front(); }
    /// The one that stands beside it, or null.
    MainWindow* beside() const { return isSplit_ ? seen_[1] : nullptr; }
    /// From here on, what a program on the machine asks to show opens in a new tab.
    void listen();
    /// Adds its tabs. If they are of another machine they replace all, once the user agrees to connect.
    void openSession(const Path& file);

signals:
    void preferencesChanged();

protected:
    void closeEvent(QCloseEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    int indexOf(const MainWindow& tab) const {
        return static_cast<int>(std::ranges::find(tabs_, &tab) - tabs_.begin());
    }
    /// It becomes the current one.
    MainWindow& addTab(const Document& document);
    MainWindow* makeTab(const Document& document, const History& history);
    MainWindow& replaceTab(MainWindow& old, const Document& document);
    void removeTab(MainWindow& gone);
    void closeTab(MainWindow& tab);
    void selectTab(MainWindow& tab);
    void toggleSideBySide();
    void shareCursor(const MainWindow& from);
    void showTabs();
    void restOldTabs();
    void showTitles();
    /// False, with a word to the user, while a tab exports.
    bool mayReplaceAll();
    void changeLanguage(Language language);
    /// Leaves one empty tab on that machine. False if an export is in the way.
    bool moveTo(const Address& address);
    void collect();
    void open(const Showing& showing);

    // In sessions.cpp.
    SavedTabs saved() const;
    void saveSession(const Path& file);
    void addSession(const SavedTabs& session);
    void lookForMissingFiles();
    void askToLocate();
    void relocate(const Path& from, const Path& to);

    Preferences& preferences_;
    MachinePtr machine_;
    QTabBar* bar_;
    MessageBar* missingBar_;
    QHBoxLayout* stage_;
    std::vector<MainWindow*> tabs_;  ///< As in the bar.
    std::vector<MainWindow*> seen_;  ///< The same, from the current one to the one that was seen longest ago.
    bool isSplit_ = false;
    bool isSharingCursor_ = false;
    /// The tabs of the last session that was opened, as its file has them. A tab forgets a run that it cannot find.
    std::vector<std::pair<QPointer<MainWindow>, Document>> restored_;
    std::vector<Path> missing_;
    JobSlot locating_;
    QTimer resting_;
    JobSlot trimming_{JobSlot::Routine()};
    QTimer inboxTimer_;
    Held<Listening> listening_;
    JobSlot collecting_{JobSlot::Routine()};
};

}  // namespace tilescope::ui
