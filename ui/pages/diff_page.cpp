#include "ui/pages/diff_page.h"

#include "core/compare/alignment.h"
#include "core/expression/indexing.h"
#include "core/verdict/pair_opener.h"
#include "core/view/command_line.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

Warnings warningsOf(const OpenedPair& opened) {
    Warnings warnings = opened.analysis.survey ? opened.analysis.warnings : opened.warnings;
    if (!opened.unfitTiling.empty()) warnings.push_back(opened.unfitTiling);
    return warnings;
}

}  // namespace

DiffPage::DiffPage(Workspace& workspace, Preferences& preferences)
    : TensorPage(Page::Diff, workspace, preferences),
      bar_(new DiffBar(workspace, preferences.difference)),
      sides_(new SidesBar(workspace.session(), preferences)),
      attributes_(new AttributeForm),
      kernel_(new KernelBar(workspace)),
      findings_(new FindingsBar),
      guesses_(new GuessPanel),
      actualMap_(addHeatmap("actual", view_)),
      mistakenMap_(addHeatmap("mistaken", view_)),
      expectedMap_(addHeatmap("expected", view_)),
      differenceMap_(addHeatmap("difference", view_)),
      baselineMap_(addHeatmap("baseline", view_)),
      apartMap_(addHeatmap("expected apart", apartView_)),
      viewBar_(addViewBar("diff view", view_)),
      apartBar_(addViewBar("expected view", apartView_)),
      axisBars_(new AxisBars),
      metrics_(new MetricTable),
      worst_(new WorstList),
      opening_(tr("Opening")),
      analysing_(tr("Comparing")),
      walking_(tr("Looking for a mismatch")) {
    setObjectName("diff");
    auto* maps = box<QHBoxLayout>(nullptr, 0);
    for (Heatmap* map : {actualMap_, mistakenMap_, expectedMap_, differenceMap_, baselineMap_, apartMap_})
        maps->addWidget(map, 1);
    mistakenMap_->hide();
    auto* panes = box<QVBoxLayout>(nullptr, 0);
    panes->addWidget(attributes_);
    panes->addWidget(kernel_);
    panes->addWidget(findings_);
    panes->addLayout(maps, 1);
    auto* viewBars = box<QHBoxLayout>(nullptr, 0);
    for (ViewBar* viewBar : {viewBar_, apartBar_}) viewBars->addWidget(viewBar, 1);
    panes->addLayout(viewBars);
    panes->addWidget(guesses_);
    assemble(bar_, sides_, panes, axisBars_, {metrics_, worst_});

    connect(&colours(), &ColourPanel::changed, this, &DiffPage::recolour);
    connect(bar_, &DiffBar::stepAsked, this, &DiffPage::stepToMismatch);
    connect(bar_, &DiffBar::worstAsked, this, &DiffPage::goToWorst);
    connect(axisBars_, &AxisBars::chosen, this, &DiffPage::goToBar);
    connect(worst_, &WorstList::chosen, this, [this](const Index& element) { cursor().pin(Spot{element}); });
    connect(findings_, &FindingsBar::evidenceAsked, this, &DiffPage::showEvidence);
    connect(findings_, &FindingsBar::mendAsked, this, &DiffPage::mend);
    connect(&workspace, &Workspace::kernelChanged, this, [this] {
        baselinesGolden_ = {};
        if (this->workspace().document().kernel.tiling.tile) view_.setKind(SpaceKind::Logical);
        reload();
    });
    connect(sides_, &SidesBar::edited, this, &DiffPage::setOptions);
    connect(sides_, &SidesBar::refused, this, [this](const QString& reason) { say(reason, MessageBar::Tone::Bad); });
    connect(guesses_, &GuessPanel::chosen, this,
            [this](const ReadOptions& options) { this->workspace().setOptions(this->workspace().actual(), options); });

    connect(bar_, &DiffBar::kindChanged, this, [this] {
        this->preferences().difference = bar_->kind();
        showDifference();
    });
    connect(&workspace, &Workspace::toleranceChanged, this, [this] {
        if (opening_.busy() || this->workspace().isChecking()) return reload();
        opened_.analysis.comparison.reset();
        opened_.analysis.findings.reset();
        opened_.analysis.diagnosis = {};
        if (opened_.paired) bar_->showStatus(tr("Comparing…"));
        analyse();
    });
    connectAttributes();
    present({});
}

