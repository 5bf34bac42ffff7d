#include "ui/learn/layout_stage.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/layout/location.h"
#include "ui/panels/format_picker.h"
#include "ui/panels/readout.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

constexpr int kTicksPerStage = 1000;

/// Every axis that the scene does not place goes outermost on the rows, so that the whole tensor is in view.
void arrange(ViewState& view, const Space& space, const Scene::Sides& sides) {
    Arrangement arrangement{space.axesNamed(sides.first), space.axesNamed(sides.second)};
    if (arrangement.columns.empty()) arrangement = space.usualArrangement();
    for (size_t axis = space.axes().size(); axis-- > 0;) {
        if (!arrangement.shows(axis)) arrangement.rows.insert(arrangement.rows.begin(), axis);
    }
    view.setSpace(space, arrangement);
    view.setZoom(std::nullopt);
}

Content shadesOf(const Scene& scene) {
    const Shape& shape = scene.layout.shape();
    std::vector<double> shades;
    for (int64_t number = 0; number < shape.count(); ++number) shades.push_back(scene.shadeOf(shape.indexAt(number)));
    return {DType::Float64, Content::Numbers{shape, shades}};
}

QString arithmeticOf(const Layout& layout, const Index& element) {
    std::vector<std::string> steps = partArithmetic(layout, element);
    steps.push_back(LayoutStage::tr("offset %1")
                        .arg(qs(offsetArithmetic(layout, layout.mapping().offsetOf(element))))
                        .toStdString());
    return qs(joined(steps, ",  "));
}

}  // namespace

LayoutStage::LayoutStage(const SessionPtr& session)
    : logical_(new Heatmap("logical", session, logicalView_, cursor_)),
      stored_(new Heatmap("stored", session, storedView_, cursor_)),
      flight_(new Flight(*logical_, *stored_, this)),
      memory_(new MemoryStrip(storedView_, cursor_)),
      shape_(lineEdit("lesson shape", 22, [this](const QString& text) { edit(text, scene_.dtype); })),
      type_(comboBox("lesson type", typeNames())),
      label_(comboBox("lesson label", {tr("Value"), tr("Index"), tr("Offset")})),
      scrubbing_(new QWidget),
      scrubber_(new QSlider(Qt::Horizontal)) {
    fillWith(this, QPalette::AlternateBase);
    scrubber_->setObjectName("scrubber");
    scrubber_->setRange(0, 3 * kTicksPerStage);
    scrubber_->setSingleStep(kTicksPerStage / 10);
    scrubber_->setPageStep(kTicksPerStage);
    auto* track = box<QGridLayout>(scrubbing_, 1);
    track->addWidget(button("play flight", tr("Play"), "Shift+Space", [this] { togglePlayback(); }), 0, 0, 2, 1,
                     Qt::AlignBottom);
    int column = 0;
    for (const QString& stage : {tr("pad"), tr("split"), tr("transpose")}) {
        track->addWidget(captionLabel(stage), 0, ++column, Qt::AlignHCenter);
        track->setColumnStretch(column, 1);
    }
    track->addWidget(scrubber_, 1, 1, 1, 3);
    track->setHorizontalSpacing(8);
    auto* controls = box<QHBoxLayout>(nullptr, 8, 10);
    controls->addLayout(captioned(captionLabel(tr("Shape")), shape_));
    controls->addLayout(captioned(captionLabel(tr("Type")), type_));
    controls->addLayout(captioned(captionLabel(tr("Labels")), label_));
    controls->addSpacing(12);
    controls->addWidget(scrubbing_, 1);

    auto* layout = box<QGridLayout>(this, 0);
    layout->addWidget(logical_, 0, 0);
    layout->addWidget(stored_, 0, 1);
    layout->addWidget(flight_, 0, 0, 1, 2);
    layout->addWidget(memory_, 1, 0, 1, 2);
    layout->addLayout(controls, 2, 0, 1, 2);
    layout->setRowStretch(0, 1);
    for (Heatmap* heatmap : {logical_, stored_}) {
        heatmap->hideLegend();
        layout->setColumnStretch(heatmap == logical_ ? 0 : 1, 1);
    }

    connect(scrubber_, &QSlider::valueChanged, this,
            [this](int tick) { flight_->setStage(static_cast<double>(tick) / kTicksPerStage); });
    connect(scrubber_, &QSlider::actionTriggered, &animation_, &QVariantAnimation::stop);
    connect(&animation_, &QVariantAnimation::valueChanged, this,
            [this](const QVariant& tick) { scrubber_->setValue(tick.toInt()); });
    connect(type_, &QComboBox::activated, this, [this](int item) { edit(shape_->text(), allDTypes()[item].dtype); });
    connect(label_, &QComboBox::activated, this, &LayoutStage::showLabels);
    connect(&cursor_, &Cursor::moved, this, &LayoutStage::describeCursor);
    connect(&cursor_, &Cursor::pinMoved, this, &LayoutStage::judge);
}

void LayoutStage::present(const Scene& scene) {
    original_ = scene_ = scene;
    label_->setCurrentIndex(static_cast<int>(scene.label));
    animation_.stop();
    showScene();
    scrubber_->setValue(static_cast<int>(scene.stage * kTicksPerStage));
    flight_->setStage(scene.stage);
}

