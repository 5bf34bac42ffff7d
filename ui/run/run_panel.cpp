#include "ui/run/run_panel.h"

#include <QHeaderView>

#include "core/base/text.h"
#include "core/runs/reports.h"
#include "core/runs/summary.h"
#include "ui/support/file_dialogs.h"
#include "ui/support/row_names.h"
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

}  // namespace

RunPanel::RunPanel()
    : model_(new RunModel(this)),
      sorted_(new QSortFilterProxyModel(this)),
      badge_(new VerdictBadge("run badge")),
      headline_(wrappingLabel("run headline", boldFont())),
      details_(wrappingLabel("run details", smallFont())),
      plot_(new ErrorPlot(*model_)),
      filter_(new QLineEdit),
      report_(
          button("report", tr("Report…"), tr("Save the comparison as HTML or CSV"), [this] { askToExportReport(); })),
      table_(new QTreeView),
      comparing_(tr("Comparing the runs")),
      reporting_(tr("Writing the report")) {
    setObjectName("run");
    details_->setForegroundRole(QPalette::PlaceholderText);
    filter_->setObjectName("run filter");
    filter_->setPlaceholderText(tr("Filter by name, type or verdict…"));
    filter_->setClearButtonEnabled(true);
    sorted_->setSourceModel(model_);
    sorted_->setSortRole(RunModel::kSortRole);
    sorted_->setFilterRole(RunModel::kFilterRole);
    sorted_->setFilterCaseSensitivity(Qt::CaseInsensitive);
    table_->setObjectName("run table");
    table_->setModel(sorted_);
    table_->setRootIsDecorated(false);
    table_->setUniformRowHeights(true);
    table_->setFrameShape(QFrame::NoFrame);
    table_->setItemDelegateForColumn(RunModel::kName, new NameDelegate(table_));
    table_->viewport()->setBackgroundRole(QPalette::Window);
    table_->viewport()->installEventFilter(this);
    offerCopy(table_);
    table_->setSortingEnabled(true);
    table_->sortByColumn(RunModel::kNumber, Qt::AscendingOrder);
    table_->header()->setStretchLastSection(false);
    table_->header()->setMinimumSectionSize(1);
    table_->header()->setSectionResizeMode(RunModel::kName, QHeaderView::Stretch);
    const int digit = fontMetrics().horizontalAdvance('0');
    table_->setColumnWidth(RunModel::kError, 8 * digit);
    table_->setColumnWidth(RunModel::kVerdict, 11 * digit + 4);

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
    layout->addWidget(table_, 1);

    connect(filter_, &QLineEdit::textChanged, this, [this](const QString& text) {
        // A row that goes must not hand the selection to its neighbour.
        const std::optional<int> row = selectedRow();
        const QSignalBlocker quiet(table_->selectionModel());
        table_->selectionModel()->clear();
        sorted_->setFilterFixedString(text.trimmed());
        if (row) table_->setCurrentIndex(sorted_->mapFromSource(model_->index(*row, 0)));
    });
    connect(filter_, &QLineEdit::returnPressed, table_, qOverload<>(&QWidget::setFocus));
    connect(plot_, &ErrorPlot::chosen, this, &RunPanel::select);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RunPanel::openSelected);
    hide();
}

void RunPanel::start(const RunRequest& request, std::optional<int> row) {
    stop();
    request_ = request;
    keptRow_ = row;
    model_->setHasDivergence(!request.isCheck());
    compare();
}

void RunPanel::restart(const std::function<void(RunRequest&)>& change) {
    if (!request_) return;
    change(*request_);
    if (const auto row = selectedRow(); row && !showsStandIn_) keptRow_ = row;
    compare();
}

void RunPanel::stop() {
    watcher_.stop();
    comparing_.drop();
    result_.reset();
    keptRow_.reset();
    request_.reset();
    problem_.clear();
    filter_->clear();
    model_->setPairs({});
    setActive(false);
}

void RunPanel::setActive(bool active) {
    active_ = active;
    report_->setEnabled(finished());
    Q_EMIT stateChanged();
}

RunPanel::Status RunPanel::statusOf(const RunResult& result, bool complete) {
    if (!complete && !result.divergence) return {tr("Comparing…"), qs(result.counts().text())};
    const RunSummary summary = RunSummary::of(result);
    Status status{qs(summary.headline), tr("%1.").arg(qs(result.counts().text())), result.passes()};
    // The findings show above the pictures.
    for (const auto& [topic, text] : summary.lines) {
        if (topic == RunSummary::Topic::Finding) continue;
        const QString name = qs(nameOf(topic));
        status.details += "\n" + tr("%1: %2.").arg(name.left(1).toUpper() + name.mid(1), qs(text));
    }
    if (!result.warnings.empty()) status.details += "\n" + warningLines(result.warnings).join('\n');
    if (result.counts().pass + result.counts().fail == 0) status.passes.reset();
    if (result.divergence) status.culprit = static_cast<int>(result.divergence->pair);
    return status;
}

