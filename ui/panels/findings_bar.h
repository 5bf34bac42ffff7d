#pragma once

#include <QWidget>

#include "core/evidence/finding.h"

class QVBoxLayout;

namespace tilescope::ui {

/// What the error looks like: a row for each finding, and plainer ones for the clues. Hidden while there is none.
class FindingsBar : public QWidget {
    Q_OBJECT

public:
    FindingsBar();
    void present(const Findings& findings);

signals:
    void evidenceAsked(const tilescope::Finding& finding);
    void mendAsked(const tilescope::Finding& finding);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    static QString titleOf(Finding::Kind kind);
    /// What Apply does. Empty if the finding has no mend.
    static QString effectOf(const Finding& finding);
    QWidget* rowOf(const Finding& finding);

    QVBoxLayout* rows_;
    bool onlyPadding_ = false;
    QWidget* firstClue_ = nullptr;
};

}  // namespace tilescope::ui
