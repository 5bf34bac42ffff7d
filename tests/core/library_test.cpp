#include "tests/support/files.h"
#include "tilescope/tilescope.h"

namespace tilescope::test {
namespace {

class Library : public FileTest {
protected:
    static std::string textOf(const api::Converted& converted) {
        return {reinterpret_cast<const char*>(converted.bytes.data()), converted.bytes.size()};
    }

    const Shape shape{6, 5, 3, 2};
    const Tensor plain = tensorOf(DType::Float16, layoutOf("NCHW", shape), rampOver(shape));
    const Tensor tiled =
        tensorOf(DType::Float16, layoutOf("FRACTAL_Z", shape, "", {.c0 = 8, .groups = 2}), rampOver(shape));
};

TEST_F(Library, ConvertsInMemoryAndItsResultDescribesItself) {
    const api::Converted there = api::convert(plain.bytes->resident(), {"fp16", shape.extents(), "NCHW"},
                                              {.layout = "FracZ", .c0 = 8, .groups = 2});
    EXPECT_EQ(textOf(there), storageOf(tiled));
    EXPECT_EQ(Shape(there.storageShape), tiled.layout.storageShape());
    EXPECT_EQ(textOf(api::convert(there.bytes, there.info, {})), storageOf(plain));
    EXPECT_THAT(api::convert(there.bytes, there.info, {.dtype = "int8"}).warnings,
                ElementsAre(HasSubstr("52 values overflowed")));
}

TEST_F(Library, ReadsAndWritesFiles) {
    const std::string dump = scratch.dump("Conv2D.c.1.5.1", {tiled}, {plain});
    EXPECT_EQ(textOf(api::load(dump + "::input.0")), storageOf(plain));
    api::convertFile(dump, scratch / "all.npz");
    EXPECT_EQ(read(scratch / "all.npz", "input.0"), valuesOf(plain));
}

TEST_F(Library, BadInputThrowsItsCause) {
    const auto causeOf = [&](const api::TensorInfo& from, const api::Target& to) {
        try {
            api::convert(plain.bytes->resident(), from, to);
        } catch (const std::runtime_error& error) {
            return std::string(error.what());
        }
        return std::string();
    };
    EXPECT_THAT(causeOf({"float32", shape.extents()}, {}), HasSubstr("expected 720 bytes"));
    EXPECT_THAT(causeOf({"float16", {-180}}, {}), HasSubstr("-180"));
    EXPECT_THAT(causeOf({"float16", shape.extents(), "NCHW"}, {.layout = "NC1HWC0", .c0 = 0}),
                HasSubstr("C0 must be from 1 to 4096, not 0"));
    EXPECT_THAT(causeOf({"float16", shape.extents()}, {"NC1HWC1"}), HasSubstr("NC1HWC1"));
}

}  // namespace
}  // namespace tilescope::test
