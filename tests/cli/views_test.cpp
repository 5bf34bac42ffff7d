#include <nlohmann/json.hpp>

#include "tests/support/expect.h"

namespace tilescope::test {
namespace {

class CliViews : public testing::Test {
protected:
    CliViews() {
        runPython(R"(
x = np.random.default_rng(1).standard_normal((2, 4, 4, 8)).astype("f4")
np.save("bnsd", x.astype("f2"))
np.save("bsnd", x.transpose(0, 2, 1, 3).copy())
x.astype("f2").tofile("bnsd.bin")
np.pad(x.astype("f2"), [(0, 0), (0, 0), (0, 1), (0, 8)], constant_values=9).tofile("padded.bin")
np.save("scale", np.full(8, 2, "f4")))",
                  scratch.path());
    }
    Outcome run(const std::string& arguments) const { return runShell("tilescope-cli " + arguments, scratch.path()); }
    nlohmann::json report(const std::string& arguments) const {
        return nlohmann::json::parse(run(arguments + " --json").out);
    }

    Scratch scratch;
};

TEST_F(CliViews, SidesWithTheSameNamesMeetByName) {
    const Outcome unnamed = run("diff bnsd.npy bsnd.npy");
    EXPECT_EQ(unnamed.status, 1);
    EXPECT_THAT(unnamed.out, HasSubstr("--a-view 'x.swapaxes(1, 2)'"));
    EXPECT_EQ(run("diff bnsd.npy bsnd.npy --a-view 'x.swapaxes(1, 2)'").status, 0);
    const Outcome named = run("diff bnsd.npy bsnd.npy --a-axes B,N,S,D --b-axes BSND");
    EXPECT_EQ(named.status, 0);
    EXPECT_THAT(named.out, testing::ContainsRegex(R"(\[b[0-9] n[0-9] s[0-9] d[0-9]\])"));
    EXPECT_THAT(run("info bnsd.npy --axes B,S").err, HasSubstr("B,S names 2 axes, but 2×4×4×8 has 4"));
    ASSERT_EQ(run("convert bnsd.npy --layout NCHW --to NC1HWC0 -o blocked.h5").status, 0);
    EXPECT_EQ(run("diff blocked.h5 bsnd.npy --a-axes B,N,S,D --b-axes B,S,N,D").status, 0);
    // Names that a transposition has carried along do not undo it.
    EXPECT_EQ(run("diff bnsd.npy bsnd.npy --layout NCHW --a-view 'x.swapaxes(1, 2)'").status, 0);
}

TEST_F(CliViews, TheToleranceFollowsTheSourcesType) {
    const double ofHalves = report("diff bnsd.npy bnsd.npy")["rtol"];
    EXPECT_EQ(report("diff bnsd.npy bsnd.npy --a-view 'x.swapaxes(1, 2) * 2' --b-view 'x * 2'")["rtol"], ofHalves);
    EXPECT_EQ(report(R"sh(diff "=load('bnsd.npy') * 1" '=zeros((2, 4, 4, 8))')sh")["rtol"], ofHalves);
    EXPECT_LT(report("diff bsnd.npy bsnd.npy --view 'x * 2'")["rtol"], ofHalves);
}

TEST_F(CliViews, RawBytesTakeTheirShapeFromAViewOrFromTheOtherSide) {
    EXPECT_EQ(run("diff padded.bin bnsd.npy --dtype float16 --a-view 'x.reshape(2, 4, 5, 16)[..., :4, :8]'").status, 0);
    EXPECT_EQ(run("diff bnsd.bin bsnd.npy --dtype float16 --b-view 'x.swapaxes(1, 2)'").status, 0);
    EXPECT_EQ(report("diff bnsd.bin bnsd.npy --view 'x[1, :3]'")["count"], 96);
    EXPECT_EQ(run(R"sh(diff "=load('bnsd.bin', dtype=float16).reshape(2, 4, 4, 8)" bnsd.npy)sh").status, 0);
}

TEST_F(CliViews, ALoadedFileIsNeverOverwritten) {
    std::filesystem::copy_file(scratch / "scale.npy", scratch / "s.csv");
    for (const char* command :
         {R"sh(convert bnsd.npy --view "x * load('scale.npy')" -o scale.npy)sh",
          R"sh(convert "=load('scale.npy') * 2" -o scale.npy)sh",
          R"sh(diff bnsd.npy bnsd.npy --b-view "x * load('s.csv')" --report s.csv)sh",
          R"sh(diff . . --view "x * load('s.csv')" --report s.csv)sh",
          R"sh(img2col bnsd.npy --layout NCHW --view "x * load('scale.npy')" --axes NCHW --kernel 1 -o scale.npy)sh"}) {
        EXPECT_THAT(run(command).err, HasSubstr("also the input")) << command;
        EXPECT_EQ(contentsOf(scratch / "scale.npy"), contentsOf(scratch / "s.csv"));
    }
}

TEST_F(CliViews, AnExportKeepsItsOwnLayoutAndItsNames) {
    for (const std::string file : {"kept.h5", "kept.safetensors"}) {
        ASSERT_EQ(
            run("convert bnsd.npy --view 'x[1].flatten(0, 1)' --axes token,D --to 'Sw<1,2,1> o (16,8):(8,1)' -o " +
                file)
                .status,
            0);
        const nlohmann::json tensor = report("info " + file)["tensors"][0];
        EXPECT_EQ(tensor["layout"], "Sw<1,2,1> o (16,8):(8,1)");
        EXPECT_EQ(tensor["axes"], nlohmann::json({"token", "D"}));
        EXPECT_EQ(run("diff " + file + " bnsd.npy --b-view 'x[1].reshape(16, 8)' --rtol 0 --atol 0").status, 0);
    }
}

TEST_F(CliViews, MetadataOfVersion2Opens) {
    for (const std::string extension : {"h5", "safetensors"}) {
        const Tensor tensor = openTensor(Path(TILESCOPE_TEST_DATA) / ("format-2." + extension));
        EXPECT_EQ(tensor.layout.text(), "Sw<1,1,2> o (2,3):(8,1)");
        EXPECT_EQ(tensor.layout.axes().text(), "token,D");
        EXPECT_THAT(valuesOf(tensor), ElementsAre(1, 2, 3, 4, 5, 6));
    }
}

TEST_F(CliViews, AViewReachesEachTensorOfARunAndItsReport) {
    runPython(R"(
np.savez("a", p=np.arange(6.0), q=np.ones(4))
np.savez("b", p=[0, 1, 2, 3, 4, 9.0], q=[1, 1, 1, 7.0]))",
              scratch.path());
    EXPECT_EQ(run("diff a.npz b.npz").status, 1);
    EXPECT_EQ(run("diff a.npz b.npz --view 'x[:-1]' --report r.html").status, 0);
    EXPECT_THAT(contentsOf(scratch / "r.html"), HasSubstr("x[:-1]"));
    EXPECT_EQ(run("diff a.npz b.npz --view 'x[-2:]' --report r.html").status, 1);
    EXPECT_THAT(contentsOf(scratch / "r.html"), mentions("x[-2:]", "1 of 2"));
}

}  // namespace
}  // namespace tilescope::test