void RunPanel::compare() {
    watcher_.stop();
    result_.reset();
    problem_.clear();
    rowsAreStale_ = true;
    comparing_.run(
        [this, request = *request_, wasRun = active_](const Job& job) -> std::shared_ptr<const RunResult> {
            try {
                if (!wasRun && !request.isCheck() && !areRuns(request.actual, request.expected, job)) return nullptr;
            } catch (const Error&) {
                return nullptr;  // The Diff page meets the same error, and shows it.
            }
            job.post([this] {
                showStatus({tr("Comparing…")});
                setActive(true);
            });
            const FileWatcher::Stamps folders = RunWatcher::stampsOf(request, job);
            job.post([this, folders] { watcher_.setStamps(folders); });
            RunListener listener;
            listener.paired = [&](const RunResult& result, const Inputs& inputs) {
                job.post([this, pairs = result.pairs, inputs = inputs,
                          stamps = RunWatcher::withFilesOf(result, folders, job)]() mutable {
                    watcher_.setStamps(std::move(stamps));
                    inputs_ = std::move(inputs);
                    showPairs(std::move(pairs));
                });
            };
            listener.judged = [&](const RunResult& result, Range rows) {
                job.post([this, rows,
                          pairs = std::vector(result.pairs.begin() + rows.begin, result.pairs.begin() + rows.end),
                          status = statusOf(result, false)] {
                    model_->replace(static_cast<int>(rows.begin), pairs);
                    // The selected pair now has the error that it is judged against.
                    if (rows.contains(selectedRow().value_or(-1))) openSelected();
                    if (rows.begin == 0 && maySelect()) {
                        select(0);
                        showsStandIn_ = true;
                    }
                    showStatus(status);
                });
            };
            return std::make_shared<const RunResult>(request.run(job, listener));
        },
        [this](std::shared_ptr<const RunResult> result) { finish(std::move(result)); },
        [this](const QString& problem) {
            problem_ = problem;
            if (rowsAreStale_) model_->setPairs({});
            watcher_.start();
            showStatus({tr("There is no verdict"), problem});
            setActive(true);
        });
}

void RunPanel::showPairs(std::vector<RunPair> pairs) {
    rowsAreStale_ = false;
    model_->setPairs(std::move(pairs));
    table_->setColumnWidth(RunModel::kNumber,
                           fontMetrics().horizontalAdvance(QString::number(model_->rowCount())) + 22);
    if (keptRow_ && *keptRow_ < model_->rowCount()) select(*keptRow_);
}

void RunPanel::showStatus(const Status& status) {
    constexpr qsizetype kLongest = 700;  // A name in a file can be of any length.
    badge_->setVerdict(status.passes);
    headline_->setText(status.headline.left(kLongest / 4));
    details_->setText(status.details.left(kLongest));
    if (status.culprit && maySelect()) select(*status.culprit);
}

void RunPanel::finish(std::shared_ptr<const RunResult> result) {
    if (!result) return stop();
    result_ = std::move(result);
    showStatus(statusOf(*result_, true));
    if (maySelect()) {
        // With no failure, what keeps the run from passing comes first, and else the largest error.
        const auto weightOf = [fails = !result_->passes() || result_->counts().unchecked > 0](const RunPair& pair) {
            return std::pair(fails && pair.outcome != RunPair::Outcome::Pass,
                             pair.figures ? pair.figures->metrics.relL2 : std::nullopt);
        };
        select(static_cast<int>(std::ranges::max_element(result_->pairs, {}, weightOf) - result_->pairs.begin()));
    }
    // Only now, or a run that is still being dumped would never get a verdict.
    watcher_.start();
    setActive(true);
}

std::optional<int> RunPanel::selectedRow() const {
    const QModelIndexList rows = table_->selectionModel()->selectedRows();
    return rows.isEmpty() ? std::nullopt : std::optional(sorted_->mapToSource(rows.front()).row());
}

bool RunPanel::maySelect() const {
    return (!selectedRow() || showsStandIn_) && filter_->text().isEmpty();
}

void RunPanel::select(int row) {
    showsStandIn_ = false;
    if (!sorted_->mapFromSource(model_->index(row, 0)).isValid()) filter_->clear();
    table_->setCurrentIndex(sorted_->mapFromSource(model_->index(row, 0)));
    table_->scrollTo(table_->currentIndex(), QAbstractItemView::PositionAtCenter);
}

void RunPanel::openSelected() {
    const std::optional<int> row = selectedRow();
    showsStandIn_ = false;
    plot_->mark(row);
    if (!row) return;
    watcher_.favour(model_->pairs()[*row]);
    Q_EMIT pairChosen(model_->pairs()[*row]);
}

void RunPanel::step(bool forward) {
    const QModelIndex next = sorted_->index(table_->currentIndex().row() + (forward ? 1 : -1), 0);
    if (next.isValid()) table_->setCurrentIndex(next);
}

/// The summary above the table grows once there is something to say, which must not push the selection out of sight.
bool RunPanel::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        QMetaObject::invokeMethod(
            table_, [this] { table_->scrollTo(table_->currentIndex()); }, Qt::QueuedConnection);
    return false;
}

void RunPanel::focusFilter() {
    filter_->setFocus();
    filter_->selectAll();
}

void RunPanel::askToExportReport() {
    askToSave(
        this, tr("Export Report"), "report", {tr("HTML page (*.html)"), tr("CSV table (*.csv)")},
        [this, result = result_](const Path& path) {
            reporting_.run(
                [result, path, inputs = inputs_](const Job& job) {
                    inputs.checkIsNot(path);
                    writeReport(path, *result, job);
                    return path;
                },
                [this](const Path& written) { Q_EMIT reported(tr("Wrote %1.").arg(pathText(written)), true); },
                [this](const QString& problem) { Q_EMIT reported(tr("Nothing was written. %1").arg(problem), false); });
        });
}

}  // namespace tilescope::ui
