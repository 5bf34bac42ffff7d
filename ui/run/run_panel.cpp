#include "ui/run/run_panel.h"

#include <QHeaderView>

#include "core/report/call_rows.h"
#include "core/report/summary.h"
#include "ui/run/call_delegate.h"
#include "ui/support/table_copy.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

QLabel* wrappingLabel(const char* name, const QFont& font) {
    QLabel* label = plainLabel();
    label->setObjectName(name);
    label->setFont(font);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

/// A line may then break after each dot of a path.
QString breakable(QString text) {
    return text.size() > 32 ? text.replace('.', QString(".") + QChar(0x200B)) : text;
}

}  // namespace

RunPanel::RunPanel(Workspace& workspace)
    : workspace_(workspace),
      request_(workspace.notes().run),
      selected_(workspace.notes().call),
      model_(new RunModel(this)),
      badge_(new VerdictBadge("run badge")),
      headline_(wrappingLabel("run headline", boldFont())),
      details_(wrappingLabel("run details", smallFont())),
      plot_(new ErrorPlot(*model_)),
      filter_(new QLineEdit),
      report_(
          button("report", tr("Report…"), tr("Save the comparison as HTML or CSV"), [this] { askToExportReport(); })),
      tree_(new QTreeView),
      watcher_(workspace.session(), [this](const Path&) { restart(); }),
      comparing_(tr("Comparing the runs")),
      exporter_(this, workspace.machine(),
                [this](const QString& text, MessageBar::Tone tone) { Q_EMIT reported(text, tone); }) {
    setObjectName("run");
    details_->setForegroundRole(QPalette::PlaceholderText);
    filter_->setObjectName("run filter");
    filter_->setPlaceholderText(tr("Filter by name, type or verdict…"));
    filter_->setClearButtonEnabled(true);
    tree_->setObjectName("run table");
    tree_->setModel(model_);
    tree_->setIndentation(12);
    tree_->setUniformRowHeights(true);
    tree_->setFrameShape(QFrame::NoFrame);
    tree_->setItemDelegateForColumn(RunModel::kName, new CallDelegate(tree_));
    tree_->viewport()->setBackgroundRole(QPalette::Window);
    tree_->viewport()->installEventFilter(this);
    offerCopy(tree_);
    tree_->header()->setSortIndicator(RunModel::kName, Qt::AscendingOrder);
    tree_->setSortingEnabled(true);
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(RunModel::kName, QHeaderView::Stretch);
    const int digit = fontMetrics().horizontalAdvance('0');
    tree_->setColumnWidth(RunModel::kError, 7 * digit + 4);
    tree_->setColumnWidth(RunModel::kVerdict, 11 * digit + 4);
    arrange();

    connect(filter_, &QLineEdit::textChanged, model_, &RunModel::setFilter);
    connect(filter_, &QLineEdit::returnPressed, this, [this] {
        if (!filter_->text().trimmed().isEmpty()) tree_->setCurrentIndex(model_->index(0, 0));
        tree_->setFocus();
    });
    connect(plot_, &ErrorPlot::chosen, this, &RunPanel::select);
    connect(model_, &RunModel::modelReset, this, &RunPanel::revealSelected);
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        const auto call = rows.isEmpty() ? std::nullopt : model_->callAt(rows.front().topLeft());
        if (!call || call == selected_) return;
        isChosenByUser_ = true;
        open(*call);
    });
    connect(&workspace.machine(), &Machine::reconnected, this, &RunPanel::restart);
    connect(&workspace, &Workspace::toleranceChanged, this, &RunPanel::restart);
    connect(&workspace, &Workspace::kernelChanged, this, [this] {
        if (!isCheck()) restart();
    });
    connect(&workspace, &Workspace::attributesChanged, this, [this] {
        if (isCheck()) restart();
    });
    hide();
    isChosenByUser_ = selected_.has_value();
    restart();
}

