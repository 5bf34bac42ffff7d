#pragma once

#include <QAbstractItemModel>

#include "ui/state/machine.h"
#include "ui/support/file_watcher.h"
#include "ui/tree/source_node.h"

namespace tilescope::ui {

/// The open folders and files. Each is listed off the interface thread when it is first expanded, and again when it
/// changes on disk.
class SourceModel : public QAbstractItemModel {
    Q_OBJECT

public:
    explicit SourceModel(Machine& machine);

    void addRoot(std::unique_ptr<SourceNode> root);
    void removeRoot(int row);
    const SourceNode& top() const { return top_; }
    const SourceNode& nodeAt(const QModelIndex& index) const;
    QModelIndex indexOf(const SourceNode& node) const;
    /// The deepest node that is listed so far on the way to a source. Null if no root holds it.
    const SourceNode* nearest(const SourceName& source) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return 1; }
    bool hasChildren(const QModelIndex& parent) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;
    QVariant data(const QModelIndex& index, int role) const override;

signals:
    void listed();

private:
    void list(SourceNode& node);
    void merge(SourceNode& node, SourceNode::List fresh);
    void insert(SourceNode& node, int row, std::span<std::unique_ptr<SourceNode>> children);
    void remove(SourceNode& node, int first, int end);
    void relist(SourceNode& under, const Path& path);

    Machine& machine_;
    SourceNode top_;
    FileWatcher watcher_;
};

}  // namespace tilescope::ui
