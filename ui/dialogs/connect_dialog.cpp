#include "ui/dialogs/connect_dialog.h"

#include <QDialogButtonBox>
#include <QPushButton>

#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

ConnectDialog::ConnectDialog(QWidget* parent, Preferences& preferences)
    : QDialog(parent),
      preferences_(preferences),
      server_(new QLineEdit(preferences.server)),
      program_(new QLineEdit(preferences.serverProgram)),
      remark_(captionLabel(tr("For a container, type a command such as: ssh npu7 docker exec -i box"))) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Connect"));
    setMinimumWidth(480);
    server_->setObjectName("server");
    server_->setPlaceholderText("user@npu7");
    server_->selectAll();
    program_->setObjectName("server program");
    program_->setPlaceholderText("tilescope-cli");
    remark_->setObjectName("server remark");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Connect"));

    auto* layout = box<QVBoxLayout>(this, 12, 16);
    QVBoxLayout* first = captioned(plainLabel(tr("The server, as ssh knows it")), server_);
    first->addWidget(remark_);
    QVBoxLayout* second = captioned(plainLabel(tr("The program there, if it is not on the PATH")), program_);
    for (QVBoxLayout* part : {first, second}) {
        part->setSpacing(4);
        layout->addLayout(part);
    }
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &ConnectDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void ConnectDialog::accept() {
    try {
        Address address = Address::parse(server_->text().toStdString());
        if (address.isLocal()) return server_->setFocus();
        preferences_.server = server_->text().trimmed();
        preferences_.serverProgram = program_->text().trimmed();
        address.program = preferences_.serverProgram.toStdString();
        QDialog::accept();
        Q_EMIT chosen(address);
    } catch (const Error& error) {
        tint(remark_, QPalette::PlaceholderText, Theme::current().bad);
        remark_->setText(error.what());
    }
}

}  // namespace tilescope::ui
