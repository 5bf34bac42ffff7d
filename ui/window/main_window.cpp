#include "ui/window/main_window.h"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>

#include "core/base/text.h"
#include "core/example/example.h"
#include "core/io/folder.h"
#include "core/run/msprobe_folders.h"
#include "ui/panels/saved_menu.h"
#include "ui/support/file_dialogs.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

constexpr int kTreeWidth = 200;

std::vector<SourceName> localFilesOf(const QMimeData& data) {
    std::vector<SourceName> files;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) files.push_back({toPath(url.toLocalFile()), ""});
    }
    return files;
}

/// The language and the theme come first, because widgets take their words, fonts and sizes from them.
Preferences& applied(Preferences& preferences) {
    applyLanguage(preferences.language);
    Theme::apply(preferences.dark);
    return preferences;
}

}  // namespace

MainWindow::MainWindow(Preferences& preferences)
    : preferences_(applied(preferences)),
      menus_(new QMenuBar),
      tabs_(new QTabBar),
      splitter_(new QSplitter),
      tree_(new SourceTree(workspace_)),
      run_(new RunPanel),
      call_(new CallPanel),
      pages_(new QStackedWidget),
      inspect_(new InspectPage(workspace_, preferences)),
      diff_(new DiffPage(workspace_, preferences)),
      img2col_(new Img2colPage(workspace_, [this] { return tree_->listedTensors(); })),
      learn_(new LearnPage),
      status_(new StatusBar),
      trouble_(new MessageBar("trouble")) {
    setWindowIcon(QIcon(":/icons/tilescope.svg"));
    setAcceptDrops(true);
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addDiffMenu();
    addHelpMenu();
    welcome_ = new WelcomePage({findChild<QAction*>("open"), findChild<QAction*>("open folder"),
                                findChild<QAction*>("compare runs"), findChild<QAction*>("example"),
                                findChild<QAction*>("lessons")});

    tabs_->addTab(tr("Inspect"));
    tabs_->addTab(tr("Diff"));
    tabs_->addTab(tr("Img2col"));
    tabs_->addTab(tr("Learn"));
    tabs_->setDrawBase(false);
    tabs_->setFont(boldFont());
    tabs_->setFocusPolicy(Qt::TabFocus);
    menus_->setNativeMenuBar(false);
    menus_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    auto* header = box<QHBoxLayout>(nullptr, 24);
    header->setContentsMargins(4, 1, 4, 0);
    header->addWidget(menus_, 0, Qt::AlignVCenter);
    header->addWidget(tabs_, 0, Qt::AlignBottom);
    header->addStretch();
    for (QWidget* page : std::initializer_list<QWidget*>{inspect_, diff_, img2col_, learn_, welcome_})
        pages_->addWidget(page);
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
    layout->addLayout(header);
    layout->addWidget(rule(Qt::Horizontal));
    layout->addWidget(trouble_);
    layout->addWidget(splitter_, 1);
    layout->addWidget(rule(Qt::Horizontal));
    layout->addWidget(status_);

    connect(tabs_, &QTabBar::currentChanged, this, &MainWindow::refresh);
    connect(&workspace_, &Workspace::changed, this, &MainWindow::refresh);
    connect(tree_, &SourceTree::rootsChanged, this, &MainWindow::refresh);
    connect(tree_, &SourceTree::widthWanted, this, [this](int wanted) {
        const int width = std::min(wanted, this->width() / 5);
        if (tree_->isVisible() && width > std::max(tree_->width(), kTreeWidth))
            splitter_->setSizes({width, splitter_->width() - width - 1});
    });
    connect(tree_, &SourceTree::currentChanged, this, &MainWindow::refresh);
    connect(welcome_, &WelcomePage::recentChosen, this, [this](const QString& path) { open({{toPath(path), ""}}); });
    for (PicturePage* each : std::initializer_list<PicturePage*>{inspect_, diff_, img2col_, learn_}) {
        connect(each, &PicturePage::stateChanged, this, &MainWindow::refresh);
        connect(each, &PicturePage::readoutChanged, this, &MainWindow::showReadout);
    }
    connect(learn_, &LearnPage::tryAsked, this, &MainWindow::tryLesson);
    connect(learn_, &LearnPage::projectorAsked, this, [this] { setProjecting(true); });
    connectRun();
    qApp->installEventFilter(this);

    for (const SavedMenu* menu : findChildren<SavedMenu*>())
        connect(menu, &SavedMenu::savedChanged, this, &MainWindow::preferencesChanged);
    resize(1440, 860);
    restoreGeometry(preferences_.geometry);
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
            const RunPair& pair = result->pairs[number];
            run_->favour(*result, pair);
            const bool checksDump = result->request.isCheck() && !result->actual->isOfFramework();
            checksDump ? workspace_.check({result->sourcesOf(pair).first->path}) : workspace_.choose({result, number});
            // Listing thousands of files would gain nothing, since the tree of calls stands in their place.
            if (!result->actual->isOfFramework()) tree_->followWorkspace();
        }
        refresh();
    });
    connect(run_, &RunPanel::reported, this, [this](const QString& text, bool succeeded) {
        diff_->say(text, succeeded ? MessageBar::Tone::Good : MessageBar::Tone::Bad);
    });
    connect(diff_, &DiffPage::toleranceEdited, this, [this] {
        run_->restart([this](RunRequest& request) { request.options.tolerance = diff_->typedTolerance(); });
    });
    connect(&diff_->kernelBar(), &KernelBar::edited, this, [this] {
        if (run_->active() && !run_->isCheck())
            run_->restart([this](RunRequest& request) { request.options.kernel = diff_->kernelBar().options(); });
    });
    connect(&workspace_, &Workspace::checkOptionsChanged, this, [this] {
        if (!run_->isCheck()) return;
        run_->restart([this](RunRequest& request) {
            request.options.attributes = workspace_.checkOptions().attributes;
            request.options.graph = workspace_.checkOptions().graph;
        });
    });
    connect(tree_, &SourceTree::checkAsked, this, &MainWindow::checkCurrent);
    connect(tree_, &SourceTree::rootClosed, this, [this](const Path& root) {
        if (run_->compares(root)) run_->stop();
    });
}

