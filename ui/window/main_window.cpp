#include "ui/window/main_window.h"

#include <QApplication>
#include <QFile>
#include <QStandardPaths>

#include "core/base/text.h"
#include "core/io/folder.h"
#include "ui/panels/saved_menu.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/window/launcher.h"
#include "ui/window/link_bar.h"

namespace tilescope::ui {
namespace {

constexpr int kTreeWidth = 200;

/// The language and the theme come first, because widgets take their words, fonts and sizes from them.
Preferences& applied(Preferences& preferences, Machine& machine) {
    machine.speak(applyLanguage(preferences.language));
    Theme::apply(preferences.dark);
    return preferences;
}

}  // namespace

MainWindow::MainWindow(Preferences& preferences, const MachinePtr& machine, const Document& document, History history)
    : preferences_(applied(preferences, *machine)),
      workspace_(machine, document),
      header_(new QWidget),
      menus_(new QMenuBar),
      tabs_(new QTabBar),
      splitter_(new QSplitter),
      tree_(new SourceTree(workspace_)),
      run_(new RunPanel(workspace_)),
      call_(new CallPanel),
      pages_(new QStackedWidget),
      inspect_(new InspectPage(workspace_, preferences)),
      diff_(new DiffPage(workspace_, preferences)),
      img2col_(new Img2colPage(workspace_, [this] { return tree_->listedTensors(); })),
      learn_(new LearnPage(workspace_, preferences)),
      overview_(new OverviewPage(workspace_)),
      caption_(new ElidedLabel(Qt::ElideLeft)),
      history_(std::move(history)),
      status_(new StatusBar),
      trouble_(new MessageBar("trouble")) {
    setAcceptDrops(true);
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addDiffMenu();
    addHelpMenu();
    welcome_ = new WelcomePage(
        {findChild<QAction*>("open"), findChild<QAction*>("open folder"), findChild<QAction*>("compare runs"),
         findChild<QAction*>("connect"), findChild<QAction*>("example"), findChild<QAction*>("lessons")},
        QFile::exists(pathText(lastSessionFile())) ? commandCalled("last session") : nullptr, machine->isLocal());

    tabs_->addTab(tr("Inspect"));
    tabs_->addTab(tr("Diff"));
    tabs_->addTab(tr("Img2col"));
    tabs_->addTab(tr("Learn"));
    tabs_->setDrawBase(false);
    tabs_->setFont(boldFont());
    tabs_->setFocusPolicy(Qt::TabFocus);
    menus_->setNativeMenuBar(false);
    menus_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    auto* header = box<QHBoxLayout>(header_, 24);
    header->setContentsMargins(4, 1, 4, 0);
    header->addWidget(menus_, 0, Qt::AlignVCenter);
    header->addWidget(tabs_, 0, Qt::AlignBottom);
    caption_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    caption_->setContentsMargins(0, 0, 8, 0);
    header->addWidget(caption_, 1);
    if (!machine->isLocal()) {
        QLabel* where =
            captionLabel(tr("Files on %1").arg(fontMetrics().elidedText(machine->name(), Qt::ElideMiddle, 360)));
        where->setObjectName("machine");
        where->setContentsMargins(0, 0, 8, 0);
        header->addWidget(where);
    }
    for (QWidget* page : std::initializer_list<QWidget*>{inspect_, diff_, img2col_, learn_, welcome_, overview_})
        pages_->addWidget(page);
    // Or the room that these two need would be kept free on every page.
    for (QWidget* page : std::initializer_list<QWidget*>{img2col_, learn_})
        page->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    splitter_->addWidget(tree_);
    auto* beside = new QSplitter;
    beside->addWidget(run_);
    auto* stage = new QWidget;
    auto* callAndPage = box<QVBoxLayout>(stage, 0);
    callAndPage->addWidget(call_);
    callAndPage->addWidget(pages_, 1);
    beside->addWidget(stage);
    beside->setStretchFactor(1, 1);
    beside->setChildrenCollapsible(false);
    beside->setSizes({400, 880});
    splitter_->addWidget(beside);
    splitter_->setStretchFactor(1, 1);
    splitter_->setChildrenCollapsible(false);
    splitter_->setSizes({kTreeWidth, 1080});
    auto* layout = box<QVBoxLayout>(this, 0);
    layout->addWidget(header_);
    layout->addWidget(rule(Qt::Horizontal));
    layout->addWidget(new LinkBar(*machine));
    layout->addWidget(trouble_);
    layout->addWidget(splitter_, 1);
    layout->addWidget(rule(Qt::Horizontal));
    layout->addWidget(status_);

    showPage(document.page);
    connect(tabs_, &QTabBar::currentChanged, this, [this](int page) {
        workspace_.notes().page = static_cast<Page>(page);
        refresh();
    });
    connect(&workspace_, &Workspace::changed, this, &MainWindow::refresh);
    connect(tree_, &SourceTree::rootsChanged, this, &MainWindow::refresh);
    connect(tree_, &SourceTree::widthWanted, this, [this](int wanted) {
        const int width = std::min(wanted, this->width() / 5);
        if (tree_->isVisible() && width > std::max(tree_->width(), kTreeWidth))
            splitter_->setSizes({width, splitter_->width() - width - 1});
    });
    connect(tree_, &SourceTree::currentChanged, this, &MainWindow::refresh);
    connect(welcome_, &WelcomePage::recentChosen, this, &MainWindow::openRecent);
    for (PicturePage* each : std::initializer_list<PicturePage*>{inspect_, diff_, img2col_, learn_}) {
        connect(each, &PicturePage::stateChanged, this, &MainWindow::refresh);
        connect(each, &PicturePage::readoutChanged, this, &MainWindow::showReadout);
    }
    connect(learn_, &LearnPage::tryAsked, this, &MainWindow::tryLesson);
    connect(learn_, &LearnPage::projectorAsked, this, [this] { setProjecting(true); });
    connect(&workspace_, &Workspace::overviewChanged, this, &MainWindow::refresh);
    connect(overview_, &OverviewPage::chosen, this, &MainWindow::showFromOverview);
    tree_->offer(commandCalled("overview"));
    for (TensorPage* each : std::initializer_list<TensorPage*>{inspect_, diff_}) {
        connect(each, &TensorPage::readingRemembered, this, &MainWindow::preferencesChanged);
        connect(&each->cursor(), &Cursor::moved, this, &MainWindow::cursorMoved);
    }
    for (const Heatmap* heatmap : findChildren<Heatmap*>())
        connect(heatmap, &Heatmap::menuAsked, this, &MainWindow::showPictureMenu);
    connectRun();
    qApp->installEventFilter(this);

    for (const SavedMenu* menu : findChildren<SavedMenu*>())
        connect(menu, &SavedMenu::savedChanged, this, &MainWindow::preferencesChanged);
    splitter_->restoreState(preferences_.splitter);
    welcome_->setRecent(preferences_.recent);
    refresh();
}

MainWindow::~MainWindow() {
    // The pages use the workspace, which would otherwise go first.
    qApp->removeEventFilter(this);
    hide();
    Theme::scalePictureText(1);
    delete splitter_;
}

void MainWindow::connectRun() {
    connect(run_, &RunPanel::stateChanged, this, &MainWindow::refresh);
    connect(run_, &RunPanel::callChosen, call_, &CallPanel::present);
    connect(call_, &CallPanel::callChosen, run_, &RunPanel::select, Qt::QueuedConnection);
    connect(call_, &CallPanel::pairChosen, this, [this](const SharedResult& result, uint32_t number) {
        if (result) {
            const RunPairShown shown = run_->favour(result, number);
            const bool checksDump = result->request.isCheck() && !result->actual->isOfFramework();
            checksDump ? workspace_.check({result->operandOf(shown.pair()).file->source.path})
                       : workspace_.choose(shown);
            // Listing thousands of files would gain nothing, since the tree of calls stands in their place.
            result->actual->isOfFramework() ? tree_->stopRevealing() : tree_->followWorkspace();
        }
        refresh();
    });
    connect(run_, &RunPanel::reported, this,
            [this](const QString& text, MessageBar::Tone tone) { diff_->say(text, tone); });
    connect(tree_, &SourceTree::checkAsked, this, &MainWindow::checkCurrent);
    connect(tree_, &SourceTree::rootClosed, this, [this](const Path& root) {
        if (run_->compares(root)) run_->stop();
    });
}

PicturePage& MainWindow::currentPage() const {
    return *static_cast<PicturePage*>(pages_->widget(tabs_->currentIndex()));
}

void MainWindow::tryLesson(const ScenePtr& scene) {
    const auto go = [this, scene] {
        if (dynamic_cast<const FaultScene*>(scene.get()) != nullptr) return showPage(Page::Diff);
        if (dynamic_cast<const ConvolutionScene*>(scene.get()) != nullptr) {
            img2col_->useSelectedTensor();
            return showPage(Page::Img2col);
        }
        // A layout that is spelt out fits only the lesson's own shape.
        const auto* tensor = dynamic_cast<const TensorScene*>(scene.get());
        if (tensor != nullptr && !tensor->layout().format().isOwn())
            inspect_->targetBar().setFormat(tensor->layout().format());
        showPage(Page::Inspect);
    };
    if (!tree_->empty()) return go();
    askToOpenOne(tr("Open"), false, [this, go](const Path& path) {
        open({{path, ""}});
        go();
    });
}

void MainWindow::setProjecting(bool projecting) {
    if (std::exchange(projecting_, projecting) == projecting) return;
    learn_->setProjecting(projecting);
    status_->setVisible(!projecting);
    // Hidden menus would lose their keys.
    header_->setMaximumHeight(projecting ? 0 : QWIDGETSIZE_MAX);
    window()->setWindowState(window()->windowState().setFlag(Qt::WindowFullScreen, projecting));
}

void MainWindow::step(bool forward) {
    if (&currentPage() == learn_) return learn_->turn(forward ? 1 : -1);
    run_->isVisible() ? run_->step(forward) : tree_->step(forward);
}

TensorPage& MainWindow::page() const {
    return tabs_->currentIndex() == static_cast<int>(Page::Diff) ? static_cast<TensorPage&>(*diff_) : *inspect_;
}

QString MainWindow::problem() const {
    if (!run_->problem().isEmpty()) return run_->problem();
    // In a run, a file that cannot be read is a result.
    if (run_->isVisible()) return trouble_->text();
    return trouble_->text().isEmpty() ? currentPage().problem() : trouble_->text();
}

void MainWindow::complain(const QString& problem) {
    trouble_->say(problem, MessageBar::Tone::Bad);
}

bool MainWindow::isUnused() const {
    return pages_->currentWidget() == welcome_ && findChild<Launcher*>() == nullptr && !tree_->isOpening();
}

void MainWindow::followPreferences() {
    commandCalled("show tree")->setChecked(preferences_.showsTree);
    commandCalled("show side panel")->setChecked(preferences_.showsSidePanel);
    commandCalled("dark theme")->setChecked(preferences_.dark);
    page().applyPreferences();
    refresh();
}

void MainWindow::applyPreferences() {
    if (Theme::current().dark != preferences_.dark) Theme::apply(preferences_.dark);
    followPreferences();
    Q_EMIT preferencesChanged();
}

void MainWindow::refresh() {
    PicturePage& shown = currentPage();
    const bool hasSource = !tree_->empty();
    const bool learning = &shown == learn_;
    const bool onTensors = &shown == &page();
    if (!learning) setProjecting(false);
    const bool listHasKeys = tree_->isAncestorOf(focusWidget());
    const bool showsRun = run_->active() && &shown == diff_;
    const bool showsOverview = workspace_.document().overview && &shown == inspect_;
    tree_->setVisible(hasSource && preferences_.showsTree && !learning && !showsRun && !isNarrow_);
    run_->setVisible(showsRun);
    diff_->kernelBar().setBaselineIsFolder(run_->active() && !run_->isCheck() &&
                                           workspace_.selected().path != run_->request()->actual);
    call_->setVisible(showsRun && call_->hasCall());
    pages_->setVisible(!showsRun || call_->hasValues());
    QWidget* wanted = showsOverview ? overview_ : static_cast<QWidget*>(&shown);
    if (!hasSource && onTensors) wanted = welcome_;
    if (pages_->currentWidget() != wanted) {
        pages_->setCurrentWidget(wanted);
        if (isCurrent_ && wanted == overview_) overview_->setFocus();
        if (isCurrent_ && wanted == &shown && (!listHasKeys || tree_->isHidden())) shown.activeHeatmap().setFocus();
    }
    const SourceName subject = showsRun        ? SourceName{run_->request()->actual}
                               : showsOverview ? SourceName{*workspace_.document().overview}
                                               : workspace_.selected();
    setWindowFilePath(pathText(subject.text()));
    setWindowTitle(shortName(subject));
    caption_->setFullText(isNarrow_ ? windowTitle() : QString());
    showReadout();

    for (const auto& [action, needs] : commands_) action->setEnabled(isCurrent_ && isMet(needs));
    commandCalled("overview")->setChecked(showsOverview);
    offerNextSteps();
}

void MainWindow::offerNextSteps() {
    QList<QAction*> steps;
    const auto dump = DumpName::parse(workspace_.selected().path.filename().string());
    if (&page() == diff_) steps << commandCalled("compare with");
    if (&page() == diff_ && workspace_.partner().path.empty() && !workspace_.isChecking()) {
        if (dump && !dump->isGolden()) steps << commandCalled("check");
    } else {
        steps << commandCalled("open") << commandCalled("reload");
    }
    page().offer(page().isBlank() && !run_->isVisibleTo(this) ? steps : QList<QAction*>());
}

void MainWindow::setPlace(bool isCurrent, bool isNarrow) {
    isCurrent_ = isCurrent;
    isNarrow_ = isNarrow;
    menus_->setEnabled(isCurrent);
    inspect_->setNarrow(isNarrow);
    diff_->setNarrow(isNarrow);
    followPreferences();
}

void MainWindow::rest() {
    for (Heatmap* heatmap : findChildren<Heatmap*>()) heatmap->rest();
}

void MainWindow::toggleOverview() {
    const bool isShown = pages_->currentWidget() == overview_;
    workspace_.setOverview(isShown ? std::nullopt : tree_->currentCollection());
    showPage(Page::Inspect);
}

void MainWindow::showFromOverview(const SourceName& source, const std::optional<Index>& element) {
    Document next = workspace_.document();
    next.overview.reset();
    if (std::exchange(next.selected, source) != source) next.partner = {};
    next.isChecking = false;
    next.pins.erase(Page::Inspect);
    next.looks.clear();
    if (element) next.pins[Page::Inspect] = *element;
    workspace_.restore(next);
    tree_->followWorkspace();
}

bool MainWindow::isMet(Needs needs) const {
    const PicturePage& shown = currentPage();
    const bool onTensors = &shown == &page();
    switch (needs) {
        case Needs::Nothing: return true;
        case Needs::Source: return !tree_->empty() && &shown != learn_;
        case Needs::AnyPicture: return pages_->currentWidget() == &shown && shown.activeHeatmap().field() != nullptr;
        case Needs::Collection:
            return onTensors && !tree_->empty() && (workspace_.document().overview || tree_->currentCollection());
        case Needs::Picture: return onTensors && isMet(Needs::AnyPicture);
        case Needs::Target: return &shown == inspect_ && inspect_->canExport() && isMet(Needs::Picture);
        case Needs::SeveralTensors: return inspect_->hasSeveralTensors() && isMet(Needs::Target);
        case Needs::Folder: return onTensors && tree_->currentFolder();
        case Needs::FolderAndTarget: return &shown == inspect_ && isMet(Needs::Folder);
        case Needs::Diff: return &shown == diff_ && isMet(Needs::Picture);
        case Needs::Run: return run_->active();
        case Needs::RunOrCheck: return run_->active() || workspace_.isChecking();
        case Needs::Report: return run_->active() ? run_->finished() : &shown == diff_ && diff_->canReport();
        case Needs::Export: return isMet(&shown == img2col_ ? Needs::AnyPicture : Needs::Target);
        case Needs::Steps: return !tree_->empty() || &shown == learn_;
        case Needs::Server: return !workspace_.machine().isLocal();
        case Needs::Lesson: return &shown == learn_;
        case Needs::Animation: return shown.isAnimated();
    }
    return false;
}

void MainWindow::showReadout() {
    const QString hint =
        tr("Point at a cell to read it, and click to pin it. The wheel zooms, and a drag pans. ? lists the keys.");
    if (pages_->currentWidget() == overview_)
        return status_->showReadout(
            {}, tr("Click a heading to sort. A double click or Enter opens a tensor, and Alt+Left comes back."));
    status_->showReadout(currentPage().readout(), currentPage().activeHeatmap().field() ? hint : QString());
}

void MainWindow::notePlace() {
    preferences_.splitter = splitter_->saveState();
    Q_EMIT preferencesChanged();
}

Path lastSessionFile() {
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation)) / "tilescope/last.tilescope";
}

}  // namespace tilescope::ui
