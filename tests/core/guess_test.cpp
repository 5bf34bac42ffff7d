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

TEST_F(Guessing, TheCommandSaysWhenSeveralOrNoneFit) {
    scratch.write("zeros.bin", std::string(4099, '\0'));
    scratch.npy("like.npy", tensorOf(DType::Float32, {1, 2, 3}));
    EXPECT_THAT(cli("guess zeros.bin").err, HasSubstr("fit equally"));
    EXPECT_THAT(cli("guess zeros.bin --like like.npy").err, mentions("4099 bytes", "--skip"));
}

}  // namespace
}  // namespace tilescope::test
