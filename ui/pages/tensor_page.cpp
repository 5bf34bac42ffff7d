#include "ui/pages/tensor_page.h"

#include <QApplication>
#include <QClipboard>

#include "core/convert/array_views.h"
#include "core/view/region.h"
#include "ui/panels/readout.h"
#include "ui/support/text.h"

namespace tilescope::ui {

TensorPage::TensorPage(Page page, Workspace& workspace, Preferences& preferences)
    : PicturePage(workspace.machine()),
      page_(page),
      workspace_(workspace),
      preferences_(preferences),
      warnings_(new MessageBar("warnings")),

      search_(new SearchBar(workspace.session(), cursor_,
                            [this]() -> std::optional<SearchBar::Subject> {
                                const std::vector<Side> all = sides();
                                if (all.empty()) return std::nullopt;
                                const Side& active = all[std::min(activeSide(), all.size() - 1)];
                                return SearchBar::Subject{active.tensor.elements ? active : all.front(), active};
                            })),
      colours_(new ColourPanel(preferences)),
      region_(new RegionPanel),
      keep_(button("keep region", tr("Keep Only This"),
                   tr("Slice the tensor to this region, in all its planes (Shift+K)"), [this] { keepRegion(); })),
      line_(new LinePlot),
      reduction_(new ReductionPlot(workspace.session())),
      lineMode_(comboBox("line mode", {tr("No plot"), tr("Plot the pinned row"), tr("Plot the pinned column"),
                                       tr("Absmax along an axis"), tr("Mean along an axis")})),
      sidePanel_(new QScrollArea),
      watcher_(workspace.session(), [this](const Path&) { reload(); }),
      copying_(tr("Copying")) {
    details_.setSingleShot(true);
    details_.callOnTimeout([this] {
        region_->measure(activeHeatmap());
        keep_->setVisible(regionBox().has_value());
        line_->plot(lineHeatmaps(), preferences_.line);
        refreshReduction();
    });
    if (page == Page::Diff) lineMode_->addItem(tr("Error along an axis"));
    connect(reduction_, &ReductionPlot::chosen, this, [this](const Index& element) { cursor_.pin(Spot{element}); });
    connect(&workspace_, &Workspace::restored, this, &TensorPage::restore);
    connect(&workspace_, &Workspace::changed, this, &TensorPage::reload);
    if (const auto pin = workspace.document().pins.find(page); pin != workspace.document().pins.end())
        earlierPin_ = pin->second;
    connect(&cursor_, &Cursor::pinMoved, this, [this] {
        workspace_.notes().pins.erase(page_);
        if (const auto element = cursor_.pinnedElement()) workspace_.notes().pins[page_] = *element;
    });
    connect(&cursor_, &Cursor::moved, this, &TensorPage::refreshReadout);
    connect(&cursor_, &Cursor::pinMoved, this, &TensorPage::refreshDetails);
    connect(lineMode_, &QComboBox::activated, this, [this](int mode) {
        preferences_.line = static_cast<LineMode>(mode);
        applyPreferences();
    });
    connect(search_, &SearchBar::arrived, this, [this] { activeHeatmap().setFocus(); });
    connect(search_, &SearchBar::paddingWanted, this, [this](const ViewState* view, const Index& cell) {
        if (view != &activeHeatmap().view()) return;
        activeHeatmap().view().setKind(SpaceKind::Stored);
        cursor_.pin(Spot::at(*view, cell));
    });
}

Heatmap* TensorPage::addHeatmap(const char* name, ViewState& view) {
    Heatmap* heatmap = heatmaps_.emplace_back(new Heatmap(name, workspace_.session(), view, cursor_));
    connect(heatmap, &Heatmap::activated, this, [this] { details_.start(0); });
    return heatmap;
}

ViewBar* TensorPage::addViewBar(const char* name, ViewState& view) {
    view.keepIn(workspace_.notes().looks[name]);
    connect(&workspace_, &Workspace::restored, &view, [this, &view, name](const Document& other, bool reopens) {
        view.restore(other.looks.contains(name) ? other.looks.at(name) : Look(), reopens || stale_);
    });
    for (const auto signal : {&ViewState::planeChanged, &ViewState::zoomChanged, &ViewState::regionChanged}) {
        connect(&view, signal, this, [this] { details_.start(0); });
    }
    const auto complete = [this] {
        return std::ranges::all_of(heatmaps_, [](const Heatmap* heatmap) { return heatmap->renderer().complete(); });
    };
    return viewBars_[&view] = new ViewBar(name, view, complete);
}

void TensorPage::assemble(QWidget* bar, QWidget* views, QLayout* panes, QWidget* footer,
                          const std::vector<QWidget*>& facts) {
    auto* canvas = new QWidget;
    fillWith(canvas, QPalette::AlternateBase);
    auto* pictures = box<QVBoxLayout>(canvas, 0);
    pictures->addLayout(panes, 1);
    pictures->addWidget(line_);
    pictures->addWidget(reduction_);
    auto* centre = box<QVBoxLayout>(nullptr, 0);
    for (QWidget* strip : std::initializer_list<QWidget*>{search_, warnings_, notice()}) centre->addWidget(strip);
    centre->addWidget(canvas, 1);
    if (footer != nullptr) centre->addWidget(footer);

    auto* side = new QWidget;
    auto* sideLayout = box<QVBoxLayout>(side, 8, 10);
    sideLayout->addWidget(colours_);
    sideLayout->addWidget(lineMode_);
    sideLayout->addWidget(region_);
    sideLayout->addWidget(keep_);
    keep_->hide();
    for (QWidget* table : facts)
        sideLayout->addWidget(table, table->sizePolicy().verticalPolicy() == QSizePolicy::Ignored ? 100 : 0);
    sideLayout->addStretch(1);
    sidePanel_->setObjectName("side panel");
    sidePanel_->setWidget(side);
    sidePanel_->setWidgetResizable(true);
    sidePanel_->setFrameShape(QFrame::NoFrame);
    sidePanel_->setFocusPolicy(Qt::NoFocus);
    sidePanel_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    sidePanel_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 27 + 22);

