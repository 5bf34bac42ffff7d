#include <atomic>
#include <sstream>

#include "core/base/text.h"
#include "core/compare/statistics.h"
#include "core/convert/convert.h"
#include "core/io/viewing.h"
#include "tests/support/expect.h"
#include "tests/support/oracle.h"

namespace tilescope::test {
namespace {

/// Writes x, a chain of steps and what NumPy makes of it, for each case.
constexpr const char* kChains = R"py(
import random
from numpy import concatenate, stack, load
random.seed(18)
np.seterr(all="ignore")
pick, number = random.choice, random.randint

def factors(count):
    shape = []
    while count > 1 and len(shape) < 4:
        shape.append(pick([d for d in range(1, min(count, 700) + 1) if count % d == 0]))
        count //= shape[-1]
    return shape + [count]

def index(y):
    items, has_table = [], False
    for extent in y.shape[:number(1, y.ndim)]:
        bound = lambda: pick(["", "", number(-extent - 1, extent + 1)])
        kind = number(0, 9) if extent else 9
        if kind == 0:
            items.append(number(-extent, extent - 1))
        elif kind == 1 and not has_table:
            has_table = True
            items.append(np.random.randint(-extent, extent, pick([(4,), (2, 3), (1,)])).tolist())
        else:
            items.append(pick([":", f"{bound()}:{bound()}", f"{bound()}::{pick([1, 2, 3, -1, -2, 9])}"]))
        if number(0, 11) == 0:
            items.append(None)
    if number(0, 5) == 0:
        items.insert(len(items), "...")
    return ", ".join(map(str, items))

def step(y):
    """The text, with @ for its operand, and its result."""
    axis, other = number(-y.ndim, y.ndim - 1), number(-y.ndim, y.ndim - 1)
    wide = "f8" if y.dtype == "f8" else "f4"
    kind = number(0, 15)
    if kind == 0:
        sign, factor = pick("+-*/"), pick([2, 0.25, -4])
        return f"(@ {sign} {factor})", eval(f"y.astype('f8') {sign} {factor}").astype(wide)
    if kind == 1:
        n = y.shape[-1]
        return f"(@ * arange({n}))", (y.astype("f8") * np.arange(n)).astype(wide)
    if kind == 2 and y.size:
        name = pick(["sum", "max", "min"])
        result = getattr(y.astype("f8"), name)(axis=axis).astype(wide if name == "sum" else y.dtype)
        return f"@.{name}(axis={axis})", result
    if kind == 3 and y.size:
        mean = y.astype("f8").mean(axis, keepdims=True).astype(wide)
        return f"@.mean({axis}, keepdims=True)", mean
    if kind == 4 and y.ndim > 1 and y.shape[-1] % 2 == 0 and y.size:
        halves = y.reshape(*y.shape[:-1], -1, 2)
        return "rearrange(@, '... m (n two) -> two ... (n m)', two=2)", np.moveaxis(halves, -1, 0).swapaxes(-1, -2).reshape(2, *y.shape[:-2], -1)
    text = pick([
        f"@[{index(y)}]", f"@[{index(y)}]", f"@[{index(y)}]", f"@[..., {pick([':', '::-1', '1:', 'None'])}]",
        f"@.reshape({tuple(factors(y.size)) if y.size else y.shape})", f"@.reshape({factors(y.size) if y.size else y.shape})",
        f"@.transpose({tuple(random.sample(range(y.ndim), y.ndim))})", f"@.transpose({tuple(random.sample(range(y.ndim), y.ndim))})",
        f"@.swapaxes({axis}, {other})", "@.T", "@.flatten()", "@.squeeze()", "abs(@)", "(-@)",
        f"@.astype(np.{pick(['int8', 'int32', 'uint16', 'int64', 'float16', 'float32', 'float64'] if y.dtype.kind != 'f' else ['int32', 'float32', 'float64'])})",
        f"concatenate([@, (-@).astype(np.{pick(['int32', 'float32'])})], axis={axis})", f"np.stack([@, abs(@)], {axis})"])
    return text, eval(text.replace("@", "y"))

np.random.seed(18)
for case in range(700):
    shape = [number(1, 6) * pick([1, 1, 4]) for _ in range(number(1, 4))] if case % 70 else [6, 420, 660]
    y = np.random.randint(-100, 100, shape).astype(pick(["i1", "f2", "f4", "i8"]))
    np.save(f"x{case}", y)
    text = "x"
    for _ in range(number(1, 6)):
        if y.ndim == 0 or y.ndim > 7 or y.size > 2e6 or len(text) > 2000 or (y.size and abs(y.astype("f8")).max() > 6e4):
            break
        wrapper, y = step(y)
        text, y = wrapper.replace("@", text), np.asarray(y)
    np.save(f"y{case}", y.copy(order="C"))
    print(text)
)py";

class Views : public testing::Test {
protected:
    Tensor viewed(const Tensor& tensor, const std::string& view) {
        return viewOf(Source::open({path_}, optionsOf({{"view", view}})), tensor, warnings_);
    }
    Tensor made(const std::string& expression) { return openView(Source::open({"=" + expression}), warnings_); }

