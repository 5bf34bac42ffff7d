#include "ui/tree/source_tree.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QScopedValueRollback>

#include "core/formats/shards.h"
#include "core/io/folder.h"
#include "ui/support/text.h"
#include "ui/support/widgets.h"
#include "ui/tree/partner.h"
#include "ui/tree/source_delegate.h"

namespace tilescope::ui {
namespace {

using Kind = SourceNode::Kind;

/// What to show of a folder at first: the index of its shards, else its first operator, else its first file that may
/// hold tensors, else its first entry.
const SourceNode* firstIn(const SourceNode& folder) {
    auto file = std::ranges::find_if(folder.children,
                                     [](const auto& child) { return child->key.ends_with(kShardIndexEnding); });
    if (file == folder.children.end()) {
        file = std::ranges::find_if(folder.children, [](const auto& child) {
            return child->kind == Kind::File && !isNamedAsOtherKind(child->key);
        });
    }
    if (file != folder.children.end()) return file->get();
    return folder.children.empty() ? nullptr : folder.children.front().get();
}

void collectTensors(const SourceNode& node, std::vector<SourceName>& names) {
    constexpr size_t kMost = 200;
    for (const auto& child : node.children) {
        if (names.size() == kMost) return;
        if (!child->mayHaveChildren && child->children.empty()) names.push_back(child->source());
        collectTensors(*child, names);
    }
}

}  // namespace

std::vector<SourceName> SourceTree::listedTensors() const {
    std::vector<SourceName> names;
    collectTensors(model_.top(), names);
    return names;
}

SourceTree::SourceTree(Workspace& workspace)
    : workspace_(workspace),
      model_(workspace.machine()),
      filter_(new SourceFilter(model_, this)),
      filterEdit_(new QLineEdit),
      view_(new QTreeView) {
    filterEdit_->setObjectName("filter");
    filterEdit_->setPlaceholderText(tr("Filter…"));
    filterEdit_->setClearButtonEnabled(true);
    // A row that goes must not hand the selection to its neighbour. This has to be connected before the view is.
    connect(filter_, &QAbstractItemModel::rowsAboutToBeRemoved, this,
            [this](const QModelIndex& parent, int first, int last) {
                for (QModelIndex at = view_->currentIndex(); at.isValid(); at = at.parent()) {
                    if (at.parent() == parent && at.row() >= first && at.row() <= last)
                        return view_->selectionModel()->clear();
                }
            });
    view_->setObjectName("sources");
    view_->setModel(filter_);
    view_->setItemDelegate(new SourceDelegate(*filter_, workspace_));
    view_->setHeaderHidden(true);
    view_->setUniformRowHeights(true);
    view_->setFrameShape(QFrame::NoFrame);
    view_->setContextMenuPolicy(Qt::CustomContextMenu);
    view_->viewport()->setBackgroundRole(QPalette::Window);
    auto* top = box<QHBoxLayout>(nullptr, 5, 7);
    top->addWidget(filterEdit_);
    auto* layout = box<QVBoxLayout>(this, 0);
    layout->addLayout(top);
    layout->addWidget(view_);

    connect(filterEdit_, &QLineEdit::textChanged, filter_, &SourceFilter::setText);
    connect(filterEdit_, &QLineEdit::returnPressed, this, [this] {
        if (!filterEdit_->text().trimmed().isEmpty()) openMatch({});
        view_->setFocus();
    });
    connect(view_, &QWidget::customContextMenuRequested, this, &SourceTree::showMenu);
    connect(&workspace_, &Workspace::changed, view_->viewport(), qOverload<>(&QWidget::update));
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (selecting_ || selected.isEmpty()) return;
                revealing_.reset();
                const SourceNode& node = filter_->nodeAt(selected.first().topLeft());
                if (node.kind != Kind::Folder) choose(node.source());
            });
    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] {
        if (const SourceNode* node = current(); node != nullptr && node->isListedOnceChosen)
            model_.fetchMore(model_.indexOf(*node));
        Q_EMIT currentChanged();
    });
    connect(&model_, &SourceModel::listed, this, [this] {
        continueRevealing();
        if (workspace_.partner().path.empty() && !workspace_.isChecking() && !workspace_.selected().path.empty())
            choose(workspace_.selected());
    });
    if (const std::vector<SourceName>& roots = workspace.document().roots; !roots.empty())
        addRoots(roots, [this](const std::vector<Identity>&) { followWorkspace(); });
}

