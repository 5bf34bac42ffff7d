#include "core/findings/by_value.h"

#include <algorithm>

#include "core/base/language.h"
#include "core/base/median.h"
#include "core/base/text.h"
#include "core/findings/axis_trend.h"
#include "core/number/cast.h"
#include "core/number/number_text.h"
#include "core/number/small_float.h"

namespace tilescope {
namespace {

/// The real parts of a finite element.
struct Reals {
    double a;
    double b;
};

std::vector<Reals> finiteReals(const Sample& sample, bool onlyLive) {
    std::vector<Reals> values;
    for (const Specimen& specimen : sample.specimens) {
        if (specimen.isFinite() && (specimen.isLive() || !onlyLive))
            values.push_back({specimen.a.real(), specimen.b.real()});
    }
    return values;
}

template <class Term>
double sumOf(const std::vector<Reals>& values, const Term& term) {
    long double sum = 0;
    for (const Reals& value : values) sum += term(value.a, value.b);
    return static_cast<double>(sum);
}

template <class Term>
double medianOf(const std::vector<Reals>& values, const Term& term) {
    std::vector<double> terms;
    for (const Reals& value : values) {
        if (const double each = term(value.a, value.b); std::isfinite(each)) terms.push_back(each);
    }
    return median(std::move(terms));
}

bool explainsNearlyAll(const Sample& mismatches, size_t explained) {
    return explained > 0 &&
           static_cast<double>(explained) >= kNearlyAll * static_cast<double>(mismatches.specimens.size());
}

/// The lowest and the highest finite value of a type.
std::pair<double, double> rangeOf(DType dtype) {
    constexpr double kLargest = std::numeric_limits<double>::max();
    if (isInteger(dtype)) return {roundedTo(dtype, -kLargest), roundedTo(dtype, kLargest)};
    double highest = bitsOf(dtype) == 32 ? std::numeric_limits<float>::max() : kLargest;
    if (bitsOf(dtype) <= 16) {
        highest = 0;
        for (const float value : valueTable(dtype))
            highest = std::isfinite(value) ? std::max<double>(highest, value) : highest;
    }
    return {-highest, highest};
}

/// A mask or a few outliers can dwarf all other values, and with them an error that is anything but small.
bool isSmallAtEachSize(std::vector<Reals> values, double limit, size_t leastSupport) {
    constexpr double kGap = 2.5;
    std::erase_if(values, [](const Reals& value) { return value.b == 0; });
    std::ranges::sort(values, {}, [](const Reals& value) { return std::abs(value.b); });
    double error = 0;
    double size = 0;
    for (size_t i = 0; i + 1 < values.size(); ++i) {
        error = std::hypot(error, values[i].a - values[i].b);
        size = std::hypot(size, values[i].b);
        if (i + 1 >= leastSupport && std::abs(values[i + 1].b) > kGap * std::abs(values[i].b) && error > limit * size)
            return false;
    }
    return true;
}

/// The guess that a = factor · b + shift.
struct Line {
    double factor = 1;
    double shift = 0;

    /// An error of its own comes with it, since `a` was rounded after the fault.
    template <class Value>
    bool fits(const Evidence& evidence, Value a, Value b) const {
        if (!isFinite(a) || !isFinite(b)) return evidence.tolerance.matches(factor < 0 ? -a : a, b);
        const DType dtype = evidence.pair.a->dtype();
        const auto distance = std::abs(a - (b * static_cast<Value>(factor) + static_cast<Value>(shift)));
        const auto allowed = std::abs(factor) * evidence.tolerance.around(std::abs(b));
        if (distance <= allowed) return true;
        const bool wasRounded = !isInteger(dtype) || factor != 1;
        return wasRounded && distance <= allowed + stepAt(dtype, static_cast<double>(std::abs(a)));
    }

    /// Of the squared error, the share that is left.
    double residue(const std::vector<Reals>& values) const {
        const auto square = [](long double value) { return value * value; };
        return sumOf(values, [&](double a, double b) { return square(a - factor * b - shift); }) /
               sumOf(values, [&](double a, double b) { return square(a - b); });
    }

