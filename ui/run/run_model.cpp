#include "ui/run/run_model.h"

#include <QThreadPool>

#include "core/base/text.h"
#include "core/report/call_rows.h"
#include "core/report/summary.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

using CallState = CallResult::State;

/// A view lays out all the rows of an open branch at once.
constexpr size_t kMostSiblings = 10'000;

bool mentions(std::string_view text, std::string_view lowerCaseWord) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    return !std::ranges::search(text, lowerCaseWord, {}, lower).empty();
}

}  // namespace

bool RunModel::setResult(SharedResult result) {
    const bool isNew = !result || !result_ || result->actual != result_->actual;
    if (isNew) beginResetModel();
    // Freeing a million calls takes a second.
    QThreadPool::globalInstance()->start([old = std::exchange(result_, std::move(result))] {});
    if (isNew) {
        rebuild();
        endResetModel();
    } else if (rowCount() > 0) {
        markHeadings();
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, kColumnCount - 1));
    }
    return isNew;
}

void RunModel::setFilter(const QString& text) {
    beginResetModel();
    filter_ = lowerCase(text.trimmed().toStdString());
    rebuild();
    endResetModel();
}

void RunModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    sortColumn_ = column;
    sortOrder_ = order;
    rebuild();
    endResetModel();
}

void RunModel::rebuild() {
    nodes_.assign(root() + 1, {});
    headings_.assign(1, {});
    children_.clear();
    if (result_) isFlat() ? buildList() : buildTree();
    markHeadings();
}

uint32_t RunModel::addHeading(QString text, Range calls) {
    headings_.push_back({std::move(text), calls});
    nodes_.emplace_back();
    return static_cast<uint32_t>(nodes_.size() - 1);
}

void RunModel::adopt(uint32_t parent, std::span<const uint32_t> children) {
    nodes_[parent].firstChild = static_cast<uint32_t>(children_.size());
    nodes_[parent].childCount = static_cast<uint32_t>(children.size());
    for (uint32_t row = 0; const uint32_t child : children) {
        nodes_[child].parent = parent;
        nodes_[child].row = row++;
        children_.push_back(child);
    }
}

std::vector<uint32_t> RunModel::siblingsIn(Range calls) const {
    std::vector<uint32_t> siblings;
    for (auto call = static_cast<uint32_t>(calls.begin); call < calls.end; call = result_->calls[call].end)
        siblings.push_back(call);
    return siblings;
}

void RunModel::buildTree() {
    const auto adoptCalls = [this](uint32_t parent, Range calls) {
        const std::vector<uint32_t> all = siblingsIn(calls);
        if (all.size() <= kMostSiblings) return adopt(parent, all);
        std::vector<uint32_t> groups;
        for (size_t first = 0; first < all.size(); first += kMostSiblings) {
            const std::span some = std::span(all).subspan(first, std::min(kMostSiblings, all.size() - first));
            groups.push_back(addHeading(tr("Calls %1 to %2").arg(countText(first + 1), countText(first + some.size())),
                                        {some.front(), result_->calls[some.back()].end}));
            adopt(groups.back(), some);
        }
        adopt(parent, groups);
    };
    std::vector<uint32_t> tracks;
    for (const Track& track : result_->tracks) {
        tracks.push_back(result_->tracks.size() == 1 ? root() : addHeading(qs(track.text()), track.calls));
        adoptCalls(tracks.back(), track.calls);
    }
    if (tracks.size() > 1) adopt(root(), tracks);
    for (uint32_t call = 0; call < root(); ++call) {
        if (result_->calls[call].end > call + 1) adoptCalls(call, {call + 1, result_->calls[call].end});
    }
}

void RunModel::buildList() {
    std::map<CallState, bool> isVerdictWanted;
    for (auto state = CallState::Pending; state <= CallState::Culprit; state = CallState(static_cast<int>(state) + 1)) {
        const QString words = verdictOf(state) + (state >= CallState::Downstream ? " " + tr("fail") : "");
        isVerdictWanted[state] = filter_.empty() || mentions(words.toStdString(), filter_);
    }
    std::vector<uint32_t> rows;
    for (uint32_t number = 0; number < root(); ++number) {
        const CallResult& node = result_->calls[number];
        const Call& call = result_->callOf(node);
        if (isVerdictWanted[node.state] || mentions(call.name, filter_) || mentions(call.type, filter_))
            rows.push_back(number);
    }
    const auto keyOf = [this](uint32_t number) {
        const CallResult& call = result_->calls[number];
        const double key = sortColumn_ == kVerdict ? static_cast<double>(call.state)
                                                   : call.error.value_or(call.fails() ? HUGE_VALF : -1);
        return std::pair(sortOrder_ == Qt::AscendingOrder ? key : -key, number);
    };
    const size_t count = rows.size();
    if (sortColumn_ != kName)
        std::ranges::partial_sort(rows, rows.begin() + static_cast<ptrdiff_t>(std::min(count, kMostSiblings)), {},
                                  keyOf);
    if (count > kMostSiblings) {
        rows.resize(kMostSiblings);
        rows.push_back(addHeading(tr("… and %1 more").arg(countText(count - kMostSiblings)), {}));
    }
    adopt(root(), rows);
}

