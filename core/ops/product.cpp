#include "core/ops/product.h"

#include <Eigen/Core>
#include <bit>

#include "core/ops/pointwise.h"

namespace tilescope::ops {
namespace {

/// Holding all the terms at once would make the pieces ever smaller as the depth grows.
constexpr int64_t kTermsAtOnce = 512;

template <class Number>
using Matrix = Eigen::Matrix<Number, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

template <class Number>
void addProductAs(const Number* left, const Number* right, Number* result, ProductSize size) {
    Eigen::Map<Matrix<Number>>(result, size.rows, size.columns).noalias() +=
        Eigen::Map<const Matrix<Number>>(left, size.rows, size.depth) *
        Eigen::Map<const Matrix<Number>>(right, size.depth, size.columns);
}

Shape batchOf(const Shape& matrices) {
    return Shape(std::vector(matrices.extents().begin(), matrices.extents().end() - 2));
}

/// Two stacks of matrices, and how their products are added up.
struct Factors {
    Reference left;
    Reference right;
    Summation summation;

    /// What a box of the result needs of the two for some of its terms, before they broadcast.
    static std::pair<Box, Box> boxesFor(const Box& box, Range terms) {
        std::pair boxes(box, box);
        boxes.first.back() = boxes.second[box.size() - 2] = terms;
        return boxes;
    }

    /// Calls `add(number of the matrix, left, right, size)` for each matrix of a box and each stretch of terms.
    template <class Number, class Add>
    void forEachStretch(const Box& box, const Task& task, const Add& add) const {
        for (const Range terms : summation.terms) {
            task.check();
            const auto [leftBox, rightBox] = boxesFor(box, terms);
            const Numbers<Number> a = left.numbers<Number>(leftBox, task);
            const Numbers<Number> b = right.numbers<Number>(rightBox, task);
            const ProductSize size{box[box.size() - 2].size(), terms.size(), box.back().size()};
            for (int64_t matrix = 0; matrix * size.rows * size.columns < volumeOf(box); ++matrix)
                add(matrix, &a[matrix * size.rows * size.depth], &b[matrix * size.depth * size.columns], size);
        }
    }

