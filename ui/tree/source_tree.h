#pragma once

#include <QLineEdit>
#include <QTreeView>
#include <list>

#include "ui/state/workspace.h"
#include "ui/tree/source_model.h"

namespace tilescope::ui {

class SourceFilter;

/// The list of open files, and the choice of actual and expected that is made in it.
class SourceTree : public QWidget {
    Q_OBJECT

public:
    using Opened = std::function<void(const std::vector<Identity>&)>;

    /// Lists the roots that the workspace has already.
    explicit SourceTree(Workspace& workspace);

    /// Adds the sources to the list. The first becomes the actual one, and a second the expected one.
    void open(const std::vector<SourceName>& sources, const Opened& then = {});
    /// Selects what the workspace has chosen, and leaves the choice as it is.
    void followWorkspace();
    /// A listing that is still on its way then selects nothing.
    void stopRevealing() { revealing_.reset(); }

    void openExpected(const SourceName& source);
    /// Makes the selected tensor the expected one, and goes back to the one before it.
    void useCurrentAsExpected();
    void swapSides();
    void closeCurrent();
    /// Selects the next or the previous file or tensor.
    void step(bool forward);
    void focusFilter();

    /// The first few tensors that are listed so far, and files that are one.
    std::vector<SourceName> listedTensors() const;
    bool isOnFolder() const { return current() != nullptr && current()->kind == SourceNode::Kind::Folder; }
    /// The selected folder, or the one that the selected file was opened with.
    std::optional<Path> currentFolder() const;
    /// The folder or the file of several tensors that is selected, or that holds what is.
    std::optional<Path> currentCollection() const;
    /// Puts a button for it beside the filter.
    void offer(QAction* overview);
    SourceModel& model() { return model_; }
    bool empty() const { return model_.top().children.empty(); }
    bool isOpening() const { return std::ranges::any_of(opening_, &JobSlot::busy); }

signals:
    void rootsChanged();
    void rootClosed(const tilescope::Path& root);
    void currentChanged();
    void checkAsked();
    /// So that the names of what was just opened show whole.
    void widthWanted(int width);

private:
    void addRoots(const std::vector<SourceName>& sources, const Opened& then);
    void noteRoots();
    void choose(const SourceName& actual);
    void reveal(const SourceName& source);
    void continueRevealing();
    int widthFor(const SourceNode& shown) const;
    void select(const SourceNode& node);
    /// False if nothing under the parent matches the filter.
    bool openMatch(const QModelIndex& parent);
    void showMenu(const QPoint& position);
    const SourceNode* current() const;

    Workspace& workspace_;
    SourceModel model_;
    SourceFilter* filter_;
    QLineEdit* filterEdit_;
    QTreeView* view_;
    std::optional<SourceName> revealing_;
    SourceName previous_;
    SourceName lastPartner_;
    bool expectedWasChosen_ = false;
    bool selecting_ = false;
    bool fitsNames_ = false;
    std::list<JobSlot> opening_;
};

}  // namespace tilescope::ui
