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

TEST_F(Export, ALargeTensorStartsAtAPageAndNumPyAndH5pyStillReadIt) {
    runPython("np.save('in', np.arange(1100 * 1008, dtype='f4').reshape(1100, 1008))", scratch.path());
    for (const char* name : {"out.npy", "out.h5", "out.safetensors"}) {
        exportTo(name, {.format = Format::parse("NZ")});
        const Tensor written = openTensor(scratch / name);
        EXPECT_EQ(written.bytes->fileOffset().value() % 4096, 0) << name;
        EXPECT_EQ(written.cellAt(16).value(), 1008) << name;
    }
    runPython(
        "import h5py\nx = np.pad(np.load('in.npy'), [(0, 4), (0, 0)]).reshape(69, 16, 63, 16).transpose(2, 0, 1, 3)\n"
        "assert (np.load('out.npy') == x).all() and (h5py.File('out.h5')['in'][()] == x).all()",
        scratch.path());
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

TEST_F(Export, AReadOnlyFileStays) {
    for (const auto& [output, file] : {std::pair("out.npy", "out.npy"), {"out/", "out/in.npy"}}) {
        const Path old = scratch.write(file, "old");
        permissions(old, std::filesystem::perms::owner_read);
        EXPECT_THAT(errorOf([&, output = output] { exportTo(output); }), mentions(file, "read-only"));
        EXPECT_EQ(contentsOf(old), "old");
    }
}

TEST_F(Export, ATensorOf16AxesComesBackFromFractalNz) {
    const Shape shape{2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 5};
    input = scratch.npy("in.npy", tensorOf(DType::Float16, Layout::plain(shape), rampOver(shape)));
    for (const char* name : {"out.h5", "out.safetensors"}) {
        exportTo(name, {.format = Format::parse("FRACTAL_NZ")});
        EXPECT_EQ(openTensor(scratch / name).shape(), shape);
        EXPECT_EQ(valuesOf(openTensor(scratch / name)), valuesOf(openTensor(input)));
    }
}

TEST_F(Export, AnHdf5FileOfManyTensorsCanBeCancelledWhileItIsLaidOut) {
    runPython("np.savez('many', *np.ones((1000, 1)))", scratch.path());
    const std::vector<Source> sources = sourcesOf(TensorFile::open(scratch / "many.npz"));
    uintmax_t written = 0;
    const Task task{[&] {
        for (const std::string& name : scratch.names()) {
            if (name.starts_with('.') && written == 0) written = file_size(scratch / name);
        }
        return written > 0;
    }};
    EXPECT_THROW(exportTensors(sources, {}, scratch / "out.h5", task), Cancelled);
    exportTensors(sources, {}, scratch / "out.h5");
    EXPECT_LT(written, file_size(scratch / "out.h5") / 100);
}

}  // namespace
}  // namespace tilescope::test