void LayoutStage::edit(const QString& shape, DType dtype) {
    try {
        scene_ = original_.with(Shape::parse(shape.toStdString()), dtype);
        showScene();
        const bool same = scene_.dtype == original_.dtype && scene_.layout.shape() == original_.layout.shape();
        Q_EMIT remarked(
            same ? QString()
                 : tr("The text is about %1 %2.").arg(qs(nameOf(original_.dtype)), qs(original_.layout.shape().text())),
            std::nullopt);
    } catch (const Error& error) {
        type_->setCurrentIndex(static_cast<int>(scene_.dtype));
        Q_EMIT remarked(tr("That cannot be shown: %1.").arg(error.what()), false);
    }
}

void LayoutStage::showScene() {
    const Layout& layout = scene_.layout;
    const bool asks = scene_.kind == Scene::Kind::Question;
    cursor_.pin(std::nullopt);
    cursor_.allowHover(!asks);
    logical_->setEnabled(!asks);  // A click there would give the answer away.
    scrubbing_->setEnabled(!asks);
    label_->setEnabled(!asks);
    showValue(shape_, qs(layout.shape().text()));
    type_->setCurrentIndex(static_cast<int>(scene_.dtype));

    arrange(logicalView_, {layout, SpaceKind::Logical}, scene_.logical);
    arrange(storedView_, {layout, SpaceKind::Stored}, scene_.stored);
    logical_->setTitle(tr("Logical"), qs(joined(layout.axes().names(), "") + " " + layout.shape().text()));
    stored_->setTitle(tr("Stored"), qs(layout.format().name() + " " + layout.storageShape().text()));
    const Content shades = shadesOf(scene_);
    for (Heatmap* heatmap : {logical_, stored_}) {
        heatmap->setContent(shades);
        heatmap->setColouring(Colouring{{{0, 1}}});
        heatmap->setHighlights({});
    }
    showLabels();
    flight_->plan(scene_);
    flight_->update();
    if (!scene_.mark) return;
    logical_->setHighlights({{rectAt(logicalView_.plane().pointOf(*scene_.mark)), true}});
    if (asks) return;
    stored_->setHighlights({{rectAt(storedView_.plane().pointOf(storedView_.space().cellOf(*scene_.mark))), true}});
    cursor_.pin(Spot{scene_.mark});
}

void LayoutStage::showLabels() {
    const MemoryStrip::Labeller labeller =
        [layout = scene_.layout, label = static_cast<CellLabel>(label_->currentIndex())](const Index& element) {
            if (label == CellLabel::Index) return qs(joined(element, ","));
            return QString::number(label == CellLabel::Value ? layout.shape().offsetOf(element)
                                                             : layout.mapping().offsetOf(element));
        };
    const MemoryStrip::Labeller secret = [](const Index&) { return QString(); };
    const bool asks = scene_.kind == Scene::Kind::Question;
    logical_->setLabeller(labeller);
    stored_->setLabeller(asks ? secret : labeller);
    memory_->present(scene_, asks ? secret : labeller);
}

void LayoutStage::togglePlayback() {
    constexpr int kMillisecondsPerStage = 1600;
    if (animation_.state() == QAbstractAnimation::Running) return animation_.stop();
    if (!scrubbing_->isEnabled()) return;
    for (ViewState* view : {&logicalView_, &storedView_}) view->setZoom(std::nullopt);
    const int from = scrubber_->value() % scrubber_->maximum();
    {
        const QSignalBlocker quiet(animation_);
        animation_.setStartValue(from);
        animation_.setEndValue(scrubber_->maximum());
        animation_.setDuration((scrubber_->maximum() - from) * kMillisecondsPerStage / kTicksPerStage);
    }
    animation_.start();
}

void LayoutStage::describeCursor() {
    const auto& spot = cursor_.current();
    const auto cell = spot ? spot->cellIn(storedView_) : std::nullopt;
    if (!spot || !cell) return Q_EMIT readoutChanged({});
    const Layout& layout = scene_.layout;
    const QString what = spot->element ? qs(layout.elementText(*spot->element)) +
                                             QString(" = %1").arg(layout.shape().offsetOf(*spot->element))
                                       : tr("padding");
    Q_EMIT readoutChanged(
        {what, Readout::placeText({}, {scene_.dtype, layout},
                                  locateOffset(layout, scene_.dtype, storedView_.space().cells().offsetOf(*cell)))});
}

void LayoutStage::judge() {
    const std::optional<Spot>& spot = cursor_.pinned();
    if (scene_.kind != Scene::Kind::Question || !spot || !scene_.mark) return;
    const Layout& layout = scene_.layout;
    if (spot->element == scene_.mark)
        return Q_EMIT remarked(tr("Right: %1.").arg(arithmeticOf(layout, *scene_.mark)), true);
    const QString found = spot->element ? qs(layout.elementText(*spot->element)) : tr("padding");
    const std::vector<std::string> hints = partArithmetic(layout, *scene_.mark);
    Q_EMIT remarked(tr("Not yet: that cell holds %1.").arg(found) +
                        (hints.empty() ? QString() : " " + tr("A hint: %1.").arg(qs(joined(hints, ",  ")))),
                    false);
}

}  // namespace tilescope::ui
