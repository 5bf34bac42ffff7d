#include "ui/window/window_host.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QToolButton>

#include "ui/support/text.h"
#include "ui/support/widgets.h"
#include "ui/window/launcher.h"

namespace tilescope::ui {

WindowHost::WindowHost(Preferences& preferences, MachinePtr machine)
    : preferences_(preferences), machine_(std::move(machine)), bar_(new QTabBar), stack_(new QStackedWidget) {
    setWindowIcon(QIcon(":/icons/tilescope.svg"));
    bar_->setObjectName("documents");
    bar_->setExpanding(false);
    bar_->setDrawBase(false);
    bar_->setFocusPolicy(Qt::NoFocus);
    auto* layout = box<QVBoxLayout>(this, 0);
    layout->addWidget(bar_);
    layout->addWidget(stack_, 1);
    connect(bar_, &QTabBar::currentChanged, this, &WindowHost::selectTab);
    for (const auto& [key, step] : {std::pair(QKeySequence::NextChild, 1), {QKeySequence::PreviousChild, -1}}) {
        auto* turn = new QAction(this);
        turn->setShortcut(key);
        connect(turn, &QAction::triggered, this, [this, step = step] {
            bar_->setCurrentIndex((bar_->currentIndex() + step + bar_->count()) % bar_->count());
        });
        addAction(turn);
    }
    addTab({});
    resize(1440, 860);
    restoreGeometry(preferences_.geometry);
}

WindowHost::~WindowHost() {
    hide();
    delete stack_;
}

MainWindow& WindowHost::addTab(const Document& document) {
    auto* added = new MainWindow(preferences_, machine_, document);
    connect(added, &MainWindow::preferencesChanged, this, &WindowHost::preferencesChanged);
    connect(added, &QWidget::windowTitleChanged, this, &WindowHost::showTitles);
    // Queued, since the signals come from a tab that is to go.
    connect(added, &MainWindow::languageChosen, this, &WindowHost::changeLanguage, Qt::QueuedConnection);
    connect(added, &MainWindow::machineChosen, this, &WindowHost::moveTo, Qt::QueuedConnection);
    auto* closer = new QToolButton;
    closer->setObjectName("close tab");
    closer->setText("×");
    closer->setToolTip(tr("Close this tab"));
    closer->setAutoRaise(true);
    closer->setFocusPolicy(Qt::NoFocus);
    const auto close = [this, added] {
        if (added->mayBeReplaced()) removeTab(stack_->indexOf(added));
    };
    connect(closer, &QToolButton::clicked, this, close);

    const int index = stack_->addWidget(added);
    bar_->addTab({});
    bar_->setTabButton(index, QTabBar::RightSide, closer);
    bar_->setCurrentIndex(index);
    showTitles();
    return *added;
}

void WindowHost::removeTab(int index) {
    const std::unique_ptr<MainWindow> gone(&tab(index));
    stack_->removeWidget(gone.get());
    bar_->removeTab(index);
    selectTab(bar_->currentIndex());
}

void WindowHost::selectTab(int index) {
    stack_->setCurrentIndex(index);
    current().followPreferences();
    showTitles();
}

void WindowHost::showTitles() {
    constexpr int kWidestTitle = 280;
    for (int index = 0; index < bar_->count(); ++index) {
        const QString name = tab(index).windowTitle();
        const QString shown =
            name.isEmpty() ? tr("Empty") : fontMetrics().elidedText(name, Qt::ElideMiddle, kWidestTitle);
        bar_->setTabText(index, menuText(shown));
    }
    bar_->setVisible(bar_->count() > 1 && !isFullScreen());
    const QString name = current().windowTitle().replace("[*]", "[*][*]");
    setWindowTitle(name.isEmpty() ? "Tilescope" : name + " – Tilescope");
}

bool WindowHost::mayReplaceAll() {
    for (int index = 0; index < bar_->count(); ++index) {
        if (tab(index).mayBeReplaced()) continue;
        bar_->setCurrentIndex(index);
        return false;
    }
    return true;
}

void WindowHost::changeLanguage(Language language) {
    if (language == preferences_.language || !mayReplaceAll()) return;
    preferences_.language = language;
    current().notePlace();
    const int shown = bar_->currentIndex();
    for (int left = bar_->count(); left > 0; --left) {
        addTab(tab(0).workspace().document());
        removeTab(0);
    }
    bar_->setCurrentIndex(shown);
}

void WindowHost::moveTo(const Address& address, const std::vector<SourceName>& sources) {
    if (!mayReplaceAll()) return;
    current().notePlace();
    collecting_.drop();
    listening_ = {};
    machine_ = std::make_shared<Machine>(address, machine_->prompter());
    MainWindow& added = addTab({});
    while (bar_->count() > 1) removeTab(0);
    sources.empty() ? added.browseOnceConnected() : added.open(sources);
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
    const int before = bar_->currentIndex();
    const bool wasUnused = current().isUnused();
    new Launcher(addTab({}), {showing.sources, showing.options});
    if (wasUnused) removeTab(before);
    // The user is typing at a breakpoint, so the window does not take the keyboard.
    QApplication::alert(this);
}

void WindowHost::closeEvent(QCloseEvent* /*event*/) {
    preferences_.geometry = saveGeometry();
    current().notePlace();
}

void WindowHost::changeEvent(QEvent* event) {
    if (event->type() == QEvent::WindowStateChange && bar_->count() > 0) showTitles();
}

}  // namespace tilescope::ui
