#pragma once

#include <QProgressBar>
#include <QTimer>

#include "ui/support/widgets.h"

namespace tilescope::ui {

/// The cursor's readout, and the progress of long work with its Cancel button.
class StatusBar : public QWidget {
    Q_OBJECT

public:
    StatusBar();

    /// Without lines it shows the hint.
    void showReadout(const QStringList& lines, const QString& hint);

    /// Follows the size of the pictures' text.

private:
    void showProgress();

    std::array<ElidedLabel*, 3> lines_{};
    QWidget* work_;
    QLabel* workLabel_;
    QProgressBar* progress_;
    QTimer polling_;
};

}  // namespace tilescope::ui