void DiffPage::connectAttributes() {
    connect(attributes_, &AttributeForm::edited, this,
            [this](const DumpName& dump, bool forAll, const std::string& name, const std::string& value) {
                CheckOptions options = workspace().checkOptions();
                if (forAll) options.attributes.set(dump.operatorName, name, "");
                options.attributes.set(forAll ? dump.operatorType : dump.operatorName, name, value);
                workspace().setAttributes(options.attributes, options.graph);
            });
}

void DiffPage::load() {
    analysing_.drop();
    walking_.drop();
    opening_.drop();
    const Workspace& chosen = workspace();
    const auto fail = [this](const QString& problem) { present({.problem = problem.toStdString()}); };
    const auto take = [this](OpenedPair opened) { present(std::move(opened)); };
    if (chosen.isChecking()) {
        return opening_.ask(
            chosen.session(),
            requests::CheckDump{chosen.selected().path, chosen.checkOptions(), chosen.document().kernel.tiling},
            [this](CheckedDump checked) { presentCheck(std::move(checked)); }, fail);
    }
    opened_.applied.reset();
    const std::optional<RunPairShown>& shown = chosen.fromRun();
    if (shown && !shown->pair().view.isPlain() && (shown->pair().view.isRecomputed || !chosen.partner().path.empty()))
        return opening_.ask(chosen.session(), requests::OpenPairOfRun{shown->held}, take, fail);
    const SourceName& actual = chosen.actual();
    const SourceName& expected = chosen.expected();
    if (actual.path.empty() || expected.path.empty()) return present({});
    if (baselinesGolden_.path.empty()) baselinesGolden_ = expected;
    opening_.ask(chosen.session(),
                 requests::OpenPair{.sources = {chosen.wanted(actual),
                                                chosen.wanted(expected, OptionBook::readerOf(1, actual, expected))},
                                    .tolerance = toleranceOptions(),
                                    .kernel = kernelOptions(),
                                    .isForPictures = true,
                                    .inRun = shown ? std::optional(shown->held) : std::nullopt},
                 take, fail);
}

void DiffPage::presentCheck(CheckedDump checked) {
    OpenedPair opened = checked.outputs.empty() ? OpenedPair() : std::move(checked.outputs[checked.telling].pair);
    opened.files = checked.files;
    opened.problem = checked.problem;
    if (opened.problem.subject == workspace().selected().path) opened.problem.subject.clear();
    // The check has neither summaries nor the kernel's tiles.
    opened.analysis = {.findings = opened.analysis.findings, .mistaken = opened.analysis.mistaken};
    std::optional<AttributeForm::Subject> subject;
    if (checked.name)
        subject = {*checked.name, ops::findOperator(checked.name->operatorType), checked.given, checked.found};
    present(std::move(opened), subject);
}

void DiffPage::present(OpenedPair opened, const std::optional<AttributeForm::Subject>& subject) {
    if (opened.sources && opened.isOwn && (recall((*opened.sources)[0]) || recall((*opened.sources)[1]))) return;
    opened_ = std::move(opened);
    const bool isPaired = opened_.paired.has_value();
    for (QWidget* part : std::initializer_list<QWidget*>{expectedMap_, differenceMap_}) part->setVisible(isPaired);
    axisBars_->setVisible(isPaired && !isBare_);
    baselineMap_->setVisible(static_cast<bool>(opened_.baseline));
    attributes_->present(subject);
    if (!isBare_) sides_->present(opened_);
    offerGuesses();
    showSides();
    showAnalysis(std::exchange(opened_.analysis, {}));
    loaded(opened_.files, warningsOf(opened_), opened_.problem);
    if (isPaired ? !opened_.analysis.comparison : !opened_.analysis.findings) analyse();
}

