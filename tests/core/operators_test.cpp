#include <numeric>

#include "core/base/text.h"
#include "core/check/check_dump.h"
#include "core/convert/convert.h"
#include "core/file/spool.h"
#include "core/number/packed_scale.h"
#include "tests/support/files.h"

namespace tilescope::test {
namespace {

using Numbers = std::vector<double>;

Tensor arrayOf(const Shape& shape, const Numbers& values, DType dtype = DType::Float64) {
    return tensorOf(dtype, Layout::plain(shape), [&](const Index& at) { return values.at(shape.offsetOf(at)); });
}

Tensor rampOf(const Shape& shape, DType dtype = DType::Float64) {
    return tensorOf(dtype, Layout::plain(shape), rampOver(shape));
}

Tensor listOf(const Numbers& values) {
    return tensorOf(DType::Int64, values);
}

struct Job {
    std::string type;
    std::vector<Tensor> inputs;
    ops::AttributeTexts attributes;
    std::vector<Tensor> outputs = {arrayOf({}, {0})};

    Tensor computed(size_t form = 0) const {
        const ops::Operator& definition = *ops::findOperator(type);
        const ops::Reference reference =
            definition.define({inputs, outputs, {definition.attributes, attributes}}).at(form);
        return storedFormOf(reference.values(outputs[reference.output].dtype));
    }
    Numbers values(size_t form = 0) const { return valuesOf(computed(form)); }
    std::string refusal() const {
        return errorOf([&] { computed(); });
    }
};

TEST(Operators, EachTypeHasOneDefinitionAndSoundDefaults) {
    for (const ops::Operator& definition : ops::allOperators()) {
        for (const std::string_view type : definition.types) EXPECT_EQ(ops::findOperator(type), &definition) << type;
        for (const ops::Attribute& attribute : definition.attributes) {
            if (!attribute.usual) continue;
            EXPECT_EQ(errorOf([&] { attribute.checkText(*attribute.usual); }), "");
        }
    }
    EXPECT_EQ(ops::findOperator("QuantConv3D")->signatures.size(), 18U);
}

TEST(Operators, TheManualListsEachTypeAndAttribute) {
    const std::string manual = contentsOf(Path(TILESCOPE_TEST_DATA) / "../../docs/references.md");
    for (const ops::Operator& definition : ops::allOperators()) {
        for (const std::string_view type : definition.types)
            EXPECT_THAT(manual, testing::ContainsRegex(fmt::format(" {}(,| \\|)", type)));
        for (const ops::Spelling& spelling : definition.spellings) {
            for (const std::string_view name : split(spelling.names, ' '))
                EXPECT_THAT(manual, HasSubstr(fmt::format("`{}`", name)));
        }
        if (definition.types.empty()) continue;
        for (const ops::Attribute& attribute : definition.attributes)
            EXPECT_THAT(manual, HasSubstr(fmt::format("`{}`", attribute.name)));
    }
}

TEST(Operators, ElementwiseOnesBroadcastAndIntegersAreExactAndWrap) {
    EXPECT_THAT((Job{"Sub", {arrayOf({2, 1}, {10, 20}), arrayOf({3}, {1, 2, 3})}}.values()),
                ElementsAre(9, 8, 7, 19, 18, 17));
    const Tensor byte = tensorOf(DType::Int8, {100});
    EXPECT_THAT((Job{"Mul", {byte, tensorOf(DType::Int8, {3})}, {}, {byte}}.values()), ElementsAre(44));
    const Tensor sum = Job{"Add", {listOf({0x1p62}), listOf({1})}, {}, {listOf({0})}}.computed();
    EXPECT_EQ(sum.readWindow({{0, 1}}).as<int64_t>()[0], (int64_t{1} << 62) + 1);
    EXPECT_THAT((Job{"Fmin", {arrayOf({3}, {NAN, 1, 5}), arrayOf({3}, {2, NAN, 4})}}.values()), ElementsAre(2, 1, 4));
    EXPECT_THAT((Job{"Relu", {arrayOf({3}, {-1, NAN, 2})}}.values()), ElementsAre(0, testing::IsNan(), 2));
}

TEST(Operators, OperandsInDifferentAxisOrdersMeetByName) {
    const Tensor first = tensorOf(DType::Float64, layoutOf("NCHW", {1, 2, 1, 3}), rampOver({1, 2, 1, 3}));
    const Tensor second = tensorOf(DType::Float64, layoutOf("NHWC", {1, 1, 3, 2}), rampOver({1, 1, 3, 2}));
    EXPECT_THAT((Job{"Add", {first, second}}.values()), ElementsAre(0, 3, 6, 4, 7, 10));
}

TEST(Operators, FillingOnesHaveAllTheirForms) {
    const Tensor seven = arrayOf({}, {7});
    EXPECT_THAT((Job{"Fill", {listOf({43}), listOf({1, 2}), seven}}.values()), ElementsAre(7, 7));
    EXPECT_THAT((Job{"OneHot", {listOf({2, -1, 3}), seven, arrayOf({}, {1})}, {{"depth", "3"}}}.values()),
                ElementsAre(1, 1, 7, 1, 1, 1, 1, 1, 1));
    EXPECT_THAT((Job{"FillDiagonal", {rampOf({2, 2, 2})}, {{"fill_value", "9"}}}.values()),
                ElementsAre(9, 1, 2, 3, 4, 5, 6, 9));
    EXPECT_THAT((Job{"Pad", {arrayOf({2}, {4, 5}), listOf({1, 2})}}.values()), ElementsAre(0, 4, 5, 0, 0));
}

TEST(Operators, ACastToIntegersCutsOffOrMayRound) {
    const Job cast{"Cast", {arrayOf({2}, {2.7, -2.7})}, {}, {listOf({0})}};
    EXPECT_THAT(cast.values(1), ElementsAre(3, -3));
    EXPECT_THAT(cast.values(0), ElementsAre(2, -2));
    EXPECT_THAT((Job{"Cast", {arrayOf({3}, {-9, 2.2, 3})}, {}, {tensorOf(DType::Int4, {0})}}.values()),
                ElementsAre(-8, 2, 3));
}

TEST(Operators, QuantConv3DUnpacksItsScaleAndPadsWithTheOffset) {
    // 0.5 with stray low bits, an offset of -3, and a signed output.
    const uint64_t bits = 0x3F001FFF | uint64_t{0x1FD} << 37 | uint64_t{1} << 46;
    EXPECT_TRUE(PackedScale::isPlausible(bits));
    EXPECT_FALSE(PackedScale::isPlausible(12345));
    Job job{"QuantConv3D",
            {arrayOf({1, 1, 1, 1, 2}, {10, 100}, DType::Int8), arrayOf({1, 1, 1, 1, 2}, {1, 3}, DType::Int8),
             tensorOf(DType::UInt64, {static_cast<double>(bits)}), tensorOf(DType::Int32, {4})},
            {{"strides", "1"}, {"pads", "0,0,0,0,1,0"}, {"offset_x", "-2"}}};
    // The sums are -2 + 30 and 10 + 300.
    EXPECT_THAT(job.values(0), ElementsAre(16, 157));
    EXPECT_THAT(job.values(1), ElementsAre(18, 159));
    job.outputs = {tensorOf(DType::Int8, {0})};
    EXPECT_THAT(job.values(), ElementsAre(13, 127));
    job.attributes["pad_mode"] = "SAME_UPPER";
    EXPECT_THAT(job.values(), ElementsAre(127, 46));
}

Job fractionalAverage(const Tensor& x, const char* overlapping) {
    return {"FractionalAvgPool",
            {x},
            {{"overlapping", overlapping}},
            {arrayOf({}, {0}), listOf({0, 1, 3}), listOf({0, 2, 4})}};
}

TEST(Operators, FractionalAvgPoolAveragesBetweenItsBorders) {
    //  0  1 |  2  3
    //  4  5 |  6  7
    //  8  9 | 10 11      with a border under the first row
    EXPECT_THAT(fractionalAverage(rampOf({1, 3, 4, 1}), "false").values(), ElementsAre(0.5, 2.5, 6.5, 8.5));
    // A border's own row and column count for both sides.
    EXPECT_THAT(fractionalAverage(rampOf({1, 3, 4, 1}), "true").values(), ElementsAre(3, 4.5, 7, 8.5));
}

TEST(Operators, FractionalMaxPool3DPlacesItsWindowsByTheSamples) {
    // Three windows of 2 in 7 are 2.5 apart: a sample of 0.1 starts them at 0, 2 and 5, and one of 0.3 at 0, 3 and 5.
    const Numbers row{1, 9, 8, 2, 7, 3, 4};
    const Tensor x = tensorOf(DType::Float64, Layout::plain({2, 1, 1, 7}), [&](const Index& at) { return row[at[3]]; });
    const Job job{"FractionalMaxPool3DWithFixedKsize",
                  {x, arrayOf({1, 2, 3}, {0, 0, 0.1, 0, 0, 0.3}, DType::Float32)},
                  {{"ksize", "1,1,2"}, {"output_shape", "1,1,3"}},
                  {arrayOf({}, {0}), listOf({0})}};
    EXPECT_THAT(job.values(0), ElementsAre(9, 8, 4, 9, 7, 4));
    EXPECT_THAT(job.values(1), ElementsAre(1, 2, 6, 1, 4, 6));
}

const ops::AttributeTexts kBins{
    {"output_dim", "1"}, {"group_size", "2"}, {"spatial_scale", "0.5"}, {"input_size", "4,4"}};

TEST(Operators, PsRoiPoolingGivesEachBinItsOwnChannel) {
    // The region covers rows 0 to 3 and columns 1 to 2. Channel 0 gives the mean of 1 and 5, channel 1 that of 18
    // and 22, channel 2 that of 41 and 45, and channel 3 that of 58 and 62.
    const Job job{"PSROIPooling", {rampOf({1, 4, 4, 4}), arrayOf({1, 5, 1}, {0, 2, 0, 6, 8})}, kBins};
    EXPECT_THAT(job.values(), ElementsAre(3, 20, 43, 60));
    // As in R-FCN it reaches to 3.5 and 4.5, so the first bin has columns 1 to 2 and rows 0 to 2.
    EXPECT_DOUBLE_EQ(job.values(1)[0], 5.5);
    EXPECT_EQ((Job{"PSROIPoolingV2", job.inputs, kBins}.values()), job.values(1));
}

/// The gradient of Σ dy·y along each element of x, by central differences.
void expectGradient(const std::function<Job(const Tensor& x)>& forward, const Shape& shape,
                    const std::function<Job(const Tensor& x, const Tensor& dy)>& backward) {
    std::mt19937 random(1);
    Numbers x(shape.count());
    std::iota(x.begin(), x.end(), 0);
    std::ranges::shuffle(x, random);
    const Shape pooled = forward(arrayOf(shape, x)).computed().shape();
    Numbers dy(pooled.count());
    for (double& slope : dy) slope = std::normal_distribution<double>()(random);
    const Numbers dx = backward(arrayOf(shape, x), arrayOf(pooled, dy)).values();
    ASSERT_EQ(dx.size(), x.size());
    ASSERT_GT(std::ranges::count_if(dx, [](double slope) { return slope != 0; }), 4);
    for (size_t i = 0; i < x.size(); ++i) {
        const auto lossAt = [&](double step) {
            Numbers moved = x;
            moved[i] += step;
            const Numbers y = forward(arrayOf(shape, moved)).values();
            return std::inner_product(y.begin(), y.end(), dy.begin(), 0.0);
        };
        EXPECT_NEAR(dx[i], (lossAt(0.25) - lossAt(-0.25)) / 0.5, 1e-9) << i;
    }
}

TEST(Gradients, FractionalAvgPool) {
    for (const char* overlapping : {"false", "true"}) {
        expectGradient([&](const Tensor& x) { return fractionalAverage(x, overlapping); }, {2, 3, 4, 2},
                       [&](const Tensor&, const Tensor& dy) {
                           return Job{"FractionalAvgPoolGrad",
                                      {listOf({2, 3, 4, 2}), dy, listOf({0, 1, 3}), listOf({0, 2, 4})},
                                      {{"overlapping", overlapping}}};
                       });
    }
}

TEST(Gradients, FractionalMaxPool3D) {
    for (const char* order : {"NCDHW", "NDHWC"}) {
        const auto forward = [&](const Tensor& x) {
            const Tensor samples = tensorOf(DType::Float32, Layout::plain({1, 3, 3}), [](const Index& at) {
                return 0.1 * static_cast<double>(3 * at[1] + at[2]);
            });
            return Job{"FractionalMaxPool3DWithFixedKsize",
                       {x, samples},
                       {{"ksize", "2"}, {"output_shape", "2"}, {"data_format", order}},
                       {arrayOf({}, {0}), listOf({0})}};
        };
        expectGradient(forward, {1, 3, 4, 5, 3}, [&](const Tensor& x, const Tensor& dy) {
            return Job{
                "FractionalMaxPool3DGradWithFixedKsize", {x, dy, forward(x).computed(1)}, {{"data_format", order}}};
        });
    }
}

TEST(Gradients, PsRoiPooling) {
    const Tensor rois = arrayOf({2, 5, 2}, {1, 0, 0, 2, 1, 0, 5, 6, 7, 8, 0, 1, 3, 20, 3, 20, 3, 30, 9, 30});
    expectGradient(
        [&](const Tensor& x) {
            return Job{"PSROIPooling", {x, rois}, kBins};
        },
        {2, 4, 4, 4},
        [&](const Tensor&, const Tensor& dy) {
            return Job{"PSROIPoolingGrad", {dy, rois}, kBins};
        });
}

TEST(Operators, WhatDoesNotFitIsNamed) {
    const Tensor image = rampOf({1, 4, 5, 5});
    const Tensor filter = rampOf({6, 4, 3, 3});
    for (const auto& [job, cause] : std::vector<std::pair<Job, std::string>>{
             {{"Conv2D", {image, filter}, {{"strides", "1,2,2,1"}}}, "expected 1 for C"},
             {{"Conv2D", {image, filter}, {{"strides", "1,1,0,1"}}}, "at least 1"},
             {{"Conv2D", {image, filter}, {{"pads", "1,1,1"}}}, "top,bottom,left,right"},
             {{"Conv2D", {image, filter}, {{"groups", "2"}}}, "x has 4 channels"},
             {{"Conv2D", {image, filter}, {{"dilations", "3"}}}, "the kernel spans 7"},
             {{"Conv2D", {image, filter, rampOf({5})}}, "bias"},
             {{"Conv2D", {rampOf({5}), filter}}, "4 axes"},
             {{"MaxPool", {image}, {{"strides", "2"}}}, "ksize is missing"},
             {{"MaxPool", {image}, {{"ksize", "2"}, {"strides", "2"}, {"padding", "half"}}}, "VALID|SAME"},
             {{"MatMul", {rampOf({2, 3}), rampOf({2, 3})}}, "transpose_x2=false"},
             {{"Add", {rampOf({2, 3}), rampOf({2})}}, "broadcast"},
             {{"ReduceSum", {image}, {{"axes", "4"}}}, "from -4 to 3"},
             {{"Pack", {image, filter}}, "input 1"},
             {{"Pad", {rampOf({2})}, {{"paddings", "1,-1"}}}, "at least 0"},
             {{"Fill", {listOf({-2}), rampOf({})}}, "dims"},
             {{"FillDiagonal", {image}, {{"fill_value", "1"}}}, "one size"},
             {{"Relu", {tensorOf(DType::Complex64, {1})}}, "complex64"},
             {{"PSROIPooling", {rampOf({1, 4, 4, 4}), arrayOf({1, 5, 1}, {1, 0, 0, 1, 1})}, kBins}, "one of 1 images"},
             {{"FractionalAvgPool", {rampOf({1, 3, 4, 1})}, {}, {rampOf({}), listOf({0, 5, 9}), listOf({0, 4})}},
              "row sequence"},
             {{"FractionalMaxPool3DGradWithFixedKsize",
               {rampOf({1, 1, 1, 2}), rampOf({1, 1, 1, 1}), arrayOf({1, 1, 1, 1}, {2}, DType::Int32)}},
              "argmax"}}) {
        EXPECT_THAT(job.refusal(), HasSubstr(cause)) << job.type;
    }
}

/// Small tensors of any type and of few sizes, so that a good share of the calls fit.
Job randomJob(std::mt19937& random, const ops::Operator& definition) {
    const auto pick = [&]<class Choice>(std::initializer_list<Choice> choices) {
        return choices.begin()[random() % choices.size()];
    };
    const auto tensor = [&, usualRank = random() % 6] {
        std::vector<int64_t> extents(random() % 3 == 0 ? random() % 6 : usualRank);
        for (int64_t& extent : extents) extent = pick({0, 1, 1, 1, 1, 2, 2, 2, 3, 5});
        const DType dtype = random() % 2 == 0 ? DType::Int32 : allDTypes()[random() % allDTypes().size()].dtype;
        return tensorOf(dtype, Layout::plain(Shape(extents)), [&](const Index&) {
            return pick({0.0, 0.0, 0.5, 1.0, 1.0, 2.0, 3.0, -1.0, 1e30});
        });
    };
    Job job{.outputs = {tensor(), tensor(), tensor()}};
    while (job.inputs.size() < definition.leastInputs ||
           (job.inputs.size() < definition.mostInputs && random() % 2 == 0))
        job.inputs.push_back(tensor());
    for (const ops::Attribute& attribute : definition.attributes) {
        if (attribute.usual && random() % 3 != 0) continue;
        job.attributes[std::string(attribute.name)] =
            attribute.kind == ops::Attribute::Kind::Word
                ? std::string(split(attribute.form, '|').back())
                : pick({"1", "1", "1", "1", "2", "0", "-1", "0,1", "1,1,2,2", "2147483648"});
    }
    return job;
}

TEST(Operators, AnyCallGivesAsManyValuesAsItsShapeHasOrAnError) {
    std::mt19937 random(1);
    int computed = 0;
    for (const ops::Operator& definition : ops::allOperators()) {
        for (int round = 0; round < 400; ++round) {
            const Job job = randomJob(random, definition);
            errorOf([&] {
                for (const ops::Reference& reference :
                     definition.define({job.inputs, job.outputs, {definition.attributes, job.attributes}})) {
                    if (reference.shape.count() > 10'000) continue;
                    EXPECT_EQ(std::ssize(valuesOf(*reference.values(job.outputs[0].dtype))), reference.shape.count());
                    ++computed;
                }
            });
        }
    }
    EXPECT_GT(computed, 3000);
}

/// Outputs of the right shape and the wrong values go through the searches and the mistakes. --gtest_shuffle draws
/// others.
TEST(Operators, AnyDumpGivesAVerdictOrAnError) {
    const Scratch scratch;
    std::mt19937 random(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 1);
    int judged = 0;
    for (const ops::Operator& definition : ops::allOperators()) {
        for (int round = 0; round < 60 && !definition.types.empty(); ++round) {
            Job job = randomJob(random, definition);
            job.type = definition.types.front();
            job.outputs.resize(std::max<size_t>(definition.leastOutputs, 1 + random() % 3), Tensor(job.outputs[0]));
            errorOf([&] {
                const ops::Reference reference =
                    definition.define({job.inputs, job.outputs, {definition.attributes, job.attributes}}).front();
                if (reference.shape.count() <= 10'000)
                    job.outputs[reference.output] =
                        rampOf(reference.shape, random() % 2 == 0 ? DType::Float16 : DType::Int8);
            });
            CheckOptions options;
            errorOf([&] {
                for (const auto& [name, value] : job.attributes) {
                    if (random() % 2 == 0) options.attributes.set("", name, value);
                }
                EXPECT_FALSE(
                    DumpCheck::of(scratch.dump(job.type + ".a.1.5.1700000000000001", job.inputs, job.outputs), options)
                        .outputs.empty());
                ++judged;
            });
        }
    }
    EXPECT_GT(judged, 500);
}

}  // namespace
}  // namespace tilescope::test
