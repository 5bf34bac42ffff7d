#include <csignal>
#include <nlohmann/json.hpp>

#include "tests/support/expect.h"

namespace tilescope::test {
namespace {

using Json = nlohmann::json;

class Cli : public testing::Test {
protected:
    Cli() {
        const Shape shape{1, 20, 2, 3};
        const ValueAt faulty = [&](const Index& at) { return at == Index{0, 17, 1, 2} ? -1 : rampOver(shape)(at); };
        scratch.dump("dump", {tensorOf(DType::Float16, layoutOf("NC1HWC0", shape), rampOver(shape), std::byte{1})},
                     {tensorOf(DType::Float16, layoutOf("NC1HWC0", shape), faulty)});
        scratch.npy("golden.npy", tensorOf(DType::Float32, layoutOf("ND", shape), rampOver(shape)));
    }
    Outcome run(const std::string& arguments) const { return runShell("tilescope-cli " + arguments, scratch.path()); }
    Json report(const std::string& arguments, int status = 0) const {
        const Outcome outcome = run(arguments + " --json");
        EXPECT_EQ(outcome.status, status) << outcome.err;
        return Json::parse(outcome.out);
    }
    static void expectKeys(const Json& found, const char* expected) {
        const Json wanted = Json::parse(expected);
        for (const auto& [key, value] : wanted.items()) EXPECT_EQ(found.value(key, Json("missing")), value) << key;
    }