void DiffPage::arrangeBars() {
    bar_->setVisible(opened_.paired || !opened_.shapeMismatch.empty());
    bar_->showControls(opened_.paired && !isNarrow());
}

void DiffPage::showBare(bool conceals) {
    isBare_ = true;
    conceals_ = conceals;
    setNarrow(true);
    sides_->hide();
    for (Heatmap* map : {actualMap_, expectedMap_, differenceMap_}) map->showLegend(!conceals);
    showFindings();
}

Paragraphs DiffPage::heading() const {
    Paragraphs all = bar_->heading();
    if (conceals_) return all;
    for (const Finding& finding : opened_.analysis.findings.value_or(Findings())) {
        if (!finding.isClue()) all.push_back({qs(finding.message)});
    }
    return all;
}

QString DiffPage::remarkOf(size_t side) const {
    if (isBare_) return qs((*opened_.viewed)[side].shape().text());
    const std::optional<RunPairShown>& shown = workspace().fromRun();
    const PairView view = shown && !opened_.isOwn ? shown->pair().view : PairView();
    if (side == 1 && (view.isRecomputed || opened_.applied)) return tr("recomputed from the inputs");
    if (view.isSet) return tr("each row sorted");
    if (side == 0 && view.isPartialSum) return tr("the sum over all ranks");
    if (side == 1 && view.shard) return tr("this rank's part of the golden");
    const QString name = shown && shown->result->actual->isOfFramework()
                             ? qs(shown->result->operandOf(shown->pair()).port.name)
                             : shortName((*opened_.sources)[side].name);
    return opened_.paired ? name : name + "   " + qs((*opened_.viewed)[side].shape().text());
}

void DiffPage::showSides() {
    const bool areApart = !opened_.paired && opened_.viewed;
    viewBar_->setVisible(!isBare_ && (opened_.paired || areApart));
    apartMap_->setVisible(areApart);
    apartBar_->setVisible(areApart);
    for (Heatmap* map : {expectedMap_, apartMap_}) {
        if (map->isHidden()) map->setMessage({});
    }
    if (!opened_.paired && !areApart) {
        actualMap_->setTitle({}, {});
        return actualMap_->setMessage(reasonForNoPair());
    }
    const auto& [a, b] = areApart ? *opened_.viewed : *opened_.paired;
    showLayout(view_, a.layout, opened_.hasTiling ? SpaceKind::Logical : Space::bestLogicalKind(a.layout),
               areApart ? 2 : 3);
    actualMap_->setTitle(tr("Actual"), remarkOf(0));
    actualMap_->setContent(Content::storedAs(a));
    if (areApart) showLayout(apartView_, b.layout, Space::bestLogicalKind(b.layout), 2);
    Heatmap* expected = areApart ? apartMap_ : expectedMap_;
    expected->setTitle(tr("Expected"), remarkOf(1));
    expected->setContent(areApart ? Content::storedAs(b) : Content::elementsOf(b));
}

void DiffPage::setOptions(size_t side, const ReadOptions& options) {
    say({}, {});
    if (!opened_.sources) return;
    workspace().setOptions((*opened_.sources)[side].name, options,
                           OptionBook::readerOf(side, workspace().actual(), workspace().expected()));
}

void DiffPage::keepOnly(const Box& logical) {
    if (!opened_.viewed) return;
    const std::array<TensorFacts, 2> viewed = *opened_.viewed;
    const std::array<SourceFacts, 2> sources = *opened_.sources;
    const auto keep = [&](size_t side, const Box& box) {
        setOptions(side, sources[side].options.then(subscriptOf(box, viewed[side].shape())));
    };
    if (!opened_.paired) return keep(activeSide(), logical);
    Box expected;
    for (const std::optional<size_t>& axis : align(viewed[0].layout, viewed[1].layout).axes.value_or(AxisMap()))
        expected.push_back(axis ? logical[*axis] : Range{0, 1});
    keep(0, logical);
    keep(1, expected);
}

