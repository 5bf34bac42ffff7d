#pragma once

#include <QSlider>
#include <QTimer>

#include "core/view/sweep.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

/// Plays and steps through the filling of an img2col matrix.
class SweepBar : public QWidget {
    Q_OBJECT

public:
    SweepBar();

    SweepUnit unit() const { return static_cast<SweepUnit>(unit_->currentIndex()); }
    void setUnit(SweepUnit unit) { unit_->setCurrentIndex(static_cast<int>(unit)); }
    int64_t step() const { return step_; }
    /// Tells nobody.
    void present(int64_t step, int64_t length);
    void togglePlayback() { play_->toggle(); }
    void pause() { play_->setChecked(false); }

signals:
    void moved();
    void unitChanged();

protected:
    void hideEvent(QHideEvent* /*event*/) override { pause(); }

private:
    void goTo(int64_t step);

    int64_t step_ = 0;
    int64_t length_ = 1;
    QPushButton* play_;
    QComboBox* unit_;
    QSlider* slider_;
    QLabel* count_;
    QTimer playback_;
};

}  // namespace tilescope::ui
