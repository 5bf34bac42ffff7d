#include "ui/support/message_bar.h"

#include <QPainter>
#include <QToolButton>

#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

MessageBar::MessageBar(const char* name) : label_(plainLabel()) {
    setObjectName(name);
    label_->setWordWrap(true);
    label_->setMinimumWidth(1);
    auto* dismiss = new QToolButton;
    dismiss->setText("×");
    dismiss->setAccessibleName(tr("Dismiss"));
    dismiss->setAutoRaise(true);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    auto* layout = box<QHBoxLayout>(this, 6);
    layout->setContentsMargins(12, 2, 4, 2);
    layout->addWidget(label_, 1);
    layout->addWidget(dismiss, 0, Qt::AlignTop);
    hide();
}

void MessageBar::setButton(QWidget* button) {
    delete findChild<QToolButton*>();
    layout()->addWidget(button);
}

void MessageBar::say(const QString& text, Tone tone) {
    constexpr qsizetype kLongest = 1200;  // A name in a file can be of any length.
    tone_ = tone;
    label_->setText(text.size() > kLongest ? text.left(kLongest) + "…" : text);
    setVisible(!text.isEmpty());
    update();
}

void MessageBar::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    const QColor colour = std::array{theme.good, theme.caution, theme.bad}[static_cast<size_t>(tone_)];
    QPainter painter(this);
    painter.fillRect(rect(), withAlpha(colour, 34));
    painter.fillRect(0, 0, 3, height(), colour);
}

}  // namespace tilescope::ui
