#pragma once

#include <QSlider>
#include <QTimer>

#include "ui/support/widgets.h"

namespace tilescope::ui {

/// Plays, steps and scrubs through the moments of an animation.
class Player : public QWidget {
    Q_OBJECT

public:
    /// The buttons beside Play go to the next multiple of `leap`.
    Player(QWidget* parent, std::chrono::milliseconds pace, int64_t leap = 1);

    int64_t step() const { return step_; }
    int64_t length() const { return length_; }
    std::chrono::milliseconds pace() const { return playback_.intervalAsDuration(); }
    /// Tells nobody.
    void present(int64_t step, int64_t length);
    void goTo(int64_t step);
    /// In place of the number of the step.
    void setStepName(const QString& name) { count_->setText(name); }
    /// Before the slider.
    void addControl(QWidget* control);
    void togglePlayback();
    void pause() { play_->setChecked(false); }

signals:
    void moved();

protected:
    void hideEvent(QHideEvent* /*event*/) override { pause(); }
    void changeEvent(QEvent* event) override;

private:
    int64_t step_ = 0;
    int64_t length_ = 1;
    QPushButton* play_;
    QSlider* slider_;
    QLabel* count_;
    QTimer playback_;
};

}  // namespace tilescope::ui
