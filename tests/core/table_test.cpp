#include "tests/support/files.h"

namespace tilescope::test {
namespace {

class Table : public FileTest {
protected:
    Path table(const std::string& text) const { return scratch.write("t.csv", text); }
};

TEST_F(Table, AsPeopleSaveItGivesTheCleanResult) {
    for (const char* text : {
             "0.5,-2,3\n4,5,600\n",
             "5e-1 -2.0 +3\n  4\t 5   6E2",
             "0,5;-2;3\r\n4;5;600\r\n\r\n",
             "0,5\t−2\t3\r4\t5\t600\r",
             "\xEF\xBB\xBF\"a\",\"b, c\",d\n\"0.5\",\"-2\",\"3\"\n4, 5, 600,\n,,\n",
             "\"0,5\",-2,3\n4,5,600\n",
             "sep=;\nRun 5, layer 2;;\n\nx;y;z\n0.5;-2;3\n4;5;600\n",
             "Output of layer 3\n-----\n.5 -2 3 # first\n# 1 2 3\n4 5 600\n",
             ",0.5,-2,3\n,4,5,600\n",
             "0.5,\t-2,\t3\n4,\t5,\t600\n",
             "\xC8\xA8\xD6\xD8\n0.5,-2,3\n4,5,600\n\x1a",
         }) {
        SCOPED_TRACE(text);
        EXPECT_EQ(openTensor(table(text)).shape(), Shape({2, 3}));
        EXPECT_THAT(read(table(text)), ElementsAre(0.5, -2, 3, 4, 5, 600));
        EXPECT_THAT(warningsOf(table(text)), IsEmpty());
    }
}

TEST_F(Table, WhatIsWrongOrAmbiguousIsNamedByItsLine) {
    using namespace std::string_literals;
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"1,2\r\n\r\n3\r\n", "line 3: expected 2 numbers as in line 1, found 1"},
             {"1,2,3\n4,,6\n", "line 2: expected a number in column 2, found an empty cell"},
             {"1,x,3\n4,5,6\n", "line 1: expected a number in column 2, found 'x'"},
             {"1,2\n#N/A,4\n", "line 2: expected a number in column 1, found '#N/A'"},
             {"1\nNA\n3\n", "line 2"},
             {"1\n\"\"\n3\n", "line 2: expected a number in column 1, found an empty cell"},
             {"\"\"\n2\n3\n", "line 1: expected a number in column 1, found an empty cell"},
             {"1,2\n\"\",\"\"\n3,4\n", "line 2"},
             {"7\n1,2,3\n4,5,6\n", "line 2"},
             {"1.2.3\n4\n", "line 1"},
             {"1\n1.#INF\n", "line 2"},
             {"1\n1e999\n", "line 2"},
             {"1.234,5;2\n3;4\n", "may not be grouped"},
             {"1.234;0,5\n", "may group thousands"},
             {"\"1,234\",5\n", "may group thousands"},
             {"1,2\n0,25 0,5\n", "decimal commas need tabs or ';'"},
             {"0,25\n0,05\n", "line 2: '05' looks like the end of a number"},
             {",0,1\n0,0.5,0.25\n", "line 1 starts with an empty cell"},
             {"only words\n", "expected a row of only numbers"},
             {"\xFF\xFE-\0.\0"s, "UTF-16"},
         }) {
        EXPECT_THAT(refusal(table(text)), HasSubstr(message)) << text;
    }
}

TEST_F(Table, ADoubtfulReadingWarns) {
    EXPECT_THAT(warningsOf(table("0,25\n1,5\n")), ElementsAre(HasSubstr("end the first row with ';'")));
    EXPECT_THAT(read(table("0,25;\n1,5\n")), ElementsAre(0.25, 1.5));
    EXPECT_THAT(warningsOf(table("1\n2,3\n")), ElementsAre(mentions("line 2", "decimal mark")));
    EXPECT_THAT(warningsOf(table("0,1,2\n0.5,1,2\n")), ElementsAre(HasSubstr("counts the columns")));
    EXPECT_THAT(warningsOf(table("1 2\nsecond half\n3 4\n")), ElementsAre(HasSubstr("line 2")));
    EXPECT_THAT(warningsOf(table("0,1,2\n5,6,7\n")), ElementsAre(HasSubstr("counts the columns")));
    EXPECT_THAT(warningsOf(table("0\n1\n2\n")), IsEmpty());
    EXPECT_THAT(warningsOf(table("x0.5\n1\n2\n")), ElementsAre(mentions("line 1", "x0.5")));
    EXPECT_THAT(warningsOf(table("1\n\n2\n3\n")), ElementsAre(HasSubstr("line 2")));
    EXPECT_THAT(warningsOf(table("1;2\n;\n3;4\n")), ElementsAre(HasSubstr("line 2")));
    EXPECT_THAT(warningsOf(table("9007199254740993\n")), ElementsAre(HasSubstr("rounded")));
}

