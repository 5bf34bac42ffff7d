#include "core/base/text.h"
#include "core/io/export.h"
#include "tests/support/files.h"

namespace tilescope::test {
namespace {

class Safetensors : public FileTest {
protected:
    Path write(const std::string& header, const std::string& values, uint64_t length = 0) const {
        if (length == 0) length = header.size();
        return scratch.write("t.safetensors", std::string(reinterpret_cast<const char*>(&length), 8) + header + values);
    }
    static std::string entry(const char* name, const char* type, const char* shape, int begin, int end) {
        return fmt::format(R"("{}":{{"dtype":"{}","shape":[{}],"data_offsets":[{},{}]}})", name, type, shape, begin,
                           end);
    }
    Path with(const std::vector<std::string>& entries, const std::string& values) const {
        return write("{" + joined(entries, ",") + "}", values);
    }
};

TEST_F(Safetensors, ALyingTensorBlocksNoOther) {
    const Path path =
        with({entry("z", "U8", "1", 0, 1), entry("odd", "I16", "1", 1, 3), entry("big", "F32", "1000,1000", 3, 7),
              entry("cut", "U8", "9", 7, 16), entry("minus", "U8", "-1", 0, 0), entry("six", "F6_E2M3", "4", 3, 6)},
             "\7\1\1abcdefg");
    EXPECT_THAT(namesIn(path), ElementsAre("z", "odd", "big", "cut", "minus", "six"));
    EXPECT_THAT(read(path, "odd"), ElementsAre(257));
    EXPECT_THAT(refusal(path, "big"), mentions("4000000", " 4"));
    EXPECT_THAT(refusal(path, "cut"), mentions("expected 9 bytes", "found 3"));
    EXPECT_THAT(refusal(path, "minus"), HasSubstr("whole numbers"));
    EXPECT_THAT(warningsOf(path, "six"), ElementsAre(mentions("F6_E2M3", "as bytes")));
}

TEST_F(Safetensors, ADamagedHeaderIsRefused) {
    EXPECT_THAT(refusal(with({entry("a", "U8", "2", 0, 2), entry("b", "U8", "2", 1, 3)}, "abc"), "b"),
                HasSubstr("overlap"));
    EXPECT_THAT(refusal(with({entry("a", "U8", "1", 0, 1), entry("a", "U8", "1", 1, 2)}, "ab")), HasSubstr("twice"));
    EXPECT_THAT(refusal(with({entry("a", "U8", "1048576,1048577", 0, 1)}, "a")), HasSubstr("limit"));
    EXPECT_THAT(refusal(write("{\"a\":", "", uint64_t{1} << 62)), mentions("4611686018427387904", "found 5"));
    EXPECT_THAT(refusal(write(fmt::format("{{\"a\":{}", std::string(100, '[')), "")), HasSubstr("limit of 64"));
    EXPECT_THAT(refusal(write("{\"a\" 1}", "")), HasSubstr("JSON is damaged"));
}

TEST_F(Safetensors, RawNumbersThatStartLikeAHeaderStayRaw) {
    const Path raw = scratch.write("t.bin", storageOf(tensorOf(DType::Int64, {2, '{', 5})));
    EXPECT_THAT(read(raw, "", optionsOf({{"dtype", "int64"}})), ElementsAre(2, 123, 5));
}

TEST_F(Safetensors, EveryTypeReopensWithItsLayout) {
    for (const DTypeTraits& traits : allDTypes()) {
        for (const char* format : {"ND", "FRACTAL_NZ"}) {
            const Source source = Source::open({scratch.npy("in.npy", tensorOf(DType::Float32, {1, 2, 4}))});
            const ExportResult result =
                exportTensors(std::array{source}, {.format = Format::parse(format), .cast = traits.dtype},
                              scratch / "out.safetensors");
            const Tensor reopened = openTensor(scratch / "out.safetensors");
            EXPECT_EQ(reopened.dtype, traits.dtype);
            EXPECT_EQ(reopened.layout.text(), result.tensors[0].layout.text());
            EXPECT_EQ(valuesOf(reopened),
                      traits.dtype == DType::Bool ? std::vector(3, 1.0) : std::vector({1.0, 2.0, 4.0}));
        }
    }
}

TEST_F(Safetensors, AFileOfFormat1StillOpens) {
    const Tensor kept = openTensor(Path(TILESCOPE_TEST_DATA) / "format-1.safetensors");
    EXPECT_EQ(kept.layout.text(), "FRACTAL_Z (C0 8, 2 groups)");
    EXPECT_EQ(kept.layout.axes().text(), "HWCN");
    EXPECT_EQ(valuesOf(kept), read(Path(TILESCOPE_TEST_DATA) / "format-1.h5"));
}

TEST_F(Safetensors, WhatWeWriteHasNoGapsAndIsAligned) {
    ASSERT_EQ(cli("convert -o t.safetensors " + sample("types.pt").string()).status, 0);
    EXPECT_EQ(python(R"(
import json
data = open("t.safetensors", "rb").read()
start = 8 + int.from_bytes(data[:8], "little")
header = json.loads(data[8:start])
assert all(type(value) is str for value in header.pop("__metadata__").values())
end = 0
for begin, stop in sorted(entry["data_offsets"] for entry in header.values()):
    assert begin == end and (start + begin) % ((stop - begin) // 3) == 0
    end = stop
print(start + end == len(data), np.frombuffer(data, "<i2", 3, start + header["int16"]["data_offsets"][0]))
)"),
              "True [0 1 6]\n");
}

}  // namespace
}  // namespace tilescope::test
