#include <cmath>

#include "core/example/array.h"
#include "core/example/example.h"
#include "core/formats/dump_writer.h"

namespace tilescope {
namespace {

using example::Activations;

/// The same tensor in float16 on the device, and in float32 on the CPU.
struct Activation {
    Activations device;
    Activations golden;
};

class ExampleNetwork {
public:
    using Kernel = std::function<double(const Activations& x, const Activations& other, const Index& at)>;

    explicit ExampleNetwork(Path folder) : folder_(std::move(folder)) {}

    Activation start() {
        const Activations image = example::image();
        const Activations filter = example::filters();
        const Activations output = convolved(image, filter, false);
        return record("Conv2D", "stem_conv", {image.onDevice("NC1HWC0"), filter.onDevice("FRACTAL_Z")},
                      {output, output});
    }

    /// `onDevice` takes the place of the kernel there.
    Activation apply(const char* type, const std::string& name, const std::vector<const Activation*>& inputs,
                     const Kernel& kernel, const Kernel& onDevice = {}) {
        const auto run = [&](const Kernel& each, Activations Activation::*side) {
            return Activations::of(inputs[0]->golden.shape, [&](const Index& at) {
                return each(inputs.front()->*side, inputs.back()->*side, at);
            });
        };
        std::vector<Tensor> dumped;
        for (const Activation* input : inputs) dumped.push_back(input->device.onDevice("NC1HWC0"));
        return record(type, name, dumped,
                      {run(onDevice ? onDevice : kernel, &Activation::device), run(kernel, &Activation::golden)});
    }

private:
    Activation record(const char* type, const std::string& name, const std::vector<Tensor>& inputs, Activation output) {
        for (float& value : output.device.values) value = static_cast<float>(roundedTo(DType::Float16, value));
        writePair(folder_, type, name, encodeDump(name, inputs, {output.device.onDevice("NC1HWC0")}),
                  output.golden.shape, output.golden.values, ++task_);
        return output;
    }

    Path folder_;
    int64_t task_ = 0;
};

double pooled(const Activations& x, const Activations& /*other*/, const Index& at) {
    double sum = 0;
    for (int64_t tap = 0; tap < 9; ++tap) sum += x.at({0, at[1], at[2] + tap / 3 - 1, at[3] + tap % 3 - 1});
    return sum / 9;
}

double added(const Activations& x, const Activations& other, const Index& at) {
    return x.at(at) + other.at(at);
}

double addedWithStaleTile(const Activations& x, const Activations& other, const Index& at) {
    constexpr int64_t kStaleTile = 25;
    const bool isStale = at[1] / 16 == 1 && (at[2] * x.shape[3] + at[3]) / 16 == kStaleTile;
    return isStale ? x.at(at) : added(x, other, at);
}

}  // namespace

Example writeExampleRuns(const Path& folder) {
    constexpr int kBlocks = 4;
    constexpr int kFaultyBlock = 3;
    ExampleNetwork network(folder);
    Activation x = network.start();
    for (int block = 1; block <= kBlocks; ++block) {
        const auto name = [&](const char* part) { return fmt::format("block{}_{}", block, part); };
        const Activation pool = network.apply("AvgPool", name("pool"), {&x}, pooled);
        const Activation tanh = network.apply(
            "Tanh", name("tanh"), {&pool},
            [](const Activations& input, const Activations&, const Index& at) { return std::tanh(input.at(at)); });
        x = network.apply("Add", name("add"), {&x, &tanh}, added, block == kFaultyBlock ? addedWithStaleTile : added);
    }
    return {{folder / "npu"}, {folder / "golden"}};
}

}  // namespace tilescope
