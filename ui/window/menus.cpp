// The commands of the main window. Each one's key is given here once, and the list of keys is made from the menus.

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QMessageBox>

#include "ui/dialogs/connect_dialog.h"
#include "ui/support/text.h"
#include "ui/window/keys_dialog.h"
#include "ui/window/main_window.h"
#include "ui/window/manual_dialog.h"

namespace tilescope::ui {

using Key = QKeySequence;

QAction* MainWindow::command(QMenu* menu, const char* name, const QString& text, const QKeySequence& key, Needs needs,
                             const std::function<void()>& run) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(key);
    connect(action, &QAction::triggered, this, run);
    menu->addAction(action);
    commands_.emplace_back(action, needs);
    return action;
}

QAction* MainWindow::toggle(QMenu* menu, const char* name, const QString& text, const QKeySequence& key,
                            bool& preference) {
    QAction* action = command(menu, name, text, key, Needs::Nothing, [this, &preference] {
        preference = !preference;
        applyPreferences();
    });
    action->setCheckable(true);
    action->setChecked(preference);
    return action;
}

void MainWindow::addFileMenu() {
    QMenu* menu = menus_->addMenu(tr("&File"));
    const auto openOne = [this](const Path& path) { open({{path, ""}}); };
    command(menu, "open", tr("&Open…"), Key("Ctrl+O"), Needs::Nothing,
            [=, this] { askToOpenOne(tr("Open"), false, openOne); });
    command(menu, "open folder", tr("Open &Folder…"), Key("Ctrl+Shift+O"), Needs::Nothing,
            [=, this] { askToOpenOne(tr("Open Folder"), true, openOne); });
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    recent->setObjectName("recent menu");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
    addTeachingCommands(menu);
    addTabCommands(menu);
    command(menu, "connect", tr("Co&nnect…"), Key("Ctrl+Shift+N"), Needs::Nothing, [this] { askToConnect(); });
    command(menu, "disconnect", tr("D&isconnect"), {}, Needs::Server, [this] { Q_EMIT machineChosen({}, {}); });
    command(menu, "example", tr("Show an E&xample"), {}, Needs::Nothing, [this] { openExample(); });
    command(menu, "reload", tr("Re&load"), Key("F5"), Needs::Steps, [this] {
        if (&currentPage() == learn_) return learn_->reload();
        page().reload();
        overview_->reload();
        run_->restart();
    });
    command(menu, "close", tr("&Close"), Key("Ctrl+W"), Needs::Source, [this] {
        workspace_.setOverview({});
        tree_->closeCurrent();
    });
    menu->addSeparator();
    command(menu, "export", tr("&Export Tensor…"), Key("Ctrl+E"), Needs::Export,
            [this] { &currentPage() == img2col_ ? img2col_->askToExport() : inspect_->askToExport(false); });
    command(menu, "export file", tr("Export &Whole File…"), {}, Needs::SeveralTensors,
            [this] { inspect_->askToExport(true); });
    command(menu, "export folder", tr("Export Whole Fol&der…"), {}, Needs::FolderAndTarget,
            [this] { inspect_->askToExportFolder(tree_->currentFolder().value_or(Path())); });
    addFigureCommands(menu);
    menu->addSeparator();
    command(menu, "cancel work", tr("Cancel Work"), Key("Ctrl+."), Needs::Nothing,
            [] { JobHub::instance().cancelLongWork(); });
    command(menu, "quit", tr("&Quit"), Key("Ctrl+Q"), Needs::Nothing, [this] { window()->close(); });
}

void MainWindow::addTeachingCommands(QMenu* menu) {
    command(menu, "open lesson", tr("Open Lesson…"), {}, Needs::Nothing, [this] {
        Machine here;
        askToOpen(this, here, tr("Open Lesson"), false, [this](const Path& path) {
            showPage(Page::Learn);
            learn_->openLesson(path);
        });
    });
    command(menu, "new tensor", tr("New Tensor"), {}, Needs::Nothing, [this] {
        showPage(Page::Learn);
        learn_->openSandbox();
    });
}

