// Times whole checks: beside Eigen's bare products, as the depth grows, and with and without searches.
// check-bench [NAME]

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

Tensor computed(const char* type, const std::vector<Tensor>& inputs, const ops::AttributeTexts& attributes = {},
                const ops::Slip& slip = {}) {
    const ops::Operator& definition = *ops::findOperator(type);
    return storedFormOf(
        definition.define({inputs, {inputs[0]}, {definition.attributes, attributes}, slip})[0].values(DType::Float16));
}

std::string dumpOf(const Scratch& scratch, const std::string& name, const std::vector<Tensor>& inputs,
                   const Tensor& output) {
    return scratch.dump(name + ".1.5.1700000000000001", inputs, {output});
}

/// On one thread, in milliseconds.
double bareProduct(int64_t rows, int64_t depth, int64_t columns) {
    const Eigen::MatrixXd left = Eigen::MatrixXd::Random(rows, depth);
    const Eigen::MatrixXd right = Eigen::MatrixXd::Random(depth, columns);
    Eigen::MatrixXd product = Eigen::MatrixXd::Zero(rows, columns);
    const auto start = std::chrono::steady_clock::now();
    product.noalias() = left * right;
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void printBesideEigen(const std::string& what, const Scratch& scratch, const std::string& dump,
                      const std::function<double()>& bare, int rounds, double mostMiB) {
    std::vector<double> ratios;
    std::vector<double> alone;
    double peak = 0;
    for (int round = 0; round < rounds; ++round) {
        const double yardstick = bare();
        const Cost cost = costOf(scratch, "tilescope-cli check " + dump);
        ratios.push_back(cost.milliseconds / yardstick);
        alone.push_back(costOf(scratch, fmt::format("tilescope-cli check {} --threads 1", dump)).milliseconds /
                        yardstick);
        peak = std::max(peak, cost.peakMiB);
    }
    printRow(fmt::format("check of {}, over Eigen", what), median(ratios), "x", 2);
    printRow("  on one thread, as Eigen is", median(alone), "x", 2);
    printRow("  its peak memory", peak, "MiB", mostMiB);
}

void benchConvolution(const Path& under) {
    const Scratch scratch(under);
    const std::vector<Tensor> inputs{noiseAs("NC1HWC0", {32, 64, 56, 56}), noiseAs("FRACTAL_Z", {64, 64, 3, 3})};
    const std::string dump =
        dumpOf(scratch, "Conv2D.c", inputs,
               converted(computed("Conv2D", inputs, {{"pads", "1"}}), inputs[0].layout, DType::Float16));
    printBesideEigen(
        "a 3×3 convolution of 32×64×56×56", scratch, dump,
        [] { return bareProduct(int64_t{32} * 56 * 56, int64_t{64} * 9, 64); }, 5, 1024);
}

void benchLarge(const Path& under) {
    constexpr int64_t kSide = 4096;
    constexpr int64_t kHeads = 32;
    constexpr int64_t kSize = 128;
    const Scratch scratch(under);
    const std::vector<Tensor> factors(2, noiseAs("ND", {kSide, kSide}));
    printBesideEigen(
        "a product of 4096×4096×4096", scratch, dumpOf(scratch, "MatMulV3.m", factors, computed("MatMul", factors)),
        [] { return bareProduct(kSide, kSide, kSide); }, 1, 500);
    const std::vector<Tensor> heads(3, noiseAs("ND", {1, kHeads, kSide, kSize}));
    const Tensor y = computed("PromptFlashAttention", heads, {{"input_layout", "BNSD"}, {"scale_value", "0.08838835"}});
    const auto bare = [] {
        double total = 0;
        for (int64_t head = 0; head < kHeads; ++head)
            total += bareProduct(kSide, kSize, kSide) + bareProduct(kSide, kSide, kSize);
        return total;
    };
    printBesideEigen("attention of 32×4096×128 with no mask", scratch,
                     dumpOf(scratch, "PromptFlashAttention.a", heads, y), bare, 1, 500);
}

void benchDepth(const Path& under) {
    const Scratch scratch(under);
    const auto timeAt = [&](const char* format, int64_t depth) {
        const std::vector<Tensor> inputs{noiseAs(format, {128, depth}), noiseAs(format, {depth, 1024})};
        return timeOf(scratch, "tilescope-cli check " + dumpOf(scratch, "MatMul.m", inputs, computed("MatMul", inputs)),
                      5);
    };
    const double plain = timeAt("ND", 11'008);
    printRow("check of a MatMul of 128×11008×1024 as ND, over a tenth of its depth", plain / timeAt("ND", 1100), "x",
             15);
    printRow("  over the same as FRACTAL_NZ", plain / timeAt("FRACTAL_NZ", 11'008), "x", 2);
}

/// A folder of fused convolutions, pools, transposed products and attention, with all their attributes and with none.
void benchSearch(const Path& under) {
    const Scratch scratch(under);
    std::string options;
    const auto add = [&](const char* type, const std::vector<Tensor>& inputs, const ops::AttributeTexts& attributes) {
        const std::string name = fmt::format("op{}", options.size());
        const Tensor y = computed(type, inputs, attributes);
        dumpOf(scratch, fmt::format("npu/{}.{}", type, name), inputs,
               type == std::string("Conv2D") ? computed("Relu", {y}) : y);
        for (const auto& [key, value] : attributes) options += fmt::format(" --attr {}.{}={}", name, key, value);
    };
    for (const int64_t side : {56, 28, 14, 7}) {
        const int64_t channels = int64_t{64} * 56 / side;
        const Tensor x = noiseAs("NC1HWC0", {1, channels, side, side});
        for (const auto& [stride, gap] : {std::pair("1", "1"), {"2", "1"}, {"1", "2"}})
            add("Conv2D", {x, noiseAs("FRACTAL_Z", {channels, channels, 3, 3})},
                {{"strides", stride}, {"pads", gap}, {"dilations", gap}});
        add("MaxPoolV3", {x}, {{"ksize", "3"}, {"strides", "2"}, {"pads", "1"}, {"ceil_mode", "false"}});
        add("MatMulV2", {noiseAs("ND", {128, channels}), noiseAs("ND", {channels, channels})},
            {{"transpose_x1", "false"}, {"transpose_x2", "true"}});
        add("PromptFlashAttention", std::vector(3, noiseAs("ND", {1, 128, channels})),
            {{"input_layout", "BSH"},
             {"num_heads", std::to_string(channels / 64)},
             {"scale_value", "0.125"},
             {"sparse_mode", "3"}});
    }
    printRow("check of 24 dumps with no attributes, over the same with all",
             timeOf(scratch, "tilescope-cli check npu", 7) / timeOf(scratch, "tilescope-cli check npu" + options, 7),
             "x", 2);
}

/// The yardstick does all for a failing dump but try its mistakes. It is the worst of some mistakes, and of an error
/// that is none.
void benchMistakes(const Path& under) {
    const Scratch scratch(under);
    const auto print = [&](const char* type, const std::vector<Tensor>& inputs, const ops::AttributeTexts& attributes,
                           const std::vector<ops::Slip>& slips) {
        CheckOptions options;
        for (const auto& [name, value] : attributes) options.attributes.set("", name, value);
        double worst = 0;
        std::vector<Tensor> outputs{computed("Square", {computed(type, inputs, attributes)})};
        for (const ops::Slip& slip : slips) outputs.push_back(computed(type, inputs, attributes, slip));
        for (const Tensor& output : outputs) {
            const OperatorDump dump = OperatorDump::open(dumpOf(scratch, type + std::string(".a"), inputs, output), {});
            const auto timeWith = [&](Detail detail) {
                const auto start = std::chrono::steady_clock::now();
                const DumpCheck check = DumpCheck::of(dump, options, {}, {}, detail);
                const Diagnosis& diagnosis = check.telling().diagnosis;
                if (detail == Detail::Figures)
                    findingsOf(diagnosis.lineup.pair.value(), diagnosis.survey.value(), diagnosis.comparison.value());
                return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            };
            worst = std::max(
                worst,
                median<double>({timeWith(Detail::All), timeWith(Detail::All), timeWith(Detail::All)}) /
                    median<double>({timeWith(Detail::Figures), timeWith(Detail::Figures), timeWith(Detail::Figures)}));
        }
        printRow(fmt::format("a failing {} with its mistakes tried, over without", type), worst, "x", 3);
    };
    using enum ops::Mistake;
    const std::vector<ops::Slip> ofSums{{BiasMissing},
                                        {PartialSum, "", 0, {{0, 512}}},
                                        {PartialSum, "", 0, {{3, 100}, {200, 500}}},
                                        {NarrowAccumulator, "", 16}};
    print("MatMulV2", {noiseAs("ND", {256, 4096}), noiseAs("ND", {4096, 1024}), noiseAs("ND", {1024})}, {}, ofSums);
    print("Conv2D",
          {noiseAs("NC1HWC0", {1, 128, 28, 28}), noiseAs("FRACTAL_Z", {128, 128, 3, 3}), noiseAs("ND", {128})},
          {{"pads", "1"}}, ofSums);
    print("PromptFlashAttention",
          {noiseAs("ND", {1, 8, 512, 128}), noiseAs("ND", {1, 2, 768, 128}), noiseAs("ND", {1, 2, 768, 128})},
          {{"input_layout", "BNSD"}, {"scale_value", "0.088"}, {"sparse_mode", "3"}},
          {{HeadMapping}, {MaskAnchor, "", 5}});
    print("RmsNorm", {noiseAs("ND", {512, 5000}), noiseAs("ND", {5000})}, {{"epsilon", "1e-6"}},
          {{WeightMissing}, {PaddedCount, "", 512}});
}

}  // namespace
}  // namespace tilescope::test

int main(int argc, char** argv) {
    using namespace tilescope::test;
    runBenches({{"convolution", &benchConvolution},
                {"large", &benchLarge},
                {"depth", &benchDepth},
                {"search", &benchSearch},
                {"mistakes", &benchMistakes}},
               {argv, argv + argc}, std::filesystem::temp_directory_path());
}