    Scratch scratch;
};

TEST_F(Cli, InfoListsTensorsWithTheirStatistics) {
    const Json tensors = report("info dump --stats")["tensors"];
    ASSERT_EQ(tensors.size(), 2);
    expectKeys(tensors[0],
               R"({"name": "input.0", "dtype": "float16", "layout": "NC1HWC0", "origin": "NCHW", "shape": [1, 20, 2, 3],
                               "storage_shape": [1, 2, 2, 3, 16]})");
    expectKeys(tensors[0]["stats"],
               R"({"min": 0, "max": 119, "mean": 59.5, "nan": 0, "inf": 0, "padding": 72, "dirty_padding": 72})");
    EXPECT_THAT(run("inf dump").err, mentions("expected a command, found 'inf'"));
    EXPECT_THAT(run("info dump").out, mentions("output.0", "float16 NCHW 1×20×2×3", "NC1HWC0"));
}

TEST_F(Cli, InfoListsATensorThatIsCutOff) {
    resize_file(scratch / "dump", file_size(scratch / "dump") - 1);
    const Json tensors = report("info dump")["tensors"];
    EXPECT_FALSE(tensors[0].contains("error"));
    EXPECT_THAT(tensors[1]["error"].get<std::string>(), HasSubstr("cut short"));
}

TEST_F(Cli, ConvertWritesTheLogicalTensorByDefault) {
    EXPECT_EQ(run("convert dump::input.0 --cast fp32 -o out.npy --threads 1").status, 0);
    EXPECT_EQ(contentsOf(scratch / "out.npy"), contentsOf(scratch / "golden.npy"));
    expectKeys(report("convert golden.npy --layout NCHW --to fracz --to-c0 8 -o out.h5")["tensors"][0],
               R"({"storage_shape": [18, 1, 16, 8], "c0": 8})");
    EXPECT_EQ(run("diff out.h5 golden.npy").status, 0);
    EXPECT_EQ(run("convert dump --to same -o all.h5").status, 0);
    expectKeys(report("info all.h5::output.0")["tensors"][0], R"({"layout": "NC1HWC0", "shape": [1, 20, 2, 3]})");
}

TEST_F(Cli, DiffExitsByItsVerdict) {
    expectKeys(report("diff dump::input.0 golden.npy"),
               R"({"verdict": "pass", "count": 120, "mismatches": 0, "rtol": 0.001, "non_finite_mismatches": 0})");
    expectKeys(report("diff dump::output.0 golden.npy", 1),
               R"({"verdict": "fail", "mismatches": 1, "worst": {"index": [0, 17, 1, 2], "a": -1, "b": 107}})");
    expectKeys(report("diff dump::output.0 golden.npy --allow 0.01"), R"({"verdict": "pass", "mismatches": 1})");
    expectKeys(report("diff dump::output.0 golden.npy --b-layout NHWC", 1),
               R"({"verdict": "shape_mismatch", "metrics": null})");
    EXPECT_THAT(run("diff dump::output.0 golden.npy").out,
                mentions("FAIL: 1 of 120", "[n0 c17 h1 w2]", "all match from atol 108"));
}

TEST_F(Cli, JsonHasNullForWhatIsNotFiniteAndSurvivesAnyName) {
    scratch.npy("\xFF\x1B.npy", tensorOf(DType::Float32, {kNan}));
    scratch.npy("one.npy", tensorOf(DType::Float32, {1}));
    const Json json = report("diff \xFF\x1B.npy one.npy", 1);
    EXPECT_TRUE(json["worst"]["a"].is_null() && json["metrics"]["cosine"].is_null());
    EXPECT_THAT(run("info \xFF\x1B.npy").out, HasSubstr("\\x1b"));
}

TEST_F(Cli, LocateGoesBothWays) {
    const std::string tensor = "locate --layout 5HD --dtype fp16 --shape 1x20x14x14 ";
    expectKeys(report(tensor + "--index 0,17,1,2"),
               R"({"storage_index": [0, 1, 1, 2, 1], "offset": 3393, "byte_offset": 6786})");
    expectKeys(report(tensor + "--offset 3393"), R"({"index": [0, 17, 1, 2], "storage_shape": [1, 2, 14, 14, 16]})");
    expectKeys(report(tensor + "--offset 3396"), R"({"index": null})");
    expectKeys(report("locate --dtype int4 --shape 4 --index 3"), R"({"byte_offset": 1, "nibble": "high"})");
}

TEST_F(Cli, Img2colWritesTheMatrixInItsLayout) {
    expectKeys(
        report("img2col dump::input.0 --kernel 2,3 --pad-mode SAME --pad-value -1 -o m.h5"),
        R"({"layout": "FRACTAL_NZ", "shape": [6, 192], "storage_shape": [12, 1, 16, 16], "output_size": [2, 3], "pads": [0, 1, 1, 1]})");
    const Tensor matrix = openTensor(scratch / "m.h5");
    EXPECT_EQ(std::pair(matrix.elementAt({0, 1}).value(), matrix.elementAt({0, 17}).value()), std::pair(-1.0, 6.0));
}

TEST_F(Cli, BadInputExits2WithItsCauseAndWritesNothing) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "convert"},
        {"info missing.npy", "missing.npy"},
        {"convert . -o all.npy", "folder"},
        {"info dump --nonsense", "--nonsense"},
        {"info dump --threads 0", "--threads"},
        {"convert dump -o out.npy", "output.0"},
        {"convert golden.npy", "--output"},
        {"convert golden.npy --to NC1HWC0 -o out.npy", "--layout"},
        {"convert golden.npy --to NC1HWC9 -o out.npy", "NC1HWC9"},
        {"convert golden.npy -o golden.npy", "also the input"},
        {"diff golden.npy golden.npy --rtol -1", "--rtol"},
        {"diff golden.npy golden.npy --allow 5", "share"},
        {"locate --dtype fp16 --shape 2,3", "--index"},
        {"img2col dump::input.0 --kernel 3 -o out.npy", "kernel"},
        {"img2col dump::input.0 --kernel 1,1,1 -o out.npy", "1 or 2 numbers"},
        {"img2col dump::input.0 --kernel 1 --pad 1 --pad-mode SAME -o out.npy", "--pad-mode"},
        {"img2col golden.npy --kernel 1 -o out.npy", "spatial"},
    };
    for (const auto& [arguments, cause] : cases) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(std::pair(outcome.status, outcome.out), std::pair(2, std::string())) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
    }
    EXPECT_THAT(scratch.names(), ElementsAre("dump", "golden.npy"));
}

TEST_F(Cli, AWriteThatRunsOutOfRoomLeavesNothing) {
    for (const std::string output : {"out.npy", "out.h5"}) {
        const Outcome outcome =
            runShell("ulimit -f 8; tilescope-cli convert golden.npy --to NZ -o " + output, scratch.path());
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(output));
    }
    EXPECT_THAT(scratch.names(), ElementsAre("dump", "golden.npy"));
}

TEST_F(Cli, ASignalDuringAnExportLeavesNothing) {
    resize_file(scratch.write("huge.bin", ""), uintmax_t{1} << 36);
    const Outcome outcome = runShell(
        "tilescope-cli convert huge.bin --dtype fp32 --cast int4 -o out.bin & "
        "until ls -a | grep -q tmp || ! kill -0 $!; do :; done; kill $!; wait $!",
        scratch.path());
    EXPECT_EQ(outcome.status, 128 + SIGTERM);
    EXPECT_THAT(scratch.names(), ElementsAre("dump", "golden.npy", "huge.bin"));
}

