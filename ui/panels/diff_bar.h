#pragma once

#include <QComboBox>
#include <QLineEdit>

#include "core/view/difference.h"
#include "core/view/search.h"
#include "ui/panels/verdict_badge.h"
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

    void setKind(DifferenceKind kind) { kind_->setCurrentIndex(static_cast<int>(kind)); }
    /// As if it had been typed, but without the signal.
    void setTolerance(const ToleranceOptions& tolerance);

    void showVerdict(const Comparison& comparison);
    void showShapeMismatch(const QString& reason);
    /// While there is no verdict.
    void showStatus(const QString& text);

signals:
    void toleranceEdited();
    void kindChanged();
    void stepAsked(tilescope::Direction direction);
    void worstAsked();

private:
    QLineEdit* toleranceField(const char* name, std::function<void(const std::string&)> take);

    ToleranceOptions tolerance_;
    VerdictBadge* badge_;
    ElidedLabel* verdict_;
    ElidedLabel* remark_;
    QComboBox* kind_;
    QLineEdit* rtol_;
    QLineEdit* atol_;
    QLineEdit* allow_;
};

}  // namespace tilescope::ui
