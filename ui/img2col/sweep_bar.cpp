#include "ui/img2col/sweep_bar.h"

#include "ui/support/text.h"

namespace tilescope::ui {

SweepBar::SweepBar()
    : play_(button("play sweep", tr("Play"), "Shift+Space", {})),
      unit_(comboBox("sweep unit", {tr("by window"), tr("by fractal"), tr("by load3d call")})),
      slider_(new QSlider(Qt::Horizontal)),
      count_(captionLabel()) {
    constexpr int kStepMs = 280;
    play_->setCheckable(true);
    count_->setObjectName("sweep step");
    count_->setMinimumWidth(count_->fontMetrics().horizontalAdvance("000,000 / 000,000"));
    const auto stepBy = [this](int64_t by) {
        return [this, by] {
            pause();
            goTo(step_ + by);
        };
    };
    auto* layout = box<QHBoxLayout>(this, 5);
    layout->addWidget(button("step back", "‹", tr("One step back"), stepBy(-1)));
    layout->addWidget(play_);
    layout->addWidget(button("step on", "›", tr("One step on"), stepBy(1)));
    layout->addWidget(unit_);
    layout->addWidget(slider_, 1);
    layout->addWidget(count_);

    connect(unit_, &QComboBox::currentIndexChanged, this, &SweepBar::unitChanged);
    connect(slider_, &QSlider::valueChanged, this,
            [this](int at) { goTo(at * (length_ - 1) / std::max(slider_->maximum(), 1)); });
    connect(play_, &QPushButton::toggled, this,
            [this](bool playing) { playing ? playback_.start(kStepMs) : playback_.stop(); });
    playback_.callOnTimeout([this] { goTo(step_ + 1); });
}

void SweepBar::present(int64_t step, int64_t length) {
    length_ = std::max<int64_t>(length, 1);
    step_ = (step + length_) % length_;
    const QSignalBlocker quiet(slider_);
    slider_->setMaximum(static_cast<int>(std::min<int64_t>(length_ - 1, 1 << 20)));
    slider_->setValue(static_cast<int>(step_ * slider_->maximum() / std::max<int64_t>(length_ - 1, 1)));
    count_->setText(countText(step_ + 1) + " / " + countText(length_));
}

void SweepBar::goTo(int64_t step) {
    present(step, length_);
    Q_EMIT moved();
}

}  // namespace tilescope::ui
