#include "ui/pages/inspect_page.h"

#include "core/base/language.h"
#include "core/expression/indexing.h"
#include "core/number/cast.h"
#include "core/view/command_line.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

SpaceKind usualKind(const Layout& layout) {
    return layout.mapping().isRowMajor() && layout.format().plain() ? Space::bestLogicalKind(layout)
                                                                    : SpaceKind::Stored;
}

QString storageText(DType dtype, const Layout& layout) {
    const bool isPlain = layout.format() == Format(layout.axes().origin()) && !layout.axes().named();
    return qs(fmt::format("{} {} {}", nameOf(dtype), isPlain ? layout.axes().text() : layout.format().name(),
                          layout.storageShape().text()));
}

}  // namespace

InspectPage::InspectPage(Workspace& workspace, Preferences& preferences)
    : TensorPage(Page::Inspect, workspace, preferences),
      readBar_(new ReadBar(workspace.session(), preferences.layouts)),
      viewLine_(new ViewLine("source line", workspace.session(), tr("View"), preferences.views)),
      guesses_(new GuessPanel),
      targetBar_(new TargetBar(workspace, preferences.layouts)),
      sourceMap_(addHeatmap("source", sourceView_)),
      targetMap_(addHeatmap("target", targetView_)),
      sourceBar_(addViewBar("source view", sourceView_)),
      targetViewBar_(addViewBar("target view", targetView_)),
      panes_(box<QGridLayout>(nullptr, 0)),
      byOrigin_(new QCheckBox(tr("Colour by origin"))),
      statistics_(new FactTable("statistics", {})),
      opening_(tr("Opening")),
      summarizing_(tr("Reading all values")) {
    setObjectName("inspect");
    auto* bar = new QWidget;
    auto* barLayout = box<QHBoxLayout>(bar, 10);
    barLayout->addWidget(readBar_, 1);
    barLayout->addWidget(targetBar_, 1);
    panes_->addWidget(sourceMap_, 0, 0);
    panes_->addWidget(targetMap_, 0, 1);
    panes_->addWidget(sourceBar_, 1, 0);
    panes_->addWidget(targetViewBar_, 1, 1);
    panes_->setRowStretch(0, 1);
    panes_->setColumnStretch(0, 1);
    byOrigin_->setObjectName("colour by origin");
    byOrigin_->setToolTip(tr("Paint each cell by its logical index, which shows the layout without any data (O)"));
    assemble(bar, viewLine_, panes_, guesses_, {byOrigin_, statistics_});

    const auto refuse = [this](const QString& reason) { say(reason, MessageBar::Tone::Bad); };
    connect(readBar_, &ReadBar::refused, this, refuse);
    connect(targetBar_, &TargetBar::refused, this, refuse);
    const auto readAs = [this](const ReadOptions& options) {
        say({}, {});
        if (opened_.source) this->workspace().setOptions(opened_.source->name, options);
    };
    connect(readBar_, &ReadBar::edited, this, readAs);
    connect(viewLine_, &ViewLine::edited, this, readAs);
    connect(guesses_, &GuessPanel::chosen, this, readAs);
    connect(&workspace, &Workspace::targetChanged, this, [this] {
        say({}, {});
        if (showsTarget() == targetMap_->isHidden()) showSource();
        showTarget();
    });
    connect(targetBar_, &TargetBar::exportAsked, this, [this] { askToExport(false); });
    connect(&colours(), &ColourPanel::changed, this, &InspectPage::recolour);
    connect(byOrigin_, &QCheckBox::toggled, this, [this] {
        showSource();
        showTarget();
        recolour();
    });
    present({});
}

void InspectPage::load() {
    summarizing_.drop();
    opening_.drop();
    if (workspace().selected().path.empty()) return present({});
    opening_.ask(
        workspace().session(), requests::OpenTensor{workspace().wanted(workspace().selected())},
        [this](OpenedTensor opened) { present(std::move(opened)); },
        [this](const QString& problem) { present({.problem = problem.toStdString()}); });
}

void InspectPage::present(OpenedTensor opened) {
    if (opened.source && recall(*opened.source)) return;
    opened_ = std::move(opened);
    readBar_->present(opened_.source, opened_.reading);
    viewLine_->present(opened_.source, opened_.stored);
    guesses_->present(opened_.source, opened_.reading, workspace());
    showSource();
    showTarget();
    showSummary(opened_.summaries);
    loaded(opened_.files, opened_.warnings, opened_.problem);
    if (!opened_.tensor || !opened_.summaries.empty()) return;
    summarizing_.ask(
        workspace().session(), requests::Summarise{opened_.tensor->elements},
        [this](const std::shared_ptr<const Summary>& summary) { showSummary({summary}); },
        [this](const QString& problem) {
            say(tr("There are no statistics. %1").arg(problem), MessageBar::Tone::Caution);
        });
}

void InspectPage::arrangeBars() {
    readBar_->parentWidget()->setVisible(opened_.source.has_value());
    targetBar_->setVisible(opened_.tensor && !isNarrow());
    viewLine_->setVisible(opened_.stored.has_value());
}

void InspectPage::showSummary(const Summaries& summaries) {
    const DType dtype = opened_.tensor ? opened_.tensor->dtype : DType::Float64;
    statistics_->setHeading(isComplex(dtype) ? tr("Moduli") : tr("Values"));
    statistics_->setRows(summaries.empty() ? FactTable::Rows()
                                           : FactTable::rowsOf(summaries.front()->statistics, dtype));
    colours().setSummaries(summaries);
}

