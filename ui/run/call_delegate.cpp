#include "ui/run/call_delegate.h"

#include <QPainter>

#include "ui/run/run_model.h"
#include "ui/support/theme.h"

namespace tilescope::ui {

void CallDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    constexpr int kGap = 10;
    constexpr int kDot = 3;
    NameDelegate::paint(painter, option, index);
    QStyleOptionViewItem drawn = option;
    initStyleOption(&drawn, index);
    QRect rest = option.rect.adjusted(drawn.fontMetrics.horizontalAdvance(drawn.text) + kGap, 0, -4, 0);
    painter->save();
    if (const QVariant colour = index.data(RunModel::kHiddenFailureRole);
        colour.isValid() && !view_->isExpanded(index)) {
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(colour.value<QColor>());
        painter->drawEllipse(QPoint(std::min(rest.left() + kDot, rest.right()), rest.center().y() + 1), kDot, kDot);
        rest.setLeft(rest.left() + kGap + kDot);
    }
    if (rest.width() > 4 * kGap) {
        painter->setFont(smallFont());
        painter->setPen(Theme::current().dimText);
        const QString detail = index.data(RunModel::kDetailRole).toString().left(200);
        painter->drawText(rest, Qt::AlignVCenter,
                          painter->fontMetrics().elidedText(detail, Qt::ElideRight, rest.width()));
    }
    painter->restore();
}

}  // namespace tilescope::ui
