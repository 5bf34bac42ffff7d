// Both sides are masks, and actual is set wherever expected is not.

#include "core/causes/rules.h"
#include "core/number/number_text.h"

namespace tilescope {

std::optional<Finding> findInversion(const Evidence& evidence) {
    const int64_t count = evidence.shape().count();
    const double low = evidence.survey.b.values.min().value_or(0);
    const double high = evidence.survey.b.values.max().value_or(0);
    // Each element of a mask agrees by chance every other time.
    if (evidence.isComplex() || evidence.mismatches.population != count ||
        static_cast<double>(count) < kLeastSurprise || (low == 0) == (high == 0))
        return std::nullopt;
    const auto left =
        remainderOfTest(evidence, [&](auto a, auto b) { return (a == low && b == high) || (a == high && b == low); });
    if (!left || left->mismatches > 0) return std::nullopt;
    const double set = low + high;
    return Finding{.kind = Finding::Kind::Inverted,
                   .message = phrase("Actual is expected with 0 and {} exchanged, as when one mask marks what to hide "
                                     "and the other what to keep.",
                                     valueText(evidence.pair.b->dtype(), set)) +
                              coverText(evidence, *left),
                   .views = {Expression::parse(fmt::format("{} - x", set))}};
}

}  // namespace tilescope
