#include "ui/dialogs/prompt_dialog.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>

#include "ui/support/widgets.h"

namespace tilescope::ui {

PromptDialog::PromptDialog(const QString& question, const QString& kind) {
    setWindowTitle("ssh – Tilescope");
    setWindowIcon(QIcon(":/icons/tilescope.svg"));
    const bool asksForYes = kind == "confirm" || question.contains("(yes/no");
    auto* buttons = new QDialogButtonBox(asksForYes ? QDialogButtonBox::Yes | QDialogButtonBox::No
                                                    : QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QLabel* words = plainLabel(question.trimmed().left(2000));
    words->setWordWrap(true);
    // A fingerprint must fit on one line.
    words->setMinimumWidth(fontMetrics().horizontalAdvance('0') * (asksForYes ? 80 : 44));
    auto* layout = box<QVBoxLayout>(this, 12, 16);
    layout->addWidget(words);
    if (!asksForYes && kind != "none") {
        secret_ = new QLineEdit;
        secret_->setEchoMode(QLineEdit::Password);
        secret_->setAccessibleName(words->text());
        layout->addWidget(secret_);
    }
    layout->addWidget(buttons);
    // Trust takes a deliberate click.
    if (asksForYes) {
        buttons->button(QDialogButtonBox::No)->setDefault(true);
        buttons->button(QDialogButtonBox::No)->setFocus();
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

}  // namespace tilescope::ui
