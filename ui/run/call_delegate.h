#pragma once

#include <QTreeView>

#include "ui/support/row_names.h"

namespace tilescope::ui {

/// Draws a call's name, its class or source line dimly after it, and a dot on a folded branch that hides a failure.
class CallDelegate : public NameDelegate {
public:
    explicit CallDelegate(QTreeView* view) : NameDelegate(view), view_(view) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const QTreeView* view_;
};

}  // namespace tilescope::ui
