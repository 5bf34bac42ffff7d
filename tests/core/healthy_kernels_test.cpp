// Kernels that add in float32, as a device does, must pass whatever their order.

#include <numeric>
#include "core/check/check_dump.h"
#include "core/number/cast.h"
#include "tests/support/files.h"
#include "tests/support/planted_faults.h"

namespace tilescope::test {
namespace {

using Floats = std::vector<float>;

/// One call of a simulated kernel.
class Draw {
public:
    explicit Draw(unsigned seed)
        : random_(seed),
          dtype_(random_() % 2 == 0 ? DType::Float16 : DType::BFloat16),
          order_(random_() % 4),
          length_(random_() % 4 == 0
                      ? 16'384
                      : static_cast<int64_t>(std::exp2(std::uniform_real_distribution(3.0, 14.0)(random_)))) {}

    Path product(const Scratch& scratch, std::optional<DType> accumulator = {}) {
        constexpr int64_t kSide = 6;
        const Floats a = noise(kSide * length_), w = noise(kSide * length_, 0.1F), bias = noise(kSide);
        Floats y;
        for (int64_t cell = 0; cell < kSide * kSide; ++cell) {
            const Floats terms = products(&a[cell / kSide * length_], &w[cell % kSide * length_], length_);
            float narrow = 0;
            for (size_t i = 0; accumulator && i < terms.size(); ++i)
                narrow = static_cast<float>(roundedTo(*accumulator, narrow + terms[i]));
            y.push_back((accumulator ? narrow : sumOf(terms)) + bias[cell % kSide]);
        }
        return dump(scratch, "MatMulV2",
                    {tensor({kSide, length_}, a), tensor({kSide, length_}, w), tensor({kSide}, bias)},
                    tensor({kSide, kSide}, y));
    }

    Path mean(const Scratch& scratch) {
        constexpr int64_t kRows = 8;
        const Floats x = noise(kRows * length_);
        Floats y;
        for (int64_t row = 0; row < kRows; ++row)
            y.push_back(sumOf(std::span(x).subspan(row * length_, length_)) / static_cast<float>(length_));
        return dump(scratch, "ReduceMeanD", {tensor({kRows, length_}, x)}, tensor({kRows}, y));
    }

    Path norm(const Scratch& scratch) {
        const Floats x = noise(length_), gamma = noise(length_, 0.1F), beta = noise(length_);
        const float mean = sumOf(x) / static_cast<float>(length_);
        Floats y = x;
        for (float& value : y) value -= mean;
        const float factor =
            1 / std::sqrt(sumOf(products(y.data(), y.data(), length_)) / static_cast<float>(length_) + 1e-5F);
        for (int64_t i = 0; i < length_; ++i) y[i] = rounded(rounded(y[i] * factor) * gamma[i]) + beta[i];
        return dump(scratch, "LayerNormV3",
                    {tensor({1, length_}, x), tensor({length_}, gamma), tensor({length_}, beta)},
                    tensor({1, length_}, y));
    }

    Path attention(const Scratch& scratch) {
        constexpr int64_t kSize = 16;
        const Floats q = noise(kSize), k = noise(length_ * kSize), v = noise(length_ * kSize);
        Floats weights;
        for (int64_t key = 0; key < length_; ++key)
            weights.push_back(sumOf(products(q.data(), &k[key * kSize], kSize)) / 4);
        const float largest = std::ranges::max(weights);
        for (float& weight : weights) weight = std::exp(weight - largest);
        const float total = sumOf(weights);
        const bool dividesFirst = random_() % 2 == 0;
        for (float& weight : weights) weight = rounded(dividesFirst ? weight / total : weight);
        Floats y;
        for (int64_t channel = 0; channel < kSize; ++channel) {
            Floats terms = weights;
            for (int64_t key = 0; key < length_; ++key) terms[key] *= v[key * kSize + channel];
            y.push_back(sumOf(terms) / (dividesFirst ? 1 : total));
        }
        return dump(scratch, "IncreFlashAttention",
                    {tensor({1, 1, 1, kSize}, q), tensor({1, 1, length_, kSize}, k), tensor({1, 1, length_, kSize}, v)},
                    tensor({1, 1, 1, kSize}, y));
    }

    int64_t length() const { return length_; }
    DType dtype() const { return dtype_; }

private:
    float rounded(float value) const { return static_cast<float>(roundedTo(dtype_, value)); }

    /// Centred or not, of several sizes, and perhaps with outliers.
    Floats noise(int64_t count, float size = 1) {
        size *= std::array{0.05F, 1.0F, 1.0F, 4.0F}[random_() % 4];
        std::normal_distribution<float> normal(random_() % 3 == 0 ? size : 0, size);
        const bool hasOutliers = random_() % 3 == 0;
        Floats values(count);
        for (float& value : values)
            value = rounded(normal(random_) * (hasOutliers && random_() % 500 == 0 ? 50.0F : 1.0F));
        return values;
    }

    static Floats products(const float* a, const float* b, int64_t count) {
        Floats terms(count);
        std::transform(a, a + count, b, terms.begin(), std::multiplies());
        return terms;
    }

    /// One by one, backwards, in blocks of 16, or by halves.
    float sumOf(std::span<const float> terms) const {
        if (order_ == 0 || terms.size() <= 16) return std::accumulate(terms.begin(), terms.end(), 0.0F);
        if (order_ == 1) return std::accumulate(terms.rbegin(), terms.rend(), 0.0F);
        if (order_ == 2) return sumOf(terms.first(terms.size() / 2)) + sumOf(terms.subspan(terms.size() / 2));
        float sum = 0;
        for (size_t first = 0; first < terms.size(); first += 16)
            sum += sumOf(terms.subspan(first, std::min<size_t>(16, terms.size() - first)));
        return sum;
    }

    Tensor tensor(const Shape& shape, const Floats& values) const {
        return tensorFrom(dtype_, Layout::plain(shape), {values.begin(), values.end()});
    }

    static Path dump(const Scratch& scratch, const std::string& type, const std::vector<Tensor>& inputs,
                     const Tensor& output) {
        return scratch.dump(type + ".a.1.5.1700000000000001", inputs, {output});
    }

    std::mt19937 random_;
    DType dtype_;
    uint64_t order_;
    int64_t length_;
};

class HealthyKernels : public FileTest {};

TEST_F(HealthyKernels, RaiseNoAlarmInAThousandDraws) {
    for (unsigned seed = 0; seed < 1000; ++seed) {
        Draw draw(seed);
        const std::array<std::function<Path()>, 5> kernels{
            [&] { return draw.product(scratch); }, [&] { return draw.product(scratch); },
            [&] { return draw.mean(scratch); }, [&] { return draw.norm(scratch); },
            [&] { return draw.attention(scratch); }};
        const DumpCheck check = DumpCheck::of(kernels[seed % kernels.size()](), {});
        EXPECT_TRUE(check.passes()) << seed << " " << check.name.operatorType;
        EXPECT_EQ(check.tail, "") << seed;
    }
}

TEST_F(HealthyKernels, AreNotOneThatAddsInHalfPrecision) {
    int tried = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        Draw draw(seed);
        if (draw.length() < 1024) continue;
        ++tried;
        EXPECT_FALSE(DumpCheck::of(draw.product(scratch, draw.dtype()), {}).passes()) << seed;
    }
    EXPECT_GT(tried, 20);
}

}  // namespace
}  // namespace tilescope::test