TEST_F(Cli, EveryCommandHasHelpWithAnExample) {
    for (const std::string command : {"info", "convert", "diff", "locate", "img2col", "example"}) {
        EXPECT_THAT(run(command + " --help").out,
                    mentions("tilescope-cli " + command + " ", "Example", "--json", "--threads"));
    }
}

TEST_F(Cli, TheExampleFailsInItsLastBlockOfChannels) {
    const Json example = report("example -o demo");
    const Json diff =
        report("diff " + example["actual"].get<std::string>() + " " + example["expected"].get<std::string>(), 1);
    EXPECT_GE(diff["worst"]["index"][1], 32);
    EXPECT_THAT(diff["mismatches"].get<int>(), testing::AllOf(testing::Gt(7 * 28 * 28), testing::Le(8 * 28 * 28)));
}

TEST_F(Cli, AFullDiskForItsWordsAndTooLittleMemoryAreErrors) {
    EXPECT_EQ(run("diff golden.npy golden.npy >/dev/full 2>&1").status, 2);
    EXPECT_THAT(run("diff golden.npy golden.npy >/dev/full").err, HasSubstr("cannot write the result"));
    EXPECT_EQ(run("info missing 2>/dev/full").status, 2);
    EXPECT_THAT(messageOf(std::bad_alloc()), HasSubstr("not enough memory"));
}

TEST_F(Cli, NoNameForgesALineOrSteersTheTerminalAndItsCommandStillWorks) {
    runPython(R"(
for value in 1, 2: np.savez(str(value), **{"x\nPASS: all\x9b2J\t'y": [value], "other": [0]}))",
              scratch.path());
    for (const char* arguments :
         {"diff 1.npz 2.npz", "info 1.npz --stats", "convert 1.npz -o out/", "info 1.npz::none", "info 1.npz --json"}) {
        const Outcome outcome = run(arguments);
        EXPECT_THAT(
            outcome.out + outcome.err,
            testing::AllOf(HasSubstr("PASS: all"),
                           testing::Not(testing::AnyOf(HasSubstr("\nPASS"), HasSubstr("\xC2\x9B"), HasSubstr("\t")))))
            << arguments;
    }
    const std::string text = run("diff 1.npz 2.npz").out;
    const std::string shown = text.substr(text.rfind("tilescope ") + 10);
    EXPECT_EQ(report("diff " + shown.substr(0, shown.size() - 1), 1)["mismatches"], 1);
}

TEST_F(Cli, AFileNamedInGbkGoesIntoEveryFormat) {
    scratch.npy("in/\xC8\xA8\xD6\xD8.npy", tensorOf(DType::Int8, {5}));
    for (const std::string output : {"st/ --format safetensors", "h5/ --format h5", "all.safetensors", "all.npz"}) {
        const Outcome outcome = run("convert in -o " + output);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(report("info --stats " + output.substr(0, output.find(' ')))["tensors"][0]["stats"]["max"], 5);
    }
}

TEST_F(Cli, ARawGoldenIsReadLikeTheRawOutputBesideIt) {
    scratch.write("output.bin", storageOf(tensorOf(DType::Float16, {1, 2, 3, 4})));
    scratch.write("golden.bin", storageOf(tensorOf(DType::Float16, {1, 2, 3, 5})));
    const Json json = report("diff output.bin golden.bin --a-dtype fp16 --a-shape 2,2", 1);
    expectKeys(json, R"({"mismatches": 1, "worst": {"index": [1, 1], "a": 4, "b": 5}})");
    EXPECT_THAT(json["warnings"].dump(), HasSubstr("read like the other side"));
    scratch.write("golden.bin", storageOf(tensorOf(DType::Float32, {1, 2, 3, 4})));
    EXPECT_THAT(run("diff output.bin golden.bin --a-dtype fp16 --a-shape 2,2").err, HasSubstr("dtype"));
}

TEST_F(Cli, ZerosThatMatchOnlyBecauseTheirTypeIsTooCoarseWarn) {
    scratch.npy("zeros.npy", tensorOf(DType::Float16, {0, 0}));
    scratch.npy("tiny.npy", tensorOf(DType::Float32, {1e-9, -2e-9}));
    EXPECT_THAT(report("diff zeros.npy tiny.npy")["warnings"].dump(), mentions("float16", "says nothing"));
    EXPECT_THAT(report("diff zeros.npy zeros.npy")["warnings"], IsEmpty());
}

}  // namespace
}  // namespace tilescope::test
