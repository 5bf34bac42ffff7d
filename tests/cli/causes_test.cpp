#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "tests/support/files.h"

namespace tilescope::test {
namespace {

class Causes : public FileTest {
protected:
    using Report = nlohmann::json;

    /// The script makes `a` of `b`, which is noise of 24×6×16 unless it sets that too.
    Report diffOf(const std::string& script, const std::string& options = "") const {
        python("r = np.random.default_rng(3)\nb = r.standard_normal((24, 6, 16)).astype('f4')\n" + script +
               "\nnp.save('a', np.ascontiguousarray(a)); np.save('b', np.ascontiguousarray(b))");
        const Outcome outcome = cli("diff a.npy b.npy --json " + options);
        EXPECT_EQ(outcome.status, 1) << script << outcome.err;
        return Report::parse(outcome.out);
    }
    Report causeOf(const std::string& script, const std::string& options = "") const {
        const Report findings = diffOf(script, options)["findings"];
        return findings.empty() ? Report{{"kind", "none"}, {"message", ""}} : findings.back();
    }
    std::string saidOf(const std::string& script) const {
        const Report cause = causeOf(script);
        return cause["kind"].get<std::string>() + ": " + cause["message"].get<std::string>();
    }
    std::string cluesOf(const std::string& script) const { return diffOf(script)["clues"].dump(); }

