#include "core/formats/npy.h"
#include "core/io/reading.h"
#include "tests/support/expect.h"

namespace tilescope::test {
namespace {

using namespace std::string_literals;

std::string npyOf(const std::string& dictionary, const std::string& values, char version = 1) {
    return "\x93NUMPY"s + version + '\0' + static_cast<char>(dictionary.size()) +
           std::string(version == 1 ? 1 : 3, '\0') + dictionary + values;
}

std::string headerOf(const std::string& descr, const std::string& shape, bool fortran = false) {
    return fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}\n", descr, fortran ? "True" : "False",
                       shape);
}

class Files : public testing::Test {
protected:
    std::vector<double> read(const std::string& contents, const ReadOptions& options = {},
                             const std::string& name = "t.npy") const {
        return valuesOf(openTensor(scratch.write(name, contents), "", options));
    }
    std::string refusal(const std::string& contents, const ReadOptions& options = {},
                        const std::string& name = "t.npy") const {
        return errorOf([&] { read(contents, options, name); });
    }

    Scratch scratch;
};

TEST_F(Files, NpyComesInManyForms) {
    EXPECT_THAT(read(npyOf(headerOf("<i2", "(2,)"), "\1\0\xFF\xFF"s)), ElementsAre(1, -1));
    EXPECT_THAT(read(npyOf(headerOf(">f4", "(1,)"), "\x3F\xC0\0\0"s, 3)), ElementsAre(1.5));
    EXPECT_THAT(read(npyOf(headerOf(">c8", "()"), "\x40\x40\0\0\x40\x80\0\0"s)), ElementsAre(5));
    EXPECT_THAT(read(npyOf(headerOf("|u1", "(2, 3)", true), "\1\4\2\5\3\6")), ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_THAT(read(npyOf(R"({"shape":(2L,),"fortran_order":False,"descr":"|b1"})", "\0\1"s)), ElementsAre(0, 1));
    EXPECT_THAT(read(npyOf(headerOf("<f8", "(0, 3)"), "")), IsEmpty());
    EXPECT_THAT(read(npyOf(headerOf("<f1", "(1,)"), "\x3C")), ElementsAre(1));
    EXPECT_THAT(read(npyOf(headerOf("bfloat16", "(1,)"), "\x80\x3F")), ElementsAre(1));
    EXPECT_THAT(read(npyOf(headerOf("|u1", "(1,)"), "\7"), {}, "no extension"), ElementsAre(7));
}

TEST_F(Files, OpaqueNpyTypesAreGuessedAloudOrAskedFor) {
    const Reading reading =
        interpret(Source::open({scratch.write("v2.npy", npyOf(headerOf("<V2", "(1,)"), "\x80\x3F"))}));
    EXPECT_EQ(reading.dtype, DType::BFloat16);
    EXPECT_THAT(textsOf(reading.warnings), ElementsAre(HasSubstr("bfloat16")));
    const std::string oneByte = npyOf(headerOf("|V1", "(1,)"), "\x38");
    EXPECT_THAT(refusal(oneByte), HasSubstr("--dtype"));
    EXPECT_THAT(read(oneByte, optionsOf({{"dtype", "e4m3fn"}})), ElementsAre(1));
}

TEST_F(Files, ABrokenNpyNamesItselfAndTheCause) {
    EXPECT_THAT(refusal(""), mentions("t.npy", "empty"));
    EXPECT_THAT(refusal("not numpy at all"), mentions("t.npy", "NUMPY"));
    EXPECT_THAT(refusal(npyOf(headerOf("<f4", "(100,)"), "1234")), mentions("t.npy", "400", "found 4"));
    EXPECT_THAT(refusal(npyOf(headerOf("|O", "(1,)"), "12345678")), HasSubstr("objects"));
    EXPECT_THAT(refusal(npyOf(headerOf("<U3", "(1,)"), "123456789012")), HasSubstr("<U3"));
    EXPECT_THAT(refusal(npyOf(headerOf("<f4", "(4294967296, 4294967296)"), "")), HasSubstr("limit"));
    const std::string whole = npyOf(headerOf("<i2", "(2,)"), "1234");
    for (size_t length = 0; length < whole.size(); ++length)
        EXPECT_THAT(refusal(whole.substr(0, length)), HasSubstr("t.npy"));
}

TEST_F(Files, TheNpyHeaderIsWhatNumPyWrites) {
    Warnings notes;
    const std::string dictionary = "{'descr': '<f2', 'fortran_order': False, 'shape': (3,), }";
    EXPECT_EQ(npyHeader(DType::Float16, {3}, notes),
              "\x93NUMPY\1\0\x76\0"s + dictionary + std::string(117 - dictionary.size(), ' ') + "\n");
    EXPECT_THAT(textsOf(notes), IsEmpty());
    EXPECT_THAT(npyHeader(DType::BFloat16, {}, notes), mentions("'<V2'", "()"));
    EXPECT_THAT(textsOf(notes), ElementsAre(HasSubstr("bfloat16")));
    EXPECT_THAT(errorOf([&] { npyHeader(DType::Int4, {2}, notes); }), HasSubstr("--cast"));
}

TEST_F(Files, ADtypeOnATypedFileRereadsItsBits) {
    const std::string packed = npyOf(headerOf("<i2", "(1, 1)"), "\x21\xF3");
    EXPECT_THAT(read(packed, optionsOf({{"dtype", "int4"}})), ElementsAre(1, 2, 3, -1));
    EXPECT_THAT(refusal(packed, optionsOf({{"dtype", "float32"}})), HasSubstr("last axis"));
}

TEST_F(Files, AShapeOnAPlainFileMustBeItsOwnUnlessThatIsFlat) {
    EXPECT_THAT(refusal(npyOf(headerOf("|u1", "(2, 3)"), "123456"), optionsOf({{"shape", "3,2"}})),
                mentions("3×2", "2×3"));
    const Path flat = scratch.write("flat.npy", npyOf(headerOf("|u1", "(6,)"), "123456"));
    EXPECT_EQ(openTensor(flat, "", optionsOf({{"shape", "3,2"}})).shape(), Shape({3, 2}));
}

TEST_F(Files, RawBytesMustFitExactly) {
    EXPECT_THAT(read("xx\1\0\2\0"s, optionsOf({{"dtype", "int16"}, {"skip", "2"}}), "t.bin"), ElementsAre(1, 2));
    EXPECT_THAT(refusal("1234", {}, "t.bin"), mentions("t.bin", "--dtype"));
    EXPECT_THAT(refusal("12345", optionsOf({{"dtype", "int16"}}), "t.bin"), HasSubstr("5 bytes"));
    EXPECT_THAT(refusal("1234", optionsOf({{"dtype", "int16"}, {"shape", "10,100"}}), "t.bin"),
                mentions("2000 bytes", "4 bytes"));
    EXPECT_THAT(refusal("1234", optionsOf({{"dtype", "int8"}, {"skip", "5"}}), "t.bin"), HasSubstr("skip 5"));
    EXPECT_THAT(refusal("1234", optionsOf({{"dtype", "int8"}, {"layout", "NZ"}}), "t.bin"), HasSubstr("--shape"));
    EXPECT_THAT(refusal("1234", optionsOf({{"dtype", "int8"}}), "t.pt"), mentions("zip", ".bin"));
}

TEST_F(Files, ABlockedArrayShowsItsTilesAndWithoutAShapeKeepsItsPadding) {
    const Shape shape{1, 11, 2, 3};
    const Tensor tensor = tensorOf(DType::Float32, layoutOf("NC1HWC0", shape, "", {.c0 = 8}), rampOver(shape));
    const Path path = scratch.npy("blocked.npy", tensor);
    EXPECT_EQ(valuesOf(openTensor(path, "", optionsOf({{"layout", "5HD"}, {"shape", "1,11,2,3"}}))), valuesOf(tensor));
    const Reading padded = interpret(Source::open({path}, optionsOf({{"layout", "5HD"}})));
    EXPECT_EQ(padded.layout.shape(), Shape({1, 16, 2, 3}));
    EXPECT_THAT(textsOf(padded.warnings), ElementsAre(HasSubstr("padding")));
    EXPECT_THAT(errorOf([&] {
                    openTensor(path, "", optionsOf({{"layout", "5HD"}, {"shape", "1,2,3,11"}}));
                }),
                HasSubstr("--origin NHWC"));
    EXPECT_THAT(errorOf([&] { openTensor(path, "", optionsOf({{"layout", "FRACTAL_Z"}})); }), HasSubstr("--shape"));
}

TEST_F(Files, AFileThatShrinksOrChangesWhileOpenIsAnError) {
    const Path path = scratch.npy("t.npy", tensorOf(DType::Int8, {1, 2, 3, 4}));
    const Tensor tensor = openTensor(path);
    last_write_time(path, last_write_time(path) + std::chrono::seconds(1));
    EXPECT_THAT(errorOf([&] { valuesOf(tensor); }), mentions("t.npy", "changed"));
    resize_file(path, file_size(path) - 1);
    EXPECT_THAT(errorOf([&] { valuesOf(tensor); }), mentions("t.npy", "shrank"));
}

TEST_F(Files, AnExistingPathWinsOverATensorName) {
    const Path odd = scratch.write("aten::add.npy", "x");
    EXPECT_EQ(SourceName::parse(odd), (SourceName{odd, ""}));
    EXPECT_EQ(SourceName::parse(odd.string() + "::a::b"), (SourceName{odd, "a::b"}));
}

}  // namespace
}  // namespace tilescope::test
