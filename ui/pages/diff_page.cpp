#include "ui/pages/diff_page.h"

#include "core/compare/alignment.h"
#include "core/expression/indexing.h"
#include "core/io/destination.h"
#include "core/report/reports.h"
#include "core/verdict/pair_opener.h"
#include "core/view/command_line.h"
#include "ui/support/file_dialogs.h"
#include "ui/support/text.h"

namespace tilescope::ui {
namespace {

/// In English a metric goes by its JSON key.
QString metricName(std::string_view key) {
    const std::map<std::string_view, QString> names{{"cosine", DiffPage::tr("cosine")},
                                                    {"rel_l2", DiffPage::tr("rel_l2")},
                                                    {"max_abs", DiffPage::tr("max_abs")},
                                                    {"mean_abs", DiffPage::tr("mean_abs")},
                                                    {"rmse", DiffPage::tr("rmse")},
                                                    {"max_rel", DiffPage::tr("max_rel")},
                                                    {"mean_rel", DiffPage::tr("mean_rel")},
                                                    {"sum_rel", DiffPage::tr("sum_rel")},
                                                    {"kl", DiffPage::tr("kl")},
                                                    {"mean_a", DiffPage::tr("mean a, b")},
                                                    {"std_a", DiffPage::tr("std a, b")}};
    return names.contains(key) ? names.at(key) : qs(key);
}

FactTable::Rows metricRows(const Comparison& comparison, const Survey& survey, const Summaries& summaries) {
    FactTable::Rows rows;
    std::optional<double> previous;
    for (const auto& [key, value] : comparison.metrics.named()) {
        // A figure of b shares its row with the same figure of a, and has two digits if more would not fit.
        if (key.ends_with("_b")) {
            QString& both = rows.back().value;
            both += ", " + qs(metricText(key, value));
            if (both.size() > 19 && value) both = qs(fmt::format("{:.1e}, {:.1e}", previous.value_or(0), *value));
        } else {
            rows.push_back({metricName(key), qs(metricText(key, value))});
        }
        previous = value;
    }
    if (const auto& ratios = comparison.baseline) {
        const Metrics& own = ratios->baseline.metrics;
        rows.insert(rows.begin() + 3, {{DiffPage::tr("baseline rel_l2"), qs(metricText("rel_l2", own.relL2))},
                                       {DiffPage::tr("baseline max_abs"), qs(metricText("max_abs", own.maxAbs))}});
    }
    const auto addCounts = [&](const QString& name, int64_t a, int64_t b) {
        if (a + b > 0) rows.push_back({name, countText(a) + " / " + countText(b), true});
    };
    addCounts(DiffPage::tr("NaN a / b"), survey.a.nan, survey.b.nan);
    addCounts(DiffPage::tr("infinite a / b"), survey.a.infinities, survey.b.infinities);
    addCounts(DiffPage::tr("dirty padding a / b"), summaries[0]->statistics.dirtyPadding,
              summaries[1]->statistics.dirtyPadding);
    return rows;
}

}  // namespace

DiffPage::DiffPage(Workspace& workspace, Preferences& preferences)
    : TensorPage(workspace, preferences),
      bar_(new DiffBar(preferences.difference)),
      sides_(new SidesBar(preferences)),
      attributes_(new AttributeForm),
      kernel_(new KernelBar),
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
      metrics_(new FactTable("metrics", tr("Metrics"))),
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
    connect(kernel_, &KernelBar::edited, this, [this] {
        baselinesGolden_ = {};
        if (kernel_->options().tiling.tile) view_.setKind(SpaceKind::Logical);
        reload();
    });
    connect(sides_, &SidesBar::edited, this, &DiffPage::setOptions);
    connect(sides_, &SidesBar::refused, this, [this](const QString& reason) { say(reason, MessageBar::Tone::Bad); });
    connect(guesses_, &GuessPanel::chosen, this,
            [this](const ReadOptions& options) { this->workspace().setOptions(this->workspace().actual(), options); });
    connect(bar_, &DiffBar::toleranceEdited, this, &DiffPage::toleranceEdited);
    connect(bar_, &DiffBar::kindChanged, this, [this] {
        this->preferences().difference = bar_->kind();
        showDifference();
    });
    connect(bar_, &DiffBar::toleranceEdited, this, [this] {
        if (opening_.busy() || this->workspace().isChecking()) return reload();
        opened_.analysis.comparison.reset();
        if (opened_.lineup.pair) opened_.analysis.findings.reset();
        if (opened_.lineup.pair) bar_->showStatus(tr("Comparing…"));
        showDifference();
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
                workspace().setCheckOptions(options);
            });
}

