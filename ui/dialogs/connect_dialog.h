#pragma once

#include <QDialog>
#include <QLabel>
#include <QLineEdit>

#include "core/session/address.h"
#include "ui/state/preferences.h"

namespace tilescope::ui {

/// Asks which server has the files.
class ConnectDialog : public QDialog {
    Q_OBJECT

public:
    ConnectDialog(QWidget* parent, Preferences& preferences);

    void accept() override;

signals:
    void chosen(const tilescope::Address& address);

private:
    Preferences& preferences_;
    QLineEdit* server_;
    QLineEdit* program_;
    QLabel* remark_;
};

}  // namespace tilescope::ui