    auto* body = box<QHBoxLayout>(nullptr, 0);
    body->addLayout(centre, 1);
    body->addWidget(rule(Qt::Vertical));
    body->addWidget(sidePanel_);
    bar->setContentsMargins(10, 4, 10, 6);
    auto* layout = box<QVBoxLayout>(this, 0);
    layout->addWidget(bar);
    views->setContentsMargins(10, 0, 10, 6);
    layout->addWidget(views);
    layout->addWidget(rule(Qt::Horizontal));
    layout->addLayout(body, 1);
    applyPreferences();
}

void TensorPage::reload() {
    stale_ = !isVisible();
    if (stale_) return;
    if (std::exchange(shown_, workspace_.selected()) != workspace_.selected()) {
        colours_->releaseRange();
        notice()->hide();
    }
    watcher_.clear();
    load();
}

void TensorPage::loaded(const FileStamps& files, const Warnings& warnings, const Problem& problem) {
    for (const auto& [path, stamp] : files) watcher_.watch(path, stamp);
    problem_ = qs(problem.text());
    showWarnings(warnings);
    search_->forget();
    isBlank_ = sides().empty();
    reduced_.reset();
    applyPreferences();
    arrangeBars();
    refreshDetails();
    Q_EMIT stateChanged();
}

bool TensorPage::recall(const SourceFacts& source) {
    if (!source.isRaw || workspace_.fromRun()) return false;
    const QString file =
        qs(fmt::format("{} ", source.stamp.size)) + workspace_.machine().name() + ":" + pathText(source.name.path);
    const ReadOptions given = workspace_.document().readings.find(source.name);
    const ReadOptions reading = given.withoutView();
    const ReadOptions remembered = preferences_.readingOf(file);
    if (workspace_.meets(source.name.path) && reading == ReadOptions()) {
        if (remembered == ReadOptions()) return false;
        workspace_.setOptions(source.name, given.orElse(remembered));
        say(tr("%1 is read as it was last time.").arg(shortName(source.name)), MessageBar::Tone::Good);
        return true;
    }
    if (reading != remembered) {
        preferences_.rememberReading(file, reading);
        Q_EMIT readingRemembered();
    }
    return false;
}

