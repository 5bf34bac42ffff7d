#pragma once

#include <QComboBox>
#include <QLineEdit>

#include "core/view/difference.h"
#include "core/view/search.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// The verdict, the tolerances behind it, and the controls for hunting.
class DiffBar : public QWidget {
    Q_OBJECT

public:
    explicit DiffBar(DifferenceKind kind);

    const ToleranceOptions& tolerance() const { return tolerance_; }
    DifferenceKind kind() const { return static_cast<DifferenceKind>(kind_->currentIndex()); }
    QString kindText() const { return kind_->currentText(); }
    void nextKind() { kind_->setCurrentIndex((kind_->currentIndex() + 1) % kind_->count()); }

    void showVerdict(const Comparison& comparison);
    void showShapeMismatch();
    /// While there is no verdict.
    void showStatus(const QString& text);

signals:
    void toleranceEdited();
    void kindChanged();
    void stepAsked(tilescope::Direction direction);
    void worstAsked();

protected:
    void changeEvent(QEvent* event) override;

private:
    QLineEdit* toleranceField(const char* name, std::function<void(const std::string&)> take);
    void setBadge(const QString& word, std::optional<bool> passes);

    ToleranceOptions tolerance_;
    std::optional<bool> passes_;
    QLabel* badge_;
    ElidedLabel* verdict_;
    ElidedLabel* remark_;
    QComboBox* kind_;
    QLineEdit* rtol_;
    QLineEdit* atol_;
    QLineEdit* allow_;
};

}  // namespace tilescope::ui
