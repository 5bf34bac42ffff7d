#pragma once

#include <QMenuBar>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

#include "core/session/history.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/learn/learn_page.h"
#include "ui/overview/overview_page.h"
#include "ui/pages/diff_page.h"
#include "ui/pages/img2col_page.h"
#include "ui/pages/inspect_page.h"
#include "ui/pages/welcome_page.h"
#include "ui/run/call_panel.h"
#include "ui/run/run_panel.h"
#include "ui/tree/source_tree.h"
#include "ui/window/status_bar.h"

namespace tilescope::ui {

/// All that one tab shows, from the menus to the status bar. Its title names its source.
class MainWindow : public QWidget {
    Q_OBJECT

public:
    /// The window changes the preferences as it is used; the caller saves them when it says so.
    MainWindow(Preferences& preferences, const MachinePtr& machine, const Document& document, History history = {});
    ~MainWindow() override;

    /// Two sources open on their diff, and two runs on their first divergence.
    void open(const std::vector<SourceName>& sources, const DiffOptions& options = {});
    /// Opens a dump or a folder of them, and checks each operator against its own inputs.
    void openAndCheck(const SourceName& source);
    /// Writes the built-in example into the user's cache folder, and opens it.
    void openExample();
    /// Asks what to open on the server.
    void browseOnceConnected();
    /// The widths of its panes go into the preferences.
    void notePlace();
    /// Another tab may have changed them.
    void followPreferences();
    void complain(const QString& problem);
    /// It shows only its welcome, and nothing is on its way.
    bool isUnused() const;
    /// False, with a word to the user, while an export runs.
    bool mayBeReplaced();
    /// Of two tabs side by side, only the current one takes keys.
    void setPlace(bool isCurrent, bool isNarrow);
    /// Gives back memory, for a tab that has not been seen for a while.
    void rest();
    void setProjecting(bool projecting);
    const History& history() const { return history_; }
    void showPage(Page page) { tabs_->setCurrentIndex(static_cast<int>(page)); }

    Workspace& workspace() { return workspace_; }
    SourceTree& tree() const { return *tree_; }
    DiffPage& diffPage() const { return *diff_; }
    InspectPage& inspectPage() const { return *inspect_; }
    LearnPage& learnPage() const { return *learn_; }
    PicturePage& currentPage() const;
    /// Diff if that is shown, else Inspect.
    TensorPage& page() const;
    bool hasPicture() const { return isMet(Needs::AnyPicture); }
    /// Why the window has no picture, if something is wrong.
    QString problem() const;

signals:
    void preferencesChanged();
    /// The user has turned to this tab, or moved its cursor.
    void activated();
    void cursorMoved();
    void tabAsked(const tilescope::Document& document);
    /// A new tab in the place of this one, since too much differs.
    void replacementAsked(const tilescope::Document& document);
    void closeAsked();
    void sideBySideAsked();
    void sessionChosen(const tilescope::Path& file);
    void sessionSaveAsked(const tilescope::Path& file);
    /// Only a new window speaks another language.
    void languageChosen(tilescope::ui::Language language);
    /// So does another machine.
    void machineChosen(const tilescope::Address& address, const std::vector<tilescope::SourceName>& sources);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// When a command makes sense.
    enum class Needs : uint8_t {
        Nothing,
        Source,
        Picture,
        Target,
        SeveralTensors,
        Folder,
        FolderAndTarget,
        Diff,
        Run,
        RunOrCheck,
        Report,
        AnyPicture,
        Export,
        Steps,
        Lesson,
        Animation,
        Collection,
        Server
    };
    bool isMet(Needs needs) const;
    QAction* command(QMenu* menu, const char* name, const QString& text, const QKeySequence& key, Needs needs,
                     const std::function<void()>& run);
    QAction* toggle(QMenu* menu, const char* name, const QString& text, const QKeySequence& key, bool& preference);
    void addFileMenu();
    void addTabCommands(QMenu* menu);
    void addEditMenu();
    void addViewMenu();
    void addDiffMenu();
    void addHelpMenu();
    void addLanguageMenu(QMenu* view);
    void copyCommand(const QString& line);
    void openRecent(const QString& text);
    void askToConnect();
    void askToOpenOne(const QString& title, bool folder, const PathChosen& chosen) {
        askToOpen(this, workspace_.machine(), title, folder, chosen);
    }
    void fillRecent(QMenu& menu);
    void addTeachingCommands(QMenu* menu);
    void addFigureCommands(QMenu* menu);

    void tryLesson(const ScenePtr& scene);
    void connectRun();
    /// The selected dump, or the selected folder.
    void checkCurrent();
    void check(const SourceName& source, bool isFolder);
    /// Gives the run or the check a compiled graph, or a map of names.
    void usePairing(const Path& file);
    void step(bool forward);
    void toggleOverview();
    void showFromOverview(const SourceName& source, const std::optional<Index>& element);
    void noteInput(const QEvent& event);
    void goThroughHistory(int by);
    bool handleKey(QWidget& widget, QKeyEvent& key);
    void showPictureMenu(QPoint onScreen);
    void offerNextSteps();
    QAction* commandCalled(const char* name) const { return findChild<QAction*>(name, Qt::FindDirectChildrenOnly); }
    void applyPreferences();
    void refresh();
    void showReadout();

    Preferences& preferences_;
    Workspace workspace_;
    QWidget* header_;
    QMenuBar* menus_;
    QTabBar* tabs_;
    QSplitter* splitter_;
    SourceTree* tree_;
    RunPanel* run_;
    CallPanel* call_;
    QStackedWidget* pages_;
    WelcomePage* welcome_ = nullptr;
    InspectPage* inspect_;
    DiffPage* diff_;
    Img2colPage* img2col_;
    LearnPage* learn_;
    OverviewPage* overview_;
    ElidedLabel* caption_;
    bool projecting_ = false;
    bool isCurrent_ = true;
    bool isNarrow_ = false;
    History history_;
    QEvent::Type gesture_ = QEvent::None;  ///< Scrolling or typing, which makes one step for as long as it goes on.
    QDeadlineTimer gestureEnd_;
    StatusBar* status_;
    MessageBar* trouble_;
    std::vector<std::pair<QAction*, Needs>> commands_;
    JobSlot example_;
    JobSlot pairing_;
};

/// Where a window leaves its tabs when it closes.
Path lastSessionFile();

}  // namespace tilescope::ui