CheckOptions DiffPage::checkOptions() const {
    CheckOptions options = workspace().checkOptions();
    options.tolerance = bar_->tolerance();
    return options;
}

void DiffPage::load() {
    analysing_.drop();
    walking_.drop();
    opening_.drop();
    const auto start = [this](auto work) {
        opening_.run(
            std::move(work), [this](OpenedPair opened) { present(std::move(opened)); },
            [this](const QString& problem) { present({.problem = problem.toStdString()}); });
    };
    if (workspace().isChecking())
        return start([dump = workspace().selected().path, options = checkOptions(),
                      tiling = kernel_->options().tiling](const Job& job) {
            OpenedPair opened = OpenedPair::check(dump, options, job);
            opened.useTiling(tiling);
            return opened;
        });
    opened_.applied.reset();
    if (const auto& shown = workspace().fromRun();
        shown && !shown->pair().view.isPlain() &&
        (shown->pair().view.isRecomputed || !workspace().partner().path.empty()))
        return start([shown = *shown](const Job& job) { return OpenedPair::ofRun(shown, job); });
    if (workspace().actual().path.empty() || workspace().expected().path.empty()) return present({});
    if (baselinesGolden_.path.empty()) baselinesGolden_ = workspace().expected();
    start([names = std::array{workspace().actual(), workspace().expected()}, book = workspace().options(),
           options = toleranceOptions(),
           kernel = kernelOptions()](const Job& job) { return OpenedPair::open(names, book, options, kernel, job); });
}

void DiffPage::present(OpenedPair opened) {
    opened_ = std::move(opened);
    const std::optional<Pair>& pair = opened_.lineup.pair;
    for (QWidget* part : std::initializer_list<QWidget*>{expectedMap_, differenceMap_, axisBars_})
        part->setVisible(pair.has_value());
    baselineMap_->setVisible(opened_.baseline.has_value());
    attributes_->present(opened_.subject);
    sides_->present(opened_.isOwn ? opened_.sources : std::vector<Source>(), opened_.lineup);
    offerGuesses();
    showSides();
    showAnalysis(std::exchange(opened_.analysis, {}));
    loaded(opened_.files, opened_.warnings(), opened_.problem);
    if (pair ? !opened_.analysis.comparison : !opened_.analysis.findings) analyse();
}

