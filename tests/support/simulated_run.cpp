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

}  // namespace tilescope::test
