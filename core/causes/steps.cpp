// The errors of whole numbers take only a few values.

#include <set>

#include "core/causes/rules.h"
#include "core/number/number_text.h"

namespace tilescope {
namespace {

double errorOf(const Specimen& specimen) {
    return specimen.a.real() - specimen.b.real();
}

std::string offByText(const std::set<double>& errors) {
    std::vector<std::string> texts;
    for (const double error : errors) texts.push_back((error > 0 ? "+" : "") + valueText(DType::Float32, error));
    return phrase("off by {}", enumerated(texts, translated(" or ")));
}

/// What the errors suggest, as by following the sign of expected.
std::string signText(const Sample& mismatches) {
    constexpr size_t kLeastTelling = 12;
    const auto holds = [&](const auto& test) { return std::ranges::all_of(mismatches.specimens, test); };
    const auto isNegative = [](const Specimen& each) { return (each.b != 0.0 ? each.b : each.a).real() < 0; };
    if (mismatches.specimens.size() < kLeastTelling) return {};
    if (holds([](const Specimen& each) { return std::fmod(errorOf(each), 256) == 0; }))
        return translated(", as when values wrap around or a sign bit is misread");
    if (holds(isNegative)) return translated("; only negative values are wrong, as when floor meets truncation");
    if (mismatches.countIf(isNegative) == 0) return {};
    if (holds([](const Specimen& each) { return std::abs(each.a) < std::abs(each.b); }))
        return translated("; the error follows the sign, towards zero, as when truncation meets rounding");
    if (holds([](const Specimen& each) { return std::abs(each.a) > std::abs(each.b); }))
        return translated("; the error follows the sign, away from zero");
    return {};
}

/// Zeros and ones are a mask in any type, and nothing rounds a mask.
bool countsInSteps(const Evidence& evidence) {
    const auto isMask = [](const Survey::Side& side) { return side.values.min() >= 0 && side.values.max() <= 1; };
    const DType dtype = evidence.pair.a->dtype();
    return isInteger(dtype) && dtype != DType::Bool && !(isMask(evidence.survey.a) && isMask(evidence.survey.b));
}

}  // namespace

bool isWithinOneStep(const Evidence& evidence) {
    return countsInSteps(evidence) && evidence.comparison.nonFiniteMismatches == 0 &&
           evidence.comparison.metrics.maxAbs.value_or(HUGE_VAL) <= 1;
}

std::optional<Finding> findSteps(const Evidence& evidence) {
    constexpr size_t kMostSteps = 3;
    if (!countsInSteps(evidence)) return std::nullopt;
    const Sample& mismatches = evidence.mismatches;
    std::set<double> errors;
    for (const Specimen& each : mismatches.specimens) errors.insert(isFinite(each.b) ? errorOf(each) : HUGE_VAL);
    // Beyond 2^53 a sample does not show the error.
    const bool areFew = errors.size() <= kMostSteps && !errors.contains(0) && !errors.contains(HUGE_VAL);
    if (areFew && errors.size() == 1 && mismatches.population == evidence.all.population && isWithinOneStep(evidence))
        return Finding{Finding::Kind::Steps, phrase("Actual is {} everywhere.", offByText(errors))};
    if (isWithinOneStep(evidence)) {
        return Finding{Finding::Kind::Steps,
                       phrase("Actual is {}, as from another way to round{}.",
                              areFew ? offByText(errors) : translated("off by at most 1"), signText(mismatches))};
    }
    // Any few errors take few values.
    if (!areFew || mismatches.specimens.size() < 6 * errors.size()) return std::nullopt;
    const auto left =
        remainderOfTest(evidence, [&](auto a, auto b) { return errors.contains(static_cast<double>(a - b)); });
    if (!left) return std::nullopt;
    return Finding{Finding::Kind::Steps,
                   phrase("Where it is wrong, actual is {}{}.", offByText(errors), signText(mismatches)) +
                       coverText(evidence, *left)};
}

}  // namespace tilescope
