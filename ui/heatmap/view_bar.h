#pragma once

#include <QComboBox>
#include <QGridLayout>
#include <QPushButton>

#include "ui/heatmap/slice_slider.h"

namespace tilescope::ui {

/// The controls under a heatmap: which axes it shows, how they nest, and a slider for each of the others.
class ViewBar : public QWidget {
    Q_OBJECT

public:
    /// Playback waits for `pictureIsComplete`, so that no slice is skipped.
    ViewBar(const char* name, ViewState& view, std::function<bool()> pictureIsComplete);

    /// For a view whose axes are fixed.
    void keepOnlySliders();
    /// Steps through logical, mosaic and stored.
    void nextKind();
    void transpose();
    void togglePlayback();

private:
    using Side = std::vector<size_t> Arrangement::*;
    QPushButton* sideButton(const char* name, Side side, Side other);
    void fillMenu(QMenu& menu, Side side, Side other);
    void showAxes();

    ViewState& view_;
    std::function<bool()> pictureIsComplete_;
    QComboBox* kind_;
    QPushButton* rows_;
    QPushButton* columns_;
    QGridLayout* sliderGrid_;
    int slidersPerLine_ = 2;
    std::vector<SliceSlider*> sliders_;
};

}  // namespace tilescope::ui
