#include "core/compare/tolerance.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/number/number_text.h"

namespace tilescope {

double parseTolerance(std::string_view text) {
    const auto value = parseReal(text);
    if (!value || !std::isfinite(*value) || *value < 0) {
        throw Error("expected a number that is not negative, such as 0.001 or 1e-3, found '{}'", text);
    }
    return *value;
}

double parseShare(std::string_view text) {
    const std::string_view typed = trimmed(text);
    const double share =
        typed.ends_with('%') ? parseTolerance(typed.substr(0, typed.size() - 1)) / 100 : parseTolerance(typed);
    if (share > 1) throw Error("expected a share from 0 to 1, such as 0.01 or 1%, found '{}'", text);
    return share;
}

Tolerance Tolerance::resolve(const ToleranceOptions& options, const Pair& pair, const Survey& survey) {
    const DTypeTraits& a = traitsOf(pair.a->dtype());
    const DTypeTraits& b = traitsOf(pair.b->dtype());
    // These two have so few values that a neighbour is no rounding error.
    const bool sameCoarseCodes = a.dtype == b.dtype && (a.dtype == DType::Float4E2M1 || a.dtype == DType::Float8E8M0);
    const bool isExact = isInteger(a.dtype) || isInteger(b.dtype) || sameCoarseCodes;
    const double rtol = options.rtol.value_or(isExact ? 0 : traitsOf(pair.coarserType()).defaultRtol);
    const double atol =
        std::max({rtol * std::min(1.0, survey.typicalMagnitude), a.smallestPositive, b.smallestPositive});
    return {rtol, options.atol.value_or(isExact ? 0 : atol), options.allowedShare, !options.rtol, !options.atol};
}

ToleranceOptions Tolerance::given() const {
    return {hasDefaultRtol ? std::nullopt : std::optional(rtol), hasDefaultAtol ? std::nullopt : std::optional(atol),
            allowedShare};
}

Warnings underflowWarnings(const Pair& pair, const Survey& survey) {
    const DTypeTraits& actual = traitsOf(pair.a->dtype());
    const double largest = std::max(survey.b.values.max().value_or(0), -survey.b.values.min().value_or(0));
    if (isInteger(actual.dtype) || largest == 0 || largest >= actual.smallestPositive) return {};
    return {phrase("all expected values lie below {}, the smallest of {}, so a match says nothing",
                   numberText(actual.smallestPositive, 2), actual.name)};
}

}  // namespace tilescope
