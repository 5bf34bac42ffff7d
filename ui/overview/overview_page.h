#pragma once

#include <QSortFilterProxyModel>
#include <QTreeView>

#include "ui/overview/overview_model.h"
#include "ui/state/workspace.h"
#include "ui/support/file_watcher.h"
#include "ui/support/message_bar.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// The table of all tensors in the file or the folder that the workspace names. It reads once it is seen.
class OverviewPage : public QWidget {
    Q_OBJECT

public:
    explicit OverviewPage(Workspace& workspace);

    void reload();
    void focusFilter();

signals:
    void chosen(const tilescope::SourceName& source, const std::optional<tilescope::Index>& element);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void follow();
    void present(Overview overview, bool isWhole);
    void showHeadline(bool isWhole);
    void arrange();
    void openFewBranches(const QModelIndex& parent);
    void open(const QModelIndex& index);
    const Overview::Row* firstWithNaN() const;

    Workspace& workspace_;
    std::optional<std::pair<Path, OptionBook>> shown_;
    OverviewModel* model_;
    QSortFilterProxyModel* sorted_;
    ElidedLabel* headline_;
    ElidedLabel* totals_;
    QPushButton* showNaN_;
    QLineEdit* filter_;
    MessageBar* warnings_;
    QTreeView* table_;
    FileWatcher watcher_;
    JobSlot reading_;
};

}  // namespace tilescope::ui
