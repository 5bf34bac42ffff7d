#pragma once

#include <QStackedWidget>
#include <QTabBar>
#include <QTimer>

#include "core/session/inbox.h"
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
    MainWindow& current() const { return tab(stack_->currentIndex()); }
    /// From here on, what a program on the machine asks to show opens in a new tab.
    void listen();

signals:
    void preferencesChanged();

protected:
    void closeEvent(QCloseEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    MainWindow& tab(int index) const { return *static_cast<MainWindow*>(stack_->widget(index)); }
    MainWindow& addTab(const Document& document);
    void removeTab(int index);
    void selectTab(int index);
    void showTitles();
    /// False, with a word to the user, while a tab exports.
    bool mayReplaceAll();
    void changeLanguage(Language language);
    /// Opens the sources there, or else asks which.
    void moveTo(const Address& address, const std::vector<SourceName>& sources);
    void collect();
    void open(const Showing& showing);

    Preferences& preferences_;
    MachinePtr machine_;
    QTabBar* bar_;
    QStackedWidget* stack_;
    QTimer inboxTimer_;
    Held<Listening> listening_;
    JobSlot collecting_{JobSlot::Routine()};
};

}  // namespace tilescope::ui
