// One side is the other cut at one or two limits.

#include "core/causes/rules.h"
#include "core/number/number_text.h"

namespace tilescope {
namespace {

std::string limitsText(std::optional<double> low, std::optional<double> high) {
    if (low && high) return phrase("below {} and above {}", numberText(*low), numberText(*high));
    return low ? phrase("below {}", numberText(*low)) : phrase("above {}", numberText(high.value_or(0)));
}

std::optional<Finding> findClampOf(const Evidence& evidence, bool isActual) {
    const auto cut = isActual ? &Specimen::a : &Specimen::b;
    const auto whole = isActual ? &Specimen::b : &Specimen::a;
    // The limits are the extremes of the side that is cut, if other values lie beyond them.
    const Moments& values = (isActual ? evidence.survey.a : evidence.survey.b).values;
    const double low = values.min().value_or(0);
    const double high = values.max().value_or(0);
    const size_t below = evidence.mismatches.countIf(
        [&](const Specimen& each) { return each.*cut == low && (each.*whole).real() < low; });
    const size_t above = evidence.mismatches.countIf(
        [&](const Specimen& each) { return each.*cut == high && (each.*whole).real() > high; });
    const auto isBetween = [&](const Specimen& each) { return (each.*cut).real() > low && (each.*cut).real() < high; };
    const size_t between = evidence.all.countIf(isBetween);
    const size_t kept = evidence.all.countIf(
        [&](const Specimen& each) { return isBetween(each) && evidence.loose().matches(each.a, each.b); });
    // Only values that are left alone between the limits tell a cut from a loss, or from a bias on many zeros.
    if (kept < 4 || 10 * kept < 9 * between) return std::nullopt;
    const auto left = remainderOfTest(evidence, [&](auto a, auto b) {
        const auto [own, other] = isActual ? std::pair(a, b) : std::pair(b, a);
        return (own == low && other < low) || (own == high && other > high);
    });
    if (!left) return std::nullopt;
    const bool isRelu = above == 0 && low == 0;
    const std::string limits =
        limitsText(below > 0 ? std::optional(low) : std::nullopt, above > 0 ? std::optional(high) : std::nullopt);
    const std::string opening =
        isActual ? phrase("Actual is expected cut off {}{}.", limits, isRelu ? translated(", as by an extra Relu") : "")
                 : phrase("Expected is actual cut off {}{}.", limits,
                          isRelu ? translated(", as if a Relu were missing") : "");
    return Finding{Finding::Kind::Clamped, opening + coverText(evidence, *left)};
}

}  // namespace

std::optional<Finding> findClamp(const Evidence& evidence) {
    if (evidence.isComplex() || evidence.mismatches.population < 4) return std::nullopt;
    std::optional<Finding> finding = findClampOf(evidence, true);
    return finding ? finding : findClampOf(evidence, false);
}

}  // namespace tilescope