void MainWindow::addFigureCommands(QMenu* menu) {
    const auto askForFigure = [this](const QString& title, const QStringList& filters) {
        askToSave(this, {title, "tilescope", filters}, [this](const Path& path) { currentPage().exportFigure(path); });
    };
    const QString pdf = tr("PDF document (*.pdf)");
    command(menu, "export picture", tr("Export &Picture…"), Key("Ctrl+Shift+E"), Needs::AnyPicture, [=] {
        askForFigure(tr("Export Picture"), {tr("PNG image (*.png)"), tr("SVG drawing (*.svg)"), pdf});
    });
    command(menu, "export animation", tr("Export Animation…"), {}, Needs::Animation,
            [=] { askForFigure(tr("Export Animation"), {tr("GIF animation (*.gif)")}); });
    QMenu* handout = menu->addMenu(tr("Export &Handout"));
    for (const bool withAnswers : {false, true}) {
        command(handout, withAnswers ? "handout with answers" : "handout",
                withAnswers ? tr("With Answers…") : tr("Without Answers…"), {}, Needs::Lesson, [=, this] {
                    askToSave(this, {tr("Export Handout"), withAnswers ? "answers" : "handout", {pdf}},
                              [=, this](const Path& path) { learn_->exportHandout(path, withAnswers); });
                });
    }
}

void MainWindow::addTabCommands(QMenu* menu) {
    menu->addSeparator();
    command(menu, "new tab", tr("New &Tab"), Key("Ctrl+N"), Needs::Nothing, [this] { Q_EMIT tabAsked({}); });
    command(menu, "duplicate tab", tr("D&uplicate Tab"), Key("Ctrl+Shift+T"), Needs::Source,
            [this] { Q_EMIT tabAsked(workspace_.document()); });
    command(menu, "close tab", tr("Close Ta&b"), Key("Ctrl+Shift+W"), Needs::Nothing, [this] { Q_EMIT closeAsked(); });
    menu->addSeparator();
    command(menu, "save session", tr("&Save Session…"), Key("Ctrl+S"), Needs::Nothing, [this] {
        askToSave(this, {tr("Save Session"), "session", {tr("Tilescope session (*.tilescope)")}},
                  [this](const Path& path) { Q_EMIT sessionSaveAsked(path); });
    });
    command(menu, "open session", tr("Open Sess&ion…"), {}, Needs::Nothing, [this] {
        Machine here;
        askToOpen(this, here, tr("Open Session"), false, [this](const Path& path) { Q_EMIT sessionChosen(path); });
    });
    command(menu, "last session", tr("Restore the L&ast Session"), {}, Needs::Nothing,
            [this] { Q_EMIT sessionChosen(lastSessionFile()); });
    menu->addSeparator();
}

void MainWindow::showPictureMenu(QPoint onScreen) {
    auto* menu = new QMenu(this);
    menu->setObjectName("picture menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const auto& group : std::initializer_list<std::initializer_list<const char*>>{
             {"copy", "keep region", "copy command"},
             {"fit", "zoom to values", "square", "transpose", "go to worst"},
             {"export", "export picture"}}) {
        for (const char* name : group) {
            if (commandCalled(name)->isEnabled()) menu->addAction(commandCalled(name));
        }
        menu->addSeparator();
    }
    menu->popup(onScreen);
}