void MainWindow::open(const std::vector<SourceName>& sources, const DiffOptions& options) {
    if (sources.empty()) return;
    for (const SourceName& source : sources) preferences_.addRecent(pathText(source.path));
    welcome_->setRecent(preferences_.recent);
    Q_EMIT preferencesChanged();
    if (&currentPage() == learn_) showPage(Page::Inspect);
    if (sources.size() == 2) showPage(Page::Diff);
    run_->stop();
    diff_->kernelBar().setOptions(options.kernel);
    tree_->open(sources, [this, options = options](const std::vector<SourceName>& added) mutable {
        options.tolerance = diff_->typedTolerance();
        if (added.size() == 2 && added[0].tensor.empty() && added[1].tensor.empty())
            run_->start({added[0].path, added[1].path, options});
    });
}

void MainWindow::openAndCheck(const SourceName& source) {
    showPage(Page::Diff);
    tree_->open({source}, [this](const std::vector<SourceName>& added) {
        const SourceNode* node = tree_->model().nearest(added.front());
        const bool isFolder = node->kind == SourceNode::Kind::Folder && node->standsFor(added.front());
        check(added.front(), isFolder || added.front().path.filename() == kMsprobeIndex);
    });
}

void MainWindow::checkCurrent() {
    const std::optional<Path> folder = tree_->isOnFolder() ? tree_->currentFolder() : std::nullopt;
    check(folder ? SourceName{*folder} : workspace_.selected(), folder.has_value());
}

void MainWindow::check(const SourceName& source, bool isFolder) {
    if (source.path.empty()) return;
    showPage(Page::Diff);
    if (isFolder) {
        const CheckOptions& options = workspace_.checkOptions();
        return run_->start(
            {.actual = source.path,
             .options = {
                 .tolerance = diff_->typedTolerance(), .graph = options.graph, .attributes = options.attributes}});
    }
    if (!run_->isCheck()) run_->stop();
    workspace_.check(source);
    tree_->followWorkspace();
}

void MainWindow::usePairing(const Path& file) {
    // A graph as protobuf text is a .txt too.
    const bool isMap = hasExtension(file.filename().string(), ".csv .tsv .txt") &&
                       (!isReadableFile(file) || FileBytes(file).text(0, 4096).find(" {\n") == std::string::npos);
    if (std::optional<RunRequest> request = run_->request(); request && !request->isCheck()) {
        (isMap ? request->options.map : request->options.graph) = file;
        return run_->start(*request);  // Anew, since the first divergence may be another.
    }
    CheckOptions options = workspace_.checkOptions();
    options.graph = file;
    workspace_.setCheckOptions(options);
}

void MainWindow::takeOverFrom(const MainWindow& other) {
    diff_->setTolerance(other.diff_->typedTolerance());
    diff_->kernelBar().setOptions(other.diff_->kernelBar().options());
    inspect_->targetBar().setOptions(other.inspect_->targetBar().options());
    workspace_.restore(other.workspace_.state());
    tree_->restore(other.tree_->roots());
    if (const auto& request = other.run_->request()) run_->start(*request, other.run_->selectedCall());
    if (const auto [lesson, step] = other.learn_->shownStep(); lesson + step > 0) learn_->showStep(lesson, step);
    tabs_->setCurrentIndex(other.tabs_->currentIndex());
    restoreGeometry(other.saveGeometry());
    splitter_->restoreState(other.splitter_->saveState());
}

void MainWindow::openExample() {
    showPage(Page::Diff);
    run_->stop();
    example_.run([folder = cacheFolder() / "example"](const Job&) { return writeExample(folder); },
                 [this](const Example& example) {
                     tree_->open({example.actual, example.expected});
                 },
                 [this](const QString& problem) { trouble_->say(problem, MessageBar::Tone::Bad); });
}

