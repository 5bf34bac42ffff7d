#include "ui/panels/saved_menu.h"

#include <QPainter>
#include <QWidgetAction>
#include <cmath>
#include <numbers>

#include "ui/support/text.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {
namespace {

/// In a grey that suits both themes.
QIcon starIcon() {
    QPixmap pixmap(32, 32);
    pixmap.fill(Qt::transparent);
    QPolygonF star;
    for (int corner = 0; corner < 10; ++corner) {
        const double angle = corner * std::numbers::pi / 5;
        star << QPointF(16, 17) + QPointF(std::sin(angle), -std::cos(angle)) * (corner % 2 == 0 ? 12.5 : 5.5);
    }
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(135, 142, 153), 2));
    painter.drawPolygon(star);
    painter.end();
    return pixmap;
}

}  // namespace

SavedMenu::SavedMenu(QLineEdit* field, SavedTexts& saved)
    : QMenu(field), field_(field), saved_(saved), star_(field->addAction(starIcon(), QLineEdit::TrailingPosition)) {
    setToolTipsVisible(true);
    star_->setToolTip(tr("Save this under a name, or use a saved one"));
    connect(star_, &QAction::triggered, this, [this] {
        fill();
        popup(field_->mapToGlobal(QPoint(field_->width() - sizeHint().width(), field_->height())));
    });
}

void SavedMenu::fill() {
    clear();
    qDeleteAll(findChildren<QMenu*>());
    auto* forgetting = new QMenu(tr("Forget"), this);
    for (const auto& [name, text] : std::as_const(saved_).asKeyValueRange()) {
        addAction(menuText(name), this, [this, own = text] { Q_EMIT chosen(own); })->setToolTip(plainToolTip(text));
        forgetting->addAction(menuText(name), this, [this, own = name] {
            saved_.remove(own);
            Q_EMIT savedChanged();
        });
    }
    if (!saved_.isEmpty()) addSeparator();
    auto* name = new QLineEdit;
    name->setObjectName("name to save");
    name->setPlaceholderText(tr("Type a name to save this"));
    name->setMinimumWidth(fontMetrics().horizontalAdvance(name->placeholderText()) + 24);
    connect(name, &QLineEdit::returnPressed, this, [this, name] {
        if (name->text().trimmed().isEmpty()) return;
        saved_[name->text().trimmed()] = field_->text().trimmed();
        hide();
        Q_EMIT savedChanged();
    });
    auto* naming = new QWidgetAction(this);
    naming->setDefaultWidget(name);
    naming->setEnabled(!field_->text().trimmed().isEmpty());
    addAction(naming);
    name->setFocus();
    if (!saved_.isEmpty()) addMenu(forgetting);
}

}  // namespace tilescope::ui