    bool holdsIn(const Evidence& evidence, const std::vector<Reals>& values) const {
        const auto misfits = [&](const Sample& sample) {
            return sample.scaled(sample.countIf([&](const Specimen& each) { return !fits(evidence, each.a, each.b); }));
        };
        const double allowed = 2 * (1 - kNearlyAll) * static_cast<double>(evidence.mismatches.population);
        return std::isnormal(factor) && std::isfinite(shift) && residue(values) <= 0.25 &&
               misfits(evidence.mismatches) <= allowed && misfits(evidence.all) <= allowed;
    }
};

Line leastSquaresScale(const std::vector<Reals>& values) {
    return {sumOf(values, [](long double a, double b) { return a * b; }) /
            sumOf(values, [](double, long double b) { return b * b; })};
}

Line meanShift(const std::vector<Reals>& values) {
    return {1, sumOf(values, std::minus()) / static_cast<double>(values.size())};
}

/// The first of the guesses that holds in the samples is checked on every element.
std::optional<Finding> confirmed(const Evidence& evidence, const std::vector<Reals>& values,
                                 std::initializer_list<Line> guesses, const Task& task) {
    const auto* line =
        std::ranges::find_if(guesses, [&](const Line& guess) { return guess.holdsIn(evidence, values); });
    if (line == guesses.end()) return std::nullopt;
    const int64_t before = evidence.mismatches.population;
    const int64_t after =
        countElements(evidence.pair, task, [&](auto a, auto b) { return !line->fits(evidence, a, b); });
    if (static_cast<double>(after) > (1 - kNearlyAll) * static_cast<double>(before)) return std::nullopt;

    const auto example = evidence.mismatches.firstIf(&Specimen::isFinite);
    if (line->factor == 1) {
        return Finding{.kind = Finding::Kind::Bias,
                       .message = phrase("Actual is expected {} {}; undoing that {}.",
                                         line->shift < 0 ? translated("minus") : translated("plus"),
                                         numberText(std::abs(line->shift)), remainderText(before, after)),
                       .example = example,
                       .amount = line->shift};
    }
    const std::string inverse =
        std::abs(line->factor) < 0.75 ? fmt::format(" (1/{})", numberText(1 / line->factor)) : "";
    return Finding{.kind = Finding::Kind::Scale,
                   .message = phrase("Actual is {}{} times expected; dividing by that {}.", numberText(line->factor),
                                     inverse, remainderText(before, after)),
                   .example = example,
                   .amount = line->factor};
}

}  // namespace

std::optional<Finding> findNonFinite(const Evidence& evidence, const Sample& mismatches) {
    const auto isNonFinite = [](const Specimen& each) { return !each.isFinite(); };
    const size_t explained = mismatches.countIf(isNonFinite);
    if (!explainsNearlyAll(mismatches, explained)) return std::nullopt;
    const size_t onlyA = mismatches.countIf([](const Specimen& each) { return !isFinite(each.a) && isFinite(each.b); });
    const size_t onlyB = mismatches.countIf([](const Specimen& each) { return isFinite(each.a) && !isFinite(each.b); });
    const size_t nan = mismatches.countIf([](const Specimen& each) { return isNaN(each.a) || isNaN(each.b); });
    const Index example = mismatches.firstIf(isNonFinite).value();
    return Finding{
        .kind = Finding::Kind::NonFinite,
        .message = phrase("{} {} {} {}, as at {}.", shareText(mismatches, explained), explained == 1 ? "is" : "are",
                          nan == 0           ? translated("infinite")
                          : nan == explained ? "NaN"
                                             : translated("NaN or infinite"),
                          onlyA == explained   ? translated("in actual only")
                          : onlyB == explained ? translated("in expected only")
                                               : translated("on one side"),
                          evidence.pair.a->layout().elementText(example)),
        .example = example};
}

std::optional<Finding> findSaturation(const Evidence& evidence, const Sample& mismatches) {
    const DType dtype = evidence.pair.a->dtype();
    if (evidence.isComplex() || dtype == DType::Bool) return std::nullopt;
    const auto [lowest, highest] = rangeOf(dtype);
    const auto isClamped = [lowest = lowest, highest = highest](const Specimen& each) {
        return (each.a == highest && each.b.real() > highest) || (each.a == lowest && each.b.real() < lowest);
    };
    const size_t explained = mismatches.countIf(isClamped);
    if (!explainsNearlyAll(mismatches, explained)) return std::nullopt;
    const Moments& expected = evidence.survey.b.values;
    return Finding{
        .kind = Finding::Kind::Saturated,
        .message = phrase("{} {} where actual sits at an end of {}'s range, {} to {}; expected goes from {} to {}.",
                          shareText(mismatches, explained), explained == 1 ? "is" : "are", nameOf(dtype),
                          numberText(lowest, 5), numberText(highest, 5), numberText(expected.min().value_or(0), 5),
                          numberText(expected.max().value_or(0), 5)),
        .example = mismatches.firstIf(isClamped)};
}

Findings findScaleOrBias(const Evidence& evidence, const Task& task) {
    constexpr size_t kLeastSupport = 3;
    // A sparse tensor's own sample may hold next to nothing.
    std::vector<Reals> values = finiteReals(evidence.all, true);
    if (std::vector<Reals> wrong = finiteReals(evidence.mismatches, true); wrong.size() > values.size())
        values = std::move(wrong);
    if (values.size() < kLeastSupport) return {};

    // Least squares is the finer guess, and the median the one that a stray value cannot tip.
    Findings findings;
    if (auto scale = confirmed(evidence, values, {leastSquaresScale(values), {medianOf(values, std::divides())}}, task))
        findings.push_back(*scale);
    const Line medianShift{1, medianOf(values, std::minus())};
    const bool exact = isInteger(evidence.pair.a->dtype());
    if (auto bias = confirmed(evidence, values, {exact ? medianShift : meanShift(values), medianShift}, task))
        findings.push_back(*bias);
    if (findings.size() < 2) return findings;
    const double ofScale = Line{*findings[0].amount}.residue(values);
    const double ofBias = Line{1, *findings[1].amount}.residue(values);
    if (ofBias > 2 * ofScale) findings.pop_back();
    if (ofScale > 2 * ofBias) findings.erase(findings.begin());
    return findings;
}

std::optional<Finding> findNoise(const Evidence& evidence, const Metrics& metrics) {
    constexpr size_t kLeastSupport = 16;
    constexpr double kSmall = 0.1;
    const DType coarser = evidence.pair.coarserType();
    const std::vector<Reals> values = finiteReals(evidence.all, true);
    const double limit = std::max(kSmall, traitsOf(coarser).defaultRtol);
    if (!metrics.relL2 || *metrics.relL2 > limit || values.size() < kLeastSupport ||
        !isSmallAtEachSize(values, limit, kLeastSupport) ||
        evidence.mismatches.countIf(&Specimen::isFinite) < evidence.mismatches.specimens.size()) {
        return std::nullopt;
    }
    const auto error = [&](double a, double b) { return std::abs(a - b) / (std::abs(b) + evidence.survey.signal); };
    const auto count = static_cast<double>(values.size());
    const double usual =
        std::sqrt(sumOf(values, [&](double a, double b) { return error(a, b) * error(a, b); }) / count);
    const bool isEverywhere =
        sumOf(values, [&](double a, double b) { return error(a, b) > 0.2 * usual ? 1 : 0; }) >= 0.4 * count;
    const bool hasNoOutlier = evidence.mismatches.countIf([&](const Specimen& each) {
        return error(each.a.real(), each.b.real()) > 10 * usual;
    }) == 0;
    const bool hasNoTrend = leastSquaresScale(values).residue(values) > 0.5 && meanShift(values).residue(values) > 0.5;
    if (!isEverywhere || !hasNoOutlier || !hasNoTrend || followsAnAxis(evidence)) return std::nullopt;
    const std::string yardstick =
        isInteger(coarser)
            ? phrase("whole numbers of this size are exact to about {}", numberText(0.5 / evidence.survey.signal, 2))
            : phrase("{} is exact to about {}", nameOf(coarser), numberText(stepAt(coarser, 1), 2));
    return Finding{
        .kind = Finding::Kind::Noise,
        .message =
            phrase("The error is small and everywhere, as from rounding or the order of a sum: rel_l2 is {}, and {}.",
                   numberText(*metrics.relL2, 2), yardstick),
        .example = evidence.mismatches.firstIf(&Specimen::isFinite)};
}

std::optional<Finding> findUnrelated(const Evidence& evidence) {
    constexpr size_t kLeastSupport = 16;
    constexpr double kWeakCorrelation = 0.25;
    const std::vector<Reals> values = finiteReals(evidence.all, false);
    const double live = evidence.all.scaled(evidence.all.countIf(&Specimen::isLive));
    const auto mismatches = static_cast<double>(evidence.mismatches.population);
    const double byChance =
        isInteger(evidence.pair.coarserType()) ? 0.25 : std::min(0.05 + 2 * evidence.tolerance.rtol, 0.4);
    if (evidence.isComplex() || std::min(values.size(), evidence.mismatches.specimens.size()) < kLeastSupport ||
        mismatches < (1 - byChance) * live ||
        !explainsNearlyAll(evidence.mismatches, evidence.mismatches.countIf(&Specimen::isFinite))) {
        return std::nullopt;
    }
    const std::string opening =
        phrase("{} of {} elements mismatch", grouped(evidence.mismatches.population), grouped(evidence.all.population));
    Finding finding{.kind = Finding::Kind::Unrelated, .example = evidence.mismatches.firstIf(&Specimen::isFinite)};
    if (const Moments& actual = evidence.survey.a.values; actual.min() == actual.max()) {
        finding.message = phrase("{}: actual is {} everywhere.", opening, numberText(actual.min().value_or(0)));
        return finding;
    }
    const auto count = static_cast<double>(values.size());
    const long double meanA = sumOf(values, [](double a, double) { return a; }) / count;
    const long double meanB = sumOf(values, [](double, double b) { return b; }) / count;
    const double correlation = sumOf(values, [&](double a, double b) { return (a - meanA) * (b - meanB); }) /
                               std::sqrt(sumOf(values, [&](double a, double) { return (a - meanA) * (a - meanA); })) /
                               std::sqrt(sumOf(values, [&](double, double b) { return (b - meanB) * (b - meanB); }));
    if (!(std::abs(correlation) < kWeakCorrelation)) return std::nullopt;
    finding.message =
        phrase("{}, and the sides no longer correlate (r = {:.2f}), as with a wrong input or a wrong golden.", opening,
               correlation);
    return finding;
}

}  // namespace tilescope