    /// All but how to compute it.
    Reference product(const Call& call) const {
        const int64_t depth = left.shape.extents().back();
        if (depth != right.shape[right.shape.rank() - 2]) {
            throw Error("expected x1 to have as many columns as x2 has rows, found {} and {} with {}",
                        left.shape.text(), right.shape.text(), call.attributes.text());
        }
        std::vector<int64_t> extents = broadcastShape(batchOf(left.shape), batchOf(right.shape)).extents();
        extents.insert(extents.end(), {left.shape[left.shape.rank() - 2], right.shape.extents().back()});
        const auto effortOf = [depth](const Box& box) { return productEffort(box, depth); };
        return {.shape = Shape(extents), .effortOf = effortOf, .depth = depth, .summed = depth};
    }
};

}  // namespace

void addProduct(const double* left, const double* right, double* result, ProductSize size) {
    addProductAs(left, right, result, size);
}

void addProduct(const int64_t* left, const int64_t* right, int64_t* result, ProductSize size) {
    addProductAs(reinterpret_cast<const uint64_t*>(left), reinterpret_cast<const uint64_t*>(right),
                 reinterpret_cast<uint64_t*>(result), size);
}

void multiplyByRows(const double* left, const double* right, double* result, ProductSize size) {
    using Rows = Eigen::Map<const Matrix<double>>;
    Eigen::Map<Matrix<double>>(result, size.rows, size.columns).noalias() =
        Rows(left, size.rows, size.depth) * Rows(right, size.columns, size.depth).transpose();
}

Effort productEffort(const Box& box, int64_t depth) {
    const auto [rows, columns] = Factors::boxesFor(box, {0, std::min(depth, kTermsAtOnce)});
    // Beside the arithmetic, reading costs nothing. Counting its runs would only make the pieces thin.
    return {volumeOf(box) + volumeOf(rows) + volumeOf(columns), 0};
}

double narrowedTo(DType dtype, double value) {
    constexpr double kLargestHalf = 65504;
    if (!std::isfinite(value)) return value;
    const int dropped = dtype == DType::Float16 ? 42 : 45;
    const auto bits = std::bit_cast<uint64_t>(value);
    const uint64_t nearestEven = bits + (uint64_t{1} << (dropped - 1)) - 1 + (bits >> dropped & 1);
    const auto result = std::bit_cast<double>(nearestEven >> dropped << dropped);
    return dtype == DType::Float16 && std::abs(result) > kLargestHalf ? result * HUGE_VAL : result;
}

DType narrowTypeOf(const Call& call) {
    return call.judgedType() == DType::BFloat16 ? DType::BFloat16 : DType::Float16;
}

Summation::Summation(const Call& call, int64_t length, bool isWhole)
    : accumulation(isWhole ? 0 : accumulationOf(length)),
      narrowBlock(call.amountOf(Mistake::NarrowAccumulator)),
      narrowType(narrowTypeOf(call)) {
    for (const Range stretch : call.termsOf(length)) {
        for (int64_t first = stretch.begin; first < stretch.end; first += kTermsAtOnce)
            terms.push_back(stretch.within({first, first + kTermsAtOnce}));
    }
}

void Accumulator::add(const double* left, const double* right, int64_t depth) {
    if (summation_.narrowBlock != 0) return addNarrowly(left, right, depth);
    addProduct(left, right, sums_, {rows_, depth, columns_});
    if (summation_.accumulation == 0) return;
    using Vector = Eigen::Map<Eigen::ArrayXd>;
    using Values = Eigen::Map<const Eigen::ArrayXd>;
    for (int64_t row = 0; row < rows_; ++row) {
        const Values values(left + row * depth, depth);
        rowNorms_.sums[row] += values.abs().sum();
        rowNorms_.squares[row] += values.square().sum();
        rowNorms_.largest[row] = std::max(rowNorms_.largest[row], values.abs().maxCoeff());
    }
    Vector largest(columnNorms_.largest.data(), columns_);
    for (int64_t term = 0; term < depth; ++term) {
        const Values values(right + term * columns_, columns_);
        Vector(columnNorms_.sums.data(), columns_) += values.abs();
        Vector(columnNorms_.squares.data(), columns_) += values.square();
        largest = largest.max(values.abs());
    }
}

void Accumulator::addNarrowly(const double* left, const double* right, int64_t depth) {
    const int64_t block = std::abs(summation_.narrowBlock);
    const DType dtype = summation_.narrowType;
    std::vector<double> parts(columns_);
    for (int64_t row = 0; row < rows_; ++row) {
        for (int64_t first = 0; first < depth; first += block) {
            std::ranges::fill(parts, 0);
            for (int64_t term = first; term < std::min(first + block, depth); ++term) {
                for (int64_t column = 0; column < columns_; ++column)
                    parts[column] += left[row * depth + term] * right[term * columns_ + column];
            }
            for (double* sum = sums_ + row * columns_; const double part : parts) {
                *sum = narrowedTo(dtype, *sum + (summation_.narrowBlock < 0 ? narrowedTo(dtype, part) : part));
                ++sum;
            }
        }
    }
}

void Accumulator::writeLeeway(double* leeway) const {
    for (int64_t row = 0; row < rows_; ++row) {
        const double length = std::sqrt(rowNorms_.squares[row]);
        for (int64_t column = 0; column < columns_; ++column) {
            // The sum of the terms' sizes would take a second product. Each of these is a bound on it.
            const double sizes = std::min({length * std::sqrt(columnNorms_.squares[column]),
                                           rowNorms_.sums[row] * columnNorms_.largest[column],
                                           rowNorms_.largest[row] * columnNorms_.sums[column]});
            *leeway++ =
                summation_.accumulation * sizes + summation_.termRounding * length * columnNorms_.largest[column];
        }
    }
}

Reference productOf(const Call& call, const Reference& left, const Reference& right, double termRounding) {
    Factors factors{left, right, {call, left.shape.extents().back(), isInteger(left.dtype) && isInteger(right.dtype)}};
    factors.summation.termRounding = termRounding;
    Reference result = factors.product(call);
    result.hasLeeway = true;
    result.compute = [factors](const Box& box, const Task& task) {
        Estimates cells(shapeOf(box));
        const int64_t rows = box[box.size() - 2].size();
        const int64_t size = rows * box.back().size();
        std::vector<Accumulator> matrices;
        for (int64_t first = 0; first < volumeOf(box); first += size)
            matrices.emplace_back(factors.summation, &cells.values[first], rows, box.back().size());
        factors.forEachStretch<double>(box, task,
                                       [&](int64_t matrix, const double* a, const double* b, ProductSize sides) {
                                           matrices[matrix].add(a, b, sides.depth);
                                       });
        for (int64_t matrix = 0; matrix < std::ssize(matrices); ++matrix)
            matrices[matrix].writeLeeway(&cells.leeway[matrix * size]);
        return cells.release();
    };
    return result;
}

Reference wholeProductOf(const Call& call, const Reference& left, const Reference& right, const Tensor& bias) {
    const Factors factors{left, right, {call, left.shape.extents().back(), true}};
    Reference result = factors.product(call);
    expectBroadcast(bias.shape(), "bias", result.shape);
    result.dtype = DType::Int64;
    result.wraps = true;
    result.compute = [factors, bias](const Box& box, const Task& task) {
        Numbers<int64_t> sums = broadcastArray<int64_t>(bias, box);
        factors.forEachStretch<int64_t>(box, task,
                                        [&](int64_t matrix, const int64_t* a, const int64_t* b, ProductSize size) {
                                            addProduct(a, b, &sums[matrix * size.rows * size.columns], size);
                                        });
        return sums.release();
    };
    return result;
}

Reference withBias(const Call& call, const Reference& sum, const Reference& bias) {
    expectBroadcast(bias.shape, "bias", sum.shape);
    if (call.makes(Mistake::BiasMissing)) return sum;
    // A kernel may round the sum before it adds a float.
    const double rounding = isInteger(bias.dtype) ? 0 : call.rounding();
    return mapped(
        sum, [rounding](Estimate y, double added) { return y.rounded(rounding) + added; }, bias);
}

Slips summingSlips(const Call& call, bool hasBias) {
    Slips slips;
    if (hasBias) slips.push_back({Mistake::BiasMissing, translated("without its bias")});
    if (isInteger(call.inputs[0].dtype)) return slips;
    for (const int64_t block : {16, 1, 32, 64, 128, 256, 512, 8}) {
        const std::string how = phrase("if the sum is kept in {}, and rounded after every {}",
                                       nameOf(narrowTypeOf(call)), counted(block, "term"));
        for (const int64_t amount : {block, -block}) slips.push_back({Mistake::NarrowAccumulator, how, amount});
    }
    return slips;
}

}  // namespace tilescope::ops
