#pragma once

#include <QLineEdit>
#include <QMenu>

#include "ui/state/preferences.h"

namespace tilescope::ui {

/// Behind a star in a field: the texts that are saved for it, and a way to save and forget them.
class SavedMenu : public QMenu {
    Q_OBJECT

public:
    SavedMenu(QLineEdit* field, SavedTexts& saved);

    QAction& star() const { return *star_; }

signals:
    void chosen(const QString& text);
    void savedChanged();

private:
    void fill();

    QLineEdit* field_;
    SavedTexts& saved_;
    QAction* star_;
};

}  // namespace tilescope::ui