void DiffPage::showSides() {
    const Lineup& lineup = opened_.lineup;
    const bool areApart = !lineup.pair && !lineup.viewed.empty();
    viewBar_->setVisible(lineup.pair || areApart);
    apartMap_->setVisible(areApart);
    apartBar_->setVisible(areApart);
    for (Heatmap* map : {expectedMap_, apartMap_}) {
        if (map->isHidden()) map->setMessage({});
    }
    if (!lineup.pair && !areApart) {
        actualMap_->setTitle({}, {});
        return actualMap_->setMessage(reasonForNoPair());
    }
    const auto remarkOf = [&](const QString& remark, size_t side) {
        const auto& shown = workspace().fromRun();
        if (!remark.isEmpty()) return remark;
        const QString name = shown && shown->result->actual->isOfFramework()
                                 ? qs(shown->result->operandOf(shown->pair()).port.name)
                                 : shortName(opened_.sources[side].name());
        return areApart ? name + "   " + qs(lineup.viewed[side].shape().text()) : name;
    };
    const Tensor a = lineup.pair ? *lineup.pair->a->stored() : lineup.viewed[0];
    const Tensor b = lineup.pair ? *lineup.pair->b->stored() : lineup.viewed[1];
    showLayout(view_, a.layout, opened_.kernel.tiling.tile ? SpaceKind::Logical : Space::bestLogicalKind(a.layout),
               areApart ? 2 : 3);
    actualMap_->setTitle(tr("Actual"), remarkOf(opened_.actualRemark, 0));
    actualMap_->setContent([a](const Space& space) { return inSpace(a, space); });
    if (areApart) showLayout(apartView_, b.layout, Space::bestLogicalKind(b.layout), 2);
    Heatmap* expected = areApart ? apartMap_ : expectedMap_;
    expected->setTitle(tr("Expected"), remarkOf(opened_.expectedRemark, 1));
    expected->setContent(
        [b, areApart](const Space& space) { return areApart ? inSpace(b, space) : inSpace(elementsOf(b), space); });
}

void DiffPage::setOptions(size_t side, const ReadOptions& options) {
    say({}, {});
    if (opened_.sources.empty()) return;
    workspace().setOptions(opened_.sources[side].name(), options,
                           OptionBook::readerOf(side, workspace().actual(), workspace().expected()));
}

void DiffPage::keepOnly(const Box& logical) {
    const std::vector<Tensor> viewed = opened_.lineup.viewed;
    const auto keep = [&](size_t side, const Box& box) {
        setOptions(side, opened_.sources[side].options.then(subscriptOf(box, viewed[side].shape())));
    };
    if (!opened_.lineup.pair) return keep(activeSide(), logical);
    Box expected;
    for (const std::optional<size_t>& axis : align(viewed[0].layout, viewed[1].layout).axes.value_or(AxisMap()))
        expected.push_back(axis ? logical[*axis] : Range{0, 1});
    keep(0, logical);
    keep(1, expected);
}

void DiffPage::askToExportReport() {
    askToSaveReport(this, [this, sources = opened_.sources, files = opened_.files, tolerance = toleranceOptions(),
                           kernel = opened_.kernel](const Path& path) {
        runExport(path, [=](const Task& task) {
            const Source& a = sources[0];
            const Source& b = sources[1];
            Inputs inputs;
            inputs.add(files);
            inputs.checkIsNot(path);
            checkReportName(path);
            const RunRequest request{
                a.label(), b.label(), {.actual = a.options, .expected = b.options, .tolerance = tolerance}};
            writeReport(path, RunResult::ofOnePair(Diagnosis::of(a, b, tolerance, task, kernel), request), task);
            return Warnings();
        });
    });
}

QString DiffPage::reasonForNoPair() const {
    const Problem& problem = opened_.problem.empty() ? opened_.lineup.shapeMismatch : opened_.problem;
    QString words = wordsOf(problem);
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
    const Source* actual = opened_.sources.empty() ? nullptr : opened_.sources.data();
    const bool wanted = actual != nullptr && actual->raw() &&
                        ((!opened_.lineup.pair && !actual->options.view) || guesses_->offers(*actual));
    guesses_->present(wanted ? std::optional(*actual) : std::nullopt, opened_.lineup.a, workspace());
}

void DiffPage::analyse() {
    if (!opened_.lineup.pair && opened_.lineup.viewed.empty()) return;
    analysing_.run(
        [this, opened = opened_, options = toleranceOptions()](const Job& job) {
            return opened.analysis.completed(opened, options, job, [&](const PairAnalysis& soFar) {
                job.post([this, soFar] { showAnalysis(soFar); });
            });
        },
        [this](const PairAnalysis& analysis) { showAnalysis(analysis); },
        [this](const QString& problem) { bar_->showStatus(tr("No verdict. %1").arg(problem)); });
}