void DiffPage::askToExportReport() {
    const auto& [a, b] = *opened_.sources;
    exporter().askForReport(requests::Export::PairReport{
        opened_.analysis.diagnosis,
        {a.name.text(), b.name.text(), {.actual = a.options, .expected = b.options, .tolerance = toleranceOptions()}}});
}

QString DiffPage::reasonForNoPair() const {
    const Problem& problem = opened_.problem.empty() ? opened_.shapeMismatch : opened_.problem;
    QString words = wordsOf(problem);
    if (const auto& shown = workspace().fromRun();
        words.isEmpty() && shown && shown->pair().outcome == RunPair::Outcome::Unchecked)
        return tr("Not checked: %1").arg(wordsOf(shown->pair().reason()));
    if (words.isEmpty()) {
        words = tr("There is nothing to compare %1 with yet.\n\nOpen its golden with Diff › Compare With…, or "
                   "select the golden in the list and press E. Without a golden, press V to check a dump against "
                   "its own inputs.")
                    .arg(shortName(workspace().actual()));
    } else if (workspace().isChecking()) {
        if (!opened_.problem.empty()) words = tr("Not checked: %1").arg(words);
    }
    return words;
}

/// Raw bytes get their readings here too, until they line up without a guess.
void DiffPage::offerGuesses() {
    const SourceFacts* actual = opened_.sources ? opened_.sources->data() : nullptr;
    const bool wanted =
        actual != nullptr && actual->isRaw && ((!opened_.paired && !actual->options.view) || guesses_->offers(*actual));
    guesses_->present(wanted ? std::optional(*actual) : std::nullopt, opened_.readings[0], workspace());
}

void DiffPage::analyse() {
    if (!opened_.paired && !opened_.viewed) return;
    const PairAnalysis& known = opened_.analysis;
    const auto show = [this](PairAnalysis analysis) { showAnalysis(std::move(analysis)); };
    analysing_.ask(
        workspace().session(),
        requests::Analyse{opened_.held, opened_.paired ? (*opened_.paired)[0].layout : Layout(), toleranceOptions(),
                          known.survey, known.summaries.empty(), !known.findings},
        show, [this](const QString& problem) { bar_->showStatus(tr("No verdict. %1").arg(problem)); }, show);
}

void DiffPage::showAnalysis(PairAnalysis analysis) {
    PairAnalysis& shown = opened_.analysis;
    const bool hadSurvey = shown.survey.has_value();
    const auto ruleOf = [](const PairAnalysis& own) {
        return own.tolerance ? std::optional(std::pair(own.tolerance->rtol, own.tolerance->atol)) : std::nullopt;
    };
    const bool isSameRule = hadSurvey && ruleOf(shown) == ruleOf(analysis);
    if (analysis.summaries.empty()) analysis.summaries = shown.summaries;
    if (!analysis.findings) std::tie(analysis.findings, analysis.mistaken) = std::tie(shown.findings, shown.mistaken);
    shown = std::move(analysis);
    if (opened_.paired && shown.survey && shown.comparison && !shown.summaries.empty()) {
        bar_->showVerdict(*shown.comparison);
        metrics_->present(*shown.comparison, *shown.survey, shown.summaries);
        worst_->present(shown.comparison->worst);
        axisBars_->present((*opened_.paired)[0].layout, shown.comparison->profile);
    } else {
        bar_->showStatus(opened_.paired ? tr("Comparing…") : QString());
        if (const Problem& why = opened_.shapeMismatch; !why.empty())
            bar_->showShapeMismatch(opened_.viewed ? wordsOf(why) : QString());
        metrics_->setRows({});
        worst_->present({});
        axisBars_->clear();
    }
    for (Heatmap* map : {actualMap_, expectedMap_, differenceMap_})
        map->setKernelTiles(shown.comparison ? shown.comparison->tiles : nullptr, map == differenceMap_);
    showFindings();
    if (!isSameRule) showDifference();
    if (!hadSurvey && shown.survey) showWarnings(warningsOf(opened_));
    colours().setSummaries(shown.summaries);
    if (shown.diagnosis) Q_EMIT stateChanged();
}

