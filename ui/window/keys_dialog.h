#pragma once

#include <QDialog>
#include <QMenuBar>

namespace tilescope::ui {

/// Lists every key: those of the menus, as the menus have them, and those of a heatmap.
class KeysDialog : public QDialog {
    Q_OBJECT

public:
    KeysDialog(const QMenuBar& menus, QWidget* parent);
};

}  // namespace tilescope::ui
