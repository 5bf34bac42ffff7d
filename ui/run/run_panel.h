#pragma once

#include <QTreeView>

#include "ui/dialogs/exporter.h"
#include "ui/panels/verdict_badge.h"
#include "ui/run/error_plot.h"
#include "ui/state/workspace.h"
#include "ui/support/file_watcher.h"
#include "ui/support/jobs.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// Two runs, or one that is checked: what that comes to, the error by call, and a tree that fills as it is computed.
class RunPanel : public QWidget {
    Q_OBJECT

public:
    /// Takes up the run that the workspace has already.
    explicit RunPanel(Workspace& workspace);

    /// Does nothing but close the panel if the two sources turn out to be one pair.
    void start(const RunRequest& request);
    /// Runs again, and keeps the selected call. Does nothing if there is no run.
    void restart();
    void stop();
    void select(uint32_t call);
    /// To the next or the previous row.
    void step(bool forward);
    /// To the same call in the next or the previous layer, step or rank.
    void stepToTwin(bool forward);
    void focusFilter();
    void askToExportReport();
    bool isExporting() const { return exporter_.busy(); }
    /// A pair to show. Its files are watched ahead of the rest from now on.
    RunPairShown favour(const SharedResult& result, uint32_t pair);

    bool active() const { return active_; }
    /// With the tolerance and the other options of the workspace. None once it is stopped.
    std::optional<RunRequest> request() const;
    bool isCheck() const { return request_ && request_->isCheck(); }

    bool finished() const { return isFinished_; }
    const QString& problem() const { return problem_; }
    bool compares(const Path& root) const {
        return request_ && (root == request_->actual || root == request_->expected);
    }

signals:
    void stateChanged();
    /// Without a result if there is no call any more.
    void callChosen(const tilescope::ui::SharedResult& result, uint32_t call);
    void reported(const QString& text, tilescope::ui::MessageBar::Tone tone);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// What can be said so far.
    struct Status {
        SharedResult result;
        Held<RunResult> held;
        QString headline;
        QString details;
        std::optional<bool> passes;
        std::optional<uint32_t> telling;  ///< The call to open.
    };
    static Status statusOf(const JudgedRun& judged);

    void arrange();
    void compare();
    void setActive(bool active);
    void showStatus(const Status& status);
    void finish(JudgedRun judged);
    void fail(const QString& problem);
    void revealSelected();
    void open(uint32_t call);

    Workspace& workspace_;
    std::optional<RunRequest>& request_;  ///< These two are the Document's.
    std::optional<uint32_t>& selected_;
    Held<RunResult> held_;
    bool active_ = false;
    bool isFinished_ = false;
    QString problem_;
    bool isChosenByUser_ = false;  ///< Else the selection is a stand-in, until there is a better one.
    bool rowsAreStale_ = false;    ///< They are those of the comparison before.

    RunModel* model_;
    VerdictBadge* badge_;
    QLabel* headline_;
    QLabel* details_;
    ErrorPlot* plot_;
    QLineEdit* filter_;
    QPushButton* report_;
    QTreeView* tree_;
    FileWatcher watcher_;
    JobSlot comparing_;
    Exporter exporter_;
};

}  // namespace tilescope::ui
