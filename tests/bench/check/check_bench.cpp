// Times whole checks: a convolution beside Eigen's bare product of the same size, and a MatMul as its depth grows.
// check-bench

#include <Eigen/Core>
#include <chrono>

#include "core/base/median.h"
#include "core/check/check_dump.h"
#include "core/convert/convert.h"
#include "core/file/spool.h"
#include "tests/support/planted_faults.h"
#include "tests/support/timing.h"

namespace tilescope::test {
namespace {

Tensor noiseAs(const char* format, const Shape& shape) {
    std::mt19937 random(1);
    std::vector<double> values(shape.count());
    for (double& value : values) value = std::normal_distribution<double>()(random);
    return tensorFrom(DType::Float16, layoutOf(format, shape), values);
}

void benchConvolution() {
    const std::vector<Tensor> inputs{noiseAs("NC1HWC0", {32, 64, 56, 56}), noiseAs("FRACTAL_Z", {64, 64, 3, 3})};
    const ops::Operator& definition = *ops::findOperator("Conv2D");
    const Tensor y = storedFormOf(
        definition.define({inputs, {}, {definition.attributes, {{"pads", "1"}}}})[0].values(DType::Float16));
    const Scratch scratch;
    const std::string dump =
        scratch.dump("Conv2D.c.1.5.1700000000000001", inputs, {converted(y, inputs[0].layout, y.dtype)});

    const Eigen::MatrixXd unfolded = Eigen::MatrixXd::Random(int64_t{32} * 56 * 56, int64_t{64} * 9);
    const Eigen::MatrixXd filters = Eigen::MatrixXd::Random(unfolded.cols(), 64);
    Eigen::MatrixXd product = Eigen::MatrixXd::Zero(unfolded.rows(), 64);
    std::vector<double> ratios;
    std::vector<double> alone;
    double peak = 0;
    for (int round = 0; round < 5; ++round) {
        const auto start = std::chrono::steady_clock::now();
        product.noalias() = unfolded * filters;
        const double bare = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        const Cost cost = costOf(scratch, fmt::format("tilescope-cli check {} --attr pads=1", dump));
        ratios.push_back(cost.milliseconds / bare);
        alone.push_back(timeOf(scratch, fmt::format("tilescope-cli check {} --attr pads=1 --threads 1", dump), 1) /
                        bare);
        peak = std::max(peak, cost.peakMiB);
    }
    printRow("check of a 3×3 convolution of 32×64×56×56, over Eigen's product", median(ratios), "x", 2);
    printRow("  on one thread, as the product is", median(alone), "x", 2);
    printRow("  its peak memory", peak, "MiB", 1024);
}

void benchMatMul() {
    const Scratch scratch;
    const auto timeAt = [&](const char* format, int64_t depth) {
        const std::vector<Tensor> inputs{noiseAs(format, {128, depth}), noiseAs(format, {depth, 1024})};
        const ops::Operator& definition = *ops::findOperator("MatMul");
        const Tensor y =
            storedFormOf(definition.define({inputs, {}, {definition.attributes, {}}})[0].values(DType::Float16));
        return timeOf(scratch,
                      "tilescope-cli check " + scratch.dump("MatMul.m.1.5.1700000000000001", inputs, {y}).string(), 5);
    };
    const double plain = timeAt("ND", 11'008);
    printRow("check of a MatMul of 128×11008×1024 as ND, over a tenth of its depth", plain / timeAt("ND", 1100), "x",
             15);
    printRow("  over the same as FRACTAL_NZ", plain / timeAt("FRACTAL_NZ", 11'008), "x", 2);
}

}  // namespace
}  // namespace tilescope::test

int main() {
    tilescope::test::benchConvolution();
    tilescope::test::benchMatMul();
}
