#include "ui/learn/board_stage.h"

#include <numeric>
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

QString cellText(const Board::Panel& panel, const Index& element) {
    const int64_t cell = panel.layout.shape().offsetOf(element);
    return panel.marks[cell] == kBlank ? QString() : QString::number(panel.values[cell]);
}

Content contentOf(const Board::Panel& panel) {
    return {DType::Float64, Content::Numbers{panel.layout.shape(), panel.values, panel.marks}};
}

void lightPanel(Heatmap& heatmap, const Board::Panel& panel) {
    std::vector<Highlight> highlights;
    for (const Rect& rect : panel.lit) highlights.push_back({rect});
    if (panel.cell) highlights.push_back({rectAt(*panel.cell), true});
    heatmap.setHighlights(highlights);
}

}  // namespace

BoardStage::BoardStage(const SessionPtr& session)
    : grid_(box<QGridLayout>(nullptr, 0)),
      caption_(new Caption("board caption")),
      player_(new Player(this, std::chrono::milliseconds(700))) {
    player_->hide();
    caption_->setContentsMargins(10, 0, 10, 0);
    auto* layout = box<QVBoxLayout>(this, 0);
    layout->addLayout(grid_, 1);
    layout->addWidget(caption_);
    for (size_t panel = 0; Pane & pane : panes_) {
        pane.map = new Heatmap(qPrintable(QString("panel %1").arg(panel)), session, pane.view, pane.cursor);
        pane.map->showLegend(false);
        grid_->addWidget(pane.map, 0, static_cast<int>(panel));
        connect(&pane.cursor, &Cursor::pinMoved, this, [this, panel] { takeClick(panel); });
        connect(&pane.cursor, &Cursor::moved, this, [this, panel] { describe(panel); });
        ++panel;
    }
    for (int column = 0; Caption * &way : ways_) grid_->addWidget(way = new Caption("way"), 1, column++);
    connect(player_, &Player::moved, this, [this] {
        place_.moment = player_->step();
        showPlace();
    });
}

void BoardStage::present(const std::shared_ptr<const BoardScene>& scene, bool conceals) {
    player_->pause();
    for (Pane& pane : panes_) {
        pane.cursor.hover(std::nullopt);
        pane.cursor.pin(std::nullopt);
        pane.view.setZoom(std::nullopt);
    }
    scene_ = scene;
    conceals_ = conceals;
    place_ = {scene->firstMoment()};
    board_ = scene->boardAt(place_, conceals);
    for (size_t number = 0; number < panes_.size(); ++number)
        number < board_.panels.size() ? fillPane(number) : panes_[number].map->setMessage({});
    arrangePanes();
    showPlace();
}

void BoardStage::fillPane(size_t number) {
    const Board::Panel& panel = board_.panels[number];
    Heatmap& heatmap = *panes_[number].map;
    Arrangement arrangement{std::vector<size_t>(panel.layout.shape().rank() - 1), {panel.layout.shape().rank() - 1}};
    std::iota(arrangement.rows.begin(), arrangement.rows.end(), 0);
    heatmap.view().setSpace({panel.layout, SpaceKind::Logical}, arrangement);
    heatmap.setContent(contentOf(panel));
    // A part of the ramp only, so that what is lit stands out.
    heatmap.setColouring(Colouring{{{-0.3 * panel.highest, 2.2 * panel.highest}}});
    heatmap.setLabeller([this, number](const Index& element) { return cellText(board_.panels[number], element); },
                        QString::number(panel.highest).size());
}

void BoardStage::arrangePanes() {
    const size_t columns = board_.ways.empty() ? board_.panels.size() : board_.ways.size();
    for (size_t panel = 0; panel < panes_.size(); ++panel) {
        const bool isUsed = panel < board_.panels.size();
        grid_->removeWidget(panes_[panel].map);
        if (isUsed)
            grid_->addWidget(panes_[panel].map, static_cast<int>(panel / columns * 2),
                             static_cast<int>(panel % columns));
        panes_[panel].map->setVisible(isUsed);
        const bool isNarrow =
            isUsed && board_.ways.empty() && board_.panels[panel].layout.shape().extents().back() == 1;
        grid_->setColumnStretch(static_cast<int>(panel), panel < columns ? (isNarrow ? 1 : 2) : 0);
    }
    for (Caption* way : ways_) way->setVisible(!board_.ways.empty());
    grid_->setRowStretch(0, 6);
    grid_->setRowStretch(2, board_.ways.empty() ? 0 : 5);
}

void BoardStage::showPlace() {
    const Board before = std::exchange(board_, scene_->boardAt(place_, conceals_));
    player_->present(place_.moment, scene_->length());
    for (size_t number = 0; number < board_.panels.size(); ++number) {
        const Board::Panel& panel = board_.panels[number];
        Heatmap& heatmap = *panes_[number].map;
        if (panel.values != before.panels[number].values || panel.marks != before.panels[number].marks)
            heatmap.changeContent(contentOf(panel));
        heatmap.setTitle(qs(panel.title), qs(panel.detail));
        lightPanel(heatmap, panel);
    }
    for (size_t column = 0; column < board_.ways.size(); ++column) {
        ways_[column]->setText(qs(board_.ways[column].text));
        ways_[column]->setPlate(board_.ways[column].isTaken);
    }
    caption_->setText(qs(board_.caption));
}

void BoardStage::takeClick(size_t panel) {
    const std::optional<Index> element = panes_[panel].cursor.pinnedElement();
    if (!element) return;
    for (Pane& other : panes_) {
        if (&other != &panes_[panel]) other.cursor.pin(std::nullopt);
    }
    const Point cell = panes_[panel].view.plane().pointOf(*element);
    if (conceals_) {
        if (const std::optional<Index> answer = scene_->answerAt(panel, cell)) Q_EMIT answered(answer);
        return;
    }
    player_->pause();
    place_ = scene_->placeAfter(place_, panel, cell);
    showPlace();
}

void BoardStage::describe(size_t panel) {
    const std::optional<Spot>& spot = panes_[panel].cursor.current();
    const QString value = spot && spot->element ? cellText(board_.panels[panel], *spot->element) : QString();
    if (!spot || !spot->element || value.isEmpty()) return Q_EMIT readoutChanged({});
    Q_EMIT readoutChanged({qs(board_.panels[panel].title) + indexWords(*spot->element) + " = " + value});
}

}  // namespace tilescope::ui
