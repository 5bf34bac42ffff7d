#pragma once

#include <QWidget>

#include "core/findings/finding.h"

class QVBoxLayout;

namespace tilescope::ui {

/// What the error looks like, a row for each finding. Hidden while there is none.
class FindingsBar : public QWidget {
    Q_OBJECT

public:
    FindingsBar();
    void present(const Findings& findings);

signals:
    void evidenceAsked(const tilescope::Finding& finding);
    void stepAsked(const std::string& step);
    void remedyAsked(const tilescope::ReadOptions& options);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    static QString titleOf(Finding::Kind kind);
    QWidget* rowOf(const Finding& finding);

    QVBoxLayout* rows_;
    bool onlyPadding_ = false;
};

}  // namespace tilescope::ui
