#include "ui/window/window_host.h"

#include <malloc.h>

#include <QAction>
#include <QApplication>
#include <QScopedValueRollback>
#include <QScreen>
#include <QToolButton>

#include "ui/support/text.h"
#include "ui/support/widgets.h"
#include "ui/window/launcher.h"

namespace tilescope::ui {

WindowHost::WindowHost(Preferences& preferences, MachinePtr machine)
    : preferences_(preferences),
      machine_(std::move(machine)),
      bar_(new QTabBar),
      missingBar_(new MessageBar("missing")),
      stage_(box<QHBoxLayout>(nullptr, 6)) {
    setWindowIcon(QIcon(":/icons/tilescope.svg"));
    bar_->setObjectName("documents");
    bar_->setExpanding(false);
    bar_->setDrawBase(false);
    bar_->setFocusPolicy(Qt::NoFocus);
    fillWith(this, QPalette::AlternateBase);
    static_cast<QBoxLayout*>(missingBar_->layout())->insertWidget(1, button("locate", {}, {}, [this] {
                                                                      askToLocate();
                                                                  }));
    auto* layout = box<QVBoxLayout>(this, 0);
    layout->addWidget(bar_);
    layout->addWidget(missingBar_);
    layout->addLayout(stage_, 1);
    connect(bar_, &QTabBar::currentChanged, this, [this](int index) { selectTab(*tabs_[index]); });
    for (const auto& [key, step] : {std::pair(QKeySequence::NextChild, 1), {QKeySequence::PreviousChild, -1}}) {
        auto* turn = new QAction(this);
        turn->setShortcut(key);
        connect(turn, &QAction::triggered, this, [this, step = step] {
            bar_->setCurrentIndex((bar_->currentIndex() + step + bar_->count()) % bar_->count());
        });
        addAction(turn);
    }
    resting_.setSingleShot(true);
    resting_.callOnTimeout(this, &WindowHost::restOldTabs);
    addTab({});
    resize(QSize(1440, 860).boundedTo(screen()->availableSize().expandedTo({1280, 720})));
    restoreGeometry(preferences_.geometry);
}

WindowHost::~WindowHost() {
    hide();
    for (const MainWindow* tab : tabs_) tab->disconnect(this);
    qDeleteAll(tabs_);
}

MainWindow* WindowHost::makeTab(const Document& document, const History& history) {
    auto* made = new MainWindow(preferences_, machine_, document, history);
    fillWith(made, QPalette::Window);
    connect(made, &MainWindow::preferencesChanged, this, &WindowHost::preferencesChanged);
    connect(made, &QWidget::windowTitleChanged, this, &WindowHost::showTitles);
    connect(made, &MainWindow::activated, this, [this, made] { selectTab(*made); });
    connect(made, &MainWindow::tabAsked, this, [this](const Document& wanted) { addTab(wanted); });
    connect(made, &MainWindow::sideBySideAsked, this, &WindowHost::toggleSideBySide);
    connect(made, &MainWindow::sessionSaveAsked, this, &WindowHost::saveSession);
    connect(made, &MainWindow::cursorMoved, this, [this, made] { shareCursor(*made); });
    // Queued, since these come from a tab that may have to go.
    const auto later = [this, made](auto signal, auto act) { connect(made, signal, this, act, Qt::QueuedConnection); };
    const QPointer<MainWindow> alive(made);
    later(&MainWindow::languageChosen, &WindowHost::changeLanguage);
    later(&MainWindow::sessionChosen, &WindowHost::openSession);
    later(&MainWindow::closeAsked, [this, alive] {
        if (alive) closeTab(*alive);
    });
    later(&MainWindow::replacementAsked, [this, alive](const Document& wanted) {
        if (alive && alive->mayBeReplaced()) replaceTab(*alive, wanted);
    });
    later(&MainWindow::machineChosen, [this](const Address& address, const std::vector<SourceName>& sources) {
        if (moveTo(address)) sources.empty() ? current().browseOnceConnected() : current().open(sources);
    });
    return made;
}

MainWindow& WindowHost::addTab(const Document& document) {
    MainWindow* added = tabs_.emplace_back(makeTab(document, {}));
    seen_.push_back(added);
    stage_->addWidget(added, 1);
    auto* closer = new QToolButton;
    closer->setText("×");
    closer->setAutoRaise(true);
    closer->setFocusPolicy(Qt::NoFocus);
    connect(closer, &QToolButton::clicked, this,
            [this, closer] { closeTab(*tabs_[bar_->tabAt(closer->geometry().center())]); });
    const QSignalBlocker quiet(bar_);
    bar_->setTabButton(bar_->addTab({}), QTabBar::RightSide, closer);
    selectTab(*added);
    return *added;
}

MainWindow& WindowHost::replaceTab(MainWindow& old, const Document& document) {
    const std::unique_ptr<MainWindow> gone(&old);
    gone->disconnect(this);
    MainWindow* made = makeTab(document, old.history());
    stage_->insertWidget(indexOf(old), made, 1);
    std::ranges::replace(tabs_, &old, made);
    std::ranges::replace(seen_, &old, made);
    gone->hide();
    showTabs();
    return *made;
}

void WindowHost::removeTab(MainWindow& gone) {
    const std::unique_ptr<MainWindow> owned(&gone);
    gone.disconnect(this);
    if (&gone == &current() || &gone == beside()) isSplit_ = false;
    const QSignalBlocker quiet(bar_);
    bar_->removeTab(indexOf(gone));
    std::erase(tabs_, &gone);
    std::erase(seen_, &gone);
    gone.hide();
    showTabs();
}

void WindowHost::closeTab(MainWindow& tab) {
    if (!tab.mayBeReplaced()) return;
    if (tabs_.size() == 1) addTab({});
    removeTab(tab);
}

/// Side by side, a third tab takes the place of the current one.
void WindowHost::selectTab(MainWindow& tab) {
    MainWindow* stays = &tab == beside() ? nullptr : beside();
    for (MainWindow* each : {stays, &tab}) {
        if (each == nullptr) continue;
        std::erase(seen_, each);
        seen_.insert(seen_.begin(), each);
    }
    showTabs();
}

void WindowHost::toggleSideBySide() {
    if (tabs_.size() == 1) addTab(current().workspace().document());
    isSplit_ = !isSplit_;
    showTabs();
    if (current().page().cursor().pinned()) shareCursor(current());
}

void WindowHost::shareCursor(const MainWindow& from) {
    if (!isSplit_ || isSharingCursor_ || (&from != &current() && &from != beside())) return;
    const QScopedValueRollback sharing(isSharingCursor_, true);
    (&from == &current() ? *beside() : current()).page().cursor().follow(from.page().cursor());
}

void WindowHost::showTabs() {
    const size_t shown = isSplit_ ? 2 : 1;
    for (size_t age = seen_.size(); age-- > 0;) {
        MainWindow& tab = *seen_[age];
        if (age < shown) {
            tab.setSizePolicy(isSplit_ ? QSizePolicy::Ignored : QSizePolicy::Preferred, QSizePolicy::Preferred);
            tab.setPlace(age == 0, isSplit_);
        }
        tab.setVisible(age < shown);
    }
    if (!resting_.isActive()) resting_.start(std::chrono::milliseconds(80));
    if (!current().isAncestorOf(focusWidget())) current().currentPage().activeHeatmap().setFocus();
    const QSignalBlocker quiet(bar_);
    bar_->setCurrentIndex(indexOf(current()));
    showTitles();
}

/// Giving memory back takes a few milliseconds, so it waits until the new tab is on screen.
void WindowHost::restOldTabs() {
    // Going back and forth between two tabs reads nothing again.
    constexpr size_t kAwake = 2;
    for (size_t age = kAwake; age < seen_.size(); ++age) seen_[age]->rest();
    // Freed memory goes back to the system only if it is asked for.
    if (seen_.size() > kAwake) trimming_.prepare([](const Job&) { return ::malloc_trim(0); }, [](int) {});
}

void WindowHost::showTitles() {
    constexpr int kWidestTitle = 280;
    constexpr int kLongestFolder = 24;
    const auto folderOf = [](const MainWindow* tab) {
        return tab->windowFilePath().section("::", 0, 0).section('/', -2, -2);
    };
    for (int index = 0; index < bar_->count(); ++index) {
        const MainWindow* tab = tabs_[index];
        QString name = tab->windowTitle();
        const auto needsFolder = [&](const MainWindow* other) {
            return other->windowTitle() == name && folderOf(other) != folderOf(tab);
        };
        if (std::ranges::any_of(tabs_, needsFolder) && folderOf(tab).size() <= kLongestFolder)
            name = folderOf(tab) + "/" + name;
        bar_->setTabText(
            index,
            menuText(name.isEmpty() ? tr("Empty") : fontMetrics().elidedText(name, Qt::ElideMiddle, kWidestTitle)));
        bar_->setTabToolTip(index, plainToolTip(tab->windowFilePath()));
        bar_->tabButton(index, QTabBar::RightSide)->setToolTip(tr("Close this tab"));
    }
    bar_->setVisible(bar_->count() > 1 && !isFullScreen());
    const QString name = current().windowTitle().replace("[*]", "[*][*]");
    setWindowTitle(name.isEmpty() ? "Tilescope" : name + " – Tilescope");
}

bool WindowHost::mayReplaceAll() {
    const auto busy = std::ranges::find_if_not(tabs_, &MainWindow::mayBeReplaced);
    if (busy != tabs_.end()) selectTab(**busy);
    return busy == tabs_.end();
}

void WindowHost::changeLanguage(Language language) {
    if (language == preferences_.language || !mayReplaceAll()) return;
    preferences_.language = language;
    current().notePlace();
    for (MainWindow* tab : std::vector(seen_)) replaceTab(*tab, tab->workspace().document());
}

bool WindowHost::moveTo(const Address& address) {
    if (!mayReplaceAll()) return false;
    current().notePlace();
    collecting_.drop();
    locating_.drop();
    missingBar_->hide();
    listening_ = {};
    machine_ = std::make_shared<Machine>(address, machine_->prompter());
    addTab({});
    while (tabs_.size() > 1) removeTab(*tabs_.front());
    return true;
}

void WindowHost::listen() {
    inboxTimer_.callOnTimeout(this, &WindowHost::collect);
    inboxTimer_.start(std::chrono::milliseconds(250));
    collect();
}

void WindowHost::collect() {
    if (collecting_.busy() || machine_->state() != Machine::State::Connected) return;
    collecting_.ask(
        machine_->session(), requests::Collect{listening_},
        [this](const Collected& collected) {
            listening_ = collected.listening;
            for (const Showing& showing : collected.showings) open(showing);
        },
        // Whoever tries to post learns what is wrong with the inbox.
        [this](const Failure&) { listening_ = {}; });
}

void WindowHost::open(const Showing& showing) {
    if (!showing.problem.empty()) return current().complain(qs(showing.problem.text()));
    MainWindow& before = current();
    new Launcher(addTab({}), {showing.sources, showing.options});
    if (before.isUnused()) removeTab(before);
    // The user is typing at a breakpoint, so the window does not take the keyboard.
    QApplication::alert(this);
}

void WindowHost::closeEvent(QCloseEvent* /*event*/) {
    preferences_.geometry = saveGeometry();
    current().notePlace();
    if (!std::ranges::all_of(tabs_, &MainWindow::isUnused)) saveSession(lastSessionFile());
}

void WindowHost::changeEvent(QEvent* event) {
    if (event->type() == QEvent::WindowStateChange && bar_->count() > 0) showTitles();
}

}  // namespace tilescope::ui
