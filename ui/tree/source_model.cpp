#include "ui/tree/source_model.h"

#include <unordered_set>

#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

SourceNode* pointerOf(const QModelIndex& index) {
    return static_cast<SourceNode*>(index.internalPointer());
}

void renumber(SourceNode& node, size_t from) {
    for (size_t row = from; row < node.children.size(); ++row) {
        node.children[row]->parent = &node;
        node.children[row]->row = static_cast<int>(row);
    }
}

/// The child that the rest of a path leads into.
const SourceNode* childToward(const SourceNode& node, const Path& rest) {
    const std::string first = *rest.begin();
    for (const auto& child : node.children) {
        if (child->key.starts_with(first) && (liesIn(rest, child->key) || liesIn(child->key, rest))) return child.get();
    }
    return nullptr;
}

}  // namespace

SourceModel::SourceModel(Machine& machine)
    : machine_(machine), watcher_(machine.session(), [this](const Path& path) { relist(top_, path); }) {
    top_.listed = true;
}

void SourceModel::addRoot(std::unique_ptr<SourceNode> root) {
    SourceNode& added = *root;
    insert(top_, static_cast<int>(top_.children.size()), {&root, 1});
    list(added);
}

void SourceModel::removeRoot(int row) {
    remove(top_, row, row + 1);
}

const SourceNode& SourceModel::nodeAt(const QModelIndex& index) const {
    return index.isValid() ? *pointerOf(index) : top_;
}

QModelIndex SourceModel::indexOf(const SourceNode& node) const {
    return &node == &top_ ? QModelIndex() : createIndex(node.row, 0, &node);
}

const SourceNode* SourceModel::nearest(const SourceName& source) const {
    for (const auto& root : top_.children) {
        if (!liesIn(source.path, root->key)) continue;
        const SourceNode* node = root.get();
        while (!liesIn(node->source().path, source.path)) {
            const SourceNode* child = childToward(*node, source.path.lexically_relative(node->source().path));
            if (child == nullptr) return node;
            node = child;
        }
        if (node->kind != SourceNode::Kind::File) return node;
        const auto tensor =
            std::ranges::find_if(node->children, [&](const auto& child) { return child->key == source.tensor; });
        return tensor == node->children.end() ? node : tensor->get();
    }
    return nullptr;
}

QModelIndex SourceModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? indexOf(*nodeAt(parent).children[row]) : QModelIndex();
}

QModelIndex SourceModel::parent(const QModelIndex& child) const {
    return child.isValid() ? indexOf(*pointerOf(child)->parent) : QModelIndex();
}

int SourceModel::rowCount(const QModelIndex& parent) const {
    return static_cast<int>(nodeAt(parent).children.size());
}

bool SourceModel::hasChildren(const QModelIndex& parent) const {
    const SourceNode& node = nodeAt(parent);
    return node.listed ? !node.children.empty() : node.mayHaveChildren;
}

bool SourceModel::canFetchMore(const QModelIndex& parent) const {
    const SourceNode& node = nodeAt(parent);
    return (node.mayHaveChildren || node.isListedOnceChosen) && !node.listed && !node.listing;
}

void SourceModel::fetchMore(const QModelIndex& parent) {
    if (canFetchMore(parent)) list(*pointerOf(parent));
}

QVariant SourceModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const SourceNode& node = nodeAt(index);
    if (role == Qt::ToolTipRole) return plainToolTip((pathText(node.source().text()) + "\n" + node.problem).trimmed());
    return role == Qt::DisplayRole ? QVariant(node.name) : QVariant();
}

void SourceModel::list(SourceNode& node) {
    const Path path = node.source().path;
    if (!node.listing) node.listing = std::make_unique<JobSlot>(tr("Listing"));
    const auto take = [this, &node](ListedEntries reply) {
        const auto listed = std::make_shared<ListedEntries>(std::move(reply));
        node.listing->prepare([listed](const Job&) { return SourceNode::childrenOf(std::move(listed->entries)); },
                              [this, &node, listed](SourceNode::List children) {
                                  node.listed = true;
                                  node.problem = qs(listed->problem);
                                  merge(node, std::move(children));
                                  for (const auto& [looked, stamp] : listed->files) watcher_.watch(looked, stamp);
                                  Q_EMIT dataChanged(indexOf(node), indexOf(node));
                                  Q_EMIT this->listed();
                              });
    };
    node.listing->ask(machine_.session(), requests::List{path, node.kind == SourceNode::Kind::Folder, true}, take,
                      [this, take, path](const Failure& failure) {
                          if (!failure.isLinkLost) return take({.problem = failure.text.toStdString()});
                          machine_.whenBack(this, [this, path] {
                              if (const SourceNode* lost = nearest({path})) list(*pointerOf(indexOf(*lost)));
                          });
                      });
}

void SourceModel::relist(SourceNode& under, const Path& path) {
    for (const auto& child : under.children) {
        if (child->kind == SourceNode::Kind::Folder && child->source().path != path && child->standsFor({path}))
            return list(under);
        if (child->listed) child->source().path == path ? list(*child) : relist(*child, path);
    }
}

/// Rows that stay keep their selection and their own children.
void SourceModel::merge(SourceNode& node, SourceNode::List fresh) {
    SourceNode::List& old = node.children;
    std::unordered_set<std::string_view> freshKeys;
    if (!old.empty())
        std::ranges::transform(fresh, std::inserter(freshKeys, freshKeys.end()),
                               [](const auto& child) { return std::string_view(child->key); });
    for (int end = static_cast<int>(old.size()); end > 0; --end) {
        int first = end;
        while (first > 0 && !freshKeys.contains(old[first - 1]->key)) --first;
        if (first < end) remove(node, first, end);
        end = first;
    }
    for (size_t row = 0; row < fresh.size(); ++row) {
        size_t end = row;
        while (end < fresh.size() && (row >= old.size() || fresh[end]->key != old[row]->key)) ++end;
        if (end > row) insert(node, static_cast<int>(row), std::span(fresh).subspan(row, end - row));
        row = end;
        if (row < fresh.size() && node.kind == SourceNode::Kind::File) {
            old[row]->name = fresh[row]->name;
            old[row]->detail = fresh[row]->detail;
            old[row]->problem = fresh[row]->problem;
            Q_EMIT dataChanged(indexOf(*old[row]), indexOf(*old[row]));
        }
    }
}

void SourceModel::insert(SourceNode& node, int row, std::span<std::unique_ptr<SourceNode>> children) {
    beginInsertRows(indexOf(node), row, row + static_cast<int>(children.size()) - 1);
    node.children.insert(node.children.begin() + row, std::make_move_iterator(children.begin()),
                         std::make_move_iterator(children.end()));
    renumber(node, row);
    endInsertRows();
}

void SourceModel::remove(SourceNode& node, int first, int end) {
    beginRemoveRows(indexOf(node), first, end - 1);
    node.children.erase(node.children.begin() + first, node.children.begin() + end);
    renumber(node, first);
    endRemoveRows();
}

}  // namespace tilescope::ui
