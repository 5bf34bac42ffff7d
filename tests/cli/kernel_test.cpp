// --baseline, and a kernel's own tiling.

#include <nlohmann/json.hpp>

#include "tests/support/files.h"

namespace tilescope::test {
namespace {

class KernelAuthor : public FileTest {
protected:
    void SetUp() override {
        python(R"(
r = np.random.default_rng(2)
b = r.standard_normal((300, 520), "f4")
np.save("b", b)
def off(share): return (b + share * r.standard_normal(b.shape)).astype("f2")
np.save("good", off(0.004)); np.save("close", off(0.006)); np.save("far", off(0.009)); np.save("rounded", off(0))
for name, value in ("spike", 0.2), ("nan", np.nan):
    a = off(0.004); a[5, 5] += value; np.save(name, a)
def spoil(name, *tiles, rows=64):
    a = b.copy()
    for tile in tiles: a[tile // 5 * 64:, tile % 5 * 128:][:rows, :128] += 1 + r.random()
    np.save(name, a)
a = np.load("good.npy"); a[:64, 128:256] *= 2; a[128:192, 128:256] *= 3; np.save("both", a)
spoil("core", 4, 12, 20); spoil("run", 8, 9, 10, 11); spoil("first", *range(8)); spoil("one", 6); spoil("row", 6, rows=1)
)");
    }
    nlohmann::json reportOf(const std::string& arguments) const {
        return nlohmann::json::parse(cli("diff --json " + arguments).out);
    }
};

TEST_F(KernelAuthor, ABaselineDecidesByTwoRatios) {
    EXPECT_EQ(cli("diff close.npy b.npy").status, 1);
    const nlohmann::json close = reportOf("close.npy b.npy --baseline good.npy");
    EXPECT_EQ(close["verdict"], "pass");
    EXPECT_NEAR(close["baseline"]["rel_l2_ratio"], 1.5, 0.02);
    EXPECT_NEAR(close["baseline"]["rel_l2"], 0.004, 1e-4);
    EXPECT_THAT(close["findings"], IsEmpty());
    for (const std::string name : {"far", "spike", "nan"})
        EXPECT_EQ(cli("diff " + name + ".npy b.npy --baseline good.npy").status, 1) << name;
    EXPECT_THAT(cli("diff far.npy b.npy --baseline good.npy --atol 1").out,
                mentions("FAIL: rel_l2 is 2.2", "No element misses"));
}

TEST_F(KernelAuthor, AnExactBaselineCountsAsHalfAStepAndAWrongOneIsDoubted) {
    const nlohmann::json report = reportOf("rounded.npy b.npy --baseline b.npy");
    EXPECT_EQ(report["verdict"], "pass");
    EXPECT_NEAR(report["baseline"]["rel_l2_ratio"], report["metrics"]["rel_l2"].get<double>() * 2048, 1e-9);
    EXPECT_THAT(cli("diff far.npy b.npy --baseline good.npy --baseline-view=-x").err, HasSubstr("far off itself"));
    const Outcome cut = cli("diff far.npy b.npy --baseline good.npy --baseline-view 'x[1:]'");
    EXPECT_EQ(cut.status, 2);
    EXPECT_THAT(cut.err, mentions("good.npy", "does not line up"));
}

TEST_F(KernelAuthor, ARunIsJudgedTensorByTensor) {
    runShell(
        "mkdir a g base; for n in x y z; do cp b.npy g/$n.npy; cp good.npy base/$n.npy; cp close.npy a/$n.npy; done",
        scratch.path());
    EXPECT_THAT(cli("diff a g --baseline base").out, mentions("PASS", "times the baseline's"));
    runShell("cp far.npy a/y.npy; rm base/z.npy", scratch.path());
    const nlohmann::json report = reportOf("a g --baseline base --report r.csv");
    EXPECT_EQ(report["first_divergence"], "y");
    EXPECT_GT(report["pairs"][1]["baseline"]["rel_l2_ratio"], 2);
    EXPECT_THAT(report["command"].get<std::string>(), HasSubstr("--baseline base/y.npy"));
    EXPECT_THAT(report["warnings"].dump(), mentions("z.npy", "the tolerance decides"));
    EXPECT_THAT(contentsOf(scratch / "r.csv"), mentions("BaselineRelL2Ratio", ",2.2"));
}

TEST_F(KernelAuthor, AFindingSpeaksOfTilesAndCores) {
    const auto said = [&](const std::string& name, const std::string& options) {
        return cli("diff " + name + ".npy b.npy --tiling 64x128 " + options).out;
    };
    EXPECT_THAT(said("core", "--cores 8"), HasSubstr("only in the tiles of core 4 (tile 4, 12 and 20 of 25)"));
    EXPECT_THAT(said("run", "--cores 8 --deal blocks"), HasSubstr("only in the tiles of core 2"));
    EXPECT_THAT(said("both", "--cores 10 --baseline good.npy"),
                mentions("tile 1 and 11 of 25", "the baseline excuses"));
    EXPECT_THAT(reportOf("far.npy b.npy --tiling 64x128 --baseline good.npy")["tiles"]["failing"], testing::SizeIs(25));
    EXPECT_THAT(reportOf("close.npy b.npy --tiling 64x128 --baseline good.npy")["tiles"]["failing"], IsEmpty());
    EXPECT_THAT(said("first", "--cores 8"), HasSubstr("in round 0"));
    EXPECT_THAT(said("one", "--cores 4"), HasSubstr("tile 6 of 25, on core 2"));
    EXPECT_THAT(said("row", ""),
                mentions("clue       All 128 mismatches lie in the kernel's tile 6", "row 64, column 128–255"));
    EXPECT_EQ(reportOf("one.npy b.npy --tiling 64x128 --cores 4")["tiles"]["failing"],
              nlohmann::json::parse(R"([{"tile": 6, "core": 2, "mismatches": 8192}])"));
}

TEST_F(KernelAuthor, ATilingThatCannotBeIsRefused) {
    for (const auto& [options, word] : {std::pair("--tiling 2x2x2", "more axes"),
                                        {"--tiling 0x4", "size of a tile"},
                                        {"--cores 8", "--tiling"},
                                        {"--tiling 4 --cores 0", "cores"},
                                        {"--tiling 4 --cores 2 --deal fairly", "rounds or blocks"}}) {
        const Outcome outcome = cli(std::string("diff one.npy b.npy ") + options);
        EXPECT_EQ(outcome.status, 2) << options;
        EXPECT_THAT(outcome.err, HasSubstr(word));
    }
}

}  // namespace
}  // namespace tilescope::test
