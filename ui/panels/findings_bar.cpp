#include "ui/panels/findings_bar.h"

#include <QMouseEvent>
#include <QPainter>

#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

constexpr int kRowMargin = 6;

FindingsBar::FindingsBar() : rows_(box<QVBoxLayout>(this, 4)) {
    setObjectName("findings");
    rows_->setContentsMargins(12, kRowMargin, 8, kRowMargin);
    hide();
}

QString FindingsBar::titleOf(Finding::Kind kind) {
    using enum Finding::Kind;
    switch (kind) {
        case NonFinite: return tr("NaN or Inf");
        case Saturated: return tr("Saturated");
        case Block: return tr("Block");
        case Inverted: return tr("Inverted");
        case Part: return tr("Part");
        case Rearranged: return tr("Rearranged");
        case Shifted: return tr("Shifted");
        case Permuted: return tr("Permuted");
        case WrongStride: return tr("Wrong stride");
        case Clamped: return tr("Clamped");
        case Constant: return tr("Constant");
        case Repeated: return tr("Repeated");
        case Affine: return tr("Scale and bias");
        case Rotated: return tr("Rotated");
        case Steps: return tr("Steps");
        case SameMembers: return tr("Same members");
        case Clue: return tr("Clue");
        case Scale: return tr("Scale");
        case Bias: return tr("Bias");
        case Transposed: return tr("Transposed");
        case WrongLayout: return tr("Wrong layout");
        case WrongType: return tr("Wrong type");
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

QString FindingsBar::effectOf(const Finding& finding) {
    constexpr qsizetype kLongestView = 200;
    const auto shortened = [](const Expression& view) {
        const QString text = qs(view.text());
        return text.size() > kLongestView ? text.left(kLongestView) + "…" : text;
    };
    const auto& [ofActual, ofExpected] = finding.views;
    if (finding.remedy) return tr("Read the actual side in that way");
    if (ofActual) return tr("View actual as %1").arg(shortened(*ofActual));
    return ofExpected ? tr("View expected as %1").arg(shortened(*ofExpected)) : QString();
}

QWidget* FindingsBar::rowOf(const Finding& finding) {
    auto* row = new QWidget;
    QLabel* title = plainLabel(titleOf(finding.kind));
    finding.isClue() ? title->setForegroundRole(QPalette::PlaceholderText) : title->setFont(boldFont());
    QLabel* message = plainLabel(qs(finding.message));
    message->setObjectName(finding.isClue() ? "clue" : "finding");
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
    if (const QString effect = effectOf(finding); !effect.isEmpty())
        layout->addWidget(
            button("apply finding", tr("Apply"), plainToolTip(effect), [this, finding] { Q_EMIT mendAsked(finding); }));
    return row;
}

void FindingsBar::present(const Findings& findings) {
    // One of the rows may be the sender of the signal that led here.
    while (const std::unique_ptr<QLayoutItem> item{rows_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    firstClue_ = nullptr;
    for (const Finding& finding : findings) {
        QWidget* row = rowOf(finding);
        if (finding.isClue() && firstClue_ == nullptr) {
            firstClue_ = row;
            if (rows_->count() > 0) row->setContentsMargins(0, kRowMargin, 0, 0);
        }
        rows_->addWidget(row);
    }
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
    int tinted = height();
    if (firstClue_ != nullptr) tinted = firstClue_->y() > kRowMargin ? firstClue_->y() + 2 : 0;
    painter.fillRect(0, 0, width(), tinted, withAlpha(colour, 34));
    painter.fillRect(0, 0, 3, height(), Theme::current().line);
    painter.fillRect(0, 0, 3, tinted, colour);
}

}  // namespace tilescope::ui
