#pragma once

#include <QTreeView>

#include "ui/panels/verdict_badge.h"
#include "ui/run/error_plot.h"
#include "ui/run/run_watcher.h"
#include "ui/support/jobs.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// Two runs, or one that is checked: what that comes to, the error by call, and a tree that fills as it is computed.
class RunPanel : public QWidget {
    Q_OBJECT

public:
    RunPanel();

    /// Does nothing but close the panel if the two sources turn out to be one pair. Without a call to select, it
    /// selects the culprit.
    void start(const RunRequest& request, std::optional<uint32_t> call = std::nullopt);
    /// Runs again with a change to the request, and keeps the selected call. Does nothing if there is no run.
    void restart(const std::function<void(RunRequest&)>& change);
    void stop();
    void select(uint32_t call);
    /// To the next or the previous row.
    void step(bool forward);
    /// To the same call in the next or the previous layer, step or rank.
    void stepToTwin(bool forward);
    void focusFilter();
    void askToExportReport();
    /// Its files are watched ahead of the rest.
    void favour(const RunResult& result, const RunPair& shown) { watcher_.favour(result, shown); }

    bool active() const { return active_; }
    /// None once it is stopped.
    const std::optional<RunRequest>& request() const { return request_; }
    bool isCheck() const { return request_ && request_->isCheck(); }
    std::optional<uint32_t> selectedCall() const { return selected_; }
    bool finished() const { return isFinished_; }
    const QString& problem() const { return problem_; }
    bool compares(const Path& root) const {
        return request_ && (root == request_->actual || root == request_->expected);
    }

signals:
    void stateChanged();
    /// Without a result if there is no call any more.
    void callChosen(const tilescope::ui::SharedResult& result, uint32_t call);
    void reported(const QString& text, bool succeeded);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// What can be said so far.
    struct Status {
        SharedResult result;
        QString headline;
        QString details;
        std::optional<bool> passes;
        std::optional<uint32_t> telling;  ///< The call to open.
    };
    static Status statusOf(SharedResult shared, bool complete);

    void arrange();
    void compare();
    void setActive(bool active);
    void showStatus(const Status& status);
    void finish(const Status& status);
    void revealSelected();
    void open(uint32_t call);

    std::optional<RunRequest> request_;
    bool active_ = false;
    bool isFinished_ = false;
    QString problem_;
    std::optional<uint32_t> selected_;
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
    RunWatcher watcher_{[this] { restart([](RunRequest&) {}); }};
    JobSlot comparing_;
    JobSlot reporting_;
};

}  // namespace tilescope::ui
