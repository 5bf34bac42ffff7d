#include "ui/panels/sides_bar.h"

#include "ui/support/widgets.h"

namespace tilescope::ui {

SidesBar::SidesBar(const SessionPtr& session, Preferences& preferences)
    : lines_{new ViewLine("actual line", session, tr("Actual"), preferences.views),
             new ViewLine("expected line", session, tr("Expected"), preferences.views)},
      readBars_{new ReadBar(session, preferences.layouts), new ReadBar(session, preferences.layouts)},
      reading_(button("read as", tr("Read As"), tr("The type, the layout and the shape of each side"), {})) {
    setObjectName("sides");
    readBars_[0]->setObjectName("actual reading");
    readBars_[1]->setObjectName("expected reading");
    reading_->setCheckable(true);
    auto* views = box<QHBoxLayout>(nullptr, 10);
    auto* readings = new QWidget;
    auto* grid = box<QGridLayout>(readings, 5);
    grid->setColumnStretch(1, 1);
    for (const size_t side : {0, 1}) {
        views->addWidget(lines_[side], 1);
        QLabel* caption = captionLabel(side == 0 ? tr("Actual") : tr("Expected"));
        caption->setMargin(4);
        grid->addWidget(caption, static_cast<int>(side), 0, Qt::AlignBottom);
        grid->addWidget(readBars_[side], static_cast<int>(side), 1);
        const auto passOn = [this, side](const ReadOptions& options) { Q_EMIT edited(side, options); };
        connect(lines_[side], &ViewLine::edited, this, passOn);
        connect(readBars_[side], &ReadBar::edited, this, passOn);
        connect(readBars_[side], &ReadBar::refused, this, &SidesBar::refused);
    }
    views->addWidget(reading_);
    auto* layout = box<QVBoxLayout>(this, 5);
    layout->addLayout(views);
    layout->addWidget(readings);
    readings->hide();
    connect(reading_, &QPushButton::toggled, readings, &QWidget::setVisible);
}

void SidesBar::present(const OpenedPair& pair) {
    setVisible(pair.isOwn && pair.sources);
    if (!pair.isOwn || !pair.sources) return;
    for (const size_t side : {0, 1}) {
        lines_[side]->present((*pair.sources)[side], pair.stored ? std::optional((*pair.stored)[side]) : std::nullopt);
        readBars_[side]->present((*pair.sources)[side], pair.readings[side]);
    }
    if (!pair.stored && std::ranges::any_of(*pair.sources, &SourceFacts::isRaw)) reading_->setChecked(true);
}

}  // namespace tilescope::ui
