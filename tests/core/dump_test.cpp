#include "core/io/folder.h"
#include "core/io/reading.h"
#include "tests/support/expect.h"
#include "tests/support/protobuf.h"

namespace tilescope::test {
namespace {

using namespace protobuf;

enum Code : uint8_t { kNchw = 0, kNhwc = 1, kNd = 2, k5hd = 3, kFractalZ = 4, kNz = 29 };

struct Entry {
    Tensor tensor;
    uint64_t format;
    std::optional<Shape> original = tensor.shape();
    std::optional<uint64_t> origin = std::nullopt;
    uint64_t type = 2;
    size_t slack = 0;

    std::string payload() const { return storageOf(tensor) + std::string(slack, 'x'); }
    std::string start() const { return number(1, type) + number(2, format) + dims(3, tensor.layout.storageShape()); }
    std::string asInput() const {
        return nested(4, start() + number(5, payload().size()) + (original ? dims(6, *original) : ""));
    }
    std::string asOutput() const {
        return nested(3, start() + (origin ? nested(4, number(4, *origin)) : "") + number(6, payload().size()) +
                             (original ? dims(7, *original) : ""));
    }
};

Tensor ramp(std::string_view format, const Shape& shape, std::string_view origin = "", const TileChoice& tiles = {}) {
    return tensorOf(DType::Float16, layoutOf(format, shape, origin, tiles), rampOver(shape), std::byte{0x7F});
}

class Dump : public testing::Test {
protected:
    Path write(const std::vector<Entry>& inputs, const std::vector<Entry>& outputs) const {
        std::string header = nested(1, "2.0") + nested(6, "conv/1");
        std::string payloads;
        for (const Entry& output : outputs) header += output.asOutput();
        for (const Entry& input : inputs) header += input.asInput();
        for (const auto* side : {&inputs, &outputs}) {
            for (const Entry& entry : *side) payloads += entry.payload();
        }
        return scratch.write("Conv2D.conv_1.2.5.1700000000000002", framed(header, payloads));
    }
    Reading readInput(const Entry& input, const std::vector<Entry>& outputs = {},
                      const ReadOptions& options = {}) const {
        return interpret(Source::open({write({input}, outputs), "input.0"}, options));
    }

