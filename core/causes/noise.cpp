// The error is small and everywhere.

#include "core/causes/line.h"
#include "core/causes/rules.h"
#include "core/causes/trends.h"
#include "core/number/cast.h"
#include "core/number/number_text.h"
#include "core/number/small_float.h"

namespace tilescope {
namespace {

constexpr std::string_view kTf32 = "TF32";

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

bool isEvenlySpread(const Evidence& evidence, const std::vector<Reals>& values) {
    const auto sizeOf = [&](const Reals& value) {
        return std::abs(value.a - value.b) / (std::abs(value.b) + evidence.survey.signal);
    };
    double squares = 0;
    for (const Reals& value : values) squares += sizeOf(value) * sizeOf(value);
    const double usual = std::sqrt(squares / static_cast<double>(values.size()));
    const auto noticeable =
        std::ranges::count_if(values, [&](const Reals& value) { return sizeOf(value) > 0.2 * usual; });
    return 10 * noticeable >= 4 * std::ssize(values) &&
           std::ranges::none_of(evidence.mismatches.specimens, [&](const Specimen& each) {
               return sizeOf({each.a.real(), each.b.real()}) > 10 * usual;
           });
}

/// Of the squared error, the share that one factor or one constant leaves.
double shareBesideTrend(const std::vector<Reals>& values) {
    const double unit = std::abs(std::ranges::max(values, {}, [](const Reals& value) { return std::abs(value.b); }).b);
    double errors = 0;
    double squares = 0;
    double products = 0;
    double signal = 0;
    for (const Reals& value : values) {
        const double error = (value.a - value.b) / unit;
        errors += error;
        squares += error * error;
        products += error * value.b / unit;
        signal += std::pow(value.b / unit, 2);
    }
    return 1 - std::max(errors * errors / static_cast<double>(values.size()), products * products / signal) / squares;
}

/// One rounding gives a rel_l2 of a fifth of a step, and a few in a row, or truncation, up to a whole one.
std::optional<std::string_view> roundingThatFits(const Evidence& evidence, const std::vector<Reals>& values,
                                                 double relL2) {
    const auto isAbout = [&](DType dtype, double mostSteps) {
        return relL2 >= stepAt(dtype, 1) / 8 && relL2 <= mostSteps * stepAt(dtype, 1);
    };
    if (isInteger(evidence.pair.coarserType())) return std::nullopt;
    for (const DType dtype : {DType::BFloat16, DType::Float16}) {
        for (double Reals::*side : {&Reals::a, &Reals::b}) {
            // Values that such a type holds exactly have most likely been through it.
            if (std::ranges::all_of(values,
                                    [&](const Reals& value) { return roundedTo(dtype, value.*side) == value.*side; }))
                return isAbout(dtype, 3) ? std::optional(nameOf(dtype)) : std::nullopt;
        }
    }
    if (isAbout(DType::Float16, 1)) return kTf32;
    return isAbout(DType::BFloat16, 1) ? std::optional(nameOf(DType::BFloat16)) : std::nullopt;
}

}  // namespace

std::optional<Finding> findNoise(const Evidence& evidence) {
    constexpr size_t kLeastSupport = 16;
    constexpr double kSmall = 0.1;
    const DType coarser = evidence.pair.coarserType();
    const std::vector<Reals> values = liveRealsOf(evidence.all);
    const double limit = std::max(kSmall, traitsOf(coarser).defaultRtol);
    const double relL2 = evidence.comparison.metrics.relL2.value_or(HUGE_VAL);
    if (relL2 > limit || values.size() < kLeastSupport || !isSmallAtEachSize(values, limit, kLeastSupport) ||
        evidence.mismatches.countIf(&Specimen::isFinite) < evidence.mismatches.specimens.size() ||
        !isEvenlySpread(evidence, values) || followsAnAxis(evidence) || followsTheValue(evidence))
        return std::nullopt;
    const std::optional<std::string_view> rounding = roundingThatFits(evidence, values, relL2);
    // Truncation shrinks every value a little, which is three quarters of its error.
    if (shareBesideTrend(values) < (rounding ? 0.15 : 0.5)) return std::nullopt;
    // Among close values, such as a norm's weights, a small error may have wiped out all that tells them apart.
    if (correlationWithExpected(evidence.all, [](double a, double b) { return b - a; }) > 0.5 &&
        correlationWithExpected(evidence.all, [](double a, double) { return a; }) < 0.5)
        return std::nullopt;
    const double step = isInteger(coarser) ? 0.5 / evidence.survey.signal : stepAt(coarser, 1);
    const std::string yardstick =
        isInteger(coarser)  ? phrase("and whole numbers of this size are exact to about {}", numberText(step, 2))
        : rounding == kTf32 ? translated("which fits the 10 bits of TF32 or float16")
        : rounding          ? phrase("which fits {}", *rounding)
                            : phrase("and {} is exact to about {}", nameOf(coarser), numberText(step, 2));
    constexpr double kMostStepsOfRounding = 8;
    return Finding{
        Finding::Kind::Noise,
        rounding || relL2 <= kMostStepsOfRounding * step
            ? phrase("The error is small and everywhere, as from rounding or the order of a sum: rel_l2 is {}, {}.",
                     numberText(relL2, 2), yardstick)
            : phrase("The error is small and everywhere, but more than a few roundings make: rel_l2 is {}, {}. Look "
                     "for a coarser type on the way, or for terms that a sum lacks.",
                     numberText(relL2, 2), yardstick),
        {{"fits", rounding ? Finding::Figure(std::string(*rounding)) : Finding::Figure()}}};
}

}  // namespace tilescope
