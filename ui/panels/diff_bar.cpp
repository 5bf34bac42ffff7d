#include "ui/panels/diff_bar.h"

#include <QEvent>
#include <QScopedValueRollback>

#include "core/base/error.h"
#include "core/number/number_text.h"
#include "ui/support/text.h"
#include "ui/support/theme.h"

namespace tilescope::ui {
namespace {

std::optional<double> unlessEmpty(const std::string& text) {
    return text.empty() ? std::nullopt : std::optional(parseTolerance(text));
}

}  // namespace

DiffBar::DiffBar(Workspace& workspace, DifferenceKind kind)
    : workspace_(workspace),
      badge_(new VerdictBadge("badge")),
      verdict_(new ElidedLabel),
      remark_(new ElidedLabel),
      kind_(comboBox("difference kind",
                     {tr("Signed"), tr("Absolute"), tr("Relative"), tr("Last place"), tr("Pass / fail")})),
      rtol_(toleranceField(
          "rtol", [](ToleranceOptions& tolerance, const std::string& text) { tolerance.rtol = unlessEmpty(text); })),
      atol_(toleranceField(
          "atol", [](ToleranceOptions& tolerance, const std::string& text) { tolerance.atol = unlessEmpty(text); })),
      allow_(toleranceField("allow", [](ToleranceOptions& tolerance, const std::string& text) {
          tolerance.allowedShare = text.empty() ? 0 : parseShare(text);
      })) {
    verdict_->setObjectName("verdict");
    verdict_->setFont(badge_->font());
    remark_->setObjectName("remark");
    remark_->setFont(smallFont());
    remark_->setForegroundRole(QPalette::PlaceholderText);
    allow_->setPlaceholderText("0%");
    kind_->setCurrentIndex(static_cast<int>(kind));
    kind_->setFocusPolicy(Qt::TabFocus);
    kind_->setToolTip(tr("a − b, |a − b|, |a − b| / |b|, |a − b| in units of the last place, or the verdict (D)"));
    connect(kind_, &QComboBox::currentIndexChanged, this, &DiffBar::kindChanged);

    auto* words = box<QVBoxLayout>(nullptr, 1);
    words->addWidget(verdict_);
    words->addWidget(remark_);
    auto* steps = new QWidget;
    auto* stepLayout = box<QHBoxLayout>(steps, 3);
    stepLayout->addWidget(button("previous mismatch", "‹", tr("Previous mismatch (P)"),
                                 [this] { Q_EMIT stepAsked(Direction::Backward); }));
    stepLayout->addWidget(
        button("next mismatch", "›", tr("Next mismatch (N)"), [this] { Q_EMIT stepAsked(Direction::Forward); }));
    stepLayout->addWidget(button("worst", tr("Worst"), tr("The worst element (W)"), [this] { Q_EMIT worstAsked(); }));

    auto* layout = box<QHBoxLayout>(this, 6);
    layout->addWidget(badge_, 0, Qt::AlignVCenter);
    layout->addSpacing(4);
    layout->addLayout(words, 1);
    layout->addWidget(controls_);
    auto* controls = box<QHBoxLayout>(controls_, 6);
    controls->addLayout(captioned(captionLabel("rtol"), rtol_));
    controls->addLayout(captioned(captionLabel("atol"), atol_));
    controls->addLayout(captioned(captionLabel(tr("Allow")), allow_));
    controls->addLayout(captioned(captionLabel(tr("Difference")), kind_));
    controls->addLayout(captioned(captionLabel(tr("Mismatches")), steps));
    connect(&workspace, &Workspace::toleranceChanged, this, &DiffBar::showTolerance);
    showTolerance();
    showStatus({});
}

QLineEdit* DiffBar::toleranceField(const char* name, std::function<void(ToleranceOptions&, const std::string&)> take) {
    QLineEdit* field = lineEdit(name, 8, {});
    field->setFixedWidth(field->maximumWidth());
    connect(field, &QLineEdit::textEdited, this, [this, field, take = std::move(take)](const QString& text) {
        try {
            ToleranceOptions tolerance = workspace_.document().tolerance;
            take(tolerance, text.trimmed().toStdString());
            markInvalid(field, {});
            const QScopedValueRollback typing(isTyping_, true);
            workspace_.setTolerance(tolerance);
        } catch (const Error& error) {
            markInvalid(field, error.what());
        }
    });
    return field;
}

void DiffBar::showVerdict(const Comparison& comparison) {
    const Tolerance& used = comparison.tolerance;
    badge_->setVerdict(comparison.passes());
    badge_->show();
    verdict_->setFullText(!comparison.baseline  ? qs(comparison.mismatchText())
                          : comparison.passes() ? tr("About as close as the baseline")
                                                : tr("Further off than the baseline allows"));
    rtol_->setPlaceholderText(qs(numberText(used.rtol, 3)));
    atol_->setPlaceholderText(qs(numberText(used.atol, 3)));
    if (!comparison.baseline)
        rule_ = QString("rtol %1, atol %2.").arg(rtol_->placeholderText(), atol_->placeholderText());
    QStringList remarks;
    const bool allFinite = comparison.nonFiniteMismatches == 0;
    if (!allFinite) remarks << tr("NaN or infinite: %1.").arg(countText(comparison.nonFiniteMismatches));
    if (const double error = comparison.metrics.relL2.value_or(0); error > 0) {
        remarks << (allFinite ? tr("The error is %1% of the signal.") : tr("Elsewhere the error is %1% of the signal."))
                       .arg(qs(numberText(100 * error, 2)));
    }
    if (const double atol = comparison.passingAtol.value_or(0); atol > 0) {
        remarks << tr("All match from atol %1.").arg(qs(upperBoundText(atol)));
    }
    remark_->setFullText(comparison.baseline ? qs(comparison.verdictText()) : remarks.join(' '));
}

Paragraphs DiffBar::heading() const {
    const std::optional<bool> passes = badge_->verdict();
    if (!passes) return {};
    return {
        {badge_->text() + "   " + verdict_->fullText(), Paragraph::Style::Bold, *passes ? &Theme::good : &Theme::bad},
        {(rule_ + "   " + remark_->fullText()).trimmed(), Paragraph::Style::Plain, &Theme::dimText}};
}

void DiffBar::showShapeMismatch(const QString& reason) {
    showStatus(tr("The shapes do not line up"));
    remark_->setFullText(reason);
    badge_->setVerdict(false);
}

void DiffBar::showStatus(const QString& text) {
    rule_.clear();
    badge_->setVerdict(std::nullopt);
    badge_->setVisible(!text.isEmpty());
    verdict_->setFullText(text);
    remark_->setFullText({});
}

void DiffBar::showTolerance() {
    if (isTyping_) return;
    const ToleranceOptions& tolerance = workspace_.document().tolerance;
    const auto textOf = [](std::optional<double> value) { return value ? qs(fmt::format("{}", *value)) : QString(); };
    rtol_->setText(textOf(tolerance.rtol));
    atol_->setText(textOf(tolerance.atol));
    allow_->setText(tolerance.allowedShare > 0 ? textOf(tolerance.allowedShare) : QString());
}

}  // namespace tilescope::ui
