#include "tests/support/simulated_run.h"

#include <fmt/format.h>

#include "tests/support/planted_faults.h"

namespace tilescope::test {

void writeSimulatedRun(const Scratch& scratch, int operators,
                       const std::function<double(int, const Index&, double)>& fault) {
    constexpr int64_t kStart = 1'700'000'000'000'000;
    const Shape shape{1, 20, 6, 6};
    const Layout tiled = layoutOf("NC1HWC0", shape);
    std::mt19937 random(3);
    std::vector<double> golden(shape.count());
    for (double& value : golden) value = std::normal_distribution<double>()(random);
    Tensor input = tensorFrom(DType::Float16, tiled, golden);
    // A rotation of pairs of elements keeps the signal, and the error, from growing or fading.
    const auto step = [](const std::vector<double>& values) {
        std::vector<double> next(values.size());
        for (size_t i = 0, half = values.size() / 2; i < half; ++i) {
            next[2 * i] = 0.8 * values[i] + 0.6 * values[half + i];
            next[2 * i + 1] = 0.6 * values[i] - 0.8 * values[half + i];
        }
        return next;
    };
    for (int op = 0; op < operators; ++op) {
        golden = step(golden);
        std::vector<double> values = step(valuesOf(input));
        for (int64_t i = 0; fault && i < shape.count(); ++i) values[i] = fault(op, shape.indexAt(i), values[i]);
        const Tensor output = tensorFrom(DType::Float16, tiled, values);
        scratch.dump(fmt::format("npu/Mix.op{}.{}.5.{}", op, op + 1, kStart + op), {input}, {output});
        scratch.npy(fmt::format("golden/op{}.0.{}.npy", op, kStart + 7),
                    tensorFrom(DType::Float32, Layout::plain(shape), golden));
        input = output;
    }
}

std::vector<Path> writeCheckableRun(const Scratch& scratch) {
    const auto maps = [](int64_t side, const ValueAt& valueAt) {
        return tensorOf(DType::Float16, layoutOf("NC1HWC0", {1, 20, side, side}), valueAt);
    };
    // It grows along each row and column, so a window's largest value is its last.
    const ValueAt x = [](const Index& at) { return static_cast<double>(at[2] * at[3] + at[1] % 7) / 4 - 1; };
    const ValueAt rectified = [&](const Index& at) { return std::max(x(at), 0.0); };
    const ValueAt pooled = [&](const Index& at) { return rectified({0, at[1], 2 * at[2] + 1, 2 * at[3] + 1}); };
    const Tensor half = maps(6, pooled);
    const Tensor sum = maps(6, [&](const Index& at) { return at[1] < 16 ? 2 * pooled(at) : 0; });
    std::vector<Path> paths;
    const auto dump = [&](const char* name, const std::vector<Tensor>& inputs, const Tensor& output) {
        paths.push_back(
            scratch.dump(fmt::format("npu/{0}.{1}.5.170000000000000{1}", name, paths.size() + 1), inputs, {output}));
    };
    dump("Relu.relu1", {maps(12, x)}, maps(12, rectified));
    dump("MaxPool.pool", {maps(12, rectified)}, half);
    dump("Add.add", {half, half}, sum);
    dump("Relu.relu2", {sum}, sum);
    dump("Mish.mish", {sum}, sum);
    return paths;
}

}  // namespace tilescope::test