void DiffPage::showFindings() {
    const PairAnalysis& analysis = opened_.analysis;
    findings_->present(conceals_ ? Findings() : analysis.findings.value_or(Findings()));
    const Held<Array> mistaken = analysis.findings && analysis.mistaken ? analysis.mistaken->elements : Held<Array>();
    if (std::exchange(mistaken_, mistaken) == mistaken) return;
    mistakenMap_->setVisible(static_cast<bool>(mistaken));
    mistakenMap_->setTitle(tr("With the mistake"), {});
    mistaken ? mistakenMap_->setContent(Content::elementsOf(*analysis.mistaken)) : mistakenMap_->setMessage({});
}

void DiffPage::showDifference() {
    differenceMap_->setTitle(tr("Difference"), bar_->kindText().toLower());
    baselineMap_->setTitle(tr("Baseline's difference"), {});
    for (const auto& [map, pair] : {std::pair(differenceMap_, opened_.pair), {baselineMap_, opened_.baseline}}) {
        const std::optional<Content> difference = differenceOf(pair, bar_->kind());
        difference ? map->setContent(difference) : map->setMessage({});
    }
    recolour();
    refreshDetails();
}

void DiffPage::recolour() {
    for (Heatmap* map : {actualMap_, mistakenMap_, expectedMap_, apartMap_}) map->setColouring(colours().colouring());
    const std::optional<Comparison>& comparison = opened_.analysis.comparison;
    for (Heatmap* map : {differenceMap_, baselineMap_})
        map->setColouring(comparison
                              ? std::optional(differenceColouring(*comparison, bar_->kind(), colours().logarithmic()))
                              : std::nullopt);
}

void DiffPage::mend(const Finding& finding) {
    const size_t side = finding.views[1] ? 1 : 0;
    if (!opened_.sources) return;
    ReadOptions options = (*opened_.sources)[side].options;
    if (finding.remedy) {
        // A new layout comes with its own shape and tiles.
        if (finding.remedy->format) options = {.dtype = options.dtype, .skip = options.skip, .axes = options.axes};
        options = finding.remedy->orElse(options);
    } else {
        options.view = finding.views[side];
    }
    setOptions(side, options);
}

void DiffPage::showEvidence(const Finding& finding) {
    using enum Finding::Kind;
    if (!opened_.paired) return;
    const Layout& layout = (*opened_.paired)[0].layout;
    const auto isAny = [&](std::initializer_list<Finding::Kind> kinds) { return finding.isAny(kinds); };
    if (isAny({Tile, DirtyPadding}) && !layout.format().plain() && !finding.figures.contains("tiles"))
        view_.setKind(SpaceKind::Stored);
    if (isAny({TailBlock, Tile, Slice, Periodic, Block, NonFinite, Saturated, Constant, Repeated, Permuted}))
        bar_->setKind(DifferenceKind::PassFail);
    if (isAny({Bias, Affine, Steps, Clamped, Noise, Unrelated, Transposed, WrongLayout, WrongType, Rearranged}))
        bar_->setKind(DifferenceKind::Signed);
    if (isAny({Scale})) bar_->setKind(DifferenceKind::Relative);
    // Two curves show at a glance whether one is the other scaled, shifted, or nothing like it.
    if (isAny({Scale, Bias, Affine, Clamped, Shifted, Saturated, Noise, Unrelated})) {
        preferences().line = LineMode::Row;
        applyPreferences();
    }
    view_.setZoom(std::nullopt);
    cursor().pin(finding.paddingOffset ? Spot::at(view_, layout.mapping().partShape().indexAt(*finding.paddingOffset))
                                       : Spot{finding.example});
    constexpr int64_t kCellsTooSmallToSee = 1 << 16;
    if (isAny({Tile, NonFinite, DirtyPadding}) && view_.plane().whole().count() > kCellsTooSmallToSee)
        actualMap_->zoomToValues();
    actualMap_->setFocus();
}

