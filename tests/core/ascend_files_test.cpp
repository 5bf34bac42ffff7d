// What Ascend's tools write beside operator dumps: ATB tensors, kernel logs, overflow records and telling names.

#include <cmath>

#include "core/io/overflow.h"
#include "tests/support/files.h"

namespace tilescope::test {
namespace {

class AscendFiles : public FileTest {
protected:
    Path atb(const std::string& name, const std::string& fields, const std::string& values = "") const {
        return scratch.write(name, "$Version=1.0\n" + fields + "$End=1\n" + values);
    }
    Path log(const std::string& values, const std::string& type = "float32") const {
        return scratch.write("k.txt", "DumpTensor: desc=1, addr=0, data_type=" + type + ", position=UB\n" + values);
    }
    std::vector<std::string> listed(const Path& folder) {
        std::vector<std::string> names;
        for (const FolderEntry& entry : listFolder(folder, warnings))
            names.push_back(entry.dump ? entry.dump->text() : entry.name);
        return names;
    }

    static std::vector<int64_t> coresIn(const Path& path) {
        const auto file = TensorFile::open(path);
        std::vector<int64_t> cores;
        for (const StoredArray& array : file->arrays) cores.push_back(array.core.value_or(-1));
        return cores;
    }

    Warnings warnings;
};

TEST_F(AscendFiles, AnAtbTensorHasItsOwnTypeNumbers) {
    EXPECT_THAT(read(sample("atb.bin")), ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_EQ(openTensor(atb("a.bin", "format=2\ndtype=3\ndims=1\n", "abcd")).dtype, DType::Int32);
    EXPECT_THAT(read(atb("a.bin", "format=2\ndtype=4\ndims=1\n$Object.data=2,1\n", "abc")), ElementsAre('c'));
    EXPECT_THAT(refusal(atb("a.bin", "format=2\ndtype=0\ndims=2,2\n", "abc")), mentions("16 bytes", "found 3"));
    EXPECT_THAT(refusal(atb("a.bin", "format=2\ndtype=4\ndims=4\n$Object.data=0,4\n", "abc")), HasSubstr("cut short"));
    EXPECT_THAT(refusal(scratch.write("a.bin", "$Version=1.0\nformat=2\n")), HasSubstr("$End=1"));
}

TEST_F(AscendFiles, AtbsShortFormOfFractalNzHasTilesOf16Rows) {
    for (const auto& [dims, shape] : {std::pair("1,3,32,16", Shape{1, 32, 48}),
                                      {"2,3,16,16", {2, 16, 48}},
                                      {"20,40", {20, 40}},
                                      {"2,5,40", {2, 5, 40}}}) {
        const Tensor matrix = tensorOf(DType::Float16, layoutOf("FRACTAL_NZ", shape), rampOver(shape));
        const Tensor opened =
            openTensor(atb("a.bin", fmt::format("format=29\ndtype=1\ndims={}\n", dims), storageOf(matrix)));
        EXPECT_EQ(opened.shape(), shape);
        EXPECT_EQ(valuesOf(opened), valuesOf(matrix)) << dims;
    }
}

TEST_F(AscendFiles, AtbRunsPairByDeviceWhateverTheirProcessNumbers) {
    for (const auto& [process, value] :
         {std::pair("a/0_4711", "\1"), {"a/1_4712", "\2"}, {"b/0_93", "\1"}, {"b/1_92", "\2"}})
        atb(fmt::format("{}/0/1_Norm/after/outtensor0.bin", process), "format=2\ndtype=4\ndims=1\n", value);
    EXPECT_THAT(cli("diff a b --json").out, mentions(R"("verdict": "pass")", R"("pass": 2)", R"("unmatched": 0)"));
}

TEST_F(AscendFiles, AnAtbTensorMayLieWithAnotherOperation) {
    const std::string head = "format=2\ndtype=4\ndims=2\n";
    const std::string model = "0_4711/0/1_Model/";
    atb(model + "10_Norm/after/outtensor0.bin", head, "\1\2");
    atb(model + "1_Add/after/outtensor0.bin", head, "\3\4");
    const auto referring = [&](const std::string& to) {
        return atb(model + "11_Linear/before/intensor0.bin", head + "data=" + to + "\n");
    };
    EXPECT_THAT(read(referring("1_10_outtensor0.bin")), ElementsAre(1, 2));
    EXPECT_THAT(read(referring("1_1_outtensor0.bin")), ElementsAre(3, 4));
    EXPECT_THAT(refusal(referring("1_7_outtensor0.bin")), HasSubstr("no operation '7'"));
    EXPECT_THAT(refusal(referring("intensor0.bin")), HasSubstr("not saved"));
    EXPECT_THAT(refusal(referring("1_11_intensor0.bin")), HasSubstr("not saved"));
    EXPECT_THAT(refusal(referring("1_outtensor/../../x")), HasSubstr("damaged"));
    atb(model + "1_Add/before/intensor0.bin", head + "data=1_11_intensor0.bin\n");
    EXPECT_THAT(refusal(referring("1_1_intensor0.bin")), HasSubstr("circle"));
}

TEST_F(AscendFiles, AKernelLogGivesEachPrintedTensor) {
    const Path path = sample("kernel.log");
    EXPECT_THAT(namesIn(path), ElementsAre("desc5.0", "desc7.0", "desc5.1"));
    EXPECT_EQ(openTensor(path, "desc5.0").dtype, DType::Float16);
    EXPECT_THAT(read(path, "desc5.0"), ElementsAre(1.5, -2, 0.25));
    EXPECT_THAT(warningsOf(path, "desc5.0"), ElementsAre(HasSubstr("six decimals")));
    EXPECT_EQ(storageOf(openTensor(path, "desc7.0")).front(), 1) << "2^53 + 1 keeps its last bit";
    EXPECT_EQ(openTensor(path, "desc5.1").shape(), Shape({2, 3}));
    EXPECT_THAT(read(path, "desc5.1"), ElementsAre(1, 2, 3, 4, 5, testing::IsNan()));
}

TEST_F(AscendFiles, APrintedTensorKeepsItsCoreThoughCoresPrintAtOnce) {
    const std::string heading = "DumpTensor: desc=5, addr=0, data_type=int8, position=UB\n";
    const Path path = scratch.write("k.log", "[AIV Block 3] " + heading + "[AIV Block 1] " + heading +
                                                 "[AIV Block 3] [3,\n[AIV Block 1] [1, 1]\n[AIV Block 3] 3]\n"
                                                 "DumpHead: AIV-7, CoreType=AIV\n" +
                                                 heading + "[7]\n");
    EXPECT_THAT(coresIn(path), ElementsAre(3, 1, 7));
    EXPECT_THAT(read(path, "desc5.0"), ElementsAre(3, 3));
    EXPECT_THAT(read(path, "desc5.1"), ElementsAre(1, 1));
    EXPECT_THAT(cli("info k.log --json").out, HasSubstr(R"("core": 7)"));
}

TEST_F(AscendFiles, ThePlogHasEachLineBehindItsPrefix) {
    const std::string prefix = "[INFO] RUNTIME(7,run):2026-03-01-08:00:00.000.000 [printf.cc:90]7 Show: ";
    const Path path = scratch.write(
        "plog-7.log",
        prefix + "[AIC Block 2] DumpTensor: desc=1, addr=0, data_type=int32, position=GM, dump_size=4.\n" + prefix +
            "DumpTensor: [[1, 2],\n[INFO] GE(7,run): [5, 6] of another thread\n" + prefix + "DumpTensor: [3, 4]]\n");
    EXPECT_THAT(read(path), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(coresIn(path), ElementsAre(2));
}

TEST_F(AscendFiles, TheNewerBinaryDumpTensorCountsBytes) {
    const Path path = sample("kernel-fifo.bin");
    EXPECT_THAT(namesIn(path), ElementsAre("desc5.0", "desc5.1", "desc9.0"));
    EXPECT_THAT(coresIn(path), ElementsAre(3, 3, 3));
    EXPECT_THAT(read(path, "desc5.0"), ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_EQ(openTensor(path, "desc5.0").shape(), Shape({2, 3}));
    EXPECT_EQ(openTensor(path, "desc5.1").shape(), Shape({2, 1})) << "its own dims win over a shape record";
    EXPECT_THAT(read(path, "desc9.0"), ElementsAre(7, 8));
    const Path cut = scratch.write("cut.bin", contentsOf(path).substr(0, file_size(path) - 1));
    EXPECT_THAT(read(cut, "desc5.1"), ElementsAre(0.5, -1));
    EXPECT_THAT(cli("convert cut.bin -o all.npz").err, HasSubstr("cut short"));
}

TEST_F(AscendFiles, TheOlderBinaryDumpTensorCountsElementsAndSkipsIdleCores) {
    const Path path = sample("kernel-workspace.bin");
    EXPECT_THAT(coresIn(path), ElementsAre(0, 2));
    EXPECT_EQ(openTensor(path, "desc5.0").shape(), Shape({1, 2}));
    EXPECT_THAT(read(path, "desc5.0"), ElementsAre(1, 2));
    EXPECT_THAT(read(path, "desc5.1"), ElementsAre(3, 4, 5, 6));
    EXPECT_THAT(textsOf(TensorFile::open(path)->warnings), ElementsAre(HasSubstr("core 2 ran out of room")));
}

TEST_F(AscendFiles, DamagedValuesInALogAreNamed) {
    EXPECT_THAT(read(log("[12:00:01] a remark\n[1, inf]\n")), ElementsAre(1, kInf));
    EXPECT_THAT(refusal(log("[1, 2,\n")), HasSubstr("cut short"));
    EXPECT_THAT(refusal(log("[1, 2,\nhello 3]\n")), mentions("line 3", "'hello'"));
    EXPECT_THAT(refusal(log("[[1, 2],\n[3]]\n")), mentions("line 3", "expected 2 items"));
    EXPECT_THAT(refusal(log("[300]\n", "int8")), HasSubstr("beyond the range of int8"));
    EXPECT_THAT(refusal(log("")), HasSubstr("no values"));
}

TEST_F(AscendFiles, AnOverflowRecordBlamesTheDumpOfItsTaskAndStream) {
    std::vector<double> old(256);
    old[17] = old[33] = 5;
    old[18] = 3;
    old[34] = 2;
    old[96] = 1;
    old[130] = 32;
    const Tensor any = tensorOf(DType::Float32, {1});
    for (const char* name : {"Conv2D.early.2.5.100", "Conv2D.conv1.2.5.900", "Relu.other.2.6.901"})
        scratch.dump(name, {}, {any});
    const auto blame = [&](const Tensor& status) {
        std::vector<std::string> texts;
        for (const BlamedOverflow& each :
             blameOverflows(*TensorFile::open(scratch.dump("Opdebug.Node_OpDebug.9.7.902", {}, {status}))))
            texts.push_back(each.text());
        return texts;
    };
    EXPECT_THAT(blame(tensorOf(DType::UInt64, std::vector<double>(256))), IsEmpty());
    EXPECT_THAT(errorOf([&] { blame(any); }), mentions("2048", "found 4"));
    EXPECT_THAT(blame(tensorOf(DType::UInt32, {0x5A5A5A5A, 1, 1, 1, 0, 88, 4, 0, 6, 0, 2, 0})),
                ElementsAre("Relu other overflowed in AIV (stream 6, task 2)"));
    EXPECT_THAT(blame(tensorOf(DType::UInt64, old)),
                ElementsAre(mentions("not in this folder", "L2 atomic add", "task 3"),
                            "Conv2D conv1 overflowed in AI Core (stream 5, task 2, status 0x20)"));
    EXPECT_THAT(cli("info .").out, HasSubstr("OVERFLOW: Conv2D conv1"));
    EXPECT_THAT(cli("info Opdebug.Node_OpDebug.9.7.902 --json").out, HasSubstr(R"("operator": "conv1")"));
}

TEST_F(AscendFiles, UnderFftsTheContextTellsTheOperatorsOfOneTaskApart) {
    for (const char* name : {"Mul.guilty.7.3.100.4.1.0.0", "Add.later.7.3.900.4.2.0.0"})
        scratch.dump(name, {}, {tensorOf(DType::Float32, {1})});
    const auto blame = [&](double unit, double context) {
        // Two words to a field: model, stream, task, type, context, and then five of which the last is SDMA's status.
        const Tensor status = tensorOf(DType::UInt32, {0x5A5A5A5A, 0, 1, unit, 0, 88, 4, 0, 3, 0, 7, 0, 4,  0,
                                                       context,    0, 1, 0,    0, 0,  0, 0, 0, 0, 8, 0, 32, 0});
        return blameOverflows(*TensorFile::open(scratch.dump("Opdebug.Node_OpDebug.7.3.901", {}, {status})))
            .at(0)
            .text();
    };
    EXPECT_EQ(blame(0, 1), "Mul guilty overflowed in AIC (stream 3, task 7, status 0x20)");
    EXPECT_EQ(blame(3, 2), "Add later overflowed in SDMA (stream 3, task 7, status 0x8)");
    EXPECT_THAT(blame(0, 5), HasSubstr("not in this folder"));
}

TEST_F(AscendFiles, AnExceptionDumpHoldsRawBytes) {
    using namespace std::string_literals;
    // One input that has only a size.
    const Path path = scratch.write("exception_info.5.2.1700", "\4\0\0\0\0\0\0\0\x22\2\x28\4\0\x3C\0\x40"s);
    EXPECT_EQ(openTensor(path).layout.text(), "ND");
    EXPECT_THAT(read(path), ElementsAre(0, 0x3C, 0, 0x40));
    EXPECT_THAT(read(path, "", optionsOf({{"dtype", "float16"}, {"shape", "2,1"}})), ElementsAre(1, 2));
    EXPECT_THAT(listed(scratch.path()), ElementsAre("stream 5 task 2"));
}

TEST_F(AscendFiles, ANameGivesTypeShapeAndLayout) {
    const Shape shape{1, 32, 16, 16};
    const Tensor tiled = tensorOf(DType::Float32, layoutOf("NC1HWC0", shape, "", {.c0 = 16}), rampOver(shape));
    for (const char* name : {"Conv2D.c.2.5.17.output.0.1_2_16_16_16.float32.NC1HWC0.bin",
                             "Default--op1_input_0_shape_1_2_16_16_16_kNumberTypeFloat32_NC1HWC0.bin"}) {
        EXPECT_EQ(read(scratch.write(name, storageOf(tiled))), valuesOf(tiled)) << name;
    }
    EXPECT_EQ(read(scratch.npy("Conv2D.c.2.5.17.output.0.NC1HWC0.Float32.npy", tiled)), valuesOf(tiled));
    const Shape ragged{1, 20, 1, 2};
    const Tensor padded = tensorOf(DType::Float16, layoutOf("NC1HWC0", ragged), rampOver(ragged));
    EXPECT_EQ(read(scratch.write("op_output_0_shape_1_20_1_2_Float16_NC1HWC0.bin", storageOf(padded))),
              valuesOf(padded));
    const Path counted = scratch.write("Add.a.2.5.17.output.0.64.float16.NC1HWC0.bin", storageOf(padded));
    EXPECT_THAT(refusal(counted), HasSubstr("--shape"));
    EXPECT_EQ(read(counted, "", optionsOf({{"shape", "1,20,1,2"}})), valuesOf(padded));
    EXPECT_EQ(openTensor(scratch.write("op_output_0_shape_0_Int32_DefaultFormat.bin", "abcd")).shape(), Shape());
}

TEST_F(AscendFiles, ANameThatDoesNotFitIsNotBelieved) {
    const Path path = scratch.write("op_output_0_shape_2_2_Int8_DefaultFormat.bin", "abcde");
    EXPECT_THAT(refusal(path), mentions("4 bytes", "5 bytes"));
    EXPECT_EQ(read(path, "", optionsOf({{"shape", "5"}})).size(), 5);
    const Tensor plain = tensorOf(DType::Float32, layoutOf("ND", {2, 3}), rampOver({2, 3}));
    EXPECT_THAT(warningsOf(scratch.npy("A.a.1.2.3.output.0.FRACTAL_NZ.npy", plain)),
                ElementsAre(HasSubstr("opens as stored")));
    EXPECT_EQ(openTensor(scratch.npy("A.a.1.2.3.output.0.DefaultFormat.bfloat16.npy", plain)).dtype, DType::Float32);
}

TEST_F(AscendFiles, DumpNamesHaveSeveralForms) {
    const auto numbersOf = [](const char* name) {
        const DumpName dump = DumpName::parse(name).value();
        return std::vector{dump.task.value_or(-1), dump.stream.value_or(-1), dump.timestamp.value_or(-1)};
    };
    EXPECT_THAT(numbersOf("Add.a.2.1700"), ElementsAre(2, -1, 1700));
    for (const char* name :
         {"Add.a.2.5.1700", "Add.a.9.2.5.1700", "Add.a.2.5.1700.1.0.3.0", "Add.a.2.5.1700.input.1.NCHW.npy"})
        EXPECT_THAT(numbersOf(name), ElementsAre(2, 5, 1700)) << name;
    EXPECT_EQ(DumpName::parse("Add.a.2.5.1700.output.0.64.npy")->text(), "a output.0");
    EXPECT_EQ(DumpName::parse("Tensor.split.3.forward.output.0.1.pt")->text(), "Tensor.split.3.forward output.0.1");
    EXPECT_EQ(DumpName::parse("layer1.0.conv.2.1700000000000000.npy")->text(), "layer1.0.conv output.2");
    EXPECT_THAT(numbersOf("add_kernel.5.2.1.30.20260301080000123"), ElementsAre(2, 5, 20260301080000123));
    EXPECT_FALSE(DumpName::parse("layer1.conv.0.1.npy"));
    EXPECT_FALSE(DumpName::parse("encoder.output.dense.weight.npy"));
}

TEST_F(AscendFiles, MappingCsvGivesNumbersTheirNames) {
    scratch.write("mapping.csv",
                  "\xEF\xBB\xBF"
                  "77,Relu.late.3.5.200\r\n\r\n88.bin,op_output_0_shape_2_Int8.bin\r\n");
    scratch.write("77", "");
    scratch.write("Add.early.2.5.100", "");
    EXPECT_THAT(read(scratch.write("88.bin", "\1\2")), ElementsAre(1, 2));
    EXPECT_THAT(listed(scratch.path()), ElementsAre("early", "late", "mapping.csv", "op output.0"));
    scratch.write("mapping.csv", "77\n");
    EXPECT_THAT(listed(scratch.path()), Contains("77"));
    EXPECT_THAT(textsOf(warnings), ElementsAre(mentions("mapping.csv", "line 1")));
    EXPECT_THAT(read(scratch / "88.bin", "", optionsOf({{"dtype", "int8"}})), ElementsAre(1, 2));
}

TEST_F(AscendFiles, AnMsprobeFolderListsInTheOrderOfItsJsonDespiteNaN) {
    scratch.write(
        "dump.json",
        R"({"data": {"Torch.z.0.forward": {"Max": NaN, "Min": -Infinity}, "Module.a.forward.0": {"x": "NaN \" I"}}})");
    for (const char* name : {"Module.a.forward.0.output.0.pt", "Module.a.forward.0.parameters.weight.pt",
                             "Torch.z.0.forward.output.0.npy"})
        scratch.write(std::string("dump_tensor_data/") + name, "");
    EXPECT_THAT(listed(scratch / "dump_tensor_data"),
                ElementsAre("Torch.z.0.forward output.0", "Module.a.forward.0 output.0",
                            "Module.a.forward.0 parameters.weight"));
    EXPECT_THAT(textsOf(warnings), IsEmpty());
}

}  // namespace
}  // namespace tilescope::test
