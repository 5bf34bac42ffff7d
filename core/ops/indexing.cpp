// Operators that pick rows of a matrix by a list of indices.

#include "core/ops/arrays.h"
#include "core/ops/operator.h"

namespace tilescope::ops {
namespace {

std::vector<int64_t> rowsAmong(const Tensor& indices, const Tensor& matrix) {
    checkReal(matrix.dtype);
    if (matrix.shape().rank() != 2) throw Error("expected {} to have {} axes, found {}", "x", 2, matrix.shape().text());
    std::vector<int64_t> rows = integersOf(indices, "indices");
    for (const int64_t row : rows) {
        if (row < 0 || row >= matrix.shape()[0])
            throw Error("expected {} from 0 to {}, found {}", "indices", matrix.shape()[0] - 1, row);
    }
    return rows;
}

References defineEmbedding(const Call& call) {
    const Tensor& table = call.inputs[1];
    const Shape tokens = call.inputs[0].shape();
    const std::vector<int64_t> rows = rowsAmong(call.inputs[0], table);
    std::vector<int64_t> extents = tokens.extents();
    extents.push_back(table.shape()[1]);
    const auto compute = [=](const Box& box, const Task&) {
        const int64_t bytes = box.back().size() * cellBytes(table.dtype);
        Buffer cells(volumeOf(box) * cellBytes(table.dtype));
        if (bytes == 0) return cells;
        forEachRun(tokens, {box.begin(), box.end() - 1}, [&](int64_t first, int64_t done, int64_t count) {
            for (int64_t i = 0; i < count; ++i) {
                const int64_t row = rows[first + i];
                std::copy_n(gatherBox(table, {{row, row + 1}, box.back()}).data(), bytes,
                            cells.data() + (done + i) * bytes);
            }
        });
        return cells;
    };
    return {{.shape = Shape(extents), .dtype = table.dtype, .compute = compute, .isExact = true}};
}

References defineIndexAdd(const Call& call) {
    const Tensor& x = call.inputs[0];
    const Tensor& source = call.inputs[2];
    const std::vector<int64_t> rows = rowsAmong(call.inputs[1], x);
    checkReal(source.dtype);
    expectShape(source, "source", {std::ssize(rows), x.shape()[1]});
    const auto compute = [=](const Box& box, const Task&) {
        Numbers<double> sums(x, box);
        const int64_t width = box[1].size();
        for (int64_t i = 0; i < std::ssize(rows); ++i) {
            if (!box[0].contains(rows[i])) continue;
            const Numbers<double> added(source, {{i, i + 1}, box[1]});
            for (int64_t column = 0; column < width; ++column)
                sums[(rows[i] - box[0].begin) * width + column] += added[column];
        }
        return sums.release();
    };
    return {{.shape = x.shape(), .compute = compute}};
}

}  // namespace

std::vector<Operator> indexingOperators() {
    return {
        {.inputNames = "indices, table",
         .leastInputs = 2,
         .define = defineEmbedding,
         .spellings = {{"embedding Embedding", "input weight padding_idx: max_norm= *"}}},
        {.inputNames = "x, indices, source",
         .leastInputs = 3,
         .define = defineIndexAdd,
         .spellings = {{"index_add", "input dim=0 index source alpha=1"}}},
    };
}

}  // namespace tilescope::ops