void SourceTree::addRoots(const std::vector<SourceName>& sources, const Opened& then) {
    opening_.remove_if([](const JobSlot& slot) { return !slot.busy(); });
    opening_.emplace_back(tr("Opening"))
        .ask(
            workspace_.session(), requests::Identify{sources},
            [this, then](const std::vector<Identity>& added) {
                for (const Identity& each : added) {
                    if (model_.nearest(each.name) != nullptr) continue;
                    model_.addRoot(SourceNode::rootOf(each.entry));
                    view_->expand(filter_->indexOf(*model_.top().children.back()));
                }
                noteRoots();
                then(added);
            },
            [=, this](const Failure& failure) {
                if (failure.isLinkLost) workspace_.machine().whenBack(this, [=, this] { addRoots(sources, then); });
            });
}

void SourceTree::noteRoots() {
    workspace_.notes().roots.clear();
    for (const auto& root : model_.top().children) workspace_.notes().roots.push_back(root->source());
    Q_EMIT rootsChanged();
}

void SourceTree::open(const std::vector<SourceName>& sources, const Opened& then) {
    addRoots(sources, [this, then](const std::vector<Identity>& added) {
        if (added.size() == 2) {
            const bool isFolder = added[1].entry.kind == Kind::Folder;
            expectedWasChosen_ = !isFolder;
            if (isFolder) lastPartner_ = {added[1].name.path / "any", ""};
            workspace_.choose({}, isFolder ? SourceName() : added[1].name);
        }
        fitsNames_ = true;
        reveal(added.front().name);
        if (then) then(added);
    });
}

void SourceTree::followWorkspace() {
    expectedWasChosen_ = true;
    reveal(workspace_.selected());
}

void SourceTree::openExpected(const SourceName& source) {
    addRoots({source}, [this](const std::vector<Identity>& added) {
        expectedWasChosen_ = true;
        workspace_.choose(workspace_.selected(), added.front().name);
    });
}

void SourceTree::choose(const SourceName& actual) {
    const SourceName& expected = workspace_.partner();
    const SourceName before = workspace_.selected();
    if (actual != before) previous_ = before;
    if (!expected.path.empty()) lastPartner_ = expected;
    // A run chose that partner for that tensor alone.
    if (actual != before && workspace_.fromRun()) expectedWasChosen_ = false;
    // What the user chose stays, until they move on to another tensor that has a partner by name.
    const bool keeps = expectedWasChosen_ && (before.path.empty() || actual == before);
    const auto partner = keeps ? std::nullopt : findPartner(model_.top(), actual, lastPartner_);
    expectedWasChosen_ = expectedWasChosen_ && !partner;
    workspace_.choose(actual, partner.value_or(expectedWasChosen_ ? expected : SourceName()));
}

void SourceTree::reveal(const SourceName& source) {
    filterEdit_->clear();
    revealing_ = source;
    continueRevealing();
}

void SourceTree::continueRevealing() {
    const SourceNode* node = revealing_ ? model_.nearest(*revealing_) : nullptr;
    if (node == nullptr || !revealing_) return;
    const SourceName wanted = *revealing_;
    const bool arrived = node->standsFor(wanted);
    if ((node->mayHaveChildren || node->isListedOnceChosen) && !node->listed &&
        (!arrived || node->kind == Kind::Folder))
        return model_.fetchMore(model_.indexOf(*node));
    if (const SourceNode* first = arrived && node->kind == Kind::Folder ? firstIn(*node) : nullptr)
        return reveal(first->source());
    revealing_.reset();
    select(*node);
    if (std::exchange(fitsNames_, false)) Q_EMIT widthWanted(widthFor(*node));
    choose(wanted);  // If it is not there, the page says why.
}

int SourceTree::widthFor(const SourceNode& shown) const {
    constexpr size_t kMostMeasured = 200;
    constexpr int kMargins = 36;
    const SourceNode& parent = shown.kind == Kind::File && shown.parent == &model_.top() ? shown : *shown.parent;
    int width = 0;
    for (const auto& row : std::span(parent.children).first(std::min(parent.children.size(), kMostMeasured)))
        width = std::max(width, fontMetrics().horizontalAdvance(row->name + row->detail));
    for (const SourceNode* above = &parent; above != nullptr; above = above->parent) width += view_->indentation();
    return width + kMargins;
}