void DiffPage::showAnalysis(const PairAnalysis& analysis) {
    const bool hadSurvey = std::exchange(opened_.analysis, analysis).survey.has_value();
    const std::optional<Pair>& pair = opened_.lineup.pair;
    if (pair && analysis.survey && analysis.comparison) {
        bar_->showVerdict(*analysis.comparison);
        metrics_->setRows(metricRows(*analysis.comparison, *analysis.survey, analysis.summaries));
        worst_->present(analysis.comparison->worst);
        axisBars_->present(pair->a->layout(), analysis.comparison->profile);
    } else {
        bar_->showStatus(pair ? tr("Comparing…") : QString());
        if (const Problem& why = opened_.lineup.shapeMismatch; !why.empty())
            bar_->showShapeMismatch(opened_.lineup.viewed.empty() ? QString() : wordsOf(why));
        metrics_->setRows({});
        worst_->present({});
        axisBars_->clear();
    }
    for (Heatmap* map : {actualMap_, expectedMap_, differenceMap_})
        map->setKernelTiles(analysis.comparison ? analysis.comparison->tiles : nullptr, map == differenceMap_);
    showFindings(analysis.findings.value_or(Findings()));
    if (!hadSurvey) showDifference();
    if (!hadSurvey && analysis.survey) showWarnings(opened_.warnings());
    colours().setSummaries(analysis.summaries);
}

void DiffPage::showFindings(Findings findings) {
    const std::optional<Pair>& pair = opened_.lineup.pair;
    const auto& shown = workspace().fromRun();
    // The run has tried the mistakes of its culprit already.
    if (pair && shown && !workspace().isChecking() && shown->result->diagnosis &&
        &shown->result->pairs[shown->result->culprit()->pair.value_or(0)] == &shown->pair()) {
        const Findings& known = shown->result->diagnosis->findings;
        if (!known.empty() && known.front().kind == Finding::Kind::Mistake) putFirst(known.front(), findings);
    }

    findings_->present(findings);
    ArrayPtr mistaken = pair && !findings.empty() ? findings.front().mistaken : nullptr;
    if (mistaken && mistaken->shape() != pair->a->shape()) mistaken.reset();
    if (std::exchange(mistaken_, mistaken) == mistaken) return;
    mistakenMap_->setVisible(mistaken != nullptr);
    mistakenMap_->setTitle(tr("With the mistake"), {});
    if (!mistaken) return mistakenMap_->setMessage({});
    mistakenMap_->setContent([mistaken](const Space& space) { return inSpace(mistaken, space); });
}

