#include "core/guess/guess.h"

#include "tests/support/files.h"
#include "tests/support/planted_faults.h"

namespace tilescope::test {
namespace {

class Guessing : public FileTest {
protected:
    /// Waves along the last two axes, under as much noise as is asked for.
    static Tensor waves(DType dtype, const Layout& layout, double noise) {
        std::mt19937 random(1);
        std::vector<double> values;
        for (int64_t i = 0; i < layout.shape().count(); ++i) {
            const Index at = layout.shape().indexAt(i);
            const double phase = at.size() > 2 ? static_cast<double>(at[1] * at[1]) : 0;
            const double wave = std::sin(0.11 * static_cast<double>(at.back()) + phase) *
                                std::cos(0.07 * static_cast<double>(at[at.size() - 2]) + 0.3);
            values.push_back((isInteger(dtype) ? 20 : 1) * (wave + noise * std::normal_distribution<double>()(random)));
        }
        return tensorFrom(dtype, layout, values);
    }
    std::vector<Guess> guess(const Tensor& tensor, const ReadOptions& options = {},
                             const std::optional<Tensor>& like = {}) const {
        return guessReadings(Source::open({scratch.write("t.bin", storageOf(tensor))}, options), like);
    }
};

TEST_F(Guessing, AReferenceTellsTypeLayoutAndTileWidth) {
    const Shape shape{2, 40, 5, 6};
    const Tensor reference = waves(DType::Float32, Layout::plain(shape), 1);
    for (const DType dtype : {DType::Float16, DType::BFloat16, DType::Float32}) {
        for (const Layout& layout :
             {layoutOf("NC1HWC0", shape), layoutOf("NC1HWC0", shape, "", {.c0 = 8}), layoutOf("NHWC", shape, "NCHW"),
              layoutOf("FRACTAL_Z", shape), layoutOf("FRACTAL_NZ", shape)}) {
            const Tensor truth = waves(dtype, layout, 1);
            const std::vector<Guess> guesses = guess(truth, {}, reference);
            EXPECT_EQ(guesses[0].tensor.layout.text(), layout.text());
            EXPECT_EQ(std::ranges::count(guesses, true, &Guess::tiesWithBest), 1);
            EXPECT_EQ(read(scratch / "t.bin", "", guesses[0].options), valuesOf(truth));
        }
    }
}

TEST_F(Guessing, NoiseAloneTellsTheTypeButNoShape) {
    for (const DType dtype :
         {DType::Float16, DType::BFloat16, DType::Float32, DType::Float64, DType::Int8, DType::Int32, DType::Int64}) {
        const std::vector<Guess> guesses = guess(waves(dtype, Layout::plain({60, 64}), isInteger(dtype) ? 2 : 30));
        EXPECT_EQ(nameOf(guesses[0].tensor.dtype), nameOf(dtype));
        EXPECT_EQ(guesses[0].tensor.shape(), Shape({3840}));
        EXPECT_TRUE(guesses[1].tiesWithBest);
    }
}

TEST_F(Guessing, SmoothValuesTellTheShapeAndTheLayout) {
    for (const Layout& layout :
         {Layout::plain({90, 70}), layoutOf("FRACTAL_NZ", {96, 80}), layoutOf("NC1HWC0", {1, 32, 28, 28})}) {
        const Guess best = guess(waves(DType::Float16, layout, 0.01)).front();
        EXPECT_EQ(best.tensor.layout.text(), layout.text());
        EXPECT_EQ(best.tensor.shape(), layout.shape());
    }
}

TEST_F(Guessing, WithAShapeZeroPaddingTellsTheLayout) {
    const std::vector<Guess> guesses =
        guess(waves(DType::Float16, layoutOf("FRACTAL_ZZ", {57, 70}), 30), optionsOf({{"shape", "57,70"}}));
    EXPECT_EQ(guesses[0].tensor.layout.text(), "FRACTAL_ZZ (C0 16)");
    EXPECT_FALSE(guesses[1].tiesWithBest);
}

TEST_F(Guessing, AttentionDataTellsItsHalfTypeAndItsHeads) {
    python(R"(
r = np.random.default_rng(7)
x = (r.standard_normal((2, 6, 90, 80)) + 0.6 * r.standard_normal((2, 6, 1, 80))).astype("f4")
x.astype("f2").tofile("half.bin"); (x.view("u4") >> 16).astype("u2").tofile("brain.bin")
(0.6 + x / 30).astype("f2").tofile("narrow.bin"))");
    for (const auto& [file, dtype] :
         {std::pair("half.bin", DType::Float16), {"brain.bin", DType::BFloat16}, {"narrow.bin", DType::Float16}}) {
        const Guess best = guessReadings(Source::open({scratch / file}), std::nullopt).front();
        EXPECT_EQ(nameOf(best.tensor.dtype), nameOf(dtype)) << file;
        EXPECT_EQ(best.tensor.shape().text(), "12×90×80") << file;
    }
}

TEST_F(Guessing, AHeaderIsFoundByTheValuesOrByTheSize) {
    const Tensor truth = waves(DType::Float16, Layout::plain({64, 96}), 1);
    const auto skipAfter = [&](const std::string& header, const ReadOptions& options,
                               const std::optional<Tensor>& like) {
        return guessReadings(Source::open({scratch.write("t.bin", header + storageOf(truth))}, options), like)
            .front()
            .options.skip.value_or(0);
    };
    for (const std::string& header :
         {std::string("tensor of 64 by 96 half\n"), "\x02" + std::string(40, '\0'), std::string()}) {
        EXPECT_EQ(skipAfter(header, {}, {}), header.size());
        EXPECT_EQ(skipAfter(header, optionsOf({{"shape", "64,96"}}), {}), header.size());
        EXPECT_EQ(skipAfter(header, {}, truth), header.size());
    }
    scratch.write("t.bin", "dump" + storageOf(truth));
    scratch.npy("like.npy", truth);
    EXPECT_THAT(cli("guess t.bin --like like.npy --json").out, HasSubstr(R"("skip": 4)"));
}

TEST_F(Guessing, AReferenceTellsALayoutThatHasNoName) {
    const Shape shape{38, 52};
    for (const char* name : {"(a a0) (b b0) -> b a a0 b0, a0=8, b0=20", "(38,(13,4)):(64,(1,16))"}) {
        const Tensor truth = waves(DType::Float16, layoutOf(name, shape), 1);
        const Guess best = guess(truth, {}, waves(DType::Float32, Layout::plain(shape), 1)).front();
        EXPECT_TRUE(best.tensor.mapping().placesLike(truth.mapping())) << best.tensor.layout.text();
        EXPECT_EQ(read(scratch / "t.bin", "", best.options), valuesOf(truth));
    }
}

TEST_F(Guessing, TheCommandSaysWhenSeveralOrNoneFit) {
    scratch.write("zeros.bin", std::string(4099, '\0'));
    scratch.npy("like.npy", tensorOf(DType::Float32, {1, 2, 3}));
    EXPECT_THAT(cli("guess zeros.bin").err, HasSubstr("fit equally"));
    EXPECT_THAT(cli("guess zeros.bin --like like.npy").err, mentions("4099 bytes", "--skip"));
}

}  // namespace
}  // namespace tilescope::test
