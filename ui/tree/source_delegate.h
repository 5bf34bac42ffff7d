#pragma once

#include <QStyledItemDelegate>

#include "ui/state/workspace.h"
#include "ui/tree/source_filter.h"

namespace tilescope::ui {

/// Draws a row: its name, then on the right its type, a "!" if it is broken, or that it is the expected one.
class SourceDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    SourceDelegate(SourceFilter& rows, const Workspace& workspace)
        : QStyledItemDelegate(&rows), rows_(rows), workspace_(workspace) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const SourceFilter& rows_;
    const Workspace& workspace_;
};

}  // namespace tilescope::ui