void DiffPage::showDifference() {
    differenceMap_->setTitle(tr("Difference"), bar_->kindText().toLower());
    baselineMap_->setTitle(tr("Baseline's difference"), {});
    for (const auto& [map, pair] : {std::pair(differenceMap_, opened_.lineup.pair), {baselineMap_, opened_.baseline}}) {
        if (const auto rule = tolerance(); rule && pair) {
            map->setContent([field = differenceOf(*pair, bar_->kind(), *rule)](const Space& space) {
                return inSpace(field, space);
            });
        } else {
            map->setMessage({});
        }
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
    ReadOptions options = opened_.sources[side].options;
    if (finding.remedy) {
        options = finding.remedy->orElse({.dtype = options.dtype, .skip = options.skip, .axes = options.axes});
    } else {
        options.view = finding.views[side];
    }
    setOptions(side, options);
}

void DiffPage::showEvidence(const Finding& finding) {
    using enum Finding::Kind;
    const Layout& layout = opened_.lineup.pair->a->layout();
    const auto isAny = [&](std::initializer_list<Finding::Kind> kinds) { return finding.isAny(kinds); };
    if (isAny({Tile, DirtyPadding}) && !layout.format().plain() && !finding.figures.contains("tiles"))
        view_.setKind(SpaceKind::Stored);
    if (isAny({TailBlock, Tile, Slice, Periodic, Block, NonFinite, Saturated, Constant, Repeated, Permuted}))
        bar_->setKind(DifferenceKind::PassFail);
    if (isAny({Bias, Affine, Steps, Clamped, Noise, Unrelated, Transposed, WrongLayout, Rearranged}))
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
    const ToleranceOptions& typed = bar_->tolerance();
    const auto& shown = workspace().fromRun();
    if (typed.rtol || typed.atol || !shown || !shown->result->callOf(shown->result->calls[shown->pair().call]).isTimed)
        return typed;
    ToleranceOptions options = toleranceOf(*shown->result, shown->pair());
    options.allowedShare = typed.allowedShare;
    return options;
}

KernelOptions DiffPage::kernelOptions() const {
    KernelOptions options = kernel_->options();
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

std::optional<Tolerance> DiffPage::tolerance() const {
    if (!opened_.lineup.pair || !opened_.analysis.survey) return std::nullopt;
    return Tolerance::resolve(toleranceOptions(), *opened_.lineup.pair, *opened_.analysis.survey);
}

std::vector<Side> DiffPage::sides() const {
    const std::optional<Pair>& pair = opened_.lineup.pair;
    const Lineup& lineup = opened_.lineup;
    const auto stored = [&](size_t side) {
        return lineup.stored.empty() ? std::nullopt : std::optional(lineup.stored[side]);
    };
    if (pair)
        return {{tr("actual"), *pair->a->stored(), &view_, stored(0)},
                {tr("expected"), *pair->b->stored(), nullptr, stored(1)}};
    if (lineup.viewed.empty()) return {};
    if (actualMap_->underMouse() || (!apartMap_->underMouse() && activeSide() == 0))
        return {{tr("actual"), lineup.viewed[0], &view_, stored(0)}};
    return {{tr("expected"), lineup.viewed[1], &apartView_, stored(1)}};
}

QString DiffPage::commandLine() const {
    if (opened_.sources.empty()) return {};
    if (opened_.subject)
        return pathText("tilescope-cli check " + pathWord(opened_.sources[0].file->path.string()) +
                        checkOptions().words());
    if (const auto& shown = workspace().fromRun(); shown && !shown->pair().view.isPlain())
        return pathText(shown->result->request.command(Program::CommandLine));
    return pathText(diffCommand(opened_.sources[0], opened_.sources[1], toleranceOptions()) +
                    kernelWords(kernelOptions()));
}

ArrayPtr DiffPage::mismatches() const {
    const auto rule = tolerance();
    return rule && opened_.lineup.pair ? differenceOf(*opened_.lineup.pair, DifferenceKind::PassFail, *rule) : nullptr;
}

void DiffPage::pinFound(std::function<std::optional<Index>(const Task&)> find) {
    walking_.run(
        std::move(find),
        [this](const std::optional<Index>& element) {
            if (!element) return say(tr("There is no mismatch."), MessageBar::Tone::Good);
            cursor().pin(Spot{element});
        },
        [this](const QString& problem) { say(problem, MessageBar::Tone::Bad); });
}

void DiffPage::stepToMismatch(Direction direction) {
    const ArrayPtr field = mismatches();
    if (!field) return;
    pinFound([field, from = cursor().pinnedElement(), direction](const Task& task) {
        return findNext(*field, {Query::Kind::Mismatch}, from, direction, task);
    });
}

void DiffPage::goToBar(bool stored, size_t axis, Range indices) {
    const ArrayPtr field = mismatches();
    if (!field) return;
    pinFound([field, space = Space(view_.space().layout(), stored ? SpaceKind::Stored : SpaceKind::Logical), axis,
              indices](const Task& task) {
        Box box = wholeBox(space.cells());
        box[axis] = indices;
        const auto cell = findIn(*inSpace(field, space), {Query::Kind::Mismatch}, box, task);
        return cell ? space.elementAt(*cell) : std::nullopt;
    });
}

void DiffPage::goToWorst() {
    const std::optional<Comparison>& comparison = opened_.analysis.comparison;
    if (comparison && !comparison->worst.empty()) cursor().pin(Spot{comparison->worst.front().index});
}

}  // namespace tilescope::ui
