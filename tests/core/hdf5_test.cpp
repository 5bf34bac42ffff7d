#include <numeric>

#include "core/formats/hdf5_library.h"
#include "core/io/export.h"
#include "core/io/reading.h"
#include "tests/support/expect.h"
#include "tests/support/oracle.h"

namespace tilescope::test {
namespace {

using h5::Handle;

class Hdf5 : public testing::Test {
protected:
    /// A dataset as another program would write it, through the library's own conversions.
    static void addRamp(hid_t file, const char* name, hid_t type, const Shape& shape, hid_t creation = H5P_DEFAULT) {
        std::vector<double> values(shape.count());
        std::iota(values.begin(), values.end(), 0);
        const Handle dataset(H5Dcreate2(file, name, type, *h5::dataspace(shape), H5P_DEFAULT, creation, H5P_DEFAULT),
                             "create");
        h5::check(H5Dwrite(*dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()), "write");
    }
    static Handle create(const Path& path, hid_t creation = H5P_DEFAULT) {
        return {H5Fcreate(path.c_str(), H5F_ACC_TRUNC, creation, H5P_DEFAULT), "create"};
    }
    static void expectRamp(const Tensor& tensor, const Shape& shape) {
        std::vector<double> expected(shape.count());
        std::iota(expected.begin(), expected.end(), 0);
        EXPECT_EQ(tensor.shape(), shape);
        EXPECT_TRUE(valuesOf(tensor) == expected);
    }
    void setAttribute(const char* key, const char* value) const {
        const Handle file(H5Fopen(path.c_str(), H5F_ACC_RDWR, H5P_DEFAULT), "open");
        const Handle dataset(H5Dopen2(*file, "in", H5P_DEFAULT), "open");
        const Handle attribute(H5Aopen(*dataset, key, H5P_DEFAULT), "open");
        h5::check(H5Awrite(*attribute, *Handle(H5Aget_type(*attribute)), static_cast<const void*>(&value)), "write");
    }