void SourceTree::select(const SourceNode& node) {
    const QScopedValueRollback quiet(selecting_, true);
    view_->setCurrentIndex(filter_->indexOf(node));
    view_->scrollTo(view_->currentIndex());
}

const SourceNode* SourceTree::current() const {
    return view_->currentIndex().isValid() ? &filter_->nodeAt(view_->currentIndex()) : nullptr;
}

std::optional<Path> SourceTree::currentFolder() const {
    for (const SourceNode* node = current(); node != nullptr && node != &model_.top(); node = node->parent) {
        if (node->kind == Kind::Folder) return node->source().path;
    }
    return std::nullopt;
}

std::optional<Path> SourceTree::currentCollection() const {
    const SourceNode* node = current();
    if (node == nullptr) return std::nullopt;
    const SourceNode& file = node->kind == Kind::Tensor ? *node->parent : *node;
    const bool isCollection =
        file.kind == Kind::File && (file.children.size() > 1 || (!file.listed && file.mayHaveChildren));
    // A dump's few tensors are more telling among those of its run.
    return isCollection && !(file.dump && currentFolder()) ? file.source().path : currentFolder();
}

void SourceTree::offer(QAction* overview) {
    QPushButton* made = button("overview", tr("Overview"), tr("A table of all tensors, with their statistics (Ctrl+0)"),
                               [overview] { overview->trigger(); });
    made->setCheckable(true);
    layout()->itemAt(0)->layout()->addWidget(made);
    connect(overview, &QAction::changed, made, [=] {
        made->setChecked(overview->isChecked());
        made->setVisible(overview->isEnabled());
    });
}

bool SourceTree::openMatch(const QModelIndex& parent) {
    for (int row = 0; row < filter_->rowCount(parent); ++row) {
        const QModelIndex index = filter_->index(row, 0, parent);
        const SourceNode& node = filter_->nodeAt(index);
        if (node.kind != Kind::Folder && filter_->matches(node) && (parent.isValid() || node.children.empty())) {
            view_->setCurrentIndex(index);
            return true;
        }
        if (openMatch(index)) return true;
    }
    return false;
}

void SourceTree::useCurrentAsExpected() {
    const SourceName expected = workspace_.selected();
    if (expected.path.empty()) return;
    expectedWasChosen_ = true;
    const SourceName actual = previous_.path.empty() ? expected : previous_;
    workspace_.choose(actual, expected);
    reveal(actual);
}

void SourceTree::swapSides() {
    previous_ = workspace_.partner();
    if (!previous_.path.empty()) useCurrentAsExpected();
}

void SourceTree::closeCurrent() {
    const SourceNode* root = current();
    if (root == nullptr) return;
    while (root->parent != &model_.top()) root = root->parent;
    Q_EMIT rootClosed(root->source().path);
    model_.removeRoot(root->row);
    const auto ifOpen = [this](const SourceName& name) {
        return model_.nearest(name) != nullptr ? name : SourceName();
    };
    previous_ = ifOpen(previous_);
    workspace_.choose(ifOpen(workspace_.selected()), ifOpen(workspace_.partner()));
    if (workspace_.selected().path.empty() && !empty()) reveal(model_.top().children.front()->source());
    noteRoots();
}

void SourceTree::step(bool forward) {
    QModelIndex at = view_->currentIndex();
    do {
        at = forward ? view_->indexBelow(at) : view_->indexAbove(at);
    } while (at.isValid() && (filter_->nodeAt(at).kind == Kind::Folder || view_->isExpanded(at)));
    if (at.isValid()) view_->setCurrentIndex(at);
}

void SourceTree::focusFilter() {
    filterEdit_->setFocus();
    filterEdit_->selectAll();
}

void SourceTree::showMenu(const QPoint& position) {
    const SourceNode* node = current();
    if (node == nullptr) return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (node->kind != Kind::Folder) menu->addAction(tr("Use as Expected"), this, &SourceTree::useCurrentAsExpected);
    menu->addAction(tr("Check Against Reference"), this, &SourceTree::checkAsked);
    menu->addAction(tr("Copy Path"),
                    [path = pathText(node->source().text())] { QApplication::clipboard()->setText(path); });
    menu->addAction(tr("Close"), this, &SourceTree::closeCurrent);
    menu->popup(view_->viewport()->mapToGlobal(position));
}

}  // namespace tilescope::ui