std::optional<RunRequest> RunPanel::request() const {
    std::optional<RunRequest> request = request_;
    if (!request) return request;
    const Document& document = workspace_.document();
    request->options.tolerance = document.tolerance;
    if (isCheck()) {
        request->options.attributes = document.attributes;
        request->options.graph = document.graph;
    } else {
        request->options.kernel = document.kernel;
    }
    return request;
}

void RunPanel::arrange() {
    QPushButton* close =
        button("close run", "×", tr("Close the comparison of runs, and show the files"), [this] { stop(); });
    close->setFixedWidth(26);
    auto* top = box<QHBoxLayout>(nullptr, 8);
    top->addWidget(badge_, 0, Qt::AlignTop);
    top->addWidget(headline_, 1);
    top->addWidget(close, 0, Qt::AlignTop);
    auto* tools = box<QHBoxLayout>(nullptr, 6);
    tools->addWidget(filter_, 1);
    tools->addWidget(report_);
    auto* head = box<QVBoxLayout>(nullptr, 8, 10);
    head->addLayout(top);
    head->addWidget(details_);
    head->addWidget(plot_);
    head->addLayout(tools);
    auto* layout = box<QVBoxLayout>(this, 0);
    layout->addLayout(head);
    layout->addWidget(tree_, 1);
}

void RunPanel::start(const RunRequest& request) {
    stop();
    request_ = request;
    isChosenByUser_ = false;
    compare();
}

void RunPanel::restart() {
    if (!request_) return;
    isChosenByUser_ = isChosenByUser_ || isFinished_;
    compare();
}

void RunPanel::stop() {
    watcher_.clear();
    held_ = {};
    comparing_.drop();
    isFinished_ = false;
    selected_.reset();
    request_.reset();
    problem_.clear();
    model_->setResult(nullptr);
    filter_->clear();
    Q_EMIT callChosen(nullptr, 0);
    setActive(false);
}

void RunPanel::setActive(bool active) {
    active_ = active;
    report_->setEnabled(finished());
    Q_EMIT stateChanged();
}

RunPanel::Status RunPanel::statusOf(const JudgedRun& judged) {
    using enum RunSummary::Topic;
    if (!judged.result) return {.headline = tr("Comparing…")};
    if (!judged.summary) return {judged.result, judged.held, tr("Comparing…"), qs(judged.counts.text())};
    QStringList lines;
    for (const RunSummary::Line& line : judged.summary->lines) {
        const RunSummary::Topic topic = line.topic;
        const QString name = qs(nameOf(topic));
        const QString text = qs(line.text(controlOf));
        // These show above the pictures.
        if (topic == Finding || topic == Clue || topic == Source || topic == Cause) continue;
        lines << (topic == Effect || topic == Note || topic == Covered
                      ? text
                      : tr("%1: %2").arg(name.left(1).toUpper() + name.mid(1), text));
    }
    lines << warningLines(judged.result->warnings);
    const bool hasVerdict = judged.counts.pass > 0 || judged.counts.fail > 0;
    return {judged.result,
            judged.held,
            qs(judged.summary->headline),
            lines.join('\n'),
            hasVerdict ? std::optional(judged.passes) : std::nullopt,
            judged.telling};
}

void RunPanel::compare() {
    watcher_.clear();
    isFinished_ = false;
    problem_.clear();
    rowsAreStale_ = true;
    comparing_.ask(
        workspace_.session(), requests::JudgeRun{.request = *request(), .mayBeOnePair = !active_, .isWatched = true},
        [this](JudgedRun judged) { finish(std::move(judged)); },
        [this](const Failure& failure) {
            if (active_) return fail(failure.text);
            // The Diff page meets the same error, and shows it.
            if (!failure.isLinkLost) stop();
        },
        [this](const JudgedRun& soFar) {
            showStatus(statusOf(soFar));
            if (!soFar.result) setActive(true);
        });
}

void RunPanel::fail(const QString& problem) {
    problem_ = problem;
    if (rowsAreStale_) {
        model_->setResult(nullptr);
        Q_EMIT callChosen(nullptr, 0);
    }
    showStatus({.headline = tr("There is no verdict"), .details = problem});
    setActive(true);
}