void MainWindow::addEditMenu() {
    QMenu* menu = menus_->addMenu(tr("&Edit"));
    command(menu, "go back", tr("Back"), {}, Needs::Nothing, [this] {
        goThroughHistory(-1);
    })->setShortcuts({Key("Alt+Left"), Key("Ctrl+Z")});
    command(menu, "go forward", tr("Forward"), {}, Needs::Nothing, [this] {
        goThroughHistory(1);
    })->setShortcuts({Key("Alt+Right"), Key("Ctrl+Shift+Z"), Key("Ctrl+Y")});
    menu->addSeparator();
    command(menu, "copy", tr("&Copy Region or Readout"), Key("Ctrl+C"), Needs::Picture, [this] { page().copy(); });
    command(menu, "copy command", tr("Copy as Co&mmand"), Key("Ctrl+Shift+C"), Needs::AnyPicture,
            [this] { copyCommand(currentPage().commandLine()); });
    QMenu* code = menu->addMenu(tr("Copy the Layout as Co&de"));
    for (const auto& [name, language] :
         {std::pair{"NumPy", CodeLanguage::NumPy}, {"PyTorch", CodeLanguage::Torch}, {"C", CodeLanguage::C}})
        command(code, name, name, {}, Needs::Picture, [this, own = language] { page().copyCode(own); });
    command(menu, "edit view", tr("Edit the &View"), Key("Ctrl+K"), Needs::Picture,
            [this] { page().viewLine().startTyping(); });
    command(menu, "keep region", tr("&Keep Only the Region"), Key("Shift+K"), Needs::Picture,
            [this] { page().keepRegion(); });
    command(menu, "select all", tr("Select &All"), Key("Ctrl+A"), Needs::Picture, [this] {
        ViewState& view = page().activeHeatmap().view();
        view.setRegion(view.plane().whole());
    });
    command(menu, "escape", tr("Deselect"), Key("Esc"), Needs::Steps, [this] {
        if (pages_->currentWidget() == overview_) return toggleOverview();
        projecting_ ? setProjecting(false) : page().escape();
    });
    menu->addSeparator();
    command(menu, "find", tr("&Find Value…"), Key("Ctrl+F"), Needs::Picture,
            [this] { page().search().open(SearchBar::Mode::Value); });
    command(menu, "find next", tr("Find &Next"), Key("F3"), Needs::Picture,
            [this] { page().search().findNext(Direction::Forward); });
    command(menu, "find previous", tr("Find &Previous"), Key("Shift+F3"), Needs::Picture,
            [this] { page().search().findNext(Direction::Backward); });
    command(menu, "go to index", tr("&Go to Index…"), Key("Ctrl+G"), Needs::Picture,
            [this] { page().search().open(SearchBar::Mode::Index); });
    command(menu, "go to byte", tr("Go to &Byte…"), Key("Ctrl+Shift+G"), Needs::Picture,
            [this] { page().search().open(SearchBar::Mode::TensorByte); });
    menu->addSeparator();
    command(menu, "filter files", tr("Fi&lter the List"), Key("Ctrl+L"), Needs::Source, [this] {
        if (overview_->isVisible()) return overview_->focusFilter();
        run_->isVisible() ? run_->focusFilter() : tree_->focusFilter();
    });
    command(menu, "next tensor", tr("Next Tensor or Step"), Key("]"), Needs::Steps, [this] { step(true); });
    command(menu, "previous tensor", tr("Previous Tensor or Step"), Key("["), Needs::Steps, [this] { step(false); });
}

void MainWindow::addViewMenu() {
    constexpr double kZoomStep = 1.6;
    QMenu* menu = menus_->addMenu(tr("&View"));
    command(menu, "show inspect", tr("&Inspect"), Key("Ctrl+1"), Needs::Nothing, [this] { showPage(Page::Inspect); });
    command(menu, "show diff", tr("&Diff"), Key("Ctrl+2"), Needs::Nothing, [this] { showPage(Page::Diff); });
    command(menu, "show img2col", tr("Im&g2col"), Key("Ctrl+3"), Needs::Nothing, [this] { showPage(Page::Img2col); });
    command(menu, "lessons", tr("L&earn the Layouts"), Key("Ctrl+4"), Needs::Nothing,
            [this] { showPage(Page::Learn); });
    command(menu, "overview", tr("Overvie&w of All Tensors"), Key("Ctrl+0"), Needs::Collection, [this] {
        toggleOverview();
    })->setCheckable(true);
    command(menu, "side by side", tr("Two Ta&bs Side by Side"), Key("Ctrl+\\"), Needs::Nothing,
            [this] { Q_EMIT sideBySideAsked(); });
    command(menu, "project", tr("&Projector Mode"), Key("F11"), Needs::Lesson, [this] { setProjecting(!projecting_); });
    menu->addSeparator();
    command(menu, "fit", tr("&Fit"), Key("F"), Needs::AnyPicture, [this] {
        for (const Heatmap* heatmap : currentPage().shownHeatmaps()) heatmap->view().setZoom(std::nullopt);
    });
    command(menu, "zoom in", tr("Zoom In"), {}, Needs::AnyPicture, [this] {
        currentPage().activeHeatmap().zoomBy(kZoomStep);
    })->setShortcuts({Key("+"), Key("=")});
    command(menu, "zoom out", tr("Zoom Out"), Key("-"), Needs::AnyPicture,
            [this] { currentPage().activeHeatmap().zoomBy(1 / kZoomStep); });
    command(menu, "zoom to values", tr("Zoom to the &Values"), Key("Z"), Needs::AnyPicture,
            [this] { currentPage().activeHeatmap().zoomToValues(); });
    command(menu, "next axes", tr("Logical, Mosaic or Stored &Axes"), Key("A"), Needs::Picture,
            [this] { page().activeViewBar().nextKind(); });
    command(menu, "transpose", tr("Swap Rows and Columns"), Key("T"), Needs::Picture,
            [this] { page().activeViewBar().transpose(); });
    command(menu, "square", tr("S&quare or Stretched Cells"), Key("Q"), Needs::AnyPicture, [this] {
        ViewState& view = currentPage().activeHeatmap().view();
        view.setSquare(!view.fitsSquare());
    });
    command(menu, "play", tr("Play or Pause"), Key("Shift+Space"), Needs::AnyPicture,
            [this] { currentPage().togglePlayback(); });
    command(menu, "line plot", tr("&Line Plot: Row, Column or Off"), Key("L"), Needs::Picture, [this] {
        preferences_.line = preferences_.line >= LineMode::Column
                                ? LineMode::Off
                                : static_cast<LineMode>(static_cast<int>(preferences_.line) + 1);
        applyPreferences();
    });
    menu->addSeparator();
    command(menu, "next map", tr("Next &Colour Map"), Key("C"), Needs::Picture, [this] { page().colours().nextMap(); });
    command(menu, "log", tr("Linear or Log &Scale"), Key("S"), Needs::Picture,
            [this] { page().colours().toggleScale(); });
    command(menu, "percentile", tr("Full or Percentile &Range"), Key("R"), Needs::Picture,
            [this] { page().colours().togglePercentile(); });
    command(menu, "lock", tr("Loc&k the Range"), Key("K"), Needs::Picture, [this] { page().colours().toggleLock(); });
    command(menu, "origin", tr("Colour by &Origin"), Key("O"), Needs::Target,
            [this] { inspect_->toggleColourByOrigin(); });
    menu->addSeparator();
    toggle(menu, "show tree", tr("File List"), Key("Ctrl+B"), preferences_.showsTree);
    toggle(menu, "show side panel", tr("Side Panel"), Key("Ctrl+I"), preferences_.showsSidePanel);
    toggle(menu, "dark theme", tr("Dark &Theme"), Key("Ctrl+T"), preferences_.dark);
    addLanguageMenu(menu);
}

