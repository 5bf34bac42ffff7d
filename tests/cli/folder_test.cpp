#include <atomic>
#include <nlohmann/json.hpp>

#include "core/file/unique_names.h"
#include "core/io/export.h"
#include "tests/support/files.h"

namespace tilescope::test {
namespace {

class Folder : public FileTest {
protected:
    Folder() {
        const Shape shape{1, 20, 2, 3};
        scratch.dump("run/0/Add.a.1.5.100", {tensorOf(DType::Int32, {4, 5})},
                     {tensorOf(DType::Float16, layoutOf("NC1HWC0", shape), rampOver(shape))});
        scratch.write("run/w.npz", contentsOf(sample("deflated.npz")));
        for (const char* other : {"notes.txt", "dump.json", "run.log", "LICENSE"})
            scratch.write(std::string("run/") + other, "some words");
    }
    std::string files(const std::string& folder) const {
        return runShell("find " + folder + " ! -type d | LC_ALL=C sort | xargs", scratch.path()).out;
    }
};

TEST_F(Folder, ConvertsIntoContainersThatOtherProgramsOpen) {
    for (const char* output : {"all.npz", "all.h5"})
        ASSERT_EQ(cli(std::string("convert run --to NHWC -o ") + output).status, 0);
    EXPECT_EQ(python(R"(
import h5py, zipfile
assert zipfile.ZipFile("all.npz").testzip() is None
for file in np.load("all.npz"), h5py.File("all.h5"):
    print(file["0/Add.a.1.5.100.output.0"][0, 1, 2, 19], file["0/Add.a.1.5.100.input.0"][1], file["w/层/b"][2, 3])
)"),
              "119.0 5 23.0\n119.0 5 23.0\n");
}

TEST_F(Folder, ConvertsIntoAFolderAndLeavesItsOtherFiles) {
    scratch.write("out/keep", "kept");
    ASSERT_EQ(cli("convert run -o out").status, 0);
    EXPECT_EQ(files("out"),
              "out/0/Add.a.1.5.100.input.0.npy out/0/Add.a.1.5.100.output.0.npy out/keep out/w/a.npy out/w/层/b.npy\n");
    EXPECT_EQ(read(scratch / "out/0/Add.a.1.5.100.output.0.npy")[119], 119);
    ASSERT_EQ(cli("convert run/w.npz -o text/ --format csv").status, 0);
    EXPECT_EQ(files("text"), "text/a.csv text/层/b.csv\n");
    EXPECT_THAT(cli("convert out -o out/").err, HasSubstr("also the input"));
    EXPECT_THAT(cli("convert run -o one.npy").err, HasSubstr("is a folder"));
}

TEST_F(Folder, AConvertedCopyDropsTheLayoutFromItsName) {
    const Shape shape{1, 16, 2, 3};
    scratch.npy("ms/Add.a.1.5.100.output.0.NC1HWC0.npy",
                tensorOf(DType::Float16, layoutOf("NC1HWC0", shape), rampOver(shape)));
    cli("convert ms -o out/all/");
    cli("convert ms/* -o out/one/");
    EXPECT_EQ(files("out"), "out/all/Add.a.1.5.100.output.0.npy out/one/Add.a.1.5.100.output.0.npy\n");
}

TEST_F(Folder, NamesStayInsideTheOutputAndNeverShareAFile) {
    python(
        R"(np.savez("t.npz", **{name: [i] for i, name in enumerate(["../x", "__/x", "/x", "x", "X", "x.npy/y", "."])}))");
    ASSERT_EQ(cli("convert t.npz -o deep/out/").status, 0);
    EXPECT_EQ(files("deep"),
              "deep/out/X~3.npy deep/out/_.npy deep/out/__/x.npy deep/out/__~2/x.npy deep/out/x.npy "
              "deep/out/x.npy~2/y.npy deep/out/x~2.npy\n");
    EXPECT_THAT(read(scratch / "deep/out/x~2.npy"), ElementsAre(3));
    ASSERT_EQ(cli("convert t.npz -o t.h5").status, 0);
    EXPECT_EQ(namesIn(scratch / "t.h5").size(), 7);
    UniqueNames names(UniqueNames::Rule::Files);
    EXPECT_LE(names.claim(std::string(300, 'a'), ".safetensors").size(), 255);
}

TEST_F(Folder, AnUnreadableFileIsRefusedOrLeftOutButNeverPassesSilently) {
    scratch.write("run/0/Relu.b.2.5.101", "damaged");
    EXPECT_THAT(cli("convert run -o out/").err, mentions("Relu.b.2.5.101", "--skip-unreadable"));
    EXPECT_FALSE(exists(scratch / "out"));
    const Outcome skipping = cli("convert run -o out.npz --skip-unreadable");
    EXPECT_THAT(skipping.err, mentions("Relu.b.2.5.101", "left out"));
    EXPECT_EQ(namesIn(scratch / "out.npz").size(), 4);
    EXPECT_EQ(nlohmann::json::parse(cli("info run --json").out)["unreadable"], 1);
}

TEST_F(Folder, AFileThatIsLeftOutIsStillAnInput) {
    const Path damaged = scratch.write("run/damaged.npz", "damaged");
    EXPECT_THAT(cli("convert run -o run/damaged.npz --skip-unreadable").err, HasSubstr("also the input"));
    EXPECT_EQ(contentsOf(damaged), "damaged");
}

TEST_F(Folder, AFullDiskLeavesTheOldOutputAndNothingElse) {
    python("np.save('run/big.npy', np.zeros(100_000))");
    for (const std::string name : {"old.npz", "old.h5", "old.safetensors", "old/"}) {
        const Path old = scratch.write("out/" + name + (name == "old/" ? "w/a.npy" : ""), "old");
        const std::string before = runShell("find out", scratch.path()).out;
        const Outcome outcome = runShell("ulimit -f 100; tilescope-cli convert run -o out/" + name, scratch.path());
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, mentions("out/" + name, "too large"));
        EXPECT_EQ(contentsOf(old), "old");
        EXPECT_EQ(runShell("find out", scratch.path()).out, before);
    }
}

TEST_F(Folder, CancellingHalfwayLeavesNothing) {
    for (const char* name : {"out.npz", "out.safetensors", "out/deeper/"}) {
        std::atomic<double> done = 0;
        const Task task{[&] { return done > 0.4; }, [&](double share) { done = share; }};
        EXPECT_THROW(exportFolder(scratch / "run", {}, {}, scratch / name, task), Cancelled);
        EXPECT_LT(done, 1);
        EXPECT_THAT(scratch.names(), ElementsAre("run"));
    }
}

TEST_F(Folder, MoreFilesThanDescriptorsAndALinkBackUpStopNothing) {
    for (int i = 0; i < 100; ++i) scratch.write(fmt::format("run/raw/{}.bin", i), "ab");
    create_directory_symlink("..", scratch / "run/raw/up");
    const Outcome outcome =
        runShell("ulimit -n 32; tilescope-cli convert run --dtype int16 -o all.safetensors", scratch.path());
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(namesIn(scratch / "all.safetensors").size(), 104);
    EXPECT_EQ(openTensor(scratch / "all.safetensors", "w/a").dtype, DType::Float32) << "--dtype is for the raw files";
}

TEST_F(Folder, InfoNamesTheFirstOperatorThatGivesNaNOnAnyDevice) {
    const auto first = [&] { return nlohmann::json::parse(cli("info run --stats --json").out).at("first_non_finite"); };
    const Tensor bad = tensorOf(DType::Float16, {1, kNan});
    scratch.dump("run/0/Select.masked.2.5.101", {tensorOf(DType::Float16, {-kInf})}, {tensorOf(DType::Float16, {0})});
    EXPECT_TRUE(first().is_null());
    scratch.dump("run/0/Mul.later.3.5.103", {bad}, {bad});
    scratch.dump("run/1/Div.origin.9.5.102", {}, {bad});
    EXPECT_EQ(first(), "origin");
    EXPECT_THAT(cli("info run --stats").out, HasSubstr("tilescope run/1/Div.origin.9.5.102::output.0"));
}

TEST_F(Folder, EveryCommandNamesTheFilesThatItPassesOver) {
    scratch.write("run/weights.dat", "abcd");
    for (const char* arguments : {"diff run run", "info run", "convert run -o out.npz"})
        EXPECT_THAT(cli(arguments).err, mentions("passed over", "weights.dat", "notes.txt")) << arguments;
}

}  // namespace
}  // namespace tilescope::test
