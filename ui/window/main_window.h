#pragma once

#include <QMenuBar>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

#include "ui/pages/diff_page.h"
#include "ui/pages/img2col_page.h"
#include "ui/pages/inspect_page.h"
#include "ui/pages/learn_page.h"
#include "ui/pages/welcome_page.h"
#include "ui/run/call_panel.h"
#include "ui/run/run_panel.h"
#include "ui/tree/source_tree.h"
#include "ui/window/status_bar.h"

namespace tilescope::ui {

enum class Page : uint8_t { Inspect, Diff, Img2col, Learn };

class MainWindow : public QWidget {
    Q_OBJECT

public:
    /// The window changes the preferences as it is used; the caller saves them when it says so.
    explicit MainWindow(Preferences& preferences);
    ~MainWindow() override;

    /// Takes absolute paths. Two sources open on their diff, and two runs on their first divergence.
    void open(const std::vector<SourceName>& sources, const DiffOptions& options = {});
    /// Opens a dump or a folder of them, and checks each operator against its own inputs.
    void openAndCheck(const SourceName& source);
    /// Writes the built-in example into the user's cache folder, and opens it.
    void openExample();
    /// Opens what another window has open, in its place on the screen.
    void takeOverFrom(const MainWindow& other);
    void showPage(Page page) { tabs_->setCurrentIndex(static_cast<int>(page)); }

    Workspace& workspace() { return workspace_; }
    SourceTree& tree() const { return *tree_; }
    DiffPage& diffPage() const { return *diff_; }
    InspectPage& inspectPage() const { return *inspect_; }
    LearnPage& learnPage() const { return *learn_; }
    PicturePage& currentPage() const;
    /// Diff if that is shown, else Inspect.
    TensorPage& page() const;
    /// Why the window has no picture, if something is wrong.
    QString problem() const;

signals:
    void preferencesChanged();
    /// The preferences have another language, which only a new window speaks.
    void languageChosen();

protected:
    void closeEvent(QCloseEvent* event) override;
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
        Lesson
    };
    bool isMet(Needs needs) const;
    QAction* command(QMenu* menu, const char* name, const QString& text, const QKeySequence& key, Needs needs,
                     const std::function<void()>& run);
    QAction* toggle(QMenu* menu, const char* name, const QString& text, const QKeySequence& key, bool& preference);
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addDiffMenu();
    void addHelpMenu();
    void addLanguageMenu(QMenu* view);
    void copyCommand(const QString& line);
    void fillRecent(QMenu& menu);
    void askToExportPicture();

    void tryLesson(const Scene& scene);
    void setProjecting(bool projecting);
    void connectRun();
    /// The selected dump, or the selected folder.
    void checkCurrent();
    void check(const SourceName& source, bool isFolder);
    /// Gives the run or the check a compiled graph, or a map of names.
    void usePairing(const Path& file);
    void step(bool forward);
    void applyPreferences();
    void refresh();
    void showReadout();

    Preferences& preferences_;
    Workspace workspace_;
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
    bool projecting_ = false;
    StatusBar* status_;
    MessageBar* trouble_;
    std::vector<std::pair<QAction*, Needs>> commands_;
    JobSlot example_;
    JobSlot picture_;
};

}  // namespace tilescope::ui
