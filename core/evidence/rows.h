#pragma once

#include "core/evidence/trial.h"

namespace tilescope {

// Rows are the vectors along the last axis.

struct RowPair {
    std::vector<double> a;
    std::vector<double> b;
};

/// Whether the tensor has rows that are short enough to be held whole, of real numbers.
bool hasRows(const Evidence& evidence);
/// Up to so many different rows that hold a mismatch, or one that passes a test.
std::vector<RowPair> wrongRows(const Evidence& evidence, size_t most,
                               const std::function<bool(const Specimen&)>& test = {});

/// In any order. It sorts them.
bool holdSameValues(std::span<double> a, std::span<double> b, const Tolerance& tolerance);

using RowTest = std::function<bool(std::span<double> a, std::span<double> b)>;
/// Calls `visit` from any thread.
void forEachRow(const Evidence& evidence, const std::function<void(std::span<double> a, std::span<double> b)>& visit);
/// The mismatches of the rows for which `explains` is false, if they are few. It may reorder the values.
std::optional<Remainder> remainderOfRows(const Evidence& evidence, const RowTest& explains);

}  // namespace tilescope
