#include "core/img2col/presets.h"
#include "core/view/convolution.h"
#include "core/view/sweep.h"
#include "tests/support/expect.h"
#include "tests/support/oracle.h"

namespace tilescope::test {
namespace {

int64_t upTo(std::mt19937& random, int64_t most) {
    return 1 + static_cast<int64_t>(random() % most);
}

/// A convolution with everything random, in any source layout.
struct RandomCase {
    Tensor input;
    Tensor filter;
    Img2colOptions options;
    bool volume;

    explicit RandomCase(std::mt19937& random) : volume(random() % 3 == 0) {
        std::vector<int64_t> extents{upTo(random, 2), upTo(random, 20), upTo(random, 3), upTo(random, 6),
                                     upTo(random, 6)};
        if (!volume) extents.erase(extents.begin() + 2);
        const Axes axes(volume ? Origin::NCDHW : Origin::NCHW, extents.size());
        const ValueAt small = [&](const Index&) { return static_cast<double>(upTo(random, 9) - 5); };
        input = tensorOf(DType::Float16, oracle::randomLayout(random, Shape(extents), axes), small, std::byte{0xFF});
        options = {.padMode = static_cast<PadMode>(random() % 2 == 0 ? 0 : random() % 4),
                   .padValue = static_cast<double>(random() % 3),
                   .c0 = 4 * upTo(random, 4)};
        for (Slide& slide : options.slides)
            slide = {upTo(random, 3), upTo(random, 3), upTo(random, 2), upTo(random, 4) - 1, upTo(random, 3) - 1};
        options = Geometry::fitted(input.layout, options);
        extents[0] = upTo(random, 18);
        for (size_t back = 1; back + 2 <= extents.size(); ++back)
            extents[extents.size() - back] = options.slides[3 - back].kernel;
        filter = tensorOf(DType::Float16,
                          Layout(Format::parse("FRACTAL_Z_3D"), Shape(extents), axes, {.c0 = options.c0}), small);
    }

    Index indexOf(int64_t n, int64_t c, const Index& position) const {
        return volume ? Index{n, c, position[0], position[1], position[2]} : Index{n, c, position[1], position[2]};
    }

