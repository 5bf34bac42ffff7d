#include "core/example/example.h"

#include <cmath>
#include <numbers>

#include "core/base/box.h"
#include "core/convert/convert.h"
#include "core/file/output_file.h"
#include "core/formats/dump_writer.h"
#include "core/formats/npy.h"
#include "core/number/cast.h"

namespace tilescope {
namespace {

constexpr int64_t kSide = 28;
constexpr int64_t kColours = 3;
constexpr int64_t kFilters = 40;
constexpr int64_t kKernel = 5;
constexpr int64_t kCentre = kKernel / 2;
constexpr int64_t kFirstTailChannel = 32;

struct Array {
    Shape shape;
    std::vector<float> values;

    template <class ValueAt>
    static Array of(const Shape& shape, const ValueAt& valueAt) {
        Array array{shape, {}};
        for (int64_t i = 0; i < shape.count(); ++i)
            array.values.push_back(static_cast<float>(valueAt(shape.indexAt(i))));
        return array;
    }

    double at(const Index& index) const { return shape.contains(index) ? values[shape.offsetOf(index)] : 0; }

    Tensor onDevice(std::string_view formatName) const {
        const Axes axes(Origin::NCHW, shape.rank());
        const Tensor plain{DType::Float32, Layout::plain(shape, axes),
                           std::make_shared<MemoryBytes>(std::as_bytes(std::span(values)))};
        return converted(plain, Layout(Format::parse(formatName), shape, axes), DType::Float16);
    }
};

/// A disc, a ring and a wave, one to a colour.
double pixel(const Index& at) {
    const double y = (static_cast<double>(at[2]) + 0.5) / kSide - 0.5;
    const double x = (static_cast<double>(at[3]) + 0.5) / kSide - 0.5;
    const double radius = std::hypot(x, y);
    const std::array colours{0.5 - 0.5 * std::tanh(22 * (std::hypot(x + 0.1, y + 0.1) - 0.2)),
                             std::exp(-std::pow((radius - 0.34) / 0.07, 2)),
                             0.6 * std::sin(9 * x + 6 * y) * std::exp(-5 * radius * radius)};
    return roundedTo(DType::Float16, colours[at[1]]);
}

/// Edge detectors at many angles, each with its own mix of the colours.
double weight(const Index& at) {
    const auto filter = static_cast<double>(at[0]);
    const double angle = filter * std::numbers::pi * 0.382;
    const double along =
        static_cast<double>(at[2] - kCentre) * std::sin(angle) + static_cast<double>(at[3] - kCentre) * std::cos(angle);
    const double mix = std::cos(filter * 0.9 + 2.1 * static_cast<double>(at[1]));
    return roundedTo(DType::Float16, mix * (0.05 * along + 0.05 * std::cos(filter * 0.55)));
}

double convolved(const Array& image, const Array& filter, const Index& at, int64_t kernelRows) {
    const Box taps{{0, kColours}, {0, kernelRows}, {0, kKernel}};
    double sum = 0;
    Index tap = cornerOf(taps);
    do {
        sum += image.at({0, tap[0], at[2] + tap[1] - kCentre, at[3] + tap[2] - kCentre}) *
               filter.at({at[1], tap[0], tap[1], tap[2]});
    } while (advance(tap, taps, taps.size()));
    return sum;
}

/// A window that shows the example watches its files, so they are not rewritten without need.
void writeIfChanged(const Path& path, const std::string& contents) {
    std::error_code error;
    create_directories(path.parent_path(), error);
    if (error) throw Error("{}: cannot make the folder: {}", path.parent_path().string(), error.message());
    if (FileStamp::of(path).exists() && FileBytes(path).text(0, std::ssize(contents) + 1) == contents) return;
    writeWholeFile(path, contents);
}

}  // namespace

Example writePair(const Path& folder, const std::string& type, const std::string& name, const std::string& dump,
                  const Shape& shape, std::span<const float> golden) {
    Example example{{folder / "npu" / fmt::format("{}.{}.1.5.1700000000000001", type, name), "output.0"},
                    {folder / "golden" / (name + ".0.1700000000000001.npy"), ""}};
    writeIfChanged(example.actual.path, dump);
    Warnings none;
    writeIfChanged(example.expected.path,
                   npyHeader(DType::Float32, shape, none) +
                       std::string(reinterpret_cast<const char*>(golden.data()), golden.size_bytes()));
    return example;
}

Example writeExample(const Path& folder) {
    const Array image = Array::of({1, kColours, kSide, kSide}, pixel);
    const Array filter = Array::of({kFilters, kColours, kKernel, kKernel}, weight);
    const Shape outputShape{1, kFilters, kSide, kSide};
    const Array golden = Array::of(outputShape, [&](const Index& at) { return convolved(image, filter, at, kKernel); });
    const Array faulty = Array::of(outputShape, [&](const Index& at) {
        return convolved(image, filter, at, at[1] < kFirstTailChannel ? kKernel : 1);
    });

    return writePair(
        folder, "Conv2D", "conv1",
        encodeDump("conv1", {image.onDevice("NC1HWC0"), filter.onDevice("FRACTAL_Z")}, {faulty.onDevice("NC1HWC0")}),
        outputShape, golden.values);
}

}  // namespace tilescope