void MainWindow::addLanguageMenu(QMenu* view) {
    // Whoever cannot read the present language must still find their own.
    QMenu* menu = view->addMenu("Language / 语言");
    auto* group = new QActionGroup(menu);
    const QStringList names{tr("As the System"), "English", "简体中文"};
    for (int number = 0; number < names.size(); ++number) {
        const auto language = static_cast<Language>(number);
        QAction* action = menu->addAction(names[number], this, [this, language] {
            setProjecting(false);
            Q_EMIT languageChosen(language);
        });
        action->setObjectName("language " + languageCodes()[number]);
        action->setCheckable(true);
        action->setActionGroup(group);
        connect(menu, &QMenu::aboutToShow, action,
                [this, action, language] { action->setChecked(preferences_.language == language); });
    }
}

void MainWindow::addDiffMenu() {
    QMenu* menu = menus_->addMenu(tr("&Diff"));
    command(menu, "compare with", tr("&Compare With…"), Key("Ctrl+D"), Needs::Source, [this] {
        askToOpenOne(tr("Open the Expected Tensor"), false, [this](const Path& path) {
            tree_->openExpected({path, ""});
            showPage(Page::Diff);
        });
    });
    command(menu, "compare runs", tr("Compare &Runs…"), Key("Ctrl+Shift+D"), Needs::Nothing, [this] {
        askToOpenOne(tr("Open the Folder of the Actual Run"), true, [this](const Path& actual) {
            askToOpenOne(tr("Open the Folder of the Expected Run"), true, [this, actual](const Path& expected) {
                open({{actual}, {expected}});
            });
        });
    });
    command(menu, "check", tr("Chec&k Against Reference"), Key("V"), Needs::Source, [this] { checkCurrent(); });
    command(menu, "check folder", tr("Check the Whole &Folder"), Key("Shift+V"), Needs::Folder,
            [this] { check({tree_->currentFolder().value_or(Path())}, true); });
    command(menu, "use pairing", tr("Use a &Graph or a Name Map…"), {}, Needs::RunOrCheck, [this] {
        askToOpenOne(tr("Open a Compiled Graph or a Name Map (CSV)"), false,
                     [this](const Path& path) { usePairing(path); });
    });
    command(menu, "use baseline", tr("Use a B&aseline…"), {}, Needs::Diff,
            [this] { diff_->kernelBar().askForBaseline(); });
    command(menu, "kernel tiles", tr("Show the Kernel's &Tiles"), {}, Needs::Diff,
            [this] { diff_->kernelBar().askForTiling(); });
    command(menu, "copy run command", tr("Copy the Run as Co&mmand"), {}, Needs::Run,
            [this] { copyCommand(pathText(run_->request()->command(Program::CommandLine))); });
    command(menu, "next twin", tr("Same Call in the Next &Layer, Step or Rank"), Key("}"), Needs::Run,
            [this] { run_->stepToTwin(true); });
    command(menu, "previous twin", tr("Same Call in the One &Before"), Key("{"), Needs::Run,
            [this] { run_->stepToTwin(false); });
    command(menu, "export report", tr("Export Re&port…"), {}, Needs::Report,
            [this] { run_->active() ? run_->askToExportReport() : diff_->askToExportReport(); });
    command(menu, "use as expected", tr("Use as &Expected"), Key("E"), Needs::Source,
            [this] { tree_->useCurrentAsExpected(); });
    command(menu, "swap", tr("&Swap Actual and Expected"), Key("X"), Needs::Diff, [this] { tree_->swapSides(); });
    menu->addSeparator();
    command(menu, "next", tr("&Next Mismatch"), Key("N"), Needs::Diff,
            [this] { diff_->stepToMismatch(Direction::Forward); });
    command(menu, "previous", tr("&Previous Mismatch"), Key("P"), Needs::Diff,
            [this] { diff_->stepToMismatch(Direction::Backward); });
    command(menu, "go to worst", tr("&Worst Element"), Key("W"), Needs::Diff, [this] { diff_->goToWorst(); });
    command(menu, "next difference", tr("Next Kind of &Difference"), Key("D"), Needs::Diff,
            [this] { diff_->nextKind(); });
}