void TensorPage::restore(const Document& other, bool reopens) {
    const auto pin = other.pins.contains(page_) ? std::optional(other.pins.at(page_)) : std::nullopt;
    earlierPin_ = reopens || stale_ ? pin : std::nullopt;
    const bool fits = pin && heatmaps_.front()->view().space().layout().shape().contains(*pin);
    cursor_.pin(fits ? std::optional(Spot{pin}) : std::nullopt);
}

void TensorPage::showWarnings(const Warnings& warnings) {
    warnings_->say(warningLines(warnings).join('\n'), MessageBar::Tone::Caution);
}

void TensorPage::showLayout(ViewState& view, const Layout& layout, SpaceKind usualKind, int panes) {
    if (view.space().layout().shape() != layout.shape() && &view == &heatmaps_.front()->view())
        cursor_.pin(std::nullopt);
    if (const auto pin = std::exchange(earlierPin_, std::nullopt); pin && layout.shape().contains(*pin))
        cursor_.pin(Spot{pin});
    view.setLayout(layout, usualKind, panes);
}

void TensorPage::applyPreferences() {
    const int mode = static_cast<int>(preferences_.line);
    lineMode_->setCurrentIndex(mode < lineMode_->count() ? mode : static_cast<int>(LineMode::AbsMax));
    line_->setVisible(!isBlank_ && (preferences_.line == LineMode::Row || preferences_.line == LineMode::Column));
    reduction_->setVisible(!isBlank_ && preferences_.line >= LineMode::AbsMax);
    sidePanel_->setVisible(!isBlank_ && !isNarrow_ && preferences_.showsSidePanel);
    details_.start(0);
}

void TensorPage::setNarrow(bool narrow) {
    if (std::exchange(isNarrow_, narrow) == narrow) return;
    applyPreferences();
    arrangeBars();
}

/// It reads the whole tensor, so a pan or a new cursor must not start it again.
void TensorPage::refreshReduction() {
    const auto mode = static_cast<LineMode>(lineMode_->currentIndex());
    if (reduced_ == mode || !isVisible()) return;
    const std::vector<Side> all = sides();
    std::optional<Content> content = errors();
    if (mode != LineMode::Error && !all.empty()) content = Content::elementsOf(all.front().tensor);
    reduced_.reset();
    if (mode < LineMode::AbsMax || all.empty() || !content) return reduction_->present({});
    reduced_ = mode;
    const QString name = mode == LineMode::Error  ? tr("largest |actual − expected| for each %1")
                         : mode == LineMode::Mean ? tr("mean of %2 for each %1")
                                                  : tr("absmax of %2 for each %1");
    reduction_->present(
        {{*content, all.front().tensor.layout, mode == LineMode::Mean ? AxisMeasure::Mean : AxisMeasure::AbsMax,
          QString(name).replace("%2", all.front().role)}});
}

void TensorPage::showEvent(QShowEvent* /*event*/) {
    applyPreferences();
    colours_->apply();
    if (stale_) reload();
}

void TensorPage::refreshDetails() {
    refreshReadout();
    details_.start(0);
}

