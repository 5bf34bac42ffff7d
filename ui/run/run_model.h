#pragma once

#include <QAbstractItemModel>

#include "core/verdict/run_result.h"

namespace tilescope::ui {

using SharedResult = std::shared_ptr<const RunResult>;

/// The calls of a run as a tree. With a filter, or sorted by a figure, they are a flat list.
class RunModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : uint8_t { kName, kError, kVerdict, kColumnCount };
    /// What is drawn dimly after a name.
    static constexpr int kDetailRole = Qt::UserRole;
    /// The colour of the worst failure inside a branch, if there is one.
    static constexpr int kHiddenFailureRole = Qt::UserRole + 1;

    using QAbstractItemModel::QAbstractItemModel;

    const SharedResult& result() const { return result_; }
    /// A later state of the same result keeps the rows as they are. Returns whether they are new.
    bool setResult(SharedResult result);
    void setFilter(const QString& text);
    void sort(int column, Qt::SortOrder order) override;

    std::optional<uint32_t> callAt(const QModelIndex& index) const;
    /// Invalid if the filter hides it.
    QModelIndex indexOf(uint32_t call) const;

    static QColor colourOf(CallResult::State state);
    static QString verdictOf(CallResult::State state);

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return kColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    static constexpr uint32_t kHidden = UINT32_MAX;
    /// The first nodes are the calls, and the others the root and the headings.
    struct Node {
        uint32_t parent = kHidden;
        uint32_t row = 0;
        uint32_t firstChild = 0;
        uint32_t childCount = 0;
    };
    struct Heading {
        QString text;
        Range calls;
        CallResult::State worst = CallResult::State::Pending;
    };

    bool isFlat() const { return !filter_.empty() || sortColumn_ != kName; }
    uint32_t root() const { return result_ ? static_cast<uint32_t>(result_->calls.size()) : 0; }
    void rebuild();
    void buildTree();
    void buildList();
    void markHeadings();
    uint32_t addHeading(QString text, Range calls);
    void adopt(uint32_t parent, std::span<const uint32_t> children);
    std::vector<uint32_t> siblingsIn(Range calls) const;
    QVariant dataOfCall(uint32_t number, int column, int role) const;

    SharedResult result_;
    std::string filter_;
    int sortColumn_ = kName;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
    std::vector<Node> nodes_{1};
    std::vector<Heading> headings_{1};
    std::vector<uint32_t> children_;
};

}  // namespace tilescope::ui
