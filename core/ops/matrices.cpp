#include "core/ops/arrays.h"
#include "core/ops/operator.h"
#include "core/ops/product.h"

namespace tilescope::ops {
namespace {

/// A stack of matrices, as the product reads it.
Tensor operandOf(const Tensor& x, std::string_view role, bool transposed) {
    const size_t rank = x.shape().rank();
    checkReal(x.dtype);
    if (rank < 2) throw Error("expected {} to be a matrix or a batch of them, found {}", role, x.shape().text());
    std::vector<int64_t> extents = x.shape().extents();
    AxisMap places;
    for (size_t axis = 0; axis < rank; ++axis) places.emplace_back(axis);
    if (transposed) {
        std::swap(extents[rank - 2], extents[rank - 1]);
        std::swap(places[rank - 2], places[rank - 1]);
    }
    return viewed(x, Shape(extents), {}, places);
}

Shape batchOf(const Shape& matrices) {
    return Shape(std::vector(matrices.extents().begin(), matrices.extents().end() - 2));
}

struct MatrixProduct {
    Tensor left;
    Tensor right;
    std::optional<Tensor> bias;

    int64_t depth() const { return left.shape().extents().back(); }

    /// What a box of the result needs of the two operands for some of its terms, before they broadcast.
    static std::pair<Box, Box> operandBoxes(const Box& box, Range terms) {
        std::pair boxes(box, box);
        boxes.first.back() = boxes.second[box.size() - 2] = terms;
        return boxes;
    }

    /// Holding all the terms at once would make the pieces ever smaller as the depth grows.
    Range termsFrom(int64_t first) const {
        constexpr int64_t kTermsAtOnce = 512;
        return {first, std::min(first + kTermsAtOnce, depth())};
    }

    Effort effortOf(const Box& box) const {
        const auto [rows, columns] = operandBoxes(box, termsFrom(0));
        // Beside the arithmetic, reading costs nothing. Counting its runs would only make the pieces thin.
        return {volumeOf(rows) + volumeOf(columns), 0};
    }

    template <class Number>
    Buffer compute(const Box& box, const Task& task) const {
        Numbers<Number> result(shapeOf(box));
        const int64_t rows = box[box.size() - 2].size();
        const int64_t columns = box.back().size();
        for (Range terms = termsFrom(0); terms.size() > 0; terms = termsFrom(terms.end)) {
            task.check();
            const auto [leftBox, rightBox] = operandBoxes(box, terms);
            const Numbers<Number> a = broadcastArray<Number>(left, leftBox);
            const Numbers<Number> b = broadcastArray<Number>(right, rightBox);
            for (int64_t matrix = 0; matrix * rows * columns < result.shape().count(); ++matrix) {
                addProduct(a.data() + matrix * rows * terms.size(), b.data() + matrix * terms.size() * columns,
                           &result[matrix * rows * columns], rows, terms.size(), columns);
            }
        }
        if (!bias) return result.release();
        const Numbers<Number> added = broadcastArray<Number>(*bias, box);
        for (int64_t i = 0; i < result.shape().count(); ++i) addTo(result[i], added[i]);
        return result.release();
    }
};

References defineMatMul(const Call& call) {
    MatrixProduct product{operandOf(call.inputs[0], "x1", call.attributes.flag("transpose_x1")),
                          operandOf(call.inputs[1], "x2", call.attributes.flag("transpose_x2"))};
    const Shape& left = product.left.shape();
    const Shape& right = product.right.shape();
    if (product.depth() != right[right.rank() - 2]) {
        throw Error("expected x1 to have as many columns as x2 has rows, found {} and {} with {}", left.text(),
                    right.text(), call.attributes.text());
    }
    std::vector<int64_t> extents = broadcastShape(batchOf(left), batchOf(right)).extents();
    extents.insert(extents.end(), {left[left.rank() - 2], right.extents().back()});
    const Shape shape(extents);
    if (call.has(2)) {
        product.bias = call.inputs[2];
        if (about("bias", [&] { return broadcastShape(shape, call.inputs[2].shape()); }) != shape)
            throw Error("expected bias to broadcast to {}, found {}", shape.text(), call.inputs[2].shape().text());
    }
    const bool whole =
        std::ranges::all_of(call.inputs, [](const Tensor& input) { return !input.bytes || isInteger(input.dtype); });
    return {{.shape = shape,
             .dtype = whole ? DType::Int64 : DType::Float64,
             .compute =
                 [=](const Box& box, const Task& task) {
                     return whole ? product.compute<int64_t>(box, task) : product.compute<double>(box, task);
                 },
             .effortOf = [product](const Box& box) { return product.effortOf(box); },
             .depth = product.depth(),
             .wraps = true}};
}

}  // namespace

std::vector<Operator> matrixOperators() {
    using enum Attribute::Kind;
    const auto product = [](std::vector<std::string_view> types, Spelling spelling) {
        return Operator{.types = std::move(types),
                        .inputNames = "x1, x2, bias?",
                        .leastInputs = 2,
                        .mostInputs = 3,
                        .attributes = {{"transpose_x1", Flag, "true|false", "false", "adj_x1"},
                                       {"transpose_x2", Flag, "true|false", "false", "adj_x2"}},
                        .define = defineMatMul,
                        .spellings = {spelling}};
    };
    // A network uses the two side by side, so an attribute that is given for one must not reach the other.
    return {product({"MatMul", "MatMulV2"}, {"linear Linear", "input weight bias", "transpose_x2=true"}),
            product({"BatchMatMul", "BatchMatMulV2"}, {"matmul bmm mm", "input other"})};
}

}  // namespace tilescope::ops
