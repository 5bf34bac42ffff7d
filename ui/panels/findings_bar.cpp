#include "ui/panels/findings_bar.h"

#include <QMouseEvent>
#include <QPainter>

#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

FindingsBar::FindingsBar() : rows_(box<QVBoxLayout>(this, 4)) {
    setObjectName("findings");
    rows_->setContentsMargins(12, 6, 8, 6);
    hide();
}

QString FindingsBar::titleOf(Finding::Kind kind) {
    using enum Finding::Kind;
    switch (kind) {
        case NonFinite: return tr("NaN or Inf");
        case Saturated: return tr("Saturated");
        case Scale: return tr("Scale");
        case Bias: return tr("Bias");
        case Transposed: return tr("Transposed");
        case WrongLayout: return tr("Wrong layout");
        case TailBlock: return tr("Tail block");
        case Tile: return tr("Tile");
        case Slice: return tr("Slice");
        case Periodic: return tr("Periodic");
        case Noise: return tr("Noise");
        case Unrelated: return tr("Unrelated");
        case Overflow: return tr("Overflow");
        case DirtyPadding: return tr("Dirty padding");
        case Mistake: return tr("Mistake");
    }
    return {};
}

QWidget* FindingsBar::rowOf(const Finding& finding) {
    auto* row = new QWidget;
    QLabel* title = plainLabel(titleOf(finding.kind));
    title->setFont(boldFont());
    QLabel* message = plainLabel(qs(finding.message));
    message->setObjectName("finding");
    message->setWordWrap(true);
    message->setMinimumWidth(1);
    auto* layout = box<QHBoxLayout>(row, 10);
    layout->addWidget(title);
    layout->addWidget(message, 1);
    if (finding.example || finding.paddingOffset) {
        layout->addWidget(button("show evidence", tr("Show"), tr("Go to where it shows"),
                                 [this, finding] { Q_EMIT evidenceAsked(finding); }));
        for (QLabel* label : {title, message}) {
            label->setCursor(Qt::PointingHandCursor);
            label->installEventFilter(this);
        }
    }
    if (finding.remedy) {
        layout->addWidget(button("apply finding", tr("Read It So"), tr("Read the actual side in that layout"),
                                 [this, options = *finding.remedy] { Q_EMIT remedyAsked(options); }));
    }
    if (!finding.step.empty()) {
        layout->addWidget(button("apply finding", tr("Undo It"),
                                 tr("Add %1 to the view of the actual side").arg(qs(finding.step)),
                                 [this, step = finding.step] { Q_EMIT stepAsked(step); }));
    }
    return row;
}

void FindingsBar::present(const Findings& findings) {
    // One of the rows may be the sender of the signal that led here.
    while (const std::unique_ptr<QLayoutItem> item{rows_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (const Finding& finding : findings) rows_->addWidget(rowOf(finding));
    onlyPadding_ = !findings.empty() && findings.front().kind == Finding::Kind::DirtyPadding;
    setVisible(!findings.empty());
    update();
}

/// A click on the words does what the button does, and a drag still selects them.
bool FindingsBar::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseButtonRelease && static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton &&
        !static_cast<QLabel*>(watched)->hasSelectedText()) {
        watched->parent()->findChild<QPushButton*>()->click();
    }
    return false;
}

void FindingsBar::paintEvent(QPaintEvent* /*event*/) {
    const QColor colour = onlyPadding_ ? Theme::current().caution : Theme::current().accent;
    QPainter painter(this);
    painter.fillRect(rect(), withAlpha(colour, 34));
    painter.fillRect(0, 0, 3, height(), colour);
}

}  // namespace tilescope::ui
