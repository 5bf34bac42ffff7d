#include "ui/run/run_panel.h"

#include <QHeaderView>

#include "core/report/call_rows.h"
#include "core/report/reports.h"
#include "core/report/summary.h"
#include "core/run/import.h"
#include "core/verdict/judge.h"
#include "ui/run/call_delegate.h"
#include "ui/support/file_dialogs.h"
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

/// With no fault, what keeps the run from passing comes first, and else the largest error.
uint32_t tellingCall(const RunResult& result) {
    if (result.culprit() != nullptr) return result.culprit()->call;
    const auto weightOf = [](const CallResult& call) { return std::pair(call.state, call.error); };
    return static_cast<uint32_t>(std::ranges::max_element(result.calls, {}, weightOf) - result.calls.begin());
}

}  // namespace

RunPanel::RunPanel()
    : model_(new RunModel(this)),
      badge_(new VerdictBadge("run badge")),
      headline_(wrappingLabel("run headline", boldFont())),
      details_(wrappingLabel("run details", smallFont())),
      plot_(new ErrorPlot(*model_)),
      filter_(new QLineEdit),
      report_(
          button("report", tr("Report…"), tr("Save the comparison as HTML or CSV"), [this] { askToExportReport(); })),
      tree_(new QTreeView),
      comparing_(tr("Comparing the runs")),
      reporting_(tr("Writing the report")) {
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
    connect(filter_, &QLineEdit::returnPressed, tree_, qOverload<>(&QWidget::setFocus));
    connect(plot_, &ErrorPlot::chosen, this, &RunPanel::select);
    connect(model_, &RunModel::modelReset, this, &RunPanel::revealSelected);
    connect(tree_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        const auto call = rows.isEmpty() ? std::nullopt : model_->callAt(rows.front().topLeft());
        if (!call || call == selected_) return;
        isChosenByUser_ = true;
        open(*call);
    });
    hide();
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

void RunPanel::start(const RunRequest& request, std::optional<uint32_t> call) {
    stop();
    request_ = request;
    selected_ = call;
    isChosenByUser_ = call.has_value();
    compare();
}

void RunPanel::restart(const std::function<void(RunRequest&)>& change) {
    if (!request_) return;
    change(*request_);
    isChosenByUser_ = isChosenByUser_ || isFinished_;
    compare();
}

void RunPanel::stop() {
    watcher_.stop();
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

RunPanel::Status RunPanel::statusOf(SharedResult shared, bool complete) {
    using enum RunSummary::Topic;
    const RunResult& result = *shared;
    if (!complete && result.culprit() == nullptr)
        return {std::move(shared), tr("Comparing…"), qs(result.counts().text())};
    const RunSummary summary = RunSummary::of(result, controlOf);
    QStringList lines;
    for (const auto& [topic, text] : summary.lines) {
        const QString name = qs(nameOf(topic));
        // These show above the pictures.
        if (topic == Finding || topic == Clue || topic == Source || topic == Cause) continue;
        lines << (topic == Effect || topic == Note || topic == Covered
                      ? qs(text)
                      : tr("%1: %2").arg(name.left(1).toUpper() + name.mid(1), qs(text)));
    }
    lines << warningLines(result.warnings);
    const RunResult::Counts counts = result.counts();
    const bool hasVerdict = counts.pass + counts.fail > 0;
    return {std::move(shared), qs(summary.headline), lines.join('\n'),
            hasVerdict ? std::optional(result.passes()) : std::nullopt, tellingCall(result)};
}

void RunPanel::compare() {
    watcher_.stop();
    isFinished_ = false;
    problem_.clear();
    rowsAreStale_ = true;
    comparing_.run(
        [this, request = *request_, wasRun = active_](const Job& job) -> Status {
            try {
                if (!wasRun && !request.isCheck() && !areRuns({request.actual}, {request.expected}, job)) return {};
            } catch (const Error&) {
                return {};  // The Diff page meets the same error, and shows it.
            }
            job.post([this] {
                showStatus({.headline = tr("Comparing…")});
                setActive(true);
            });
            const FileWatcher::Stamps folders = RunWatcher::stampsOf(request, job);
            job.post([this, folders] { watcher_.setStamps(folders); });
            QDeadlineTimer nextCopy(0);
            bool isFirst = true;
            const auto listen = [&](const RunResult& result) {
                if (std::exchange(isFirst, false))
                    job.post([this, stamps = RunWatcher::withFilesOf(result, folders, job)]() mutable {
                        watcher_.setStamps(std::move(stamps));
                    });
                if (!nextCopy.hasExpired()) return;
                // Copies take a tenth of the time at most.
                QElapsedTimer copying;
                copying.start();
                job.post([this, status = statusOf(std::make_shared<const RunResult>(result), false)] {
                    showStatus(status);
                });
                nextCopy.setRemainingTime(100 + 10 * copying.elapsed());
            };
            return statusOf(std::make_shared<const RunResult>(judgeRun(request, job, listen)), true);
        },
        [this](const Status& status) { finish(status); },
        [this](const QString& problem) {
            problem_ = problem;
            if (rowsAreStale_) {
                model_->setResult(nullptr);
                Q_EMIT callChosen(nullptr, 0);
            }
            watcher_.start();
            showStatus({.headline = tr("There is no verdict"), .details = problem});
            setActive(true);
        });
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

void RunPanel::finish(const Status& status) {
    if (!status.result) return stop();
    isFinished_ = true;
    showStatus(status);
    // Only now, or a run that is still being dumped would never get a verdict.
    watcher_.start();
    setActive(true);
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
    askToSaveReport(this, [this, result = model_->result()](const Path& path) {
        reporting_.run(
            [result, path](const Job& job) {
                inputsOf(*result).checkIsNot(path);
                writeReport(path, *result, job);
                return path;
            },
            [this](const Path& written) { Q_EMIT reported(tr("Wrote %1.").arg(pathText(written)), true); },
            [this](const QString& problem) { Q_EMIT reported(tr("Nothing was written. %1").arg(problem), false); });
    });
}

}  // namespace tilescope::ui
