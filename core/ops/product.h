#pragma once

#include "core/ops/operator.h"

namespace tilescope::ops {

/// The sides of a product of row-major matrices: rows × depth times depth × columns.
struct ProductSize {
    int64_t rows = 0;
    int64_t depth = 0;
    int64_t columns = 0;
};

/// result += left · right. Eigen does the work.
void addProduct(const double* left, const double* right, double* result, ProductSize size);
/// The same, wrapping around.
void addProduct(const int64_t* left, const int64_t* right, int64_t* result, ProductSize size);
/// result = left · rightᵀ, where `right` is columns × depth.
void multiplyByRows(const double* left, const double* right, double* result, ProductSize size);

/// How a call adds up its terms, and what a healthy kernel may lose in doing so.
struct Summation {
    std::vector<Range> terms;  ///< In stretches that are short enough to hold at once.
    double accumulation = 0;   ///< As a share of the sum of the terms' sizes.
    double termRounding = 0;   ///< For a kernel that first rounds an operand which it has computed.
    /// If not 0, the sum is rounded to `narrowType` after so many terms. If negative, so are those terms' own sums.
    int64_t narrowBlock = 0;
    DType narrowType = DType::Float16;

    Summation(const Call& call, int64_t length, bool isWhole);
};

/// Adds up one matrix of sums, stretch by stretch.
class Accumulator {
public:
    Accumulator(const Summation& summation, double* sums, int64_t rows, int64_t columns)
        : summation_(summation), sums_(sums), rows_(rows), columns_(columns) {}

    void add(const double* left, const double* right, int64_t depth);
    void writeLeeway(double* leeway) const;

private:
    /// Of the values of each row or column so far.
    struct Norms {
        std::vector<double> sums, squares, largest;

        explicit Norms(int64_t count) : sums(count), squares(count), largest(count) {}
    };

    void addNarrowly(const double* left, const double* right, int64_t depth);

    const Summation& summation_;
    double* sums_;
    int64_t rows_;
    int64_t columns_;
    Norms rowNorms_{rows_};
    Norms columnNorms_{columns_};
};

Effort productEffort(const Box& box, int64_t depth);
/// Of stacks of matrices that broadcast, in float64. Throws if they do not fit.
Reference productOf(const Call& call, const Reference& left, const Reference& right, double termRounding = 0);
/// Of integers, in 64 bits that wrap around. The bias broadcasts.
Reference wholeProductOf(const Call& call, const Reference& left, const Reference& right, const Tensor& bias);
/// A sum plus a bias that broadcasts to it, unless the call leaves that out.
Reference withBias(const Call& call, const Reference& sum, const Reference& bias);

inline Attribute transposing(std::string_view name, std::string_view alias = {}) {
    return {name, Attribute::Kind::Flag, "true|false", "false", alias, Mistake::TransposedOperand};
}

/// A bias that is left out, and for floats the narrow accumulators.
Slips summingSlips(const Call& call, bool hasBias);
/// Rounds to the precision of float16 or bfloat16, fast and with no regard for subnormal numbers.
double narrowedTo(DType dtype, double value);
/// The 16-bit type in which a kernel might wrongly accumulate.
DType narrowTypeOf(const Call& call);

}  // namespace tilescope::ops
