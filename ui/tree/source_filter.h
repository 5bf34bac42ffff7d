#pragma once

#include <QSortFilterProxyModel>

#include "ui/tree/source_model.h"

namespace tilescope::ui {

/// Keeps the rows whose name or type holds some text, with all that is above and below them.
class SourceFilter : public QSortFilterProxyModel {
public:
    SourceFilter(SourceModel& model, QObject* parent) : QSortFilterProxyModel(parent), model_(model) {
        setSourceModel(&model);
    }

    void setText(const QString& text) {
        text_ = text.trimmed();
        invalidate();  // One change of layout, where row-by-row removal takes quadratic time.
    }
    const SourceNode& nodeAt(const QModelIndex& index) const { return model_.nodeAt(mapToSource(index)); }
    QModelIndex indexOf(const SourceNode& node) const { return mapFromSource(model_.indexOf(node)); }
    bool matches(const SourceNode& node) const {
        return node.name.contains(text_, Qt::CaseInsensitive) || node.detail.contains(text_, Qt::CaseInsensitive);
    }

protected:
    bool filterAcceptsRow(int row, const QModelIndex& parent) const override {
        const SourceNode& node = *model_.nodeAt(parent).children[row];
        if (text_.isEmpty() || !parent.isValid()) return true;
        for (const SourceNode* above = node.parent; above->parent->parent != nullptr; above = above->parent) {
            if (matches(*above)) return true;
        }
        return leadsToMatch(node);
    }

private:
    bool leadsToMatch(const SourceNode& node) const {
        return matches(node) ||
               std::ranges::any_of(node.children, [this](const auto& child) { return leadsToMatch(*child); });
    }

    SourceModel& model_;
    QString text_;
};

}  // namespace tilescope::ui