    Scratch scratch;

private:
    Path path_ = scratch.npy("any.npy", tensorOf(DType::Int8, {1}));
    Warnings warnings_;
};

/// Sums are in another order than NumPy's.
testing::AssertionResult areClose(const std::vector<double>& found, const std::vector<double>& wanted) {
    if (found.size() != wanted.size()) return testing::AssertionFailure() << "the counts differ";
    for (size_t i = 0; i < found.size(); ++i) {
        if (!(std::abs(found[i] - wanted[i]) <= 1e-7 * std::abs(wanted[i]) + 1e-9))
            return testing::AssertionFailure() << "element " << i << " is " << found[i] << ", not " << wanted[i];
    }
    return testing::AssertionSuccess();
}

TEST_F(Views, RandomChainsGiveWhatNumPyGives) {
    std::istringstream chains(runPython(kChains, scratch.path()));
    std::mt19937 random(18);
    int count = 0;
    int traced = 0;
    for (std::string chain; std::getline(chains, chain); ++count) {
        Tensor x = openTensor(scratch / fmt::format("x{}.npy", count));
        if (count % 3 == 1) x = converted(x, layoutOf("FRACTAL_NZ", x.shape()), x.dtype);
        SCOPED_TRACE(chain + " of " + x.shape().text());
        const Tensor wanted = openTensor(scratch / fmt::format("y{}.npy", count));
        const Tensor found = viewed(x, chain);
        ASSERT_EQ(found.shape(), wanted.shape());
        ASSERT_EQ(nameOf(found.dtype), nameOf(wanted.dtype));
        const Layout target = layoutOf(count % 2 == 0 ? "ND" : "FRACTAL_ZN", found.shape());
        ASSERT_TRUE(areClose(valuesOf(converted(found, target, found.dtype)), valuesOf(wanted)));
        if (wanted.shape().count() == 0) continue;
        const Box box = oracle::randomBox(random, wanted.shape());
        ASSERT_TRUE(areClose(valuesIn(*elementsOf(found), box), valuesIn(*elementsOf(wanted), box)));
        const Index index = wanted.shape().indexAt(static_cast<int64_t>(random()) % wanted.shape().count());
        if (const auto from = elementsOf(found)->trace(index)) {
            ASSERT_EQ(from->tensor.bytes, x.bytes);
            ASSERT_EQ(from->tensor.elementAt(from->index).value(), wanted.elementAt(index).value());
            ++traced;
        }
    }
    EXPECT_EQ(count, 700);
    EXPECT_GT(traced, 100);
}

/// Zeros that count how many are read.
class CountedZeros final : public ByteSource {
public:
    void read(int64_t /*offset*/, std::span<std::byte> into) const override {
        std::ranges::fill(into, std::byte{0});
        bytes += std::ssize(into);
        if (bytes > (1 << 28)) throw Error("too much is read");
    }
    mutable std::atomic<int64_t> bytes = 0;
};

TEST_F(Views, ReadInProportionToWhatTheyGive) {
    for (const auto& [view, elements] : std::vector<std::pair<std::string, int64_t>>{
             {"x[7, 5:8]", 3},
             {"x.flatten()[::1000][::1000][::1000]", 1000},
             {"x[::-100000, ::100000].T", 100},
             {"x.T.reshape(-1, 1000).T.reshape(-1, 1000).T.reshape(-1, 1000)[:20, 3]", 20},
             {"x[[999999, 0]][:, [5, 999999]]", 4},
             {"(x * 2).sum(axis=1)[3]", 1000000},
             {"concatenate([x[:5], x[-5:]])[4:6, :9]", 18}}) {
        const auto zeros = std::make_shared<CountedZeros>();
        summarize(viewed({DType::Int8, Layout::plain({1000000, 1000000}), zeros}, view));
        EXPECT_LE(zeros->bytes, elements + std::min<int64_t>(elements, 1000) * 2048) << view;
    }
    const auto zeros = std::make_shared<CountedZeros>();
    summarize(viewed({DType::Int8, Layout::plain({2000, 3000}), zeros}, "x - x.mean() - x.max(axis=0)"));
    EXPECT_EQ(zeros->bytes, 3 * 2000 * 3000);
}

TEST_F(Views, ALongSumCanBeCancelled) {
    std::atomic<int> asked = 0;
    EXPECT_THROW(summarize(made("arange(1000000000000).sum()"), {[&] { return ++asked > 5; }}), Cancelled);
}

TEST_F(Views, ValuesFollowNumPyAtTheEdges) {
    EXPECT_THAT(valuesOf(made("([-1.9, 1.9, 300.5] * ones(3)).astype(int8)")), ElementsAre(-1, 1, 44));
    EXPECT_THAT(valuesOf(made("arange(126, 128).astype(int8) * 4")), ElementsAre(504, 508));
    EXPECT_THAT(valuesOf(made("arange(-9, 9, 5).astype(int4)[::-1]")), ElementsAre(6, 1, -4, 7));
    EXPECT_THAT(valuesOf(made("arange(1, 0, -0.25)")), ElementsAre(1, 0.75, 0.5, 0.25));
    EXPECT_TRUE(std::isnan(valuesOf(made("(arange(-1, 2) / arange(-1, 2)).max()"))[0]));
    EXPECT_EQ(storageOf(made("arange(9007199254740992, 9007199254740994).max()")), storageOf(made("9007199254740993")));
    EXPECT_EQ(made("zeros((2, 3), float16)").dtype, DType::Float16);
    const Statistics noise = summarize(made("randn(300, 400, seed=3)")).statistics;
    EXPECT_NEAR(noise.finite.mean().value(), 0, 0.01);
    EXPECT_NEAR(noise.finite.deviation().value(), 1, 0.01);
    EXPECT_EQ(valuesOf(made("randn(4, 5)[2]")), valuesOf(made("randn(20, seed=0)[10:15]")));
    EXPECT_NE(valuesOf(made("randn(5, seed=1)")), valuesOf(made("randn(5)")));
}

TEST_F(Views, SlicesKeepNamesAndTransposesCarryThem) {
    const Tensor x = tensorOf(DType::Float16, layoutOf("NC1HWC0", {2, 20, 3, 4}), rampOver({2, 20, 3, 4}));
    for (const auto& [view, names] : std::vector<std::pair<std::string, std::string>>{{"x[:, 1::2]", "NCHW"},
                                                                                      {"x.permute(0, 2, 3, 1)", "NHWC"},
                                                                                      {"x[0]", "CHW of NCHW"},
                                                                                      {"x.swapaxes(2, 3)", "N,C,W,H"},
                                                                                      {"x * 2", "ND"},
                                                                                      {"x.reshape(2, 20, 4, 3)", "ND"}})
        EXPECT_EQ(viewed(x, view).layout.axes().text(), names) << view;
}

TEST_F(Views, ErrorsQuoteTheTextAndPointAtThePlace) {
    const Tensor x = tensorOf(DType::Float16, layoutOf("ND", {2, 26, 56}), rampOver({2, 26, 56}));
    for (const auto& [view, said] : std::vector<std::pair<std::string, std::string>>{
             {"x[:, 26]", "the index 26 is outside axis 1 of 2×26×56 (2,912 in all), at the mark in x[:, ▸26]"},
             {"x[0].reshape(7, 11)",
              "1,456 elements of 26×56 cannot become (7, 11), which has 77, at the mark in x[0]▸.reshape"},
             {"x[0", "expected ']', found the end, at the mark in x[0▸"},
             {"__import__('os').getcwd()", "found '__import__', at the mark in ▸__import__"},
             {"x * ones(48)", "2×26×56 (2,912 in all) and 48 (48 in all), at the mark in x ▸*"},
             {"x.transpose(1, 2)", "swapaxes swaps two"},
             {"x[[0, 2]]", "x[▸[0, 2]]"},
             {"x[[0], [1]]", "only one"},
             {"x[::0]", "cannot be 0"},
             {"x[0.5]", "expected an index, found 0.5"},
             {"x.sum(axes=1)", "'axes' has no place"},
             {"x ** 2", "x *▸* 2"},
             {"x * load('gone.npy')", "gone.npy"},
             {"rearrange(x, 'a (b c) d -> a b c d', c=4)", "26 elements"},
             {"ones(1000000, 1000000, 1000)", "limit"},
             {std::string(65, '(') + "x" + std::string(65, ')'), "64 levels"},
             {"x" + joined(std::vector<std::string>(300, ".T"), ""), "200 steps"}}) {
        EXPECT_THAT(errorOf([&, &own = view] { viewed(x, own); }), HasSubstr(said));
    }
    EXPECT_EQ(viewed(x, std::string(64, '(') + "x" + std::string(64, ')')).shape(), x.shape());
    EXPECT_EQ(viewed(x, "rearrange（x【…，：8】， ‘a b c -> (c a) b’）").shape(), Shape({16, 26}));
}

}  // namespace
}  // namespace tilescope::test
