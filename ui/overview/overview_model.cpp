#include "ui/overview/overview_model.h"

#include <numeric>

#include "core/number/number_text.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

/// With the dot or the slash that ends it.
std::string_view partOfName(std::string_view name, size_t from) {
    const size_t end = name.find_first_of("./", from);
    return name.substr(from, end == std::string_view::npos ? end : end + 1 - from);
}

}  // namespace

void OverviewModel::setRows(std::vector<Overview::Row> rows) {
    if (!std::ranges::equal(rows, rows_, {}, &Overview::Row::source, &Overview::Row::source)) {
        beginResetModel();
        rows_ = std::move(rows);
        rebuild();
        return endResetModel();
    }
    // A proxy sorts once after this, where it would move row by row after dataChanged().
    Q_EMIT layoutAboutToBeChanged();
    rows_ = std::move(rows);
    sumUp();
    Q_EMIT layoutChanged();
}

void OverviewModel::setFlat(bool flat) {
    if (flat == isFlat_) return;
    beginResetModel();
    isFlat_ = flat;
    rebuild();
    endResetModel();
}

void OverviewModel::rebuild() {
    nodes_.assign(1, {});
    std::vector<size_t> all(rows_.size());
    std::iota(all.begin(), all.end(), 0);
    constexpr int kDeepest = 12;
    addBranches(0, all, 0, isFlat_ ? 0 : kDeepest);
    sumUp();
}

size_t OverviewModel::addNode(size_t parent, std::string name, std::optional<size_t> row) {
    nodes_[parent].children.push_back(nodes_.size());
    nodes_.push_back({std::move(name), parent, static_cast<int>(nodes_[parent].children.size()) - 1, row});
    return nodes_.size() - 1;
}

void OverviewModel::addBranches(size_t parent, const std::vector<size_t>& rows, size_t shared, int depth) {
    std::vector<std::vector<size_t>> branches;
    std::unordered_map<std::string_view, size_t> byPart;
    for (const size_t row : rows) {
        const std::string_view part = partOfName(rows_[row].name, shared);
        const bool isLeaf = depth == 0 || shared + part.size() == rows_[row].name.size();
        const size_t branch = isLeaf ? branches.size() : byPart.emplace(part, branches.size()).first->second;
        (branch == branches.size() ? branches.emplace_back() : branches[branch]).push_back(row);
    }
    for (const std::vector<size_t>& branch : branches) {
        const std::string& first = rows_[branch.front()].name;
        if (branch.size() == 1) {
            addNode(parent, first.substr(shared), branch.front());
            continue;
        }
        // Parts that all of a branch has in common share its row.
        size_t common = first.size() - 1;
        for (const size_t row : branch) {
            const std::string& name = rows_[row].name;
            common = std::min(
                {common, name.size() - 1, static_cast<size_t>(std::ranges::mismatch(first, name).in1 - first.begin())});
        }
        const size_t end = first.find_last_of("./", common - 1);
        addBranches(addNode(parent, first.substr(shared, end - shared), {}), branch, end + 1, depth - 1);
    }
}

void OverviewModel::sumUp() {
    for (Node& node : nodes_) {
        const Overview::Row* row = node.row ? &rows_[*node.row] : nullptr;
        node.tensors = row != nullptr ? 1 : 0;
        node.bytes = row != nullptr ? row->bytes : 0;
        node.figures = row != nullptr ? row->figures : TensorFigures();
    }
    for (size_t number = nodes_.size(); number-- > 1;) {
        const Node& node = nodes_[number];
        Node& above = nodes_[node.parent];
        above.tensors += node.tensors;
        above.bytes += node.bytes;
        if (!node.figures) above.figures.reset();
        if (!node.figures || !above.figures) continue;
        above.figures->absMax = std::max(above.figures->absMax, node.figures->absMax);
        above.figures->nan += node.figures->nan;
        above.figures->infinities += node.figures->infinities;
    }
}

const Overview::Row* OverviewModel::rowAt(const QModelIndex& index) const {
    const std::optional<size_t>& row = nodeAt(index).row;
    return row ? &rows_[*row] : nullptr;
}

QModelIndex OverviewModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeAt(parent).children[row]) : QModelIndex();
}

QModelIndex OverviewModel::parent(const QModelIndex& child) const {
    const size_t above = nodeAt(child).parent;
    return above == 0 ? QModelIndex() : createIndex(nodes_[above].place, 0, above);
}

int OverviewModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(nodeAt(parent).children.size());
}

std::optional<double> OverviewModel::numberOf(const Node& node, int column) const {
    if (column == kName) return node.place;
    if (column == kSize) return static_cast<double>(node.bytes);
    if (column == kShape && node.row) return static_cast<double>(rows_[*node.row].shape.count());
    if (column < kSize || !node.figures) return std::nullopt;
    if (column == kAbsMax) return node.figures->absMax;
    if (column == kDeviation) return node.figures->deviation;
    return static_cast<double>(column == kNaN ? node.figures->nan : node.figures->infinities);
}

QString OverviewModel::textOf(const Node& node, int column) const {
    const Overview::Row* row = node.row ? &rows_[*node.row] : nullptr;
    if (column == kName) return pathText(node.name);
    if (row != nullptr && !row->problem.empty() && column == kAbsMax) return tr("unreadable");
    if (row != nullptr && row->layout.empty()) return {};
    if (column == kSize) return bytesText(node.bytes);
    if (column > kSize) {
        const std::optional<double> number = numberOf(node, column);
        return !number          ? QString()
               : column >= kNaN ? countText(column == kNaN ? node.figures->nan : node.figures->infinities)
                                : qs(numberText(*number));
    }
    if (row == nullptr) return column == kShape ? tr("%1 tensors").arg(countText(node.tensors)) : QString();
    return qs(column == kShape ? row->shape.text() : column == kType ? std::string(nameOf(row->dtype)) : row->layout);
}

QVariant OverviewModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Node& node = nodeAt(index);
    const int column = index.column();
    const std::string& problem = node.row ? rows_[*node.row].problem : std::string();
    const Theme& theme = Theme::current();
    switch (role) {
        case Qt::DisplayRole: return textOf(node, column);
        case kSortRole:
            if (column == kType || column == kLayout) return textOf(node, column);
            return numberOf(node, column).value_or(-1);
        case Qt::TextAlignmentRole:
            return (column >= kSize ? Qt::AlignRight | Qt::AlignVCenter : Qt::AlignLeft | Qt::AlignVCenter).toInt();
        case Qt::ToolTipRole: return problem.empty() ? QVariant() : plainToolTip(qs(problem));
        case Qt::ForegroundRole:
            if (!problem.empty()) return theme.caution;
            if (column >= kNaN)
                return numberOf(node, column) > 0 ? (column == kNaN ? theme.bad : theme.caution) : theme.dimText;
            return !node.row && column != kName ? theme.dimText : QVariant();
        default: return {};
    }
}

QVariant OverviewModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (role == Qt::TextAlignmentRole)
        return (section >= kSize ? Qt::AlignRight | Qt::AlignVCenter : Qt::AlignLeft | Qt::AlignVCenter).toInt();
    if (role == Qt::ToolTipRole && (section == kAbsMax || section == kDeviation)) return tr("Of the finite values");
    if (role == Qt::InitialSortOrderRole) return section >= kSize ? Qt::DescendingOrder : Qt::AscendingOrder;
    if (role != Qt::DisplayRole) return {};
    return QStringList{tr("Name"), tr("Shape"), tr("Type"), tr("Layout"), tr("Size"), "absmax", "std", "NaN", "Inf"}
        .value(section);
}

}  // namespace tilescope::ui
