#pragma once

#include <QAbstractItemModel>

#include "core/session/overview.h"

namespace tilescope::ui {

/// The rows of an overview, as a tree by the parts of their names, or flat. A branch sums up what it holds.
class OverviewModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : uint8_t { kName, kShape, kType, kLayout, kSize, kAbsMax, kDeviation, kNaN, kInfinities, kColumns };
    static constexpr int kSortRole = Qt::UserRole;

    using QAbstractItemModel::QAbstractItemModel;

    /// The tree stays if the tensors are the same.
    void setRows(std::vector<Overview::Row> rows);
    void setFlat(bool flat);
    const std::vector<Overview::Row>& rows() const { return rows_; }
    /// Null for a branch.
    const Overview::Row* rowAt(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return kColumns; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Node {
        std::string name;
        size_t parent = 0;
        int place = 0;
        std::optional<size_t> row;
        std::vector<size_t> children;
        int64_t tensors = 0;
        int64_t bytes = 0;
        std::optional<TensorFigures> figures;  ///< Of a branch, once all of it is read.
    };

    const Node& nodeAt(const QModelIndex& index) const { return nodes_[index.isValid() ? index.internalId() : 0]; }
    void rebuild();
    size_t addNode(size_t parent, std::string name, std::optional<size_t> row);
    /// The names of these rows agree in their first `shared` bytes.
    void addBranches(size_t parent, const std::vector<size_t>& rows, size_t shared, int depth);
    void sumUp();
    std::optional<double> numberOf(const Node& node, int column) const;
    QString textOf(const Node& node, int column) const;

    std::vector<Overview::Row> rows_;
    std::vector<Node> nodes_{1};  ///< The root first, and each before its children.
    bool isFlat_ = false;
};

}  // namespace tilescope::ui
