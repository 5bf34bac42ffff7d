#include "ui/panels/colour_panel.h"

#include "core/base/text.h"
#include "core/number/number_text.h"
#include "ui/support/text.h"
#include "ui/support/widgets.h"

namespace tilescope::ui {

using RangeMode = ColourOptions::RangeMode;

ColourPanel::ColourPanel(Preferences& preferences)
    : preferences_(preferences),
      histogram_(new HistogramPlot),
      map_(comboBox("colour map", {tr("Auto"), tr("Ocean"), tr("Ember"), tr("Grey"), tr("Diverging")})),
      rangeMode_(comboBox("range mode", {tr("Min – max"), tr("1 – 99 %"), tr("Fixed")})),
      logarithmic_(new QCheckBox(tr("Log scale"))),
      lock_(new QCheckBox(tr("Lock range"))),
      low_(lineEdit("range low", 20, [this](const QString& text) { typeBound(low_, &Interval::low, text); })),
      high_(lineEdit("range high", 20, [this](const QString& text) { typeBound(high_, &Interval::high, text); })),
      sampled_(captionLabel(tr("The histogram is of a sample."))) {
    logarithmic_->setObjectName("log scale");
    logarithmic_->setToolTip(tr("Symmetric logarithm: linear near zero (S)"));
    lock_->setObjectName("lock range");
    lock_->setToolTip(tr("Keep this range for other tensors (K)"));
    map_->setToolTip(tr("Colour map (C). Auto diverges about zero for signed data."));
    low_->setAccessibleName(tr("Low end of the colour range"));
    high_->setAccessibleName(tr("High end of the colour range"));
    auto* grid = box<QGridLayout>(this, 4);
    grid->addWidget(histogram_, 0, 0, 1, 2);
    grid->addWidget(sampled_, 1, 0, 1, 2);
    int cell = 4;
    for (QWidget* control : std::initializer_list<QWidget*>{low_, high_, map_, rangeMode_, logarithmic_, lock_}) {
        control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(control, cell / 2, cell % 2);
        ++cell;
    }

    connect(histogram_, &HistogramPlot::rangeDragged, this, &ColourPanel::fixRange);
    connect(histogram_, &HistogramPlot::resetAsked, this, [this] { setRangeMode(RangeMode::Extremes); });
    connect(map_, &QComboBox::activated, this, [this](int item) {
        preferences_.colours.map = item == 0 ? std::nullopt : std::optional(static_cast<ColourMap>(item - 1));
        apply();
    });
    connect(rangeMode_, &QComboBox::activated, this, [this](int item) { setRangeMode(static_cast<RangeMode>(item)); });
    connect(logarithmic_, &QCheckBox::clicked, this, &ColourPanel::toggleScale);
    connect(lock_, &QCheckBox::toggled, this,
            [this](bool locked) { setRangeMode(locked ? RangeMode::Fixed : preferences_.colours.rangeMode); });
    apply();
}

void ColourPanel::setSummaries(const Summaries& summaries) {
    summaries_ = summaries;
    apply();
}

void ColourPanel::releaseRange() {
    if (!lock_->isChecked()) fixed_.reset();
}

ColourOptions ColourPanel::options() const {
    const ColourOptions& shared = preferences_.colours;
    return fixed_ ? ColourOptions{shared.map, shared.logarithmic, RangeMode::Fixed, *fixed_} : shared;
}

std::optional<Colouring> ColourPanel::colouring() const {
    if (summaries_.empty() && !fixed_) return std::nullopt;
    std::vector<const Distribution*> distributions;
    for (const auto& summary : summaries_) distributions.push_back(&summary->distribution);
    return Colouring::choose(options(), distributions);
}

void ColourPanel::nextMap() {
    Q_EMIT map_->activated((map_->currentIndex() + 1) % map_->count());
}

void ColourPanel::toggleScale() {
    preferences_.colours.logarithmic = !logarithmic();
    apply();
}

void ColourPanel::togglePercentile() {
    setRangeMode(options().rangeMode == RangeMode::Extremes ? RangeMode::Percentile : RangeMode::Extremes);
}

void ColourPanel::setRangeMode(RangeMode mode) {
    if (mode == RangeMode::Fixed) return fixRange(colouring().value_or(Colouring{.scale = {{0, 1}}}).scale.range);
    fixed_.reset();
    preferences_.colours.rangeMode = mode;
    const QSignalBlocker quiet(lock_);
    lock_->setChecked(false);
    apply();
}

void ColourPanel::fixRange(Interval range) {
    fixed_ = range;
    apply();
}

void ColourPanel::typeBound(QLineEdit* edit, double Interval::*bound, const QString& text) {
    Interval range = colouring().value_or(Colouring()).scale.range;
    const auto typed = parseReal(text.toStdString());
    if (!typed || !std::isfinite(*typed)) return markInvalid(edit, tr("Expected a number such as -0.5 or 1e-3."));
    range.*bound = *typed;
    // The other end gives way, so that the two can be typed in either order.
    if (range.low > range.high) range = {range.*bound, range.*bound};
    fixRange(range);
}

void ColourPanel::apply() {
    const std::optional<ColourMap> map = options().map;
    map_->setCurrentIndex(map ? static_cast<int>(*map) + 1 : 0);
    rangeMode_->setCurrentIndex(static_cast<int>(options().rangeMode));
    logarithmic_->setChecked(options().logarithmic);
    sampled_->setVisible(
        std::ranges::any_of(summaries_, [](const auto& summary) { return summary->distribution.sampled(); }));
    const auto chosen = colouring();
    setEnabled(chosen.has_value());
    showValue(low_, chosen ? qs(numberText(chosen->scale.range.low, 5)) : QString());
    showValue(high_, chosen ? qs(numberText(chosen->scale.range.high, 5)) : QString());
    histogram_->present(summaries_, chosen.value_or(Colouring()));
    Q_EMIT changed();
}

}  // namespace tilescope::ui