void TensorPage::refreshReadout() {
    probing_.drop();
    const std::optional<Spot> spot = cursor_.current();
    const std::vector<Side> all = sides();

    const auto fail = [this](const QString& message) { setReadout({message}); };
    if (!spot || all.empty()) return setReadout({});
    if (const std::optional<Index>& element = spot->element; element && all.front().tensor.shape().contains(*element)) {
        requests::Probe request{.element = *element, .pair = pair()};
        for (const Side& side : all) {
            if (side.tensor.elements) request.arrays.push_back(side.tensor.elements);
        }
        return probing_.ask(
            workspace_.session(), request,
            [this, all, at = *element](const Probed& probed) {
                std::optional<Tolerance> rule = tolerance();
                if (rule) rule->atol += probed.leeway;
                QStringList lines = Readout::ofElement(all, at, probed, rule);
                if (const QString remark = remarkOn(at); !remark.isEmpty()) lines.front() += "   " + remark;
                setReadout(lines);
            },
            fail);
    }
    const auto side = std::ranges::find(all, spot->paddingOf, &Side::view);
    if (spot->paddingOf == nullptr || side == all.end() || side->view->space().kind() != SpaceKind::Stored ||
        !spot->cellIn(*side->view)) {
        return setReadout({});
    }
    const int64_t offset = side->view->space().cells().offsetOf(spot->paddingCell);
    const auto show = [this, owner = *side, offset](const Scalar& value) {
        setReadout(Readout::ofPadding(owner, offset, value));
    };
    if (!side->tensor.elements) return show({side->tensor.dtype});
    probing_.ask(workspace_.session(), requests::ProbeCell{side->tensor.elements, offset}, show, fail);
}

void TensorPage::copy() {
    Heatmap& heatmap = activeHeatmap();
    const std::optional<Rect> region = heatmap.view().region();
    if (!region || !heatmap.field()) {
        if (!readout().isEmpty()) QApplication::clipboard()->setText(readout().join('\n'));
        return;
    }
    copying_.ask(
        workspace_.session(), requests::CopyRegion{*heatmap.field(), heatmap.view().plane(), *region},
        [](const std::string& text) { QApplication::clipboard()->setText(qs(text)); },
        [this](const QString& message) { say(message, MessageBar::Tone::Bad); });
}

void TensorPage::copyCode(CodeLanguage language) {
    const std::vector<Side> all = sides();
    if (all.empty()) return;
    const auto storedOf = [](const Side& side) { return side.stored.value_or(side.tensor); };
    TensorFacts tensor = storedOf(all[std::min(activeSide(), all.size() - 1)]);
    for (const Side& side : all) {
        if (tensor.layout.mapping().isRowMajor()) tensor = storedOf(side);
    }
    QApplication::clipboard()->setText(qs(codeOf(tensor.layout, tensor.dtype, language)));
    say(tr("Copied the code of %1 %2.").arg(qs(tensor.layout.text()), qs(tensor.shape().text())),
        MessageBar::Tone::Good);
}

std::optional<Box> TensorPage::regionBox() const {
    const ViewState& view = activeHeatmap().view();
    if (!view.region() || !activeHeatmap().field() || !viewLine().isVisibleTo(this)) return std::nullopt;
    return logicalBoxOf(view.space(), view.plane(), *view.region());
}

void TensorPage::keepRegion() {
    const std::optional<Box> box = regionBox();
    if (!box) return say(tr("Hold Shift and drag over the part to keep."), MessageBar::Tone::Caution);
    try {
        keepOnly(*box);
    } catch (const Error& error) {
        say(wordsOf(error.problem()), MessageBar::Tone::Bad);  // The view is at its limit.
    }
}

void TensorPage::escape() {
    Heatmap& heatmap = activeHeatmap();
    if (!search_->isHidden() || !heatmap.hasFocus()) {
        search_->hide();
        heatmap.setFocus();
    } else if (heatmap.view().region()) {
        heatmap.view().setRegion(std::nullopt);
    } else {
        cursor_.pin(std::nullopt);
    }
}

}  // namespace tilescope::ui