    /// The definition, for an output of N, filter, D, H, W.
    double convolved(const std::vector<double>& x, const std::vector<double>& w, const Index& at) const {
        const Box taps{{0, options.slides[0].kernel},
                       {0, options.slides[1].kernel},
                       {0, options.slides[2].kernel},
                       {0, input.shape()[1]}};
        double sum = 0;
        Index tap = cornerOf(taps);
        do {
            Index position;
            for (size_t axis = 0; axis < 3; ++axis) {
                const Slide& slide = options.slides[axis];
                position.push_back(at[axis + 2] * slide.stride - slide.before + tap[axis] * slide.dilation);
            }
            const Index source = indexOf(at[0], tap[3], position);
            sum += (input.shape().contains(source) ? x[input.shape().offsetOf(source)] : options.padValue) *
                   w[filter.shape().offsetOf(indexOf(at[1], tap[3], tap))];
        } while (advance(tap, taps, taps.size()));
        return sum;
    }
};

std::vector<double> fieldValues(const Array& field, const Box& box) {
    std::vector<double> values(volumeOf(box));
    decode(field.dtype(), field.read(box).values.data(), values);
    return values;
}

TEST(Img2col, TheMatrixTimesTheFractalZFilterIsTheConvolution) {
    std::mt19937 random(11);
    for (int round = 0; round < 80; ++round) {
        const RandomCase example(random);
        const Img2colMatrix matrix(example.input, example.options);
        const Layout target = oracle::randomLayout(random, matrix.geometry().shape(), {});
        const auto bytes = std::make_shared<MemoryBytes>(2 * target.storageShape().count());
        convert(*matrix.elements(), target.mapping(), DType::Float16, *bytes);
        const std::vector<double> a = valuesOf({DType::Float16, target, bytes});
        // The filter's own bytes, read as the K × N matrix that the Cube unit sees.
        const int64_t depth = target.shape()[1];
        const int64_t filters = example.filter.shape()[0];
        const std::vector<double> b = valuesOf(
            {DType::Float16, layoutOf("FRACTAL_ZN", {depth, filters}, "", {example.options.c0}), example.filter.bytes});

        const Convolution shown(matrix, example.filter);
        const Shape output = shown.geometry().outputShape(shown.filterCount());
        const std::vector<double> drawn = fieldValues(*shown.output(), wholeBox(output));
        const std::vector<double> x = valuesOf(example.input);
        const std::vector<double> w = valuesOf(example.filter);
        for (int64_t cell = 0; cell < output.count(); cell += upTo(random, 7)) {
            const Index at = output.indexAt(cell);
            const int64_t row = ((at[0] * output[2] + at[2]) * output[3] + at[3]) * output[4] + at[4];
            double product = 0;
            for (int64_t k = 0; k < depth; ++k) product += a[row * depth + k] * b[k * filters + at[1]];
            ASSERT_EQ(product, example.convolved(x, w, at)) << round;
            ASSERT_EQ(drawn[cell], product) << round;
        }
    }
}

TEST(Img2col, AnyWindowAgreesWithItsTapsAndTapsWithTheirCopies) {
    std::mt19937 random(12);
    for (int round = 0; round < 150; ++round) {
        RandomCase example(random);
        example.options.columns = static_cast<ColumnOrder>(round % 3);
        const Convolution shown({example.input, example.options}, std::nullopt);
        const Geometry& geometry = shown.geometry();
        const Box box = oracle::randomBox(random, geometry.shape());
        const Cells cells = shown.cells()->read(box);
        for (int64_t cell = 0; cell < volumeOf(box); cell += upTo(random, 15)) {
            const Index at = indexInBox(box, cell);
            const Tap tap = geometry.tapAt(at[0], at[1]);
            const auto kind = static_cast<size_t>(tap.kind);
            const double expected = kind == 0
                                        ? example.input.elementAt(geometry.elementAt(tap.n, tap.c, tap.in)).value()
                                        : (kind == 1 ? example.options.padValue : 0);
            ASSERT_EQ(Scalar::at(cells.dtype, cells.values.data(), cell).value(), expected);
            ASSERT_EQ(cells.markAt(cell), (std::array<int, 3>{0, kBorder, kChannelPadding}[kind]));
            const std::vector<Index> copies = geometry.copiesOf(tap.n, tap.c, tap.in);
            ASSERT_THAT(copies, Contains(at));
            for (const Index& copy : copies) ASSERT_EQ(geometry.tapAt(copy[0], copy[1]).in, tap.in);
        }
    }
}

TEST(Img2col, EachOrderListsItsTapsAsItsFrameworkDoes) {
    const Shape shape{1, 2, 1, 2};
    const Tensor input = tensorOf(DType::Int8, layoutOf("NCHW", shape),
                                  [&](const Index& at) { return static_cast<double>(10 * (at[1] + 1) + at[3]); });
    const auto firstRow = [&](ColumnOrder order) {
        const Convolution shown(
            {input, {.slides = {Slide(), Slide(), Slide{3, 1, 1, 0, 1}}, .columns = order, .padValue = -7, .c0 = 3}},
            std::nullopt);
        return fieldValues(*shown.cells(), wholeBox(shown.geometry().shape()));
    };
    EXPECT_THAT(firstRow(ColumnOrder::Ascend), ElementsAre(10, 20, 0, 11, 21, 0, -7, -7, 0));
    EXPECT_THAT(firstRow(ColumnOrder::Torch), ElementsAre(10, 11, -7, 20, 21, -7));
    EXPECT_THAT(firstRow(ColumnOrder::TensorFlow), ElementsAre(10, 20, 11, 21, -7, -7));
}

TEST(Img2col, PadModesPutTheOddCellAtTheirEnd) {
    const auto geometry = [](PadMode mode) {
        return Geometry(layoutOf("NCHW", {1, 1, 6, 6}),
                        {.slides = {Slide(), Slide{3, 2}, Slide{1, 4}}, .padMode = mode});
    };
    EXPECT_EQ(geometry(PadMode::SameUpper).options().slides[1], (Slide{3, 2, 1, 0, 1}));
    EXPECT_EQ(geometry(PadMode::SameLower).options().slides[1], (Slide{3, 2, 1, 1, 0}));
    EXPECT_EQ(geometry(PadMode::Valid).outputArithmetic(1), "Ho = (6 + 0 − 3)/2 + 1 = 2");
    EXPECT_THAT(geometry(PadMode::Valid).unread(1), ElementsAre(5));
    EXPECT_THAT(geometry(PadMode::SameUpper).unread(2), ElementsAre(1, 2, 3, 5));
}

TEST(Img2col, WhatCannotBeUnfoldedIsSaid) {
    const Layout image = layoutOf("NCHW", {1, 1, 6, 6});
    EXPECT_THAT(errorOf([&] { Geometry(image, {{Slide(), Slide{4, 1, 2}}}); }), mentions("kernel spans 7", "only 6"));
    EXPECT_THAT(errorOf([&] { Geometry(image, {{Slide(), Slide{1, 0}}}); }), HasSubstr("stride"));
    EXPECT_THAT(errorOf([&] { Geometry(layoutOf("ND", {1, 1, 6, 6}), {}); }), mentions("spatial", "--layout"));
    EXPECT_THAT(errorOf([&] { Geometry(layoutOf("NCHW", {6}), {}); }), HasSubstr("spatial"));
    EXPECT_THAT(
        errorOf([&] { Img2colMatrix(tensorOf(DType::Int8, image, rampOver(image.shape())), {.padValue = 128}); }),
        mentions("128", "int8"));
}

TEST(Img2col, TheLargestPresetGivesItsLastRowAlone) {
    ASSERT_EQ(cusImg2colPresets().size(), 19);
    const Preset& largest = cusImg2colPresets().front();
    const Img2colMatrix matrix(sampleInput(largest.shape()), largest.options());
    EXPECT_EQ(2 * matrix.geometry().shape().count(), 629'407'744);
    const Buffer row = matrix.read({{401407, 401408}, {0, 784}});
    EXPECT_EQ(Scalar::at(DType::Float16, row.data(), 16 + 5).value(),
              matrix.input().elementAt({31, 5, 219, 220}).value());
}

TEST(Sweep, EachUnitCoversTheMatrixOnce) {
    const Slide slide{3, 1, 2, 1, 1};
    const Geometry geometry(layoutOf("NC1HWC0", {2, 20, 7, 7}), {{Slide(), slide, slide}});
    for (const auto& [unit, length] :
         {std::pair{SweepUnit::Window, 50}, {SweepUnit::Fractal, 4 * 18}, {SweepUnit::Load3d, 2 * 18}}) {
        ASSERT_EQ(sweepLength(geometry, unit), length);
        int64_t cells = 0;
        for (int64_t step = 0; step < length; ++step) {
            const Rect rect = sweepStep(geometry, unit, step);
            cells += rect.count();
            EXPECT_EQ(sweepStepOf(geometry, unit, {rect.rows.end - 1, rect.columns.begin}), step);
        }
        EXPECT_EQ(cells, geometry.shape().count());
    }
    const std::vector<Rect> window = footprintInImage(geometry, sweepStep(geometry, SweepUnit::Window, 1));
    EXPECT_EQ(window.size(), 9);
    EXPECT_EQ(window.back(), (Rect{{4, 5}, {5, 6}}));
}

}  // namespace
}  // namespace tilescope::test
