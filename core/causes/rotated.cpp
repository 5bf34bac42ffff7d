// Each vector along the last axis has the right length, and another direction.

#include <numeric>

#include "core/base/median.h"
#include "core/causes/rules.h"
#include "core/evidence/rows.h"

namespace tilescope {
namespace {

double lengthOf(std::span<const double> vector) {
    return std::sqrt(std::transform_reduce(vector.begin(), vector.end(), vector.begin(), 0.0));
}

/// One or two wrong elements hardly change the length of a long vector.
bool isWidelyWrong(const RowPair& row, const Tolerance& tolerance) {
    size_t wrong = 0;
    size_t live = 0;
    for (size_t i = 0; i < row.a.size(); ++i) {
        wrong += tolerance.matches(row.a[i], row.b[i]) ? 0 : 1;
        live += row.a[i] != 0 || row.b[i] != 0 ? 1 : 0;
    }
    return wrong >= 2 && 6 * wrong >= live;
}

/// Other signs or another order keep the length too, and say more. It may reorder the values.
bool isMerelyReordered(RowPair& row, const Tolerance& tolerance) {
    const auto magnitudeOf = [](double value) { return std::abs(value); };
    const auto matches = [&](double a, double b) { return tolerance.matches(a, b); };
    return std::ranges::equal(row.a, row.b, matches, magnitudeOf, magnitudeOf) ||
           holdSameValues(row.a, row.b, tolerance);
}

}  // namespace

std::optional<Finding> findRotation(const Evidence& evidence) {
    constexpr size_t kLeastRows = 4;
    if (!hasRows(evidence) || isInteger(evidence.pair.coarserType()) ||
        evidence.comparison.metrics.relL2.value_or(0) <= 0.1)
        return std::nullopt;
    // Even in float32, the tables of sines are often rounded to 16 bits.
    const double allowed = std::clamp(2 * evidence.tolerance.rtol, 4e-3, 0.05);
    const auto keepsLength = [&](std::span<const double> a, std::span<const double> b) {
        return std::abs(lengthOf(a) - lengthOf(b)) <= allowed * lengthOf(b);
    };
    std::vector<RowPair> rows = wrongRows(evidence, 24);
    std::vector<double> lengths;
    std::vector<double> changes;
    size_t turned = 0;
    for (RowPair& row : rows) {
        if (!keepsLength(row.a, row.b)) continue;
        lengths.push_back(lengthOf(row.b));
        changes.push_back(std::abs(lengthOf(row.a) - lengths.back()));
        turned += isWidelyWrong(row, evidence.tolerance) && !isMerelyReordered(row, evidence.tolerance) ? 1 : 0;
    }
    if (turned < std::max(kLeastRows, rows.size() * 3 / 4)) return std::nullopt;
    // After a norm, all vectors have one length whatever they hold.
    const double usual = median(lengths);
    for (double& length : lengths) length = std::abs(length - usual);
    if (!(median(lengths) > 6 * median(changes))) return std::nullopt;
    const auto left = remainderOfRows(evidence, keepsLength);
    if (!left) return std::nullopt;
    return Finding{
        Finding::Kind::Rotated,
        translated(
            "Each vector along the last axis has expected's length but is turned, as by another rotary embedding.") +
            coverText(evidence, *left)};
}

}  // namespace tilescope
