#include "core/causes/line.h"

#include "core/base/median.h"
#include "core/number/small_float.h"

namespace tilescope {
namespace {

double missOf(const Line& line, const Reals& value) {
    return value.a - (line.factor * value.b + line.shift);
}

Reals meanOf(const std::vector<Reals>& values) {
    Reals mean{0, 0};
    for (const Reals& value : values) mean = {mean.a + value.a, mean.b + value.b};
    return {mean.a / static_cast<double>(values.size()), mean.b / static_cast<double>(values.size())};
}

double medianOfFinite(std::vector<double> terms) {
    std::erase_if(terms, [](double term) { return !std::isfinite(term); });
    return median(std::move(terms));
}

/// Reorders the values.
Line medianLine(Finding::Kind kind, std::vector<Reals>& values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::vector<double> terms;
    if (kind == Finding::Kind::Scale) {
        // Rounding blurs the ratios of small values most.
        std::ranges::nth_element(values, middle, {}, [](const Reals& value) { return std::abs(value.b); });
        for (auto value = middle; value != values.end(); ++value) terms.push_back(value->a / value->b);
        return {medianOfFinite(std::move(terms))};
    }
    Line line;
    if (kind == Finding::Kind::Affine) {
        std::ranges::sort(values, {}, &Reals::b);
        for (auto low = values.begin(), high = middle; low != middle; ++low, ++high)
            terms.push_back((high->a - low->a) / (high->b - low->b));
        line.factor = medianOfFinite(std::exchange(terms, {}));
    }
    for (const Reals& value : values) terms.push_back(missOf(line, value));
    return {line.factor, medianOfFinite(std::move(terms))};
}

Line leastSquaresLine(Finding::Kind kind, const std::vector<Reals>& values) {
    const Reals centre = kind == Finding::Kind::Scale ? Reals{0, 0} : meanOf(values);
    double ab = 0;
    double bb = 0;
    for (const Reals& value : values) {
        ab += (value.a - centre.a) * (value.b - centre.b);
        bb += (value.b - centre.b) * (value.b - centre.b);
    }
    const double factor = kind == Finding::Kind::Bias ? 1 : ab / bb;
    return {factor, centre.a - factor * centre.b};
}

}  // namespace

struct LineFit::Outcome {
    double freedom = 0;
    double count = 0;
    double mismatches = 0;
    double misfits = 0;
    double needSlack = 0;
    // Any line fits the zeros of a sparse tensor, so the others count by themselves too.
    double nonZero = 0;
    double nonZeroMisfits = 0;
    // Sums of squares, over the elements that fit.
    double error = 0;
    double spread = 0;
    double residue = 0;
};

LineFit::LineFit(const Evidence& evidence)
    : evidence_(evidence),
      isWhole_(isInteger(evidence.pair.a->dtype()) && isInteger(evidence.pair.b->dtype())),
      isNarrow_(evidence.pair.a->dtype() != DType::Float64),
      // A wrong line must not pass for rounding, so this is no more than the types account for.
      slack_(std::min(evidence.slack,
                      16 * traitsOf(evidence.pair.coarserType()).defaultRtol * evidence.survey.typicalMagnitude)),
      leastStep_(stepAt(componentOf(evidence.pair.a->precision()), 0)),
      relativeStep_(isInteger(evidence.pair.a->dtype()) ? 0 : stepAt(componentOf(evidence.pair.a->precision()), 1)) {}

double LineFit::allowanceOf(const Line& line, const Reals& value) const {
    return evidence_.tolerance.around(std::abs(value.b)) + slackOf(line, std::abs(value.a));
}

bool LineFit::fits(const Line& line, const Reals& value, double generosity) const {
    return std::abs(missOf(line, value)) <= generosity * std::abs(line.factor) * allowanceOf(line, value);
}

Line LineFit::lineOf(Finding::Kind kind, std::vector<Reals> values) const {
    const Line rough = medianLine(kind, values);
    if (!std::isnormal(rough.factor)) return {};
    if (isWhole_ && kind == Finding::Kind::Bias) return rough;
    std::erase_if(values, [&](const Reals& value) { return !fits(rough, value, 8); });
    const Line fine = leastSquaresLine(kind, values);
    return std::isnormal(fine.factor) && std::isfinite(fine.shift) ? fine : rough;
}

double LineFit::residueOf(const Line& line, const std::vector<Reals>& values) const {
    double sum = 0;
    for (const Reals& value : values) {
        if (fits(line, value, 8)) sum += missOf(line, value) * missOf(line, value);
    }
    return sum;
}

LineFit::Outcome LineFit::outcomeOf(Finding::Kind kind, const std::vector<std::vector<Reals>>& groups) const {
    Outcome outcome;
    for (const std::vector<Reals>& values : groups) {
        const Line line = lineOf(kind, values);
        const Reals mean = meanOf(values);
        outcome.count += static_cast<double>(values.size());
        outcome.freedom += std::max(static_cast<double>(values.size()) - (kind == Finding::Kind::Affine ? 2 : 1), 0.0);
        for (const Reals& value : values) {
            outcome.mismatches += evidence_.tolerance.matches(value.a, value.b) ? 0 : 1;
            outcome.nonZero += value.b != 0 ? 1 : 0;
            if (!fits(line, value)) {
                ++outcome.misfits;
                outcome.nonZeroMisfits += value.b != 0 ? 1 : 0;
                continue;
            }
            outcome.needSlack +=
                std::abs(missOf(line, value)) > std::abs(line.factor) * (allowanceOf(line, value) - slack_) ? 1 : 0;
            outcome.error += (value.a - value.b) * (value.a - value.b);
            outcome.spread += (value.a - mean.a) * (value.a - mean.a);
            outcome.residue += missOf(line, value) * missOf(line, value);
        }
    }
    // With few values to each line, some of the error goes by chance.
    outcome.residue *= outcome.count / std::max(outcome.freedom, 1.0);
    return outcome;
}

std::optional<Finding::Kind> LineFit::kindFor(const std::vector<std::vector<Reals>>& groups) const {
    // Whole numbers may be a step off, so they fit a line more easily.
    const double leastFreedom = isInteger(evidence_.pair.a->dtype()) ? 12 : 3;
    std::optional<std::pair<Finding::Kind, double>> best;
    for (const Finding::Kind kind : {Finding::Kind::Scale, Finding::Kind::Bias, Finding::Kind::Affine}) {
        const Outcome outcome = outcomeOf(kind, groups);
        // The line must account for the error, and for how actual varies: where it does not vary, any line would do.
        const bool holds = outcome.freedom >= std::max(leastFreedom, 0.6 * outcome.count) &&
                           outcome.misfits <= 0.1 * outcome.mismatches &&
                           outcome.nonZeroMisfits <= 0.12 * outcome.nonZero && outcome.residue < 0.15 * outcome.error &&
                           outcome.residue < 0.1 * outcome.spread;
        // A later kind must do clearly better, and among few values far better.
        const double gain = outcome.freedom < 48 ? 50 : 2.5;
        if (holds && (!best || gain * outcome.residue + 1e-24 * outcome.error < best->second))
            best = {kind, outcome.residue};
        if (holds && outcome.needSlack + outcome.misfits == 0) break;
    }
    return best ? std::optional(best->first) : std::nullopt;
}

std::vector<Reals> liveRealsOf(const Sample& sample) {
    std::vector<Reals> values;
    for (const Specimen& specimen : sample.specimens) {
        if (specimen.isFinite() && specimen.isLive()) values.push_back({specimen.a.real(), specimen.b.real()});
    }
    return values;
}

}  // namespace tilescope
