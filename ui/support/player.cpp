#include "ui/support/player.h"

#include <QEvent>

#include "ui/support/text.h"

namespace tilescope::ui {

Player::Player(QWidget* parent, std::chrono::milliseconds pace, int64_t leap)
    : QWidget(parent),
      play_(button("play", tr("Play"), "Shift+Space", {})),
      slider_(new QSlider(Qt::Horizontal)),
      count_(plainLabel()) {
    play_->setCheckable(true);
    slider_->setObjectName("scrubber");
    slider_->setSingleStep(static_cast<int>(ceilDiv(leap, 10)));
    slider_->setPageStep(static_cast<int>(leap));
    count_->setObjectName("player step");
    count_->setForegroundRole(QPalette::PlaceholderText);
    const auto leapBy = [this, leap](int64_t by) {
        return [this, leap, by] {
            pause();
            const int64_t next = ((by > 0 ? step_ / leap : ceilDiv(step_, leap)) + by) * leap;
            goTo(next < 0 ? length_ - 1 : (next < length_ ? next : 0));
        };
    };
    auto* layout = box<QHBoxLayout>(this, 5);
    layout->addWidget(button("step back", "‹", tr("One step back"), leapBy(-1)));
    layout->addWidget(play_);
    layout->addWidget(button("step on", "›", tr("One step on"), leapBy(1)));
    layout->addWidget(slider_, 1);
    layout->addWidget(count_);
    QEvent first(QEvent::FontChange);
    Player::changeEvent(&first);

    connect(slider_, &QSlider::valueChanged, this, [this](int at) {
        pause();
        goTo(at * (length_ - 1) / std::max(slider_->maximum(), 1));
    });
    connect(play_, &QPushButton::toggled, this, [this](bool playing) {
        if (playing && step_ + 1 == length_) goTo(0);
        playing ? playback_.start() : playback_.stop();
    });
    playback_.setTimerType(Qt::PreciseTimer);
    playback_.setInterval(pace);
    playback_.callOnTimeout([this] {
        if (step_ + 2 >= length_) pause();
        goTo(step_ + 1);
    });
}

void Player::changeEvent(QEvent* event) {
    // A fixed size keeps a new text from laying the whole window out again.
    if (event->type() == QEvent::FontChange)
        count_->setFixedSize(fontMetrics().horizontalAdvance("000,000 / 000,000"), fontMetrics().height());
}

void Player::addControl(QWidget* control) {
    static_cast<QBoxLayout*>(layout())->insertWidget(layout()->indexOf(slider_), control);
}

void Player::togglePlayback() {
    if (isVisible() && isEnabled()) play_->toggle();
}

void Player::present(int64_t step, int64_t length) {
    length_ = std::max<int64_t>(length, 1);
    step_ = std::clamp<int64_t>(step, 0, length_ - 1);
    const QSignalBlocker quiet(slider_);
    slider_->setMaximum(static_cast<int>(std::min<int64_t>(length_ - 1, 1 << 20)));
    slider_->setValue(static_cast<int>(step_ * slider_->maximum() / std::max<int64_t>(length_ - 1, 1)));
    count_->setText(countText(step_ + 1) + " / " + countText(length_));
}

void Player::goTo(int64_t step) {
    present(step, length_);
    Q_EMIT moved();
}

}  // namespace tilescope::ui
