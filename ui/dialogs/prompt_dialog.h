#pragma once

#include <QDialog>
#include <QLineEdit>

namespace tilescope::ui {

/// One question of ssh's: a password, a passphrase, a code, or whether to trust a host.
class PromptDialog : public QDialog {
    Q_OBJECT

public:
    /// `kind` is what ssh puts into SSH_ASKPASS_PROMPT: "confirm", "none" or nothing.
    PromptDialog(const QString& question, const QString& kind);

    /// What ssh is told once the dialog is accepted.
    QString answer() const { return secret_ != nullptr ? secret_->text() : "yes"; }

    bool asksForSecret() const { return secret_ != nullptr; }

private:
    QLineEdit* secret_ = nullptr;
};

}  // namespace tilescope::ui
