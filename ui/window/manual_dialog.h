#pragma once

#include <QDialog>

namespace tilescope::ui {

/// The pages of docs/, which are built into the program so that they need no network.
class ManualDialog : public QDialog {
    Q_OBJECT

public:
    explicit ManualDialog(QWidget* parent);
};

}  // namespace tilescope::ui
