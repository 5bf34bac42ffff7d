#pragma once

#include <QDoubleSpinBox>
#include <QLabel>
#include <QSlider>
#include <QTimer>
#include <QToolButton>

#include "ui/state/view_state.h"

namespace tilescope::ui {

/// Chooses, and plays through, the index of one axis that a view does not show.
class SliceSlider : public QWidget {
    Q_OBJECT

public:
    SliceSlider(ViewState& view, const std::function<bool()>& pictureIsComplete);

    void setAxis(size_t axis);
    void togglePlayback() { play_->toggle(); }

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void showIndex();
    int64_t last() const { return view_.space().cells()[axis_] - 1; }

    ViewState& view_;
    size_t axis_ = 0;
    QLabel* name_;
    QSlider* slider_;
    QDoubleSpinBox* number_;  ///< An axis can be longer than an int.
    QToolButton* play_;
    QTimer playback_;
};

}  // namespace tilescope::ui
