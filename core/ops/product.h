#pragma once

#include <cstdint>

namespace tilescope::ops {

/// result += left · right, for row-major matrices of rows × depth and depth × columns. Eigen does the work.
void addProduct(const double* left, const double* right, double* result, int64_t rows, int64_t depth, int64_t columns);
/// The same, wrapping around.
void addProduct(const int64_t* left, const int64_t* right, int64_t* result, int64_t rows, int64_t depth,
                int64_t columns);

}  // namespace tilescope::ops
