#include "core/verdict/digests.h"

namespace tilescope {
namespace {

using Figure = std::optional<double>;

bool areFinite(Figure a, Figure b) {
    return a && b && std::isfinite(*a) && std::isfinite(*b);
}

}  // namespace

Digest joinedDigest(const Run& run, OperandId operand, int64_t parts) {
    Digest whole{-HUGE_VAL, HUGE_VAL, 0, 0};
    const std::vector<CallId> ranks = run.onAllRanks(operand.call);
    const auto count = static_cast<double>(ranks.size());
    const auto join = [](Figure& total, Figure part, const auto& combine) {
        total = total && part ? Figure(std::isnan(*part) ? *part : combine(*total, *part)) : std::nullopt;
    };
    for (const CallId call : ranks) {
        const Operand* part = run[call].find(run[operand].port.name);
        if (part == nullptr || !part->digest || std::ssize(ranks) < parts) return {};
        join(whole.max, part->digest->max, [](double a, double b) { return std::max(a, b); });
        join(whole.min, part->digest->min, [](double a, double b) { return std::min(a, b); });
        join(whole.mean, part->digest->mean, [&](double a, double b) { return a + b / count; });
        join(whole.norm, part->digest->norm,
             [&](double a, double b) { return std::hypot(a, b * std::sqrt(static_cast<double>(parts) / count)); });
    }
    return whole;
}

bool differsAcrossRanks(const Run& run, OperandId operand) {
    const Operand& own = run[operand];
    return std::ranges::any_of(run.onAllRanks(operand.call), [&](CallId call) {
        const Operand* other = run[call].find(own.port.name);
        if (other == nullptr || other == &own || other->shape != own.shape) return false;
        return !own.digest || !other->digest ||
               std::tie(own.digest->max, own.digest->min, own.digest->norm) !=
                   std::tie(other->digest->max, other->digest->min, other->digest->norm);
    });
}

Gap DigestPair::gap(double leastScale) const {
    Gap result;
    if (!a.max || !b.max || !a.min || !b.min) return result;
    result.counted = count;
    if (a.showsNonFinite() || b.showsNonFinite()) {
        result.nonFinite = a.showsNonFinite() != b.showsNonFinite() ? 1 : 0;
        return result;
    }

    static constexpr double kDeepFill = -1e8;
    const auto hides = [](double value, DType dtype) { return value < std::max(hiddenBelow(dtype), kDeepFill); };
    const bool hasMask = hides(*a.min, actualType) || hides(*b.min, expectedType);
    if (hides(*a.min, actualType) != hides(*b.min, expectedType) &&
        !(std::abs(*a.min - *b.min) < 0.1 * std::abs(*b.min)))
        result.oneSided = 1;
    if (hasMask && hides(*a.max, actualType) && hides(*b.max, expectedType)) return result;
    const double step = std::max(traitsOf(actualType).smallestPositive, traitsOf(expectedType).smallestPositive);
    const auto add = [&](Figure own, Figure golden, double scale, double least) {
        // A norm overflows float16 long before an element does.
        if (!areFinite(own, golden) || !std::isfinite(scale)) return;
        result.distance.whole =
            std::max(result.distance.whole,
                     std::min((std::abs(*own - *golden) - least) / std::max({scale, leastScale, 1e-300}), 1e6));
    };
    const double extreme = std::max(std::abs(*b.max), hasMask ? 0 : std::abs(*b.min));
    add(a.max, b.max, extreme, step);
    if (hasMask) return result;
    const double root = std::sqrt(static_cast<double>(count));
    add(a.min, b.min, extreme, step);
    add(a.norm, b.norm, std::max(b.norm.value_or(0), leastScale * root), step * root);
    add(a.mean, b.mean, b.norm ? *b.norm / root : extreme, step);
    return result;
}

bool DigestPair::matchAsIntegers() const {
    const auto agree = [](Figure own, Figure golden) { return !own || !golden || *own == *golden; };
    return agree(a.max, b.max) && agree(a.min, b.min);
}

bool DigestPair::matchAsWeights(const Drift& drift) const {
    if (haveSameChecksum()) return true;
    if (a.checksum && b.checksum && actualType == expectedType && drift.moved == 0) return false;
    if (isInteger(actualType) || isInteger(expectedType)) return matchAsIntegers();
    if (a.showsNonFinite() != b.showsNonFinite()) return false;
    const Tolerance element = weightTolerance(actualType, expectedType, drift);
    const DTypeTraits& coarser = traitsOf(coarserOf(actualType, expectedType));
    // Devices sum in different orders, and the sums are rounded to the tensor's type.
    const double step = std::max({std::ldexp(1.0, -coarser.mantissaBits), element.rtol, 1e-3});
    const double root = std::sqrt(static_cast<double>(count));
    const auto agree = [&](Figure own, Figure golden, double slack) {
        return !areFinite(own, golden) ||
               std::abs(*own - *golden) <= step * std::abs(*golden) + slack + coarser.smallestPositive;
    };
    // A long sum of squares in float32 loses its smallest terms.
    constexpr double kSummingLoss = 4e-9;
    // Each element's own rounding moves the mean a little, and so does that of each shard's mean.
    const double meanSlack = 3 * step * b.norm.value_or(HUGE_VAL) / static_cast<double>(count);
    return agree(a.max, b.max, element.atol) && agree(a.min, b.min, element.atol) &&
           agree(a.mean, b.mean, element.atol + meanSlack) &&
           agree(a.norm, b.norm, element.atol * root + kSummingLoss * static_cast<double>(count) * b.norm.value_or(0));
}

}  // namespace tilescope
