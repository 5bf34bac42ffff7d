#include "core/io/export.h"

#include "tests/support/expect.h"

namespace tilescope::test {
namespace {

class Export : public testing::Test {
protected:
    ExportResult exportTo(const std::string& name, const TargetOptions& target = {}, const Task& task = {}) const {
        return exportTensors(std::array{Source::open({input})}, target, scratch / name, task);
    }

    Scratch scratch;
    Path input = scratch.npy("in.npy", tensorOf(DType::Float32, {1, -2, 1e6}));
};

TEST_F(Export, ReplacesAFileWhole) {
    scratch.write("out.bin", std::string(100, 'x'));
    const ExportResult result = exportTo("out.bin", {.cast = DType::Int8});
    EXPECT_EQ(contentsOf(scratch / "out.bin"), "\1\xFE\x7F");
    EXPECT_THAT(textsOf(result.warnings), ElementsAre(HasSubstr("1 value overflowed")));
    EXPECT_THAT(scratch.names(), ElementsAre("in.npy", "out.bin"));
}

TEST_F(Export, BitsOfA4BitTypeTakeAByteEach) {
    exportTo("out.npy", {.cast = DType::Int4, .bits = true});
    EXPECT_THAT(valuesOf(openTensor(scratch / "out.npy")), ElementsAre(1, 14, 7));
}

TEST_F(Export, TheInputIsNeverTheOutputUnderAnyName) {
    const std::string before = contentsOf(input);
    create_symlink(input, scratch / "soft.npy");
    create_hard_link(input, scratch / "hard.npy");
    for (const char* name : {"in.npy", "./in.npy", "soft.npy", "hard.npy"})
        EXPECT_THAT(errorOf([&] { exportTo(name); }), HasSubstr("also the input"));
    EXPECT_EQ(contentsOf(input), before);
}

TEST_F(Export, AFailureOrACancelLeavesTheOldFileAndNoOther) {
    scratch.write("out.npy", "old");
    EXPECT_THAT(errorOf([&] { exportTo("out.npy", {.cast = DType::Int4}); }), HasSubstr("4-bit"));
    EXPECT_THAT(errorOf([&] { exportTo("out.xyz"); }), mentions("out.xyz", ".npy"));
    EXPECT_THAT(errorOf([&] { exportTo("missing/out.npy"); }), HasSubstr("missing/out.npy"));
    EXPECT_THROW(exportTo("out.npy", {}, {.cancelled = [] { return true; }}), Cancelled);
    EXPECT_EQ(contentsOf(scratch / "out.npy"), "old");
    EXPECT_THAT(scratch.names(), ElementsAre("in.npy", "out.npy"));
}

TEST_F(Export, InAWholeDumpATensorThatCannotTakeTheTargetGoesOutPlain) {
    const Shape shape{1, 20, 2, 3};
    const Tensor image = tensorOf(DType::Float16, layoutOf("NC1HWC0", shape), rampOver(shape));
    const auto file = TensorFile::open(scratch.dump("Op.a.1.2.3", {tensorOf(DType::Int32, {4, 5})}, {image}));
    const std::array sources{Source{file, &file->find("input.0")}, Source{file, &file->find("output.0")}};
    const ExportResult result = exportTensors(sources, {.format = Format::parse("NHWC")}, scratch / "all.h5");
    EXPECT_THAT(textsOf(result.warnings), ElementsAre(mentions("input.0", "its own axis order")));
    EXPECT_THAT(valuesOf(openTensor(scratch / "all.h5", "input.0")), ElementsAre(4, 5));
    const Tensor reopened = openTensor(scratch / "all.h5", "output.0");
    EXPECT_EQ(reopened.layout.storageShape(), Shape({1, 2, 3, 20}));
    EXPECT_EQ(valuesOf(reopened), valuesOf(image));
    EXPECT_THAT(errorOf([&] { exportTensors(sources, {}, scratch / "all.npy"); }), mentions("input.0", "output.0"));
}

}  // namespace
}  // namespace tilescope::test