void InspectPage::showSource() {
    const QString name = shortName(opened_.source ? opened_.source->name : workspace().selected());
    sourceBar_->setVisible(opened_.tensor.has_value());
    if (!opened_.tensor) {
        sourceMap_->setTitle(name, {});
        return sourceMap_->setMessage(wordsOf(opened_.problem));
    }
    const TensorFacts& tensor = *opened_.tensor;
    showLayout(sourceView_, tensor.layout, usualKind(tensor.layout), showsTarget() ? 2 : 1);
    sourceMap_->setTitle(opened_.source && opened_.source->options.view ? tr("View") : tr("Source"),
                         name + "   " + storageText(tensor.dtype, tensor.layout));
    sourceMap_->setContent(byOrigin_->isChecked() ? Content::numbersOf(tensor.shape()) : Content::storedAs(tensor));
}

/// Until a target is picked, a tensor that is plain already has the page to itself.
bool InspectPage::showsTarget() const {
    return opened_.tensor && (target() != TargetOptions() || usualKind(opened_.tensor->layout) == SpaceKind::Stored);
}

void InspectPage::showTarget() {
    target_.reset();
    targetProblem_ = {};

    targetMap_->setTitle(tr("Target"), {});
    targetMap_->setMessage({});
    if (opened_.tensor) {
        const TensorFacts& source = *opened_.tensor;
        try {
            const DType dtype = target().cast.value_or(source.dtype);
            checkCast(source.dtype, dtype);
            const Layout layout = targetLayout(source.layout, source.dtype, target());
            target_ = {dtype, layout};
            // A mosaic is for feature maps, and only the source's layout tells a filter from those.
            showLayout(
                targetView_, layout,
                usualKind(layout) == SpaceKind::Stored ? SpaceKind::Stored : Space::bestLogicalKind(source.layout), 2);
            targetMap_->setTitle(tr("Target"), storageText(dtype, layout));
            targetMap_->setContent(byOrigin_->isChecked() ? Content::numbersOf(source.shape())
                                                          : Content{dtype, Content::Elements{source.elements}});
        } catch (const Error& error) {
            targetProblem_ = error.problem();
            targetMap_->setMessage(wordsOf(targetProblem_));
        }
    }
    targetBar_->present(
        opened_.tensor ? std::optional(Reading{opened_.tensor->dtype, opened_.tensor->layout}) : std::nullopt,
        canExport());
    targetMap_->setVisible(showsTarget());
    targetViewBar_->setVisible(showsTarget() && canExport());
    panes_->setColumnStretch(1, showsTarget() ? 1 : 0);
    recolour();
    refreshDetails();
    Q_EMIT stateChanged();
}

void InspectPage::recolour() {
    std::optional<Colouring> colouring = colours().colouring();
    if (byOrigin_->isChecked() && opened_.tensor)
        colouring = Colouring{{{0, static_cast<double>(opened_.tensor->shape().count() - 1)}}};
    sourceMap_->setColouring(colouring);
    // Rounding may carry the extremes outward, and those values are not clipped.
    if (colouring && target_ && !byOrigin_->isChecked()) {
        Interval& range = colouring->scale.range;
        const Interval rounded{roundedTo(target_->dtype, range.low), roundedTo(target_->dtype, range.high)};
        const bool casts = target().cast.has_value();
        if (casts && std::isfinite(rounded.low)) range.low = std::min(range.low, rounded.low);
        if (casts && std::isfinite(rounded.high)) range.high = std::max(range.high, rounded.high);
    }
    targetMap_->setColouring(colouring);
}

std::vector<Side> InspectPage::sides() const {
    std::vector<Side> sides;
    if (opened_.tensor) sides.push_back({tr("source"), *opened_.tensor, &sourceView_, opened_.stored});
    if (target_ && !targetMap_->isHidden()) sides.push_back({tr("target"), *target_, &targetView_});
    return sides;
}

void InspectPage::keepOnly(const Box& logical) {
    if (opened_.source && opened_.tensor)
        workspace().setOptions(opened_.source->name,
                               opened_.source->options.then(subscriptOf(logical, opened_.tensor->shape())));
}

QString InspectPage::commandLine() const {
    if (!opened_.source || !target_) return {};
    return pathText(
        convertCommand(opened_.source->words(), target(), bitsOf(target_->dtype) == 4 ? "out.h5" : "out.npy"));
}

void InspectPage::askToExport(bool wholeFile) {
    if (!opened_.source || !target_) return;
    const SourceName name = wholeFile ? SourceName{opened_.source->name.path} : opened_.source->name;
    const QString stem = shortName(name).replace(" · ", ".");
    const Format& format = target_->layout.format();
    exporter().askForTensors(wholeFile ? stem : stem + "." + (format.isOwn() ? "packed" : qs(format.name())), wholeFile,
                             requests::Export::Tensors{workspace().wanted(name), target()});
}

void InspectPage::askToExportFolder(const Path& folder) {
    exporter().askForTensors(pathText(folder.filename()), true,
                             requests::Export::Tensors{workspace().wanted({folder}), target()});
}

}  // namespace tilescope::ui