    Scratch scratch;
};

TEST_F(Dump, InputsComeFirstAndEachStepsByItsSize) {
    const Entry input{.tensor = ramp("NC1HWC0", {1, 20, 2, 3}), .format = k5hd, .slack = 32};
    const Entry output{.tensor = ramp("NZ", {5, 40}, "", {.c0 = 8, .m0 = 32}), .format = kNz};
    const Path path = write({input}, {output});
    EXPECT_EQ(TensorFile::open(path)->operatorName, "conv/1");
    EXPECT_EQ(valuesOf(openTensor(path, "input.0")), valuesOf(input.tensor));
    EXPECT_EQ(valuesOf(openTensor(path, "output.0")), valuesOf(output.tensor));
    EXPECT_THAT(errorOf([&] { openTensor(path); }), mentions("input.0", "output.0"));
    EXPECT_THAT(errorOf([&] { openTensor(path, "output.1"); }), mentions("output.1", "input.0"));
}

TEST_F(Dump, GroupsMayLieInTheFormatsHighBits) {
    const Reading reading =
        readInput({ramp("FRACTAL_Z", {32, 1, 3, 3}, "", {.groups = 32}), kFractalZ | 32 << 8 | 5 << 24});
    EXPECT_EQ(reading.layout.text(), "FRACTAL_Z (C0 16, 32 groups)");
}

TEST_F(Dump, TheOriginIsTheFirstThatFitsAndAGuessSaysSo) {
    const Reading inferred = readInput({ramp("NC1HWC0", {1, 2, 3, 20}, "NHWC"), k5hd});
    EXPECT_EQ(inferred.layout.axes().text(), "NHWC");
    EXPECT_THAT(textsOf(inferred.warnings), IsEmpty());

    const Entry cube{ramp("NC1HWC0", {1, 4, 4, 4}, "NHWC"), k5hd};
    const Reading guessed = readInput(cube);
    EXPECT_EQ(guessed.layout.axes().text(), "NCHW");
    EXPECT_THAT(textsOf(guessed.warnings), ElementsAre(mentions("guess", "NHWC")));
    const Entry recorded{.tensor = cube.tensor, .format = k5hd, .origin = kNhwc};
    EXPECT_EQ(readInput(cube, {recorded}).layout.axes().text(), "NHWC");
    EXPECT_THAT(textsOf(interpret(Source::open({write({}, {recorded}), "output.0"})).warnings), IsEmpty());
    EXPECT_THAT(readInput(cube, {}, optionsOf({{"origin", "NHWC"}})).warnings, IsEmpty());
}

TEST_F(Dump, AShortShapeMayMeanOtherAxes) {
    const Reading reading =
        readInput({.tensor = ramp("NC1HWC0", {3, 20, 1, 1}), .format = k5hd, .original = Shape{3, 20}});
    EXPECT_EQ(reading.layout.axes().letters(), "NC");
    EXPECT_THAT(textsOf(reading.warnings), Contains(HasSubstr("read as NC")));
}

TEST_F(Dump, AShapeThatFitsNoOriginIsNeverCropped) {
    const Entry lying{.tensor = ramp("NC1HWC0", {1, 40, 2, 3}), .format = k5hd, .original = Shape{1, 20, 2, 3}};
    EXPECT_THAT(errorOf([&] { readInput(lying); }), mentions("input.0", "1×2×2×3×16", "1×3×2×3×16"));
    EXPECT_EQ(readInput(lying, {}, optionsOf({{"layout", "ND"}})).layout.shape(), Shape({1, 3, 2, 3, 16}));
}

TEST_F(Dump, OptionsWinOverWhatItRecords) {
    const Entry matrix{ramp("NZ", {32, 32}), kNz};
    EXPECT_EQ(readInput(matrix, {}, optionsOf({{"layout", "ND"}})).layout.storageShape(), Shape({32, 32}));
    EXPECT_EQ(readInput(matrix, {}, optionsOf({{"c0", "8"}})).layout.storageShape(), Shape({4, 2, 16, 8}));
}

TEST_F(Dump, AnUnknownTypeOrLayoutOpensAsStored) {
    const Reading layout = readInput({ramp("ND", {2, 3}), 38});
    EXPECT_EQ(layout.layout.shape(), Shape({2, 3}));
    EXPECT_THAT(textsOf(layout.warnings), ElementsAre(mentions("FRACTAL_ZN_LSTM", "38")));
    const Reading type = readInput({.tensor = ramp("ND", {2, 3}), .format = kNd, .type = 99});
    EXPECT_EQ(std::pair(type.dtype, type.layout.shape()), std::pair(DType::UInt8, Shape{12}));
    EXPECT_THAT(textsOf(type.warnings), ElementsAre(HasSubstr("99")));
}

TEST_F(Dump, AMissingFormatIsNchwOnlyWhereThatCanBe) {
    EXPECT_EQ(readInput({ramp("ND", {1, 2, 3, 4}), kNchw}).layout.format().name(), "NCHW");
    EXPECT_EQ(readInput({ramp("ND", {2, 1, 2, 3, 4}), kNchw}).layout.format().name(), "ND");
    const Path bare =
        scratch.write("exception_info.1.2.3", framed(nested(4, number(5, 3)) + nested(8, number(3, 2)), "\1\2\3\4\5"));
    EXPECT_THAT(valuesOf(openTensor(bare, "input.0")), ElementsAre(1, 2, 3));
    EXPECT_THAT(valuesOf(openTensor(bare, "workspace.0")), ElementsAre(4, 5));
}

TEST_F(Dump, ValuesWithoutAShapeAreNeverDroppedSilently) {
    for (const auto& [bytes, count] : {std::pair{32, 1}, {100, 100}}) {
        const Reading reading = interpret(Source::open(
            {scratch.write("dump", framed(nested(4, number(1, 3) + number(5, bytes)), std::string(bytes, 'x')))}));
        EXPECT_EQ(reading.layout.shape().count(), count);
        EXPECT_THAT(textsOf(reading.warnings), ElementsAre(HasSubstr("no shape")));
    }
}

TEST_F(Dump, TheOlderFormHasItsValuesInside) {
    const std::string output = number(1, 3) + number(2, kNd) + nested(3, nested(1, "\2")) + nested(5, "\7\xFF");
    EXPECT_THAT(valuesOf(openTensor(scratch.write("old.pb", nested(1, "1.0") + nested(3, output)))),
                ElementsAre(7, -1));
}

TEST_F(Dump, ACutFileOpensTheTensorsThatAreWhole) {
    const Entry entry{ramp("ND", {2, 3}), kNd};
    const Path path = write({entry}, {entry});
    resize_file(path, file_size(path) - 1);
    EXPECT_THAT(valuesOf(openTensor(path, "input.0")), ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_THAT(errorOf([&] { openTensor(path, "output.0"); }), mentions("output.0", "12 bytes", "found 11"));
    resize_file(path, 20);
    EXPECT_THAT(errorOf([&] { openTensor(path, "input.0"); }), mentions("header", "20"));
}

TEST_F(Dump, NoDamageToAHeaderGivesMoreThanAnError) {
    const std::string sound =
        contentsOf(write({{ramp("NC1HWC0", {1, 3, 2, 2}), k5hd}},
                         {{ramp("FRACTAL_Z", {4, 1, 1, 1}, "", {.groups = 4}), kFractalZ | 4 << 8}}));
    std::mt19937 random(6);
    int refused = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string damaged = sound;
        for (int hit = 0; hit < 2; ++hit)
            damaged[random() % (8 + static_cast<uint8_t>(sound[0]))] =
                static_cast<char>(random() % (round % 2 == 0 ? 256 : 40));
        const Path path = scratch.write("Op.damaged.1.2.3", damaged);
        refused += !errorOf([&] {
                        const auto file = TensorFile::open(path);
                        for (const StoredArray& array : file->arrays) valuesOf(openTensor(path, array.name));
                    }).empty();
    }
    EXPECT_GT(refused, 500);
    EXPECT_LT(refused, 1500);
}

TEST_F(Dump, AFolderListsInExecutionOrder) {
    for (const char* name : {"Add.z.9.5.1700000000000001", "Relu.a.1.5.1700000000000003", "b.0.1700000000000002.npy",
                             "x10.bin", "x2.bin", "sub/y", ".hidden"}) {
        scratch.write(name, "");
    }
    std::vector<std::string> names;
    Warnings warnings;
    for (const FolderEntry& entry : listFolder(scratch.path(), warnings))
        names.push_back(entry.dump ? entry.dump->operatorName : entry.name);
    EXPECT_THAT(names, ElementsAre("sub", "z", "b", "a", "x2.bin", "x10.bin"));
}

TEST_F(Dump, OneWithNoTensorsIsSoundAndStopsNoRun) {
    write({}, {});
    const Outcome info = runShell("tilescope-cli info Conv2D.*", scratch.path());
    EXPECT_EQ(info.status, 0);
    EXPECT_THAT(info.out, mentions("conv/1", "no tensors"));
    scratch.dump("Relu.r.3.5.1700000000000003", {}, {ramp("ND", {2})});
    EXPECT_EQ(runShell("tilescope-cli diff . .", scratch.path()).status, 0);
}

TEST_F(Dump, ATensorAtAddress0HasNoPayload) {
    const std::string pair = number(1, 3) + number(2, kNd) + dims(3, {2});
    const Path path = scratch.write(
        "dump", framed(nested(4, pair + number(5, 2)) + nested(3, pair + number(6, 2) + number(9, 4096)), "\1\2"));
    EXPECT_THAT(valuesOf(openTensor(path, "output.0")), ElementsAre(1, 2));
    EXPECT_THAT(textsOf(interpret(Source::open({path, "input.0"})).warnings), Contains(HasSubstr("address is 0")));
}

TEST_F(Dump, AWorkspaceShowsWhatItsKernelPrinted) {
    const std::string workspace = contentsOf(sample("kernel-workspace.bin"));
    const Entry output{ramp("ND", {2}), kNd};
    const Path path = scratch.write(
        "dump", framed(output.asOutput() + nested(8, number(3, workspace.size())), output.payload() + workspace));
    EXPECT_THAT(valuesOf(openTensor(path, "desc5.1")), ElementsAre(3, 4, 5, 6));
}

TEST_F(Dump, EachSliceOfAnOperatorMeetsItsOwnPartOfTheGolden) {
    const Shape shape{1, 40, 2, 3};
    const Tensor whole = ramp("NC1HWC0", shape);
    scratch.npy("golden/a.0.1700000000000000.npy", tensorOf(DType::Float32, Layout::plain(shape), rampOver(shape)));
    const auto writeSlice = [&](int thread, size_t block) {
        const std::string payload = storageOf(whole).substr(block * 192, 192);
        const std::string output = Entry{whole, k5hd}.start() + number(6, payload.size()) + dims(7, shape);
        const std::string cuts = nested(2, R"({"slice_instance_num": 3, "outputCutList": [[1, 3, 1, 1, 1]]})");
        return scratch.write(fmt::format("npu/Mix.a.1.5.170000000000000{0}.4.2.{0}.0", thread),
                             framed(nested(3, output) + nested(7, cuts), payload));
    };
    const auto diff = [&] { return runShell("tilescope-cli diff npu golden", scratch.path()).out; };
    writeSlice(0, 0);
    const Tensor last = openTensor(writeSlice(2, 2));
    EXPECT_EQ(last.shape(), Shape({1, 8, 2, 3}));
    EXPECT_EQ(valuesOf(last).front(), 32 * 6);
    EXPECT_THAT(diff(), testing::StartsWith("FAIL")) << "a slice is missing";
    writeSlice(1, 1);
    EXPECT_THAT(diff(), testing::StartsWith("PASS"));
    writeSlice(1, 0);
    EXPECT_THAT(diff(), testing::StartsWith("FAIL: a "));
}

TEST_F(Dump, ASliceLiesWhereItsRangesSayAndIsNeverGuessed) {
    const std::string bytes = contentsOf(sample("slice.dump"));
    const Path second = scratch.write("Add.a.1.5.1700000000000000.4.0.1.0", bytes);
    const auto cornerIn = [&](const char* name) {
        return cornerOf(interpret(Source::open({second, name})).part.value().box);
    };
    EXPECT_THAT(cornerIn("input.0"), ElementsAre(0, 1));
    EXPECT_THAT(cornerIn("output.0"), ElementsAre(1, 0));
    EXPECT_THAT(errorOf([&] { openTensor(scratch.write("renamed", bytes), "output.0"); }),
                HasSubstr("one of 2 slices"));
}

}  // namespace
}  // namespace tilescope::test
