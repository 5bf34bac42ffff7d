#include "ui/learn/layout_stage.h"

#include "core/base/text.h"
#include "core/layout/location.h"
#include "ui/panels/readout.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

constexpr int64_t kFramesPerPhase = 100;

Content shadesOf(const LayoutScene& scene) {
    const Shape& shape = scene.layout().shape();
    std::vector<double> shades;
    for (int64_t number = 0; number < shape.count(); ++number) shades.push_back(scene.shadeOf(shape.indexAt(number)));
    return {DType::Float64, Content::Numbers{shape, shades}};
}

void showSide(Heatmap& heatmap, const LayoutScene::Side& side, const QString& title) {
    const Layout& layout = side.space.layout();
    heatmap.view().setSpace(side.space, side.arrangement);
    heatmap.view().setZoom(std::nullopt);
    heatmap.setTitle(title, qs(side.space.kind() == SpaceKind::Stored
                                   ? layout.format().name() + "   " + layout.storageShape().text()
                                   : joined(layout.axes().names(), "") + "   " + layout.shape().text())
                                .trimmed());
    heatmap.setColouring(Colouring{{{0, 1}}});
    heatmap.setHighlights({});
}

void highlight(Heatmap& heatmap, const Index& element) {
    heatmap.setHighlights({{rectAt(heatmap.view().plane().pointOf(heatmap.view().space().cellOf(element))), true}});
}

}  // namespace

LayoutStage::LayoutStage(const SessionPtr& session)
    : source_(new Heatmap("logical", session, sourceView_, cursor_)),
      stored_(new Heatmap("stored", session, storedView_, cursor_)),
      flight_(new Flight(*source_, *stored_, this)),
      memory_(new MemoryStrip(storedView_, cursor_)),
      player_(new Player(this, std::chrono::milliseconds(16), kFramesPerPhase)) {
    player_->hide();
    auto* layout = box<QGridLayout>(this, 0);
    layout->addWidget(source_, 0, 0);
    layout->addWidget(stored_, 0, 1);
    layout->addWidget(flight_, 0, 0, 1, 2);
    layout->addWidget(memory_, 1, 0, 1, 2);
    layout->setRowStretch(0, 1);
    for (Heatmap* heatmap : {source_, stored_}) {
        heatmap->showLegend(false);
        layout->setColumnStretch(heatmap == source_ ? 0 : 1, 1);
    }
    connect(player_, &Player::moved, this, &LayoutStage::showProgress);
    connect(&cursor_, &Cursor::moved, this, &LayoutStage::describeCursor);
    connect(&cursor_, &Cursor::pinMoved, this, [this] {
        if (const std::optional<Spot> spot = cursor_.pinned(); spot && conceals_) Q_EMIT answered(spot->element);
    });
}

void LayoutStage::present(const std::shared_ptr<const LayoutScene>& scene, bool conceals) {
    player_->pause();
    cursor_.hover(std::nullopt);
    cursor_.pin(std::nullopt);
    scene_ = scene;
    conceals_ = conceals;
    cursor_.allowHover(!conceals);
    source_->setEnabled(!conceals);  // A click there would give the answer away.
    showSide(*source_, scene->source(),
             scene->source().space.kind() == SpaceKind::Stored ? tr("Source") : tr("Logical"));
    showSide(*stored_, scene->stored(), tr("Stored"));
    for (Heatmap* heatmap : {source_, stored_}) heatmap->setContent(shadesOf(*scene));
    showLabels();
    flight_->plan(*scene);
    const int64_t phases = std::ssize(flight_->phases());
    player_->present((conceals ? phases : static_cast<int64_t>(scene->phasesDone())) * kFramesPerPhase,
                     phases * kFramesPerPhase + 1);
    showProgress();
    const std::optional<Index>& mark = scene->mark();
    if (mark) highlight(*source_, *mark);
    if (!mark || conceals) return;
    highlight(*stored_, *mark);
    cursor_.pin(Spot{mark});
}

void LayoutStage::showLabels() {
    constexpr size_t kMostTags = 16;
    const Shape& shape = scene_->layout().shape();
    qsizetype longest = 0;
    for (int64_t number = 0; number < shape.count(); ++number)
        longest = std::max<qsizetype>(longest, std::ssize(scene_->labelOf(shape.indexAt(number))));
    const CellPainter::Labeller labeller = [scene = scene_](const Index& element) {
        return qs(scene->labelOf(element));
    };
    source_->setLabeller(labeller, longest);
    stored_->setLabeller(conceals_ ? [](const Index&) { return QString(); } : labeller, longest);
    const std::vector<Index> starts = scene_->tileStarts();
    for (Heatmap* heatmap : {source_, stored_})
        heatmap->setTagged(starts.size() <= kMostTags ? starts : std::vector<Index>());
    memory_->present(scene_, conceals_ ? 0 : longest);
}

Phase LayoutStage::phase() const {
    return flight_->phases().at(std::max<int64_t>(player_->step() - 1, 0) / kFramesPerPhase);
}

void LayoutStage::showProgress() {
    const QStringList names{tr("unpack"), tr("pad"), tr("split"), tr("move")};
    player_->setStepName(names[static_cast<int>(phase())]);
    for (ViewState* view : {&sourceView_, &storedView_}) {
        if (view->zoom()) view->setZoom(std::nullopt);
    }
    flight_->setProgress(static_cast<double>(player_->step()) / kFramesPerPhase);
}

void LayoutStage::describeCursor() {
    const auto& spot = cursor_.current();
    const auto cell = spot ? spot->cellIn(storedView_) : std::nullopt;
    if (!spot || !cell) return Q_EMIT readoutChanged({});
    const Layout& layout = scene_->layout();
    const QString what =
        spot->element ? indexWords(layout, *spot->element) + QString(" = %1").arg(scene_->valueOf(*spot->element))
                      : tr("padding");
    Q_EMIT readoutChanged(
        {what, Readout::placeText({}, {scene_->dtype(), layout},
                                  locateOffset(layout, scene_->dtype(), storedView_.space().cells().offsetOf(*cell)))});
}

}  // namespace tilescope::ui