    bool mends(const Report& finding, const std::string& options = "") const {
        const bool isActual = finding.contains("view");
        const std::string view = finding.value(isActual ? "view" : "expected_view", "x");
        return cli(fmt::format("diff a.npy b.npy {} --{}-view={}", options, isActual ? 'a' : 'b', shellWord(view)))
                   .status == 0;
    }
};

TEST_F(Causes, BitsOfAnotherTypeAreNamedAndReadingThemSoPasses) {
    const std::string bfloat16 = "((b.view('u4') + 0x8000) >> 16).astype('u2')";
    for (const auto& [dtype, script] : std::initializer_list<std::pair<const char*, std::string>>{
             {"bfloat16", "a = " + bfloat16},
             {"bfloat16", "a = " + bfloat16 + ".view('f2')"},
             {"float16", "b = np.maximum(b, 0); a = b.astype('f2').view('i2')"},
             {"float32", "a = b.view('i4')"},
             {"int32", "b = (100 * b).astype('i4'); a = b.view('f4')"}}) {
        const Report cause = causeOf(script);
        EXPECT_EQ(cause["kind"], "wrong_type") << script;
        EXPECT_EQ(cause.value("read_as", Report()), (Report{{"dtype", dtype}})) << script;
        EXPECT_THAT(cause["message"].get<std::string>(), HasSubstr("removes all")) << script;
        EXPECT_EQ(cli(fmt::format("diff a.npy b.npy --a-dtype {}", dtype)).status, 0) << script;
    }
    for (const char* stored : {".view('f2')", ""}) {
        EXPECT_THAT(causeOf("a = " + bfloat16 + stored, "--rtol 0 --atol 0")["message"].get<std::string>(),
                    Not(HasSubstr("removes all")));
    }
    EXPECT_NE(causeOf("b = r.integers(0, 256, 999); a = b.astype('i1')")["kind"], "wrong_type");
}

TEST_F(Causes, AMaskIsNotMistakenForTransposedOrRoundedValues) {
    const std::string causal = "m = np.tril(np.ones((64, 64), bool))\n";
    for (const char* mask : {"m", "m.astype('u1')", "m * np.float16(-65504)", "m * np.finfo('f4').min"}) {
        const Report cause = causeOf(fmt::format("{}b, a = ({} for m in (m, ~m))", causal, mask));
        EXPECT_EQ(cause["kind"], "inverted") << mask;
        EXPECT_TRUE(mends(cause)) << mask;
    }
    EXPECT_EQ(causeOf(causal + "b = m.astype('i8'); a = np.tril(b, -1)")["kind"], "constant");
    EXPECT_THAT(saidOf(causal + "b = np.where(m, -np.inf, 0); a = m * np.float16(-65504)"),
                HasSubstr("from -Inf to 0"));
    EXPECT_EQ(causeOf(causal + "b, a = m, m.T")["kind"], "transposed");
    EXPECT_NE(causeOf(causal + "b = m * 1.0; a = 2 - 2 * b")["kind"], "inverted");
}

TEST_F(Causes, AFunctionOfExpectedIsNotUnrelated) {
    const std::string bytes = "b, other = r.integers(-128, 128, (2, 64, 64)).astype('i1'); u = b.view('u1')\n";
    EXPECT_EQ(causeOf(bytes + "a = (u >> 4 | u << 4).view('i1')")["kind"], "none");
    for (const char* script : {"a = b * b", "a = 1 / b"}) EXPECT_EQ(causeOf(script)["kind"], "none") << script;
    EXPECT_EQ(causeOf(bytes + "a = other")["kind"], "unrelated");
}

TEST_F(Causes, ManyZerosVouchForNoCause) {
    EXPECT_EQ(causeOf("b[b < 1.9] = 0; a = (b + 0.1).astype('f2')")["kind"], "bias");
}

TEST_F(Causes, OtherValuesOfTheSameNarrowRangeAreNoNoise) {
    const std::string weights = "b, other = (1 + 0.02 * r.standard_normal((2, 4096))).astype('f4')\n";
    EXPECT_EQ(causeOf(weights + "a = other")["kind"], "unrelated");
    EXPECT_EQ(causeOf(weights + "a = b + other - 1")["kind"], "noise");
}

TEST_F(Causes, TermsThatASumLacksAreNotCalledRounding) {
    const std::string product = "x, y = r.standard_normal((2, 40, 1000)); b = x @ y.T\n";
    EXPECT_THAT(saidOf(product + "a = (x[:, :996] @ y[:, :996].T).astype('f2')"),
                HasSubstr("noise: The error is small and everywhere, but more than a few roundings make"));
    EXPECT_THAT(saidOf(product + "a = (x.astype('f2').astype('f4') @ y.T).astype('f2')"),
                HasSubstr("as from rounding"));
}

TEST_F(Causes, ARawGoldenServesAGuessOnceItsOwnOptionsAreGiven) {
    python(
        "b = np.random.default_rng(3).standard_normal((32, 48), 'f4'); b.tofile('b.bin')\n"
        "b.astype('f2').reshape(2, 16, 3, 16).transpose(2, 0, 1, 3).tofile('a.bin')");
    EXPECT_THAT(cli("guess a.bin --like b.bin").err, HasSubstr("say it with --like-dtype"));
    EXPECT_THAT(cli("guess a.bin --like b.bin --like-dtype fp32 --like-shape 32,48").out,
                HasSubstr("--dtype float16 --layout FRACTAL_NZ"));
}

TEST_F(Causes, EachViewMendsThePair) {
    for (const auto& [kind, script] : std::initializer_list<std::pair<const char*, const char*>>{
             {"part", "a = np.pad(b, [(0, 8), (0, 0), (0, 3)])"},
             {"part", "a = b[:, 4:]"},
             {"part", "a = np.append(b, np.ones(37, 'f4'))"},
             {"part", "a = b[:17]; b = b[None]"},
             {"part", "a = b[:, -1]"},
             {"part", "a = b[1:]"},
             {"transposed", "a = b.swapaxes(0, 1)"},
             {"wrong_layout",
              "b = b.reshape(48, 48); a = b.reshape(48, 3, 16).swapaxes(0, 1).reshape(48, 48).astype('f2')"},
             {"rearranged", "a = b.reshape(24, 96)"},
             {"rearranged", "a = b.reshape(9, 256).T.reshape(b.shape)"},
             {"rearranged", "a = np.pad(b, [(0, 0), (0, 0), (0, 4)]).swapaxes(0, 1).reshape(6, -1)"},
             {"rearranged", "a = np.stack([b, 0 * b], -1).transpose(1, 0, 2, 3)"},
             {"rearranged", "a = b; b = np.pad(a, [(0, 1), (0, 0), (0, 0)]).reshape(5, 5, 96).transpose(2, 0, 1)"},
             {"shifted", "a = np.roll(b, -3, 2)"},
             {"permuted", "a = b[r.permutation(24)]"},
             {"permuted", "a = b[..., ::-1]"},
             {"permuted", "b = b.reshape(-1, 4); a = b.copy(); a[[5, 300]] = a[[300, 5]]; a[[7, 90]] = a[[90, 7]]"},
             {"scale", "a = (b / 96 ** 0.5).astype('f2')"},
             {"bias", "a = b - 0.3"},
             {"affine", "a = 1.7 * b.astype('f8') + 4"}}) {
        const Report cause = causeOf(script);
        EXPECT_EQ(cause["kind"], kind) << script;
        EXPECT_TRUE(mends(cause)) << script << cause;
    }
}

TEST_F(Causes, AViewHoldsOnNamedAxesAndAfterTheUsersOwn) {
    const std::string images = "b = r.standard_normal((2, 8, 8, 8)).astype('f4'); a = b.transpose(0, 3, 1, 2)";
    for (const char* options : {"--a-layout NCHW --b-layout NHWC", "--a-axes B,N,S,D --b-axes B,S,D,N"}) {
        for (const char* fault : {" * 3", ".swapaxes(1, 3)", "[:, [3, 1, 2, 0, 7, 5, 6, 4]]"})
            EXPECT_TRUE(mends(causeOf(images + fault, options), options)) << options << fault;
    }
    EXPECT_EQ(causeOf("a = 2 * b.T + 1", "--a-view 'x.T - 1'")["view"], "(x.T - 1) / 2");
}

TEST_F(Causes, RandomTilingsAreFoundAndShuffledValuesAreNot) {
    python(R"(
r = np.random.default_rng(5)
actual, expected = {}, {}
for n in range(60):
    b = r.standard_normal(r.integers(9, 40, 2) if n % 3 else r.integers(5, 14, 3)).astype("f4")
    b = np.maximum(b, 0) if n % 2 else b
    tile = r.integers(2, 7, b.ndim)
    a = np.pad(b, [(0, -size % step) for size, step in zip(b.shape, tile)])
    a = a.reshape([part for size, step in zip(a.shape, tile) for part in (size // step, step)])
    a = a.transpose(r.permutation(a.ndim)).flatten()
    actual[f"t{n}"], expected[f"t{n}"] = (a if n < 45 else r.permutation(a)).astype("f2"), b
np.savez("a", **actual); np.savez("b", **expected))");
    for (int number = 0; number < 60; ++number) {
        const std::string pair = fmt::format("diff a.npz::t{0} b.npz::t{0} ", number);
        const Report findings = Report::parse(cli(pair + "--json").out)["findings"];
        ASSERT_EQ(findings.size(), number < 45 ? 1 : 0) << number << findings;
        if (number >= 45) continue;
        EXPECT_EQ(cli(pair + "--a-view " + shellWord(findings[0]["view"].get<std::string>())).status, 0) << findings;
    }
}

TEST_F(Causes, OneMismatchIsSpokenOfAsOne) {
    const Report cause = causeOf("b = np.clip(b, -2, 2); b[0, 0, 0] = 4; a = b / 2", "--rtol 0 --atol 1.5");
    EXPECT_THAT(cause["message"].get<std::string>(), HasSubstr("removes the one mismatch"));
}

TEST_F(Causes, ATensorHasNoDivergenceFromItself) {
    EXPECT_THAT(cli("diff '=randn(300, 520)' '=randn(300, 520)'").out, HasSubstr(" kl 0 "));
}

TEST_F(Causes, AFlatBufferWithAPitchIsCalledPadded) {
    const std::string matrix = "b = r.standard_normal((30, 52)).astype('f4'); ";
    EXPECT_THAT(saidOf(matrix + "a = np.pad(b, [(0, 3), (0, 9)]).flatten()"),
                HasSubstr("Actual is expected padded to 33×61;"));
    EXPECT_THAT(saidOf(matrix + "a = b; b = np.pad(a, [(0, 0), (0, 9)]).flatten()"),
                HasSubstr("Expected is actual padded to 30×61;"));
}

TEST_F(Causes, ACountWithManyDivisorsIsSearchedOrGivenUp) {
    const std::string many = "b = r.standard_normal(1441440).astype('f4'); ";
    EXPECT_THAT(saidOf(many + "a = b.reshape(720, 77, 26).transpose(2, 0, 1).flatten()"), HasSubstr("rearranged"));
    // Zeros match at every stride.
    EXPECT_EQ(
        causeOf(many + "b[:1200000] = 0; a = np.concatenate([b[:1200000], r.permutation(b[1200000:]), 0 * b])")["kind"],
        "none");
}

TEST_F(Causes, EachGivesItsFigures) {
    for (const auto& [script, figures] : std::initializer_list<std::pair<const char*, const char*>>{
             {"a = np.roll(b, -5, 0)", R"({"kind": "shifted", "axis": 0, "by": -5})"},
             {"a = np.zeros_like(b); a[..., 11:] = b[..., :5]", R"({"kind": "shifted", "axis": 2, "by": 11})"},
             {"a = np.roll(b.flatten(), 117).reshape(b.shape)", R"({"kind": "shifted", "axis": null, "by": 117})"},
             {"b = np.arange(2304, dtype='f4').reshape(b.shape); a = b + 16", R"({"kind": "bias", "shift": 16})"},
             {"a = b.flatten()[:144 * 11].reshape(24, 6, 11); b = b[..., :11]",
              R"({"kind": "wrong_stride", "off_by": -5})"},
             {"a = b[..., :13]; b = b.flatten()[:a.size].reshape(a.shape)", R"({"kind": "wrong_stride", "off_by": 3})"},
             {"b = np.resize(b[:3], b.shape); a = b.copy(); a[21:] += r.random((3, 6, 16))", R"({"kind": "slice"})"},
             {"a = b[np.arange(24) % 8]", R"({"kind": "repeated", "axis": 0})"},
             {"a = np.where(r.random(b.shape) < 0.3, -1.5, b)", R"({"kind": "constant", "value": -1.5})"},
             {"a = b * r.uniform(0.5, 2, (6, 1))", R"({"kind": "scale", "axis": 1})"},
             {"a = b * r.uniform(0.5, 2, (24, 6, 1))", R"({"kind": "scale", "axis": null})"},
             {"a = (b.view('u4') >> 16 << 16).view('f4')", R"({"kind": "noise", "fits": "bfloat16"})"},
             {"b = 1 + r.random(b.shape, 'f4'); a = (b.view('u4') >> 16 << 16).view('f4')",
              R"({"kind": "noise", "fits": "bfloat16"})"},
             {"a = b * (1 + 3e-4 * r.standard_normal(b.shape, 'f4'))", R"({"kind": "noise", "fits": "TF32"})"},
             {"b = r.standard_normal((3000, 700), 'f4'); a = b.copy(); a[131:2500, 77:600] *= r.random((2369, 523))",
              R"({"kind": "block", "ranges": [[131, 2500], [77, 600]]})"}}) {
        const Report cause = causeOf(script);
        const Report wanted = Report::parse(figures);
        for (const auto& [key, value] : wanted.items())
            EXPECT_EQ(cause.value(key, Report("missing")), value) << script << cause;
    }
}

TEST_F(Causes, TheSentencesSayWhatHappenedAndPromiseNoMoreThanIsTrue) {
    EXPECT_THAT(saidOf("a = b.reshape(24, 6, 2, 8).swapaxes(2, 3).reshape(b.shape)"),
                HasSubstr("'a b (c c0) -> a b (c0 c), c0=8'"));
    EXPECT_THAT(saidOf("a = b[:, [0, 4, 2, 3, 1, 5]]"), HasSubstr("1 and 4 are exchanged"));
    EXPECT_THAT(saidOf("a = b; b = np.maximum(a, 0)"), mentions("clamped", "Relu were missing"));
    EXPECT_THAT(saidOf("a = np.round(b * 25).astype('i1')"), mentions("25", "to within one step"));
    EXPECT_THAT(saidOf("a = (b + 40).astype('f2')"), HasSubstr("still miss the tolerance"));
    EXPECT_THAT(saidOf("a = (b * 30).astype('i4'); b = np.floor(b * 30).astype('i4')"),
                mentions("steps", "+1", "negative"));
    EXPECT_THAT(saidOf("b = (b * 30).astype('i4'); a = b + 1"), HasSubstr("steps"));
    EXPECT_THAT(saidOf("b = (b * 40).astype('i1'); a = b.view('u1')"), HasSubstr("wrap around"));
    EXPECT_THAT(saidOf("a = b + np.sin(5 * b) / 300"), HasSubstr("none"));
    EXPECT_THAT(saidOf("a = np.sort(b)"), HasSubstr("same_members"));
    EXPECT_THAT(saidOf("a = r.permutation(b.flatten()).reshape(b.shape).astype('f2')"),
                mentions("unrelated", "same values"));
    EXPECT_THAT(saidOf("unit = lambda x: x / np.linalg.norm(x, axis=-1, keepdims=True); a, b = "
                       "unit(r.standard_normal(b.shape)), unit(b)"),
                mentions("unrelated", "wrong input"));
}

TEST_F(Causes, ATriangleOrTwoRectanglesAreNoBlock) {
    for (const char* wrong : {"e[10:50, 10:50] = np.triu(1 + r.random((40, 40)))",
                              "e[10:25, 8:30] = e[40:55, 8:30] = 1 + r.random((15, 22))"})
        EXPECT_NE(causeOf(std::string("b = r.standard_normal((64, 64)); e = 0 * b; ") + wrong + "; a = b + e")["kind"],
                  "block")
            << wrong;
}

TEST_F(Causes, APlaceComesBeforeItsCause) {
    const Report findings = diffOf("a = b.copy(); a[20:] = 0")["findings"];
    ASSERT_EQ(findings.size(), 2);
    EXPECT_EQ(findings[0]["kind"], "slice");
    EXPECT_EQ(findings[1]["kind"], "constant");
}

TEST_F(Causes, CluesStateFactsWhereNoCauseFits) {
    const std::string scores = "b = r.standard_normal((4, 40, 40)).astype('f4'); e = r.standard_normal(b.shape); ";
    EXPECT_THAT(cluesOf(scores + "a = b + np.triu(e, 1)"), HasSubstr("above the diagonal"));
    EXPECT_THAT(cluesOf(scores + "a = b + e * np.arange(40)[:, None] / 50"), HasSubstr("grows along the row axis"));
    EXPECT_THAT(cluesOf(scores + "a = b + e / 3; a[:, ::9] = 0"),
                HasSubstr("Of 160 rows, the number that are all zero is 20 in actual, and 0 in expected"));
    EXPECT_THAT(cluesOf(scores + "b *= 3e4; a = b.astype('f2')"), HasSubstr("exceeds float16's range"));
    EXPECT_THAT(cluesOf(scores + "b[e > 0] = -1e4; a = np.where(e > 0, b, 8 * b)"), HasSubstr("are 8 times expected"));
    EXPECT_THAT(cluesOf(scores + "a = np.tanh(b)"), HasSubstr("errors mostly are too"));
    EXPECT_THAT(cluesOf(scores + "a = b + e"), HasSubstr("spread is 1.39"));
    EXPECT_THAT(cluesOf(scores + "a = abs(b)"), HasSubstr("only in their sign"));
    EXPECT_THAT(cluesOf("a = b.copy(); a[3, 2, 1] = 9"),
                HasSubstr("The one mismatch is at [3,2,1], where actual is 9"));
    EXPECT_THAT(cluesOf("a = r.standard_normal((2, 2304))"), HasSubstr("2 times as many"));
    EXPECT_THAT(cli("diff a.npy b.npy").out, HasSubstr("  clue  "));
    EXPECT_EQ(cluesOf("a = b / 2"), "[]");
}

}  // namespace
}  // namespace tilescope::test