PicturePage& MainWindow::currentPage() const {
    return *static_cast<PicturePage*>(pages_->widget(tabs_->currentIndex()));
}

void MainWindow::tryLesson(const Scene& scene) {
    const auto go = [this, scene] {
        if (scene.kind == Scene::Kind::Diff) return showPage(Page::Diff);
        if (scene.kind == Scene::Kind::Img2col) {
            img2col_->useSelectedTensor();
            return showPage(Page::Img2col);
        }
        inspect_->targetBar().setFormat(scene.layout.format());
        showPage(Page::Inspect);
    };
    if (!tree_->empty()) return go();
    askToOpen(this, tr("Open"), false, [this, go](const Path& path) {
        open({{path, ""}});
        go();
    });
}

void MainWindow::setProjecting(bool projecting) {
    if (std::exchange(projecting_, projecting) == projecting) return;
    learn_->setProjecting(projecting);
    status_->applyFont();
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, projecting));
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

void MainWindow::applyPreferences() {
    if (Theme::current().dark != preferences_.dark) Theme::apply(preferences_.dark);
    page().applyPreferences();
    refresh();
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
    tree_->setVisible(hasSource && preferences_.showsTree && !learning && !showsRun);
    run_->setVisible(showsRun);
    diff_->kernelBar().setBaselineIsFolder(run_->active() && !run_->isCheck() &&
                                           workspace_.selected().path != run_->request()->actual);
    call_->setVisible(showsRun && call_->hasCall());
    pages_->setVisible(!showsRun || call_->hasValues());
    if (QWidget* wanted = hasSource || !onTensors ? static_cast<QWidget*>(&shown) : welcome_;
        pages_->currentWidget() != wanted) {
        pages_->setCurrentWidget(wanted);
        if (wanted == &shown && (!listHasKeys || tree_->isHidden())) shown.activeHeatmap().setFocus();
    }
    const QString name = shortName(workspace_.selected()).replace("[*]", "[*][*]");
    setWindowTitle(name.isEmpty() ? "Tilescope" : name + " – Tilescope");
    showReadout();

    for (const auto& [action, needs] : commands_) action->setEnabled(isMet(needs));
}

bool MainWindow::isMet(Needs needs) const {
    const PicturePage& shown = currentPage();
    const bool onTensors = &shown == &page();
    switch (needs) {
        case Needs::Nothing: return true;
        case Needs::Source: return !tree_->empty() && &shown != learn_;
        case Needs::AnyPicture: return (!tree_->empty() || !onTensors) && shown.activeHeatmap().field() != nullptr;
        case Needs::Picture: return onTensors && isMet(Needs::AnyPicture);
        case Needs::Target: return &shown == inspect_ && inspect_->canExport() && isMet(Needs::Picture);
        case Needs::SeveralTensors: return inspect_->hasSeveralTensors() && isMet(Needs::Target);
        case Needs::Folder: return onTensors && tree_->currentFolder();
        case Needs::FolderAndTarget: return &shown == inspect_ && isMet(Needs::Folder);
        case Needs::Diff: return &shown == diff_ && isMet(Needs::Picture);
        case Needs::Run: return run_->active();
        case Needs::RunOrCheck: return run_->active() || workspace_.isChecking();
        case Needs::Report: return run_->active() ? run_->finished() : &shown == diff_ && diff_->showsOwnPair();
        case Needs::Export: return isMet(&shown == img2col_ ? Needs::AnyPicture : Needs::Target);
        case Needs::Steps: return !tree_->empty() || &shown == learn_;
        case Needs::Lesson: return &shown == learn_;
    }
    return false;
}

void MainWindow::showReadout() {
    const QString hint =
        tr("Point at a cell to read it, and click to pin it. The wheel zooms, and a drag pans. ? lists the keys.");
    status_->showReadout(currentPage().readout(), currentPage().activeHeatmap().field() ? hint : QString());
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) {
    preferences_.geometry = saveGeometry();
    preferences_.splitter = splitter_->saveState();
    Q_EMIT preferencesChanged();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFilesOf(*event->mimeData()).empty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // A move would invite the file manager to delete the original.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    open(localFilesOf(*event->mimeData()));
}

/// Space is held, not pressed, so it cannot be a shortcut.
bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::WindowDeactivate && watched == this) diff_->blink(false);
    if (type != QEvent::KeyPress && type != QEvent::KeyRelease) return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    const auto* widget = qobject_cast<QWidget*>(watched);
    if (key->key() != Qt::Key_Space || widget == nullptr || widget->window() != this || !diff_->isVisible())
        return false;
    if (type == QEvent::KeyRelease && !key->isAutoRepeat()) diff_->blink(false);
    const QWidget* focus = focusWidget();
    if (focus != nullptr &&
        (focus->inherits("QLineEdit") || focus->inherits("QAbstractButton") || focus->inherits("QComboBox")))
        return false;
    if (type == QEvent::KeyPress && !key->isAutoRepeat()) diff_->blink(true);
    return true;
}

}  // namespace tilescope::ui
