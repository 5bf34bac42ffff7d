#include "core/evidence/rows.h"

#include <set>

#include "core/convert/array_views.h"

namespace tilescope {
namespace {

Box withWholeRows(const Evidence& evidence, Box box) {
    box.back() = {0, evidence.shape().extents().back()};
    return box;
}

/// Of the first element of each row.
Pieces piecesOfRows(const Evidence& evidence) {
    constexpr int64_t kCellsHeld = 1 << 20;
    Box firsts = wholeBox(evidence.shape());
    firsts.back() = {0, 1};
    return {firsts, kCellsHeld, [&](const Box& box) { return evidence.pair.effortOf(withWholeRows(evidence, box)); }};
}

void visitRows(const Evidence& evidence, const Box& firsts,
               const std::function<void(std::span<double>, std::span<double>)>& visit) {
    const Box box = withWholeRows(evidence, firsts);
    const int64_t length = box.back().size();
    const Cells cellsA = evidence.pair.a->read(box);
    const Cells cellsB = evidence.pair.b->read(box);
    std::vector<double> a(length);
    std::vector<double> b(length);
    for (int64_t first = 0, end = volumeOf(box); first < end; first += length) {
        decode(cellsA.dtype, cellsA.values.data() + first * cellBytes(cellsA.dtype), a);
        decode(cellsB.dtype, cellsB.values.data() + first * cellBytes(cellsB.dtype), b);
        visit(a, b);
    }
}

}  // namespace

bool hasRows(const Evidence& evidence) {
    constexpr int64_t kLongestRow = 1 << 18;
    const Shape& shape = evidence.shape();
    return !evidence.isComplex() && shape.rank() > 0 && shape.extents().back() >= 2 &&
           shape.extents().back() <= kLongestRow;
}

std::vector<RowPair> wrongRows(const Evidence& evidence, size_t most,
                               const std::function<bool(const Specimen&)>& test) {
    const int64_t length = evidence.shape().extents().back();
    Peek a(evidence.pair.a);
    Peek b(evidence.pair.b);
    std::set<int64_t> seen;
    std::vector<RowPair> rows;
    for (const Specimen& specimen : evidence.mismatches.specimens) {
        const int64_t start = evidence.shape().offsetOf(specimen.index) - specimen.index.back();
        if ((test && !test(specimen)) || !seen.insert(start).second) continue;
        rows.push_back({a.read(Range{start, start + length}), b.read(Range{start, start + length})});
        if (rows.size() == most) break;
    }
    return rows;
}

bool holdSameValues(std::span<double> a, std::span<double> b, const Tolerance& tolerance) {
    const auto isUnordered = [](double value) { return std::isnan(value); };
    if (std::ranges::any_of(a, isUnordered) || std::ranges::any_of(b, isUnordered)) return false;
    std::ranges::sort(a);
    std::ranges::sort(b);
    // Any two long draws from one distribution are alike once they are sorted, but their differences add up.
    double drift = 0;
    double allowed = 0;
    for (size_t i = 0; i < a.size(); ++i) {
        if (!tolerance.matches(a[i], b[i])) return false;
        if (a[i] == b[i]) continue;
        drift += a[i] - b[i];
        allowed += std::pow(tolerance.around(std::abs(b[i])), 2);
    }
    return drift * drift <= 4 * allowed;
}

void forEachRow(const Evidence& evidence, const std::function<void(std::span<double>, std::span<double>)>& visit) {
    const Pieces pieces = piecesOfRows(evidence);
    parallelFor(pieces.count(), evidence.task, [&](int64_t number) { visitRows(evidence, pieces[number], visit); });
}

std::optional<Remainder> remainderOfRows(const Evidence& evidence, const RowTest& explains) {
    const auto judge = [&](const Box& box) {
        Remainder left;
        visitRows(evidence, box, [&](std::span<double> a, std::span<double> b) {
            Remainder own;
            for (size_t i = 0; i < a.size(); ++i) own.add(evidence.tolerance, 0, a[i], b[i]);
            if (own.mismatches > 0 && !explains(a, b)) left = left + own;
        });
        return left;
    };
    return remainderOver(piecesOfRows(evidence), static_cast<double>(evidence.mismatches.population), evidence.task,
                         judge);
}

}  // namespace tilescope