void RunPanel::showStatus(const Status& status) {
    constexpr qsizetype kLongest = 900;  // A name in a file can be of any length.
    badge_->setVerdict(status.passes);
    headline_->setText(breakable(status.headline.left(kLongest / 4)));
    details_->setText(status.details.left(kLongest));
    if (!status.result) return;
    const std::optional<CallResult::State> before =
        selected_ && !rowsAreStale_ ? std::optional(model_->result()->calls[*selected_].state) : std::nullopt;
    rowsAreStale_ = false;
    if (selected_ >= status.result->calls.size()) selected_.reset();
    held_ = status.held;
    model_->setResult(status.result);
    tree_->setRootIsDecorated(
        status.result->tracks.size() > 1 || status.result->actual->isOfFramework() ||
        std::ranges::any_of(status.result->calls, [](const CallResult& call) { return call.parent.has_value(); }));
    const bool mayMove = !selected_ || (!isChosenByUser_ && filter_->text().isEmpty());
    const uint32_t wanted = mayMove ? status.telling.value_or(selected_.value_or(0)) : *selected_;
    // A call that has been judged by now has the tolerance that it was judged by.
    if (wanted == selected_ && before == status.result->calls[wanted].state && !isFinished_) return;
    if (wanted != selected_ && mayMove) tree_->collapseAll();
    const bool moves = wanted != selected_;
    open(wanted);
    if (moves) revealSelected();
}

void RunPanel::finish(JudgedRun judged) {
    if (!judged.result && judged.problem.empty()) return stop();
    // Only now, or a run that is still being dumped would never get a verdict.
    watcher_.watchOnly(std::move(judged.files));
    if (!judged.result) return fail(wordsOf(judged.problem));
    isFinished_ = true;
    showStatus(statusOf(judged));
    setActive(true);
}

RunPairShown RunPanel::favour(const SharedResult& result, uint32_t pair) {
    const auto [actual, expected] = result->sourcesOf(result->pairs[pair]);
    std::vector<Path> paths;
    for (const std::optional<SourceName>& side : {actual, expected}) {
        if (side) paths.insert(paths.end(), {side->path, side->path.parent_path()});
    }
    watcher_.favour(std::move(paths));
    return {result, {held_, pair}};
}

void RunPanel::revealSelected() {
    const QModelIndex row = selected_ ? model_->indexOf(*selected_) : QModelIndex();
    if (!row.isValid()) return;
    tree_->setCurrentIndex(row);
    tree_->scrollTo(row, QAbstractItemView::PositionAtCenter);
}

void RunPanel::open(uint32_t call) {
    selected_ = call;
    plot_->mark(call);
    Q_EMIT callChosen(model_->result(), call);
}

void RunPanel::select(uint32_t call) {
    if (!model_->result() || call >= model_->result()->calls.size()) return;
    isChosenByUser_ = true;
    open(call);
    if (!model_->indexOf(call).isValid()) filter_->clear();
    revealSelected();
}

void RunPanel::step(bool forward) {
    const QModelIndex current = tree_->currentIndex().siblingAtColumn(0);
    const QModelIndex next = !current.isValid() ? model_->index(0, 0)
                             : forward          ? tree_->indexBelow(current)
                                                : tree_->indexAbove(current);
    if (next.isValid()) tree_->setCurrentIndex(next);
}

void RunPanel::stepToTwin(bool forward) {
    if (!selected_ || !model_->result()) return;
    if (const auto twin = findTwin(*model_->result(), *selected_, forward)) select(*twin);
}

/// The summary above the tree grows once there is something to say, which must not push the selection out of sight.
bool RunPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        QMetaObject::invokeMethod(
            tree_, [this] { tree_->scrollTo(tree_->currentIndex()); }, Qt::QueuedConnection);
    return false;
}

void RunPanel::focusFilter() {
    filter_->setFocus();
    filter_->selectAll();
}

void RunPanel::askToExportReport() {
    exporter_.askForReport(requests::Export::RunReport{held_});
}

}  // namespace tilescope::ui