ToleranceOptions DiffPage::toleranceOptions() const {
    if (opened_.applied) return *opened_.applied;
    const ToleranceOptions& typed = workspace().document().tolerance;
    const auto& shown = workspace().fromRun();
    if (typed.rtol || typed.atol || !shown || !shown->result->callOf(shown->result->calls[shown->pair().call]).isTimed)
        return typed;
    ToleranceOptions options = toleranceOf(*shown->result, shown->pair());
    options.allowedShare = typed.allowedShare;
    return options;
}

KernelOptions DiffPage::kernelOptions() const {
    KernelOptions options = workspace().document().kernel;
    if (const auto& shown = workspace().fromRun()) {
        const Baseline* baseline = shown->result->baselineOf(shown->pair());
        return baseline != nullptr ? KernelOptions{baseline->name, baseline->options, options.tiling}
                                   : KernelOptions{.tiling = options.tiling};
    }
    if (baselinesGolden_ != workspace().expected()) options.baseline.reset();
    return options;
}

QString DiffPage::remarkOn(const Index& element) const {
    const std::optional<Comparison>& comparison = opened_.analysis.comparison;
    return comparison && comparison->tiles ? qs(comparison->tiles->nameOf(comparison->tiles->tileOf(element)))
                                           : QString();
}

std::vector<Side> DiffPage::sides() const {
    const auto stored = [&](size_t side) {
        return opened_.stored ? std::optional((*opened_.stored)[side]) : std::nullopt;
    };
    if (const OpenedPair::Tensors& pair = opened_.paired)
        return {{tr("actual"), (*pair)[0], &view_, stored(0)}, {tr("expected"), (*pair)[1], nullptr, stored(1)}};
    if (!opened_.viewed) return {};
    if (actualMap_->underMouse() || (!apartMap_->underMouse() && activeSide() == 0))
        return {{tr("actual"), (*opened_.viewed)[0], &view_, stored(0)}};
    return {{tr("expected"), (*opened_.viewed)[1], &apartView_, stored(1)}};
}

QString DiffPage::commandLine() const {
    if (!opened_.sources) return {};
    const auto& [a, b] = *opened_.sources;
    if (opened_.applied)
        return pathText("tilescope-cli check " + pathWord(a.name.path) + workspace().checkOptions().words());
    if (const auto& shown = workspace().fromRun(); shown && !shown->pair().view.isPlain())
        return pathText(shown->result->request.command(Program::CommandLine));
    return pathText(diffCommand(a.words(), b.words(), toleranceOptions()) + kernelWords(kernelOptions()));
}

std::optional<Content> DiffPage::differenceOf(const Held<Pair>& pair, DifferenceKind kind) const {
    const std::optional<Tolerance> rule = tolerance();
    return rule && pair ? std::optional(Content{DType::Float64, Content::Difference{pair, kind, *rule}}) : std::nullopt;
}

template <typename Request>
void DiffPage::pinFound(Request request) {
    walking_.ask(
        workspace().session(), std::move(request),
        [this](const std::optional<Index>& element) {
            if (!element) return say(tr("There is no mismatch."), MessageBar::Tone::Good);
            cursor().pin(Spot{element});
        },
        [this](const QString& problem) { say(problem, MessageBar::Tone::Bad); });
}

void DiffPage::stepToMismatch(Direction direction) {
    if (const auto mismatches = differenceOf(opened_.pair, DifferenceKind::PassFail))
        pinFound(requests::FindNext{*mismatches, {Query::Kind::Mismatch}, cursor().pinnedElement(), direction});
}

void DiffPage::goToBar(bool stored, size_t axis, Range indices) {
    const Space space(view_.space().layout(), stored ? SpaceKind::Stored : SpaceKind::Logical);
    if (const auto mismatches = differenceOf(opened_.pair, DifferenceKind::PassFail))
        pinFound(requests::FindAlong{{*mismatches, space}, {Query::Kind::Mismatch}, axis, indices});
}

void DiffPage::goToWorst() {
    const std::optional<Comparison>& comparison = opened_.analysis.comparison;
    if (comparison && !comparison->worst.empty()) cursor().pin(Spot{comparison->worst.front().index});
}

}  // namespace tilescope::ui
