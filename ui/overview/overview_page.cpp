#include "ui/overview/overview_page.h"

#include <QHeaderView>

#include "ui/support/table_copy.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {

OverviewPage::OverviewPage(Workspace& workspace)
    : workspace_(workspace),
      model_(new OverviewModel(this)),
      sorted_(new QSortFilterProxyModel(this)),
      headline_(new ElidedLabel(Qt::ElideMiddle)),
      totals_(new ElidedLabel(Qt::ElideMiddle)),
      showNaN_(button("show nan", tr("Show the NaN"), {},
                      [this] {
                          if (const Overview::Row* row = firstWithNaN())
                              Q_EMIT chosen(row->source, row->figures->firstNaN);
                      })),
      filter_(new QLineEdit),
      warnings_(new MessageBar("overview warnings")),
      table_(new QTreeView),
      watcher_(workspace.session(), [this](const Path&) { reload(); }),
      reading_(tr("Reading all values")) {
    setObjectName("overview page");
    headline_->setObjectName("overview headline");
    headline_->setFont(boldFont());
    totals_->setFont(smallFont());
    totals_->setForegroundRole(QPalette::PlaceholderText);
    filter_->setObjectName("overview filter");
    filter_->setPlaceholderText(tr("Filter…"));
    filter_->setClearButtonEnabled(true);
    filter_->setFixedWidth(200);
    sorted_->setSourceModel(model_);
    sorted_->setSortRole(OverviewModel::kSortRole);
    sorted_->setFilterCaseSensitivity(Qt::CaseInsensitive);
    table_->setObjectName("overview table");
    table_->setModel(sorted_);
    table_->setUniformRowHeights(true);
    table_->setFrameShape(QFrame::NoFrame);
    table_->setTextElideMode(Qt::ElideMiddle);
    table_->viewport()->setBackgroundRole(QPalette::Window);
    table_->header()->setSortIndicator(OverviewModel::kName, Qt::AscendingOrder);
    table_->setSortingEnabled(true);
    table_->header()->setStretchLastSection(false);
    for (int column = OverviewModel::kShape; const int digits : {19, 12, 12, 11, 11, 11, 9, 9})
        table_->setColumnWidth(column++, digits * fontMetrics().horizontalAdvance('0'));
    offerCopy(table_);
    setFocusProxy(table_);

    auto* words = box<QVBoxLayout>(nullptr, 1);
    words->addWidget(headline_);
    words->addWidget(totals_);
    auto* head = box<QHBoxLayout>(nullptr, 8, 10);
    head->addLayout(words, 1);
    head->addWidget(showNaN_);
    head->addWidget(filter_);
    auto* layout = box<QVBoxLayout>(this, 0);
    layout->addLayout(head);
    layout->addWidget(warnings_);
    layout->addWidget(rule(Qt::Horizontal));
    layout->addWidget(table_, 1);

    connect(&workspace, &Workspace::overviewChanged, this, &OverviewPage::follow);
    connect(&workspace.machine(), &Machine::reconnected, this, &OverviewPage::reload);
    connect(table_->header(), &QHeaderView::sortIndicatorChanged, this, &OverviewPage::arrange);
    connect(filter_, &QLineEdit::textChanged, this, &OverviewPage::arrange);
    connect(filter_, &QLineEdit::returnPressed, this, [this] { open(sorted_->index(0, 0)); });
    connect(table_, &QTreeView::activated, this, &OverviewPage::open);
    connect(sorted_, &QAbstractItemModel::modelReset, this, [this] {
        constexpr size_t kFewTensors = 40;
        model_->rows().size() <= kFewTensors ? table_->expandAll() : openFewBranches({});
    });
}

/// Down to the first long list, such as a model's layers, each of which then has one row.
void OverviewPage::openFewBranches(const QModelIndex& parent) {
    constexpr int kFewRows = 6;
    table_->expand(parent);
    if (sorted_->rowCount(parent) > kFewRows) return;
    for (int row = 0; row < sorted_->rowCount(parent); ++row) openFewBranches(sorted_->index(row, 0, parent));
}