void MainWindow::addHelpMenu() {
    QMenu* menu = menus_->addMenu(tr("&Help"));
    command(menu, "manual", tr("&Manual"), Key("Shift+F1"), Needs::Nothing,
            [this] { (new ManualDialog(this))->show(); });
    command(menu, "keys", tr("&Keys"), {}, Needs::Nothing, [this] {
        (new KeysDialog(*menus_, this))->open();
    })->setShortcuts({Key("?"), Key("F1")});
    command(menu, "about", tr("&About Tilescope"), {}, Needs::Nothing, [this] {
        auto* about = new QMessageBox(QMessageBox::NoIcon, tr("About Tilescope"), "Tilescope " TILESCOPE_VERSION,
                                      QMessageBox::Close, this);
        about->setIconPixmap(windowIcon().pixmap(64));
        about->setInformativeText(
            tr("An inspector for tensors in the tiled layouts of Ascend NPUs. It is free software under the GNU GPL, "
               "version 3, and comes with no warranty.\n\nThe Chinese translation was written by a language model."));
        about->setAttribute(Qt::WA_DeleteOnClose);
        about->open();
    });
}

void MainWindow::copyCommand(const QString& line) {
    if (line.isEmpty())
        return currentPage().say(tr("No command does this, since it comes from no file."), MessageBar::Tone::Caution);
    QApplication::clipboard()->setText(line);
    const Machine& machine = workspace_.machine();
    currentPage().say(
        machine.isLocal() ? tr("Copied: %1").arg(line) : tr("Copied, to run on %1: %2").arg(machine.name(), line),
        MessageBar::Tone::Good);
}

bool MainWindow::mayBeReplaced() {
    if (!inspect_->isExporting() && !img2col_->isExporting() && !diff_->isExporting() && !run_->isExporting() &&
        !learn_->isExporting())
        return true;
    currentPage().say(Exporter::tr("An export is still running. Wait for it, or cancel it."), MessageBar::Tone::Bad);
    return false;
}

void MainWindow::askToConnect() {
    if (!mayBeReplaced()) return;
    auto* dialog = new ConnectDialog(this, preferences_);
    connect(dialog, &ConnectDialog::chosen, this,
            [this](const Address& address) { Q_EMIT machineChosen(address, {}); });
    dialog->open();
}

void MainWindow::fillRecent(QMenu& menu) {
    menu.clear();
    for (const QString& path : preferences_.recent) {
        menu.addAction(menuText(recentText(path)), this, [this, path] { openRecent(path); });
    }
    if (menu.isEmpty()) menu.addAction(tr("None yet"))->setEnabled(false);
}

}  // namespace tilescope::ui