void RunModel::markHeadings() {
    for (Heading& heading : headings_) {
        heading.worst = CallState::Pending;
        for (int64_t call = heading.calls.begin; call < heading.calls.end; ++call)
            heading.worst = std::max(heading.worst, result_->calls[call].state);
    }
}

std::optional<uint32_t> RunModel::callAt(const QModelIndex& index) const {
    return index.isValid() && index.internalId() < root() ? std::optional<uint32_t>(index.internalId()) : std::nullopt;
}

QModelIndex RunModel::indexOf(uint32_t call) const {
    return call < root() && nodes_[call].parent != kHidden ? createIndex(static_cast<int>(nodes_[call].row), 0, call)
                                                           : QModelIndex();
}

QModelIndex RunModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) return {};
    return createIndex(row, column,
                       children_[nodes_[parent.isValid() ? parent.internalId() : root()].firstChild + row]);
}

QModelIndex RunModel::parent(const QModelIndex& index) const {
    const uint32_t parent = index.isValid() ? nodes_[index.internalId()].parent : root();
    return parent == root() ? QModelIndex() : createIndex(static_cast<int>(nodes_[parent].row), 0, parent);
}

int RunModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0
                               : static_cast<int>(nodes_[parent.isValid() ? parent.internalId() : root()].childCount);
}

QColor RunModel::colourOf(CallState state) {
    const Theme& theme = Theme::current();
    if (state >= CallState::Downstream) return state == CallState::Downstream ? withAlpha(theme.bad, 150) : theme.bad;
    if (state <= CallState::Covered) return theme.dimText;
    return state == CallState::Pass ? theme.good : theme.caution;
}

QString RunModel::verdictOf(CallState state) {
    if (state == CallState::Pending) return "…";
    if (state == CallState::Unmatched) return tr("no partner");
    return state == CallState::Culprit ? tr("at fault") : qs(translated(nameOf(state)));
}

QVariant RunModel::dataOfCall(uint32_t number, int column, int role) const {
    const CallResult& call = result_->calls[number];
    const bool holdsFault = call.state < CallState::Suspect && call.worstInside >= CallState::Suspect && !isFlat();
    switch (role) {
        case Qt::DisplayRole:
            if (column == kVerdict) return holdsFault ? tr("fault inside") : verdictOf(call.state);
            if (column == kError) return qs(CallRow::of(*result_, number).error);
            return qs(isFlat() ? result_->labelOf(call) : CallRow::of(*result_, number).name);
        case kDetailRole: return qs(isFlat() ? result_->trackOf(number).text() : CallRow::of(*result_, number).detail);
        case kHiddenFailureRole:
            return call.worstInside >= CallState::Downstream && !isFlat() ? colourOf(call.worstInside) : QVariant();
        case Qt::FontRole: return call.state >= CallState::Suspect && column != kError ? boldFont() : QVariant();
        case Qt::ToolTipRole: return plainToolTip(qs(titleOf(*result_, number)));
        case Qt::ForegroundRole:
            return column == kVerdict ? colourOf(holdsFault ? call.worstInside : call.state) : QVariant();
        default: return {};
    }
}

QVariant RunModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    if (const auto call = callAt(index)) return dataOfCall(*call, index.column(), role);
    const Heading& heading = headings_[index.internalId() - root()];
    if (role == kHiddenFailureRole && heading.worst >= CallState::Downstream) return colourOf(heading.worst);
    return role == Qt::DisplayRole && index.column() == kName ? heading.text : QVariant();
}

QVariant RunModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
    return QStringList{tr("Call"), tr("Error"), tr("Verdict")}.value(section);
}

}  // namespace tilescope::ui