/// In a wide window the figures stay near their names.
void OverviewPage::resizeEvent(QResizeEvent* /*event*/) {
    constexpr int kScrollBar = 20;
    const int others = table_->header()->length() - table_->columnWidth(OverviewModel::kName);
    table_->setColumnWidth(OverviewModel::kName, std::clamp(width() - others - kScrollBar, 200, 480));
}

void OverviewPage::showEvent(QShowEvent* /*event*/) {
    follow();
}

void OverviewPage::reload() {
    shown_.reset();
    follow();
}

void OverviewPage::follow() {
    const Document& document = workspace_.document();
    if (!document.overview || !isVisible()) return;
    // A view does not count, and neither does an entry that says nothing.
    OptionBook readings = document.readings;
    for (auto& [name, options] : readings.entries) options = options.withoutView();
    std::erase_if(readings.entries, [](const auto& entry) { return entry.second == ReadOptions(); });
    const std::pair wanted(*document.overview, readings);
    if (std::exchange(shown_, wanted) == wanted) return;
    watcher_.clear();
    present({}, false);
    reading_.ask(
        workspace_.session(), requests::TakeOverview{wanted.first, wanted.second},
        [this](Overview whole) { present(std::move(whole), true); },
        [this](const QString& problem) {
            headline_->setFullText(tr("The overview is not complete. F5 starts it again."));
            warnings_->say(problem, MessageBar::Tone::Bad);
        },
        [this](Overview soFar) { present(std::move(soFar), false); });
}

void OverviewPage::present(Overview overview, bool isWhole) {
    model_->setRows(std::move(overview.rows));
    watcher_.watchOnly(std::move(overview.files));
    warnings_->say(warningLines(overview.warnings).join('\n'), MessageBar::Tone::Caution);
    showHeadline(isWhole);
}

const Overview::Row* OverviewPage::firstWithNaN() const {
    const auto found = std::ranges::find_if(
        model_->rows(), [](const Overview::Row& row) { return row.figures && row.figures->nan > 0; });
    return found == model_->rows().end() ? nullptr : &*found;
}

void OverviewPage::showHeadline(bool isWhole) {
    int64_t bytes = 0;
    int64_t read = 0;
    int64_t withNaN = 0;
    int64_t withInfinity = 0;
    for (const Overview::Row& row : model_->rows()) {
        bytes += row.bytes;
        read += row.figures.has_value();
        withNaN += row.figures && row.figures->nan > 0;
        withInfinity += row.figures && row.figures->infinities > 0;
    }
    const int64_t count = std::ssize(model_->rows());
    const Overview::Row* first = firstWithNaN();
    QString headline = isWhole ? tr("No NaN and no infinity") : tr("Reading…");
    if (isWhole && read < count) headline = tr("No NaN in what could be read");
    if (isWhole && count == 0) headline = tr("There are no tensors");
    if (isWhole && withInfinity > 0)
        headline = tr("No NaN was found. Tensors with an infinity: %1").arg(countText(withInfinity));
    if (withNaN == 1) headline = tr("NaN in %1").arg(pathText(first->name));
    if (withNaN > 1) headline = tr("NaN in %1 tensors, first in %2").arg(countText(withNaN), pathText(first->name));
    headline_->setFullText(headline);
    tint(headline_, QPalette::WindowText, withNaN > 0 ? std::optional(Theme::current().bad) : std::nullopt);
    showNaN_->setVisible(withNaN > 0);
    totals_->setFullText(
        tr("%1: %2 of %3 tensors read, %4 in all")
            .arg(pathText(shown_->first.filename()), countText(read), countText(count), bytesText(bytes)));
}

/// Only the order by name has a tree.
void OverviewPage::arrange() {
    const QString text = filter_->text().trimmed();
    const bool isFlat = table_->header()->sortIndicatorSection() != OverviewModel::kName || !text.isEmpty();
    model_->setFlat(isFlat);
    table_->setRootIsDecorated(!isFlat);
    sorted_->setFilterFixedString(text);
}

void OverviewPage::open(const QModelIndex& index) {
    if (const Overview::Row* row = model_->rowAt(sorted_->mapToSource(index)))
        Q_EMIT chosen(row->source, row->figures ? row->figures->firstNaN : std::nullopt);
}

void OverviewPage::focusFilter() {
    filter_->setFocus();
    filter_->selectAll();
}

}  // namespace tilescope::ui
