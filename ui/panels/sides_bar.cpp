#include "ui/panels/sides_bar.h"

#include "ui/support/widgets.h"

namespace tilescope::ui {

SidesBar::SidesBar(Preferences& preferences)
    : lines_{new ViewLine("actual line", tr("Actual"), preferences.views),
             new ViewLine("expected line", tr("Expected"), preferences.views)},
      readBars_{new ReadBar(preferences.layouts), new ReadBar(preferences.layouts)},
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

void SidesBar::present(const std::vector<Source>& sources, const Lineup& lineup) {
    setVisible(!sources.empty());
    for (size_t side = 0; side < sources.size(); ++side) {
        lines_[side]->present(sources[side], lineup.stored.empty() ? std::nullopt : std::optional(lineup.stored[side]));
        readBars_[side]->present(sources[side], side == 0 ? lineup.a : lineup.b);
    }
    if (lineup.stored.empty() && std::ranges::any_of(sources, &Source::raw)) reading_->setChecked(true);
}

}  // namespace tilescope::ui
