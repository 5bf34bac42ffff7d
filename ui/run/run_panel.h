#pragma once

#include <QSortFilterProxyModel>
#include <QTreeView>

#include "core/check/check_options.h"
#include "core/runs/compare_runs.h"
#include "ui/panels/verdict_badge.h"
#include "ui/run/error_plot.h"
#include "ui/support/jobs.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// Two runs, or one that is checked: what that comes to, the error by operator, and a table that fills as it is
/// computed.
class RunPanel : public QWidget {
    Q_OBJECT

public:
    RunPanel();

    /// Does nothing but close the panel if the two sources turn out to be one pair.
    void start(const SourceName& actual, const SourceName& expected, const DiffOptions& options);
    /// Checks each dump of a folder against its own inputs.
    void startCheck(const Path& folder, const CheckOptions& options);
    /// Checks again, and keeps the selected row.
    void setAttributes(const AttributeBook& attributes);
    /// Compares again, and keeps the selected row.
    void restart(const ToleranceOptions& tolerance);
    void stop();
    void step(bool forward);
    void focusFilter();
    void askToExportReport();

    bool active() const { return active_; }
    bool isCheck() const { return check_.has_value(); }
    bool finished() const { return result_ != nullptr; }
    const QString& problem() const { return problem_; }
    bool compares(const Path& root) const { return root == actual_.path || root == expected_.path; }

signals:
    void stateChanged();
    void pairChosen(const tilescope::RunPair& pair);
    void reported(const QString& text, bool succeeded);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// What can be said so far.
    struct Status {
        QString headline;
        QString details;
        std::optional<bool> passes;
        std::optional<int> culprit;
    };
    static Status statusOf(const RunResult& result, bool complete);

    void compare();
    void setActive(bool active);
    void showPairs(std::vector<RunPair> pairs);
    void showStatus(const Status& status);
    void finish(std::shared_ptr<const RunResult> result);
    bool maySelect() const;
    void select(int row);
    void openSelected();
    std::optional<int> selectedRow() const;

    SourceName actual_;
    SourceName expected_;
    DiffOptions options_;
    std::optional<CheckOptions> check_;
    bool active_ = false;
    QString problem_;
    std::optional<int> keptRow_;
    bool showsStandIn_ = false;  ///< The first row is selected only until there is a better one.
    std::shared_ptr<const RunResult> result_;
    Inputs inputs_;

    RunModel* model_;
    QSortFilterProxyModel* sorted_;
    VerdictBadge* badge_;
    QLabel* headline_;
    QLabel* details_;
    ErrorPlot* plot_;
    QLineEdit* filter_;
    QPushButton* report_;
    QTreeView* table_;
    JobSlot comparing_;
    JobSlot reporting_;
};

}  // namespace tilescope::ui
