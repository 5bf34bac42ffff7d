// Each row has the right values in another order.

#include "core/causes/rules.h"
#include "core/evidence/rows.h"

namespace tilescope {

std::optional<Finding> findSameMembers(const Evidence& evidence) {
    if (!hasRows(evidence)) return std::nullopt;
    // That the wrong elements share their rows is unlikely too.
    const double rowCount =
        static_cast<double>(evidence.shape().count()) / static_cast<double>(evidence.shape().extents().back());
    if (evidence.surpriseOf(&Specimen::b) + std::log2(rowCount) < kLeastSurprise - 2) return std::nullopt;
    const auto haveSameMembers = [&](std::span<double> a, std::span<double> b) {
        return holdSameValues(a, b, evidence.tolerance);
    };
    std::vector<RowPair> rows = wrongRows(evidence, 16);
    const auto alike = std::ranges::count_if(rows, [&](RowPair& row) { return haveSameMembers(row.a, row.b); });
    const auto left = 4 * alike >= 3 * std::ssize(rows) ? remainderOfRows(evidence, haveSameMembers) : std::nullopt;
    if (!left) return std::nullopt;
    return Finding{
        Finding::Kind::SameMembers,
        translated("Each row of actual has expected's values in another order, as after a tie in a top-k or a sort.") +
            coverText(evidence, *left)};
}

}  // namespace tilescope
