#include "ui/heatmap/slice_slider.h"

#include "ui/support/text.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {
namespace {

constexpr int kMostSteps = 1 << 20;
constexpr int kFrameMs = 120;

}  // namespace

SliceSlider::SliceSlider(ViewState& view, const std::function<bool()>& pictureIsComplete)
    : view_(view),
      name_(captionLabel()),
      slider_(new QSlider(Qt::Horizontal)),
      number_(new QDoubleSpinBox),
      play_(new QToolButton) {
    number_->setDecimals(0);
    number_->setButtonSymbols(QAbstractSpinBox::NoButtons);
    number_->setKeyboardTracking(false);
    number_->setAlignment(Qt::AlignRight);
    slider_->setMinimumWidth(30);
    play_->setText("▶");
    play_->setToolTip(tr("Play through the slices (Shift+Space)"));
    play_->setCheckable(true);
    play_->setAutoRaise(true);
    auto* layout = box<QHBoxLayout>(this, 5);
    layout->addWidget(name_);
    layout->addWidget(slider_, 1);
    layout->addWidget(number_);
    layout->addWidget(play_);

    connect(slider_, &QSlider::valueChanged, this,
            [this](int step) { view_.setSlice(axis_, step * last() / slider_->maximum()); });
    connect(number_, &QDoubleSpinBox::valueChanged, this,
            [this](double index) { view_.setSlice(axis_, static_cast<int64_t>(index)); });
    connect(&view_, &ViewState::planeChanged, this, &SliceSlider::showIndex);
    connect(play_, &QToolButton::toggled, this,
            [this](bool playing) { playing ? playback_.start(kFrameMs) : playback_.stop(); });
    playback_.callOnTimeout([this, pictureIsComplete] {
        if (pictureIsComplete()) view_.setSlice(axis_, (view_.plane().slice()[axis_] + 1) % (last() + 1));
    });
}

void SliceSlider::setAxis(size_t axis) {
    axis_ = axis;
    const QString name = qs(view_.space().axes()[axis].name);
    if (name != name_->text()) play_->setChecked(false);
    name_->setText(name);
    setObjectName("slice " + name);
    slider_->setAccessibleName(name);
    const QSignalBlocker quietSlider(slider_);
    const QSignalBlocker quietNumber(number_);
    slider_->setMaximum(static_cast<int>(std::min<int64_t>(last(), kMostSteps)));
    slider_->setPageStep(std::max(slider_->maximum() / 16, 1));
    number_->setMaximum(static_cast<double>(last()));
    number_->setFixedWidth(fontMetrics().horizontalAdvance(QString::number(last())) + 20);
    showIndex();
}

void SliceSlider::showIndex() {
    const int64_t index = view_.plane().slice()[axis_];
    const QSignalBlocker quietSlider(slider_);
    const QSignalBlocker quietNumber(number_);
    slider_->setValue(static_cast<int>(index * slider_->maximum() / last()));
    number_->setValue(static_cast<double>(index));
}

void SliceSlider::hideEvent(QHideEvent* /*event*/) {
    play_->setChecked(false);
}

}  // namespace tilescope::ui
