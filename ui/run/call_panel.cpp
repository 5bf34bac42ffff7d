#include "ui/run/call_panel.h"

#include <QHeaderView>

#include "core/number/number_text.h"
#include "core/report/call_rows.h"
#include "core/report/summary.h"
#include "ui/support/table_copy.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

CallResult::State stateShowing(const RunPair& pair) {
    using enum CallResult::State;
    if (pair.fails()) return pair.isDownstream ? Downstream : Culprit;
    switch (pair.outcome) {
        case RunPair::Outcome::Pending: return Pending;
        case RunPair::Outcome::Pass: return Pass;
        case RunPair::Outcome::Unmatched: return Unmatched;
        case RunPair::Outcome::Unreadable: return Unreadable;
        case RunPair::Outcome::Unchecked: return Unchecked;
        default: return Covered;
    }
}

QString figureText(const Run* run, const std::optional<OperandId>& id, std::optional<double> Digest::*figure) {
    const std::optional<double> value = id ? (*run)[*id].digest.value_or(Digest()).*figure : std::nullopt;
    return value ? qs(numberText(*value)) : "–";
}

}  // namespace

CallPanel::CallPanel()
    : title_(new ElidedLabel(Qt::ElideLeft)),
      source_(new ElidedLabel),
      evidence_(plainLabel()),
      operands_(new QTreeWidget),
      hint_(captionLabel()) {
    setObjectName("call");
    title_->setObjectName("call title");
    title_->setFont(boldFont());
    source_->setObjectName("call source");
    source_->setFont(fixedFont());
    evidence_->setObjectName("call evidence");
    source_->setForegroundRole(QPalette::PlaceholderText);
    hint_->setObjectName("call hint");
    for (QLabel* label : {evidence_, hint_}) {
        label->setWordWrap(true);
        label->setMinimumWidth(1);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    operands_->setObjectName("operands");
    operands_->setHeaderLabels({tr("Operand"), tr("Values"), tr("Max"), tr("Min"), tr("Mean"), tr("Norm"), tr("Error"),
                                tr("Verdict"), tr("Comes from")});
    operands_->setRootIsDecorated(false);
    operands_->setUniformRowHeights(true);
    operands_->setFrameShape(QFrame::NoFrame);
    operands_->setFont(smallFont());
    operands_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    operands_->viewport()->setBackgroundRole(QPalette::Window);
    offerCopy(operands_);

    auto* words = box<QVBoxLayout>(nullptr, 3);
    words->setContentsMargins(10, 8, 10, 4);
    for (QWidget* label : std::initializer_list<QWidget*>{title_, source_, evidence_}) words->addWidget(label);
    auto* layout = box<QVBoxLayout>(this, 0);
    layout->addLayout(words);
    auto* table = box<QHBoxLayout>(nullptr, 0);
    table->setContentsMargins(8, 0, 0, 0);
    table->addWidget(operands_);
    layout->addLayout(table);
    hint_->setContentsMargins(10, 12, 10, 10);
    hint_->setAlignment(Qt::AlignTop);
    layout->addWidget(hint_, 1);
    layout->addWidget(rule(Qt::Horizontal));

    connect(operands_, &QTreeWidget::currentItemChanged, this, &CallPanel::openRow);
    const auto followOrigin = [this](const QModelIndex& index) {
        if (const auto from = result_->pairs[pairs_[index.row()]].from) Q_EMIT callChosen(result_->pairs[*from].call);
    };
    connect(operands_, &QTreeWidget::activated, this, followOrigin, Qt::QueuedConnection);
    connect(operands_, &QTreeWidget::clicked, this, [followOrigin](const QModelIndex& index) {
        if (index.column() == kFrom) followOrigin(index);
    });
    hide();
}

bool CallPanel::hasCall() const {
    return result_ && result_->callOf(result_->calls[call_]).kind != Call::Kind::Tensor &&
           (result_->actual->isOfFramework() || !result_->request.isCheck());
}

void CallPanel::addRow(uint32_t number) {
    const RunPair& pair = result_->pairs[number];
    auto* row = new QTreeWidgetItem(operands_);
    pairs_.push_back(number);
    row->setText(kOperand, qs(result_->operandOf(pair).port.name).remove("kwargs."));
    row->setText(kValues, qs(valuesText(*result_, pair)));
    for (int column = kMax; const auto figure : {&Digest::max, &Digest::min, &Digest::mean, &Digest::norm}) {
        const QString own = figureText(result_->actual.get(), pair.actual, figure);
        row->setText(column++, result_->expected
                                   ? own + " / " + figureText(result_->expected.get(), pair.expected, figure)
                                   : own);
    }
    row->setText(kError, qs(errorText(pair)));
    const CallResult::State state = stateShowing(pair);
    row->setText(kVerdict, pair.outcome == RunPair::Outcome::Aside ? QString()
                           : state == CallResult::State::Culprit   ? tr("fail")
                                                                   : RunModel::verdictOf(state));
    row->setForeground(kVerdict, RunModel::colourOf(state));
    row->setToolTip(kVerdict, plainToolTip(wordsOf(pair.reason())));
    if (!pair.from) return;
    row->setText(kFrom, qs(result_->labelOf(result_->pairs[*pair.from])));
    row->setForeground(kFrom, Theme::current().accent);
    row->setToolTip(kFrom, tr("Click to go to this call"));
}

QString CallPanel::evidenceText() const {
    constexpr size_t kMostArguments = 8;
    const CallResult& node = result_->calls[call_];
    QStringList sentences;
    if (const auto fault = std::ranges::find(result_->faults, call_, &Fault::call);
        fault != result_->faults.end() && !fault->sentence.empty())
        sentences << qs(fault->sentence + translated("."));
    if (node.isRecomputed) sentences << tr("Its output is what its own inputs give.");
    if (!node.actual || (!node.expected && result_->expected))
        sentences << (node.actual ? tr("The golden has no such call.") : tr("Only the golden has this call."));
    const std::vector<Argument>& arguments = result_->callOf(node).arguments;
    QStringList given;
    for (const Argument& argument : std::span(arguments).first(std::min(arguments.size(), kMostArguments)))
        given << qs(argument.port.name).remove("kwargs.") + "=" + qs(argument.text()).left(40);
    if (arguments.size() > kMostArguments) given << "…";
    if (given.isEmpty()) return sentences.join(' ');
    return (sentences.join(' ') + '\n' + tr("Arguments: %1").arg(given.join(", "))).trimmed();
}

/// The one that shows its fault, or else the worst, and of those the first output.
uint32_t CallPanel::tellingPair() const {
    const auto fault = std::ranges::find(result_->faults, call_, &Fault::call);
    if (fault != result_->faults.end() && fault->pair) return *fault->pair;
    return std::ranges::max(pairs_, {}, [this](uint32_t number) {
        const RunPair& pair = result_->pairs[number];
        const bool isOutput = result_->operandOf(pair).role == Operand::Role::Output;
        return std::tuple(std::max(stateShowing(pair), CallResult::State::Covered), isOutput);
    });
}

void CallPanel::present(const SharedResult& result, uint32_t call) {
    constexpr int kMostRows = 4;
    const QTreeWidgetItem* before = operands_->currentItem();
    const bool isSameCall = result && result_ && result->actual == result_->actual && call == call_ &&
                            before != nullptr && result_->calls[call].state == result->calls[call].state;
    const std::optional<uint32_t> kept =
        isSameCall ? std::optional(pairs_[operands_->currentIndex().row()]) : std::nullopt;
    const QSignalBlocker quiet(operands_);
    operands_->clear();
    pairs_.clear();
    result_ = result;
    call_ = call;
    hasValues_ = true;
    if (!result) return;

    const CallResult& node = result->calls[call];
    title_->setFullText(qs(titleOf(*result, call)));
    const auto fault = std::ranges::find(result->faults, call, &Fault::call);
    const Site* site = fault != result->faults.end() ? result->siteOf(*fault) : result->siteOf(node);
    source_->setFullText(site != nullptr ? qs(sourceText(*site)) : QString());
    source_->setVisible(site != nullptr);
    evidence_->setText(evidenceText());
    evidence_->setVisible(!evidence_->text().isEmpty());
    // A fault between calls shows in an operand of one of those.
    if (fault != result->faults.end() && fault->pair && !node.pairs.contains(*fault->pair)) {
        addRow(*fault->pair);
        const CallResult& taker = result->calls[result->pairs[*fault->pair].call];
        operands_->topLevelItem(0)->setText(kOperand,
                                            tr("%1 of %2")
                                                .arg(operands_->topLevelItem(0)->text(kOperand),
                                                     qs(CallRow::of(*result, &taker - result->calls.data()).name)));
    }
    for (auto pair = static_cast<uint32_t>(node.pairs.begin); pair < node.pairs.end; ++pair) addRow(pair);
    const bool hasFiles = std::ranges::any_of(
        pairs_, [&](uint32_t pair) { return result->operandOf(result->pairs[pair]).file != nullptr; });
    for (const int column : {kMax, kMin, kMean, kNorm}) operands_->setColumnHidden(column, hasFiles);
    operands_->header()->resizeSections(QHeaderView::ResizeToContents);
    for (int column = 0; column < kFrom; ++column)
        operands_->setColumnWidth(column, operands_->columnWidth(column) + 14);
    const int rows = std::min(operands_->topLevelItemCount(), hasFiles ? kMostRows : 6 * kMostRows);
    operands_->setFixedHeight(operands_->header()->sizeHint().height() +
                              rows * std::max(operands_->sizeHintForRow(0), 0) + 2);
    if (pairs_.empty()) return openRow(nullptr);
    operands_->setCurrentItem(operands_->topLevelItem(
        static_cast<int>(std::ranges::find(pairs_, kept.value_or(tellingPair())) - pairs_.begin())));
    openRow(operands_->currentItem());
}

void CallPanel::openRow(QTreeWidgetItem* row) {
    const std::optional<uint32_t> pair =
        row == nullptr ? std::nullopt : std::optional(pairs_[operands_->indexOfTopLevelItem(row)]);
    hasValues_ = pair && result_->operandOf(result_->pairs[*pair]).file;
    hint_->setVisible(!hasValues_);
    if (!hasValues_) {
        hint_->setText(!pair ? tr("msprobe has dumped the calls inside this module, but not the module itself.")
                             : tr("msprobe has saved only the statistics of this call, shown as actual / golden. To "
                                  "see its values, dump both runs again with this config.json:") +
                                   "\n\n" + qs(msprobeConfiguration(*result_, call_)));
    }
    Q_EMIT pairChosen(hasValues_ ? result_ : nullptr, pair.value_or(0));
}

}  // namespace tilescope::ui