    Scratch scratch;
    Path path = scratch / "t.h5";
};

TEST_F(Hdf5, ReadsOtherProgramsDatasets) {
    {
        const Handle withUserBlock(H5Pcreate(H5P_FILE_CREATE));
        H5Pset_userblock(*withUserBlock, 1024);
        const Handle file = create(path, *withUserBlock);
        const Handle group(H5Gcreate2(*file, "block", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
        addRamp(*file, "block/weight", H5T_IEEE_F32LE, {2, 3});
        addRamp(*file, "big", H5T_STD_I16BE, {5});
        const Handle chunked(H5Pcreate(H5P_DATASET_CREATE));
        H5Pset_chunk(*chunked, 2, std::array<hsize_t, 2>{7, 9}.data());
        H5Pset_deflate(*chunked, 1);
        addRamp(*file, "gzip", H5T_IEEE_F64BE, {1500, 1501}, *chunked);
        const Handle twelveBits(H5Tcopy(H5T_STD_I16BE));
        H5Tset_precision(*twelveBits, 12);
        H5Tset_offset(*twelveBits, 2);
        addRamp(*file, "narrow", *twelveBits, {4});
    }
    expectRamp(openTensor(path, "/block/weight"), {2, 3});
    expectRamp(openTensor(path, "big"), {5});
    expectRamp(openTensor(path, "gzip"), {1500, 1501});
    expectRamp(openTensor(path, "narrow"), {4});
}

TEST_F(Hdf5, TextAndBadLinksBlockNothing) {
    addRamp(*create(scratch / "other.h5"), "far", H5T_STD_U8LE, {3});
    {
        const Handle file = create(path);
        addRamp(*file, "x", H5T_STD_U8LE, {2});
        const Handle text(
            H5Dcreate2(*file, "note", H5T_C_S1, *h5::dataspace({}), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
        H5Lcreate_soft("/nowhere", *file, "dangling", H5P_DEFAULT, H5P_DEFAULT);
        H5Lcreate_soft("/", *file, "loop", H5P_DEFAULT, H5P_DEFAULT);
        H5Lcreate_external("other.h5", "far", *file, "linked", H5P_DEFAULT, H5P_DEFAULT);
    }
    EXPECT_THAT(errorOf([&] { openTensor(path); }), testing::EndsWith("linked, x"));
    expectRamp(openTensor(path, "linked"), {3});
    EXPECT_THAT(errorOf([&] {
                    exportTensors(std::array{Source::open({path, "linked"})}, {}, scratch / "other.h5");
                }),
                HasSubstr("also the input"));
}

TEST_F(Hdf5, AnExportOfAnyTypeAndLayoutReopensWithNoOptions) {
    std::mt19937 random(7);
    for (int round = 0; round < 150; ++round) {
        const DType dtype = allDTypes()[round % allDTypes().size()].dtype;
        const auto [shape, axes] = oracle::randomShape(random);
        if (axes != Axes(axes.origin(), shape.rank())) continue;
        const Layout wanted = oracle::randomLayout(random, shape, axes);
        if (wanted.format().name() == "FRACTAL_Z" && !axes.named()) continue;
        SCOPED_TRACE(fmt::format("{} {} {} {}", nameOf(dtype), axes.text(), shape.text(), wanted.text()));
        const Tensor plain = tensorOf(dtype, Layout::plain(shape, axes),
                                      [&](const Index&) { return static_cast<double>(random() % 6 + 1); });
        const Source source = Source::open({scratch.write("in.bin", storageOf(plain))},
                                           {plain.layout.format(), axes.origin(), shape, dtype});
        const ExportResult result =
            exportTensors({&source, 1}, {.format = wanted.format(), .tiles = wanted.tiles()}, path);

        const Reading reopened = interpret(Source::open({path}));
        ASSERT_THAT(textsOf(reopened.warnings), IsEmpty());
        ASSERT_EQ(std::tuple(reopened.dtype, reopened.layout.text(), reopened.layout.axes().text()),
                  std::tuple(dtype, result.tensors[0].layout.text(), axes.text()));
        ASSERT_EQ(valuesOf(openTensor(path)), valuesOf(plain));
    }
}

TEST_F(Hdf5, TheLibraryItselfReadsOurFloatsAsTheirValues) {
    for (const DType dtype : {DType::Float16, DType::BFloat16}) {
        exportTensors(std::array{Source::open({scratch.npy("in.npy", tensorOf(DType::Float32, {1.5, -0.25}))})},
                      {.cast = dtype}, path);
        const Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT), "open");
        std::array<double, 2> values{};
        H5Dread(*Handle(H5Dopen2(*file, "in", H5P_DEFAULT)), H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT,
                values.data());
        EXPECT_THAT(values, ElementsAre(1.5, -0.25));
    }
}

TEST_F(Hdf5, AFileOfFormatVersion1StillOpens) {
    const Path stored = Path(TILESCOPE_TEST_DATA) / "format-1.h5";
    const Tensor filter = openTensor(stored, "filter");
    EXPECT_EQ(std::tuple(filter.dtype, filter.layout.text(), filter.layout.axes().text()),
              std::tuple(DType::Float16, "FRACTAL_Z (C0 8, 2 groups)", "HWCN"));
    expectRamp(filter, {1, 2, 3, 4});
}

TEST_F(Hdf5, MetadataThatCannotBeTrustedIsRefused) {
    const Source source = Source::open({scratch.npy("in.npy", tensorOf(DType::Float16, {1, 2}))});
    for (const auto& [key, value, complaint] : {std::tuple{"tilescope_format", "3", "later"},
                                                {"storage_shape", "(3)", "6 bytes"},
                                                {"dtype", "int16", "int16"}}) {
        exportTensors({&source, 1}, {}, path);
        setAttribute(key, value);
        EXPECT_THAT(errorOf([&] { openTensor(path); }), mentions("t.h5", complaint));
    }
}

TEST_F(Hdf5, ACutFileIsAnError) {
    addRamp(*create(path), "x", H5T_IEEE_F64LE, {1000});
    resize_file(path, file_size(path) - 100);
    EXPECT_THAT(errorOf([&] { openTensor(path); }), mentions("t.h5", "cut short"));
}

}  // namespace
}  // namespace tilescope::test
