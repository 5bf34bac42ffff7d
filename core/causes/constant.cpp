// Actual has one value at all mismatches.

#include "core/causes/rules.h"
#include "core/number/number_text.h"

namespace tilescope {

namespace {

/// With how often it comes. None of them counts if it is not real and finite.
std::pair<double, size_t> commonestOf(const Sample& sample, std::complex<double> Specimen::*side) {
    std::map<double, size_t> counts{{0, 0}};
    for (const Specimen& each : sample.specimens) {
        if (isFinite(each.*side) && (each.*side).imag() == 0) ++counts[(each.*side).real()];
    }
    return *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
}

}  // namespace

std::optional<Finding> findConstant(const Evidence& evidence) {
    const Sample& mismatches = evidence.mismatches;
    const auto [value, count] = commonestOf(mismatches, &Specimen::a);
    const auto [usual, usualCount] = commonestOf(mismatches, &Specimen::b);
    // The first of them had to have some value, and among few values several may agree by chance.
    if ((static_cast<double>(count) - 1) * std::max(evidence.surpriseOf(value), 1.0) < kLeastSurprise)
        return std::nullopt;
    // Whatever is done to a sparse tensor gives one value at all its zeros, so only the others can tell.
    const size_t telling = mismatches.specimens.size() - usualCount;
    const size_t agreeing =
        mismatches.countIf([a = value, b = usual](const Specimen& each) { return each.a == a && each.b != b; });
    const auto left = 4 * agreeing >= 3 * telling
                          ? remainderOfTest(evidence, [wanted = value](auto a, auto) { return a == wanted; })
                          : std::nullopt;
    if (!left) return std::nullopt;
    const std::string text = valueText(evidence.pair.a->dtype(), value);
    const Moments& actual = evidence.survey.a.values;
    std::string opening = actual.min() == actual.max()
                              ? phrase("Actual is {} everywhere, as if nothing had been written.", text)
                              : phrase("Where it is wrong, actual is {}, as if nothing had been written there.", text);
    // A factor or a constant would do the same to a single value.
    if (telling == 0) opening = phrase("Where it is wrong, actual is {}.", text);
    return Finding{Finding::Kind::Constant, opening + coverText(evidence, *left), {{"value", value}}};
}

}  // namespace tilescope
