#pragma once

#include <QComboBox>
#include <QLineEdit>

#include "core/view/difference.h"
#include "core/view/search.h"
#include "ui/figure/figure.h"
#include "ui/panels/verdict_badge.h"
#include "ui/state/workspace.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// The verdict, the tolerances behind it, and the controls for hunting.
class DiffBar : public QWidget {
    Q_OBJECT

public:
    DiffBar(Workspace& workspace, DifferenceKind kind);

    DifferenceKind kind() const { return static_cast<DifferenceKind>(kind_->currentIndex()); }
    QString kindText() const { return kind_->currentText(); }
    void nextKind() { kind_->setCurrentIndex((kind_->currentIndex() + 1) % kind_->count()); }

    void setKind(DifferenceKind kind) { kind_->setCurrentIndex(static_cast<int>(kind)); }

    /// The verdict in words, for a figure.
    Paragraphs heading() const;
    void showControls(bool shown) { controls_->setVisible(shown); }
    void showVerdict(const Comparison& comparison);
    void showShapeMismatch(const QString& reason);
    /// While there is no verdict.
    void showStatus(const QString& text);

signals:

    void kindChanged();
    void stepAsked(tilescope::Direction direction);
    void worstAsked();

private:
    QLineEdit* toleranceField(const char* name, std::function<void(ToleranceOptions&, const std::string&)> take);
    void showTolerance();

    Workspace& workspace_;
    bool isTyping_ = false;
    QString rule_;
    QWidget* controls_ = new QWidget;
    VerdictBadge* badge_;
    ElidedLabel* verdict_;
    ElidedLabel* remark_;
    QComboBox* kind_;
    QLineEdit* rtol_;
    QLineEdit* atol_;
    QLineEdit* allow_;
};

}  // namespace tilescope::ui
