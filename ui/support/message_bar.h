#pragma once

#include <QLabel>

namespace tilescope::ui {

/// Warnings and results, in place above the pictures. Hidden while it has nothing to say.
class MessageBar : public QWidget {
    Q_OBJECT

public:
    enum class Tone : uint8_t { Good, Caution, Bad };

    explicit MessageBar(const char* name);

    /// Takes the place of the button that dismisses it.
    void setButton(QWidget* button);
    void say(const QString& text, Tone tone);
    QString text() const { return isHidden() ? QString() : label_->text(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* label_;
    Tone tone_ = Tone::Good;
};

}  // namespace tilescope::ui
