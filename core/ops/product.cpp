#include "core/ops/product.h"

#include <Eigen/Core>

namespace tilescope::ops {
namespace {

template <class Number>
void addProductAs(const Number* left, const Number* right, Number* result, int64_t rows, int64_t depth,
                  int64_t columns) {
    using Matrix = Eigen::Matrix<Number, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    Eigen::Map<Matrix>(result, rows, columns).noalias() +=
        Eigen::Map<const Matrix>(left, rows, depth) * Eigen::Map<const Matrix>(right, depth, columns);
}

}  // namespace

void addProduct(const double* left, const double* right, double* result, int64_t rows, int64_t depth, int64_t columns) {
    addProductAs(left, right, result, rows, depth, columns);
}

void addProduct(const int64_t* left, const int64_t* right, int64_t* result, int64_t rows, int64_t depth,
                int64_t columns) {
    addProductAs(reinterpret_cast<const uint64_t*>(left), reinterpret_cast<const uint64_t*>(right),
                 reinterpret_cast<uint64_t*>(result), rows, depth, columns);
}

}  // namespace tilescope::ops