TEST_F(Table, OptionsReshapeItAndRoundIt) {
    const Path path = table("1 2 3\n4 5 0.1\n");
    EXPECT_EQ(openTensor(path, "", optionsOf({{"shape", "3,1,2"}})).shape(), Shape({3, 1, 2}));
    EXPECT_THAT(refusal(path, "", optionsOf({{"shape", "7"}})), mentions("56", "48"));
    EXPECT_EQ(read(path, "", optionsOf({{"dtype", "float16"}}))[5], 0.0999755859375);
    EXPECT_THAT(refusal(table("300\n"), "", optionsOf({{"dtype", "int8"}})), HasSubstr("do not fit int8"));
    EXPECT_EQ(openTensor(table("1\n2\n")).shape(), Shape({2}));
}

TEST_F(Table, LinesAcrossBlocksOfALargeFileAreWhole) {
    std::string text;
    for (int row = 0; row < 300'000; ++row) text += fmt::format("{};{}\r\n", row, -row);
    const Tensor tensor = openTensor(table(text + "x;y\r\n"));
    EXPECT_EQ(tensor.shape(), Shape({300'000, 2}));
    EXPECT_EQ(tensor.elementAt({299'999, 1}).value(), -299'999);
    EXPECT_THAT(refusal(table(text + "1\r\n")), HasSubstr("line 300001"));
}

TEST_F(Table, WhatWeWriteReadsBackExactly) {
    python(
        "np.save('f.npy', np.array([[[0.1, -0.0], [np.nan, -np.inf]]], 'f2')); np.save('i.npy', np.array([2**64 - 1, "
        "0], 'u8'))");
    EXPECT_THAT(cli("convert f.npy -o f.csv").err, HasSubstr("--shape 1,2,2"));
    EXPECT_EQ(contentsOf(scratch / "f.csv"), "0.0999755859375,-0\nnan,-inf\n");
    cli("convert i.npy -o i.tsv");
    EXPECT_EQ(contentsOf(scratch / "i.tsv"), "18446744073709551615\n0\n");
    EXPECT_THAT(cli("convert f.npy --cast complex64 -o c.csv").err, HasSubstr("cannot hold complex64"));
}

TEST_F(Table, WhatPyTorchNumPyAndPythonPrintReadsBack) {
    python(R"(
import torch
ramp = np.arange(60).reshape(2, 1, 30) / 4 - 1
texts = [ramp, repr(ramp.astype("f2")), ramp.tolist(), torch.tensor(ramp), torch.nn.Parameter(torch.tensor(ramp).bfloat16())]
for number, text in enumerate(texts): print(text, file=open(f"{number}.txt", "w"))
np.save("ramp", ramp)
print(np.arange(2000), file=open("elided.txt", "w"))
)");
    const std::array types{DType::Float64, DType::Float16, DType::Float64, DType::Float64, DType::BFloat16};
    for (size_t number = 0; number < types.size(); ++number) {
        const Path path = scratch / fmt::format("{}.txt", number);
        EXPECT_EQ(read(path), read(scratch / "ramp.npy")) << number;
        EXPECT_EQ(std::pair(openTensor(path).dtype, openTensor(path).shape()),
                  std::pair(types[number], Shape{2, 1, 30}));
        EXPECT_THAT(warningsOf(path), ElementsAre(HasSubstr("rounded")));
    }
    EXPECT_THAT(refusal(scratch / "elided.txt"), mentions("'...'", "set_printoptions"));
    EXPECT_THAT(read(sample("printed.txt")), ElementsAre(1.5, -2, testing::IsNan(), -kInf));
    EXPECT_EQ(openTensor(table("tensor(3, device='npu:0')")).shape(), Shape());
    EXPECT_THAT(read(table("[True, False]\r\n")), ElementsAre(1, 0));
    EXPECT_THAT(refusal(table("[1, 2]\n[3, 4]\n")), mentions("line 2", "one tensor"));
    EXPECT_THAT(refusal(table("tensor([[1, 2],\n")), HasSubstr("cut short"));
}

}  // namespace
}  // namespace tilescope::test
