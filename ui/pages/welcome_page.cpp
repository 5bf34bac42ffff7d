#include "ui/pages/welcome_page.h"

#include "ui/state/preferences.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

WelcomePage::WelcomePage(const QList<QAction*>& starts, QAction* lastSession, bool takesDrops)
    : recent_(box<QVBoxLayout>(nullptr, 3)) {
    setObjectName("welcome");
    fillWith(this, QPalette::AlternateBase);
    auto* icon = new QLabel;
    icon->setPixmap(QIcon(":/icons/tilescope.svg").pixmap(72));
    QLabel* title = plainLabel("Tilescope");
    QFont large = boldFont();
    large.setPointSizeF(large.pointSizeF() * 2.2);
    title->setFont(large);
    QLabel* hint = plainLabel(
        !takesDrops
            ? tr("Open an operator dump, any other file of tensors, or a whole folder on the server.\nPress ? for the "
                 "keys.")
            : tr("Drop an operator dump, any other file of tensors, or a whole folder here.\nDrop two to compare "
                 "them. Press ? for the keys."));
    hint->setForegroundRole(QPalette::PlaceholderText);
    hint->setAlignment(Qt::AlignCenter);

    auto* buttons = box<QHBoxLayout>(nullptr, 8);
    buttons->addStretch();
    for (QAction* start : starts) {
        QPushButton* made = button("", withoutMnemonic(start->text()), {}, [start] { start->trigger(); });
        made->setObjectName(start->objectName());
        buttons->addWidget(made);
    }
    buttons->addStretch();

    auto* layout = box<QVBoxLayout>(this, 14, 24);
    layout->addStretch(2);
    for (QLabel* label : {icon, title, hint}) layout->addWidget(label, 0, Qt::AlignHCenter);
    layout->addLayout(buttons);
    layout->addSpacing(10);
    if (lastSession != nullptr)
        layout->addWidget(
            button("last session", withoutMnemonic(lastSession->text()), {}, [lastSession] { lastSession->trigger(); }),
            0, Qt::AlignHCenter);
    layout->addLayout(recent_);
    layout->addStretch(3);
}

void WelcomePage::setRecent(const QStringList& paths) {
    constexpr int kWidth = 720;
    while (const QLayoutItem* item = recent_->takeAt(0)) {
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    if (!paths.isEmpty()) recent_->addWidget(captionLabel(tr("Recent")), 0, Qt::AlignHCenter);
    for (const QString& path : paths.mid(0, 6)) {
        const QString text = fontMetrics().elidedText(recentText(path), Qt::ElideMiddle, kWidth).replace('&', "&&");
        QPushButton* made = button("recent", text, {}, [this, path] { Q_EMIT recentChosen(path); });
        made->setFlat(true);
        recent_->addWidget(made, 0, Qt::AlignHCenter);
    }
}

}  // namespace tilescope::ui
