#include "core/convert/convert.h"

#include "core/convert/gather.h"
#include "core/convert/target.h"
#include "tests/support/expect.h"
#include "tests/support/oracle.h"

namespace tilescope::test {
namespace {

ByteList stored(DType dtype, const ByteList& cells) {
    return bitsOf(dtype) == 4 ? oracle::packNibbles(cells) : cells;
}

/// Random bits, from a source with dirty padding.
void expectOracleResult(std::mt19937& random, DType dtype, const Layout& from, const Layout& to) {
    SCOPED_TRACE(fmt::format("{} {} {}: {} to {}", nameOf(dtype), from.axes().text(), from.shape().text(), from.text(),
                             to.text()));
    const int64_t width = cellBytes(dtype);
    const ByteList cells = randomBytes(random, from.shape().count() * width);
    const Tensor source{
        dtype, from, std::make_shared<MemoryBytes>(stored(dtype, oracle::pack(from, cells, width, std::byte{0xAB})))};
    const ByteList expected = stored(dtype, oracle::pack(to, cells, width));
    MemoryBytes result(ByteList(expected.size(), std::byte{0xCD}));
    convert(source, to.mapping(), dtype, result);
    ASSERT_TRUE(std::ranges::equal(result.resident(), expected));
}

TEST(Convert, AnyLayoutToAnyOtherAgreesWithTheOracle) {
    std::mt19937 random(3);
    constexpr std::array kTypes{DType::Int4,    DType::Int8,    DType::Float16,
                                DType::Float32, DType::Float64, DType::Complex128};
    for (int round = 0; round < 1500 && !HasFailure(); ++round) {
        const auto [shape, axes] = oracle::randomShape(random);
        const Layout from = oracle::randomLayout(random, shape, axes);
        expectOracleResult(random, kTypes[random() % kTypes.size()], from, oracle::randomLayout(random, shape, axes));
    }
}

TEST(Convert, ATensorOfManyPiecesAgreesWithTheOracle) {
    std::mt19937 random(4);
    const Shape filter{330, 107, 3, 3};
    const Layout grouped = layoutOf("FRACTAL_Z", filter, "", {.groups = 6});
    expectOracleResult(random, DType::Complex128, grouped, layoutOf("NHWC", filter, "NCHW"));
    expectOracleResult(random, DType::Complex128, layoutOf("NC1HWC0", filter, "", {.c0 = 12}), grouped);
    expectOracleResult(random, DType::Float64, layoutOf("NZ", {701, 613}),
                       layoutOf("FRACTAL_ZN", {701, 613}, "", {.c0 = 8}));
    // Odd sides make neighbouring pieces share bytes.
    expectOracleResult(random, DType::Int4, layoutOf("NCHW", {1, 1101, 1, 1103}),
                       layoutOf("NHWC", {1, 1101, 1, 1103}, "NCHW"));
}

TEST(Convert, AnyWindowOfATargetCanBeHadAlone) {
    std::mt19937 random(5);
    for (int round = 0; round < 1500; ++round) {
        const auto [shape, axes] = oracle::randomShape(random);
        const Layout from = oracle::randomLayout(random, shape, axes);
        const Layout to = oracle::randomLayout(random, shape, axes);
        SCOPED_TRACE(fmt::format("{} {}: {} to {}", axes.text(), shape.text(), from.text(), to.text()));
        const ByteList cells = randomBytes(random, shape.count());
        const Tensor source{DType::UInt8, from,
                            std::make_shared<MemoryBytes>(oracle::pack(from, cells, 1, std::byte{0xAB}))};
        const ByteList expected = oracle::pack(to, cells, 1);
        const ByteList padding = oracle::pack(to, ByteList(cells.size()), 1, std::byte{7});

        const Window window{to.mapping(), oracle::randomBox(random, to.mapping().partShape())};
        const Buffer gathered = gatherWindow(source, window);
        const Buffer found = markPadding(window, 7);
        const Buffer none = Buffer::filled(volumeOf(window.box), 0);
        bool same = true;
        forEachRun(to.mapping().partShape(), window.box, [&](int64_t offset, int64_t done, int64_t length) {
            same = same && std::equal(&expected[offset], &expected[offset] + length, gathered.data() + done) &&
                   std::equal(&padding[offset], &padding[offset] + length, (found ? found : none).data() + done);
        });
        ASSERT_TRUE(same);
    }
}

TEST(Plan, HasOneBoxForTheWholeTilesAndOneForEachRaggedEdge) {
    const auto boxes = [](const Layout& to) {
        const Mapping from = Mapping::rowMajor(to.shape());
        return Plan({from, wholeBox(to.shape())}, {to.mapping(), wholeBox(to.mapping().partShape())},
                    wholeBox(to.shape()))
            .boxes()
            .size();
    };
    EXPECT_EQ(boxes(layoutOf("NZ", {4096, 14336})), 1);
    EXPECT_EQ(boxes(layoutOf("NZ", {1000, 1000})), 4);
    EXPECT_EQ(boxes(layoutOf("NC1HWC0", {32, 250, 56, 56})), 2);
    EXPECT_EQ(boxes(layoutOf("FRACTAL_Z", {512, 1, 3, 3}, "", {.groups = 512})), 1);
}

/// As large as it claims to be, and all zero.
class Endless final : public ByteSource, public ByteSink {
public:
    void read(int64_t /*offset*/, std::span<std::byte> into) const override {
        std::ranges::fill(into, std::byte{0});
        bytesRead += std::ssize(into);
    }
    void write(int64_t /*offset*/, std::span<const std::byte> bytes) override { bytesWritten += std::ssize(bytes); }

    mutable std::atomic<int64_t> bytesRead = 0;
    std::atomic<int64_t> bytesWritten = 0;
};

TEST(Convert, ReadsAboutWhatItWritesAndCanBeCancelledEarly) {
    const Shape shape{4096, 4096, 64, 64};
    for (const char* target : {"NHWC", "NC1HWC0", "FRACTAL_Z", "FRACTAL_NZ", "HWCN"}) {
        const auto endless = std::make_shared<Endless>();
        const Task task{.cancelled = [&] { return endless->bytesWritten > 64 << 20; }};
        EXPECT_THROW(convert({DType::Float16, layoutOf("NCHW", shape), endless},
                             layoutOf(target, shape, "NCHW").mapping(), DType::Float16, *endless, task),
                     Cancelled);
        EXPECT_LE(endless->bytesRead, 2 * endless->bytesWritten) << target;
    }
}

/// Memory that acts as a file does: its bytes are reached only by reading and writing.
class FileInMemory final : public ByteSource, public ByteSink {
public:
    explicit FileInMemory(const ByteList& bytes) : memory(bytes) {}
    void read(int64_t offset, std::span<std::byte> into) const override { memory.read(offset, into); }
    void write(int64_t offset, std::span<const std::byte> bytes) override {
        memory.write(offset, bytes);
        ++writes;
    }

    MemoryBytes memory;
    std::atomic<int64_t> writes = 0;
};

TEST(Convert, AFileGetsTheBytesThatMemoryGetsInLongRuns) {
    std::mt19937 random(6);
    const Layout plain = layoutOf("NCHW", {2111, 2035, 3, 3});
    const ByteList period = randomBytes(random, 100'003);
    ByteList cells(plain.shape().count() * 2);
    for (size_t at = 0; at < cells.size(); at += period.size())
        std::copy_n(period.begin(), std::min(period.size(), cells.size() - at), &cells[at]);
    const Tensor source{DType::Float16, plain, std::make_shared<FileInMemory>(cells)};
    const Layout tiled = layoutOf("FRACTAL_Z", plain.shape());
    for (const DType dtype : {DType::Float16, DType::Float32}) {
        const Tensor expected = converted({DType::Float16, plain, borrowedBytes(cells)}, tiled, dtype);
        FileInMemory file(ByteList(expected.bytes->resident().size(), std::byte{0xCD}));
        convert(source, tiled.mapping(), dtype, file);
        EXPECT_EQ(std::memcmp(file.memory.resident().data(), expected.bytes->resident().data(),
                              file.memory.resident().size()),
                  0);
        EXPECT_GT(std::ssize(file.memory.resident()) / file.writes, 8192);
    }
}

TEST(Convert, ACastLeavesPaddingAsZeroBytesAndOutOfItsCounts) {
    const Layout layout = layoutOf("NC1HWC0", {1, 3, 1, 1}, "", {.c0 = 4});
    const Tensor source = tensorOf(
        DType::Float32, layout,
        [](const Index& at) {
            return std::array{1.0, 4.0, 1e39}[at[1]];
        },
        std::byte{0xFF});
    MemoryBytes result(4);
    const CastLosses losses = convert(source, layout.mapping(), DType::Float8E8M0, result);
    EXPECT_TRUE(std::ranges::equal(result.resident(),
                                   ByteList({std::byte{127}, std::byte{129}, std::byte{255}, std::byte{0}})));
    EXPECT_EQ(std::tuple(losses.overflowed, losses.nan), std::tuple(1, 0));
}

TEST(Convert, AnEmptyTensorGoesIntoEveryLayout) {
    for (const Shape& shape : {Shape{0, 3, 2, 2}, Shape{2, 0, 2, 2}, Shape{2, 3, 0, 2}}) {
        const Tensor source{DType::Float16, layoutOf("NCHW", shape), std::make_shared<MemoryBytes>(0)};
        for (const Format& format : Format::all()) {
            const Layout target = targetLayout(source.layout, source.dtype, {.format = format, .tiles = {.groups = 2}});
            // FRACTAL_Z_C04 has room for four channels even where there are none.
            const size_t padding = format.name() == "FRACTAL_Z_C04" && shape[1] == 0 ? 1024 : 0;
            EXPECT_EQ(storageOf(converted(source, target, DType::Float32)), std::string(padding, '\0'))
                << format.name();
        }
    }
}

TEST(Target, TileSizesFollowTheOutputTypeAndGroupsTheSource) {
    const Layout source = layoutOf("FRACTAL_Z", {8, 2, 3, 3}, "", {.c0 = 8, .groups = 4});
    const Layout target =
        targetLayout(source, DType::Float32, {.format = Format::parse("FRACTAL_Z"), .cast = DType::Int8});
    EXPECT_EQ(target.text(), "FRACTAL_Z (C0 32, 4 groups)");
    EXPECT_EQ(targetLayout(source, DType::Float32, {}).text(), "NCHW");
    EXPECT_EQ(targetLayout(source, DType::Float32, {.keepLayout = true}).text(), source.text());
}

TEST(Target, UnnamedAxesGoIntoFractalZOnlyAsAMatrix) {
    const TargetOptions toZ{.format = Format::parse("FRACTAL_Z")};
    EXPECT_EQ(targetLayout(layoutOf("ND", {20, 40}), DType::Float16, toZ).storageShape(), Shape({2, 3, 16, 16}));
    EXPECT_THAT(errorOf([&] {
                    targetLayout(layoutOf("ND", {8, 3, 3, 3}), DType::Float16, toZ);
                }),
                HasSubstr("--layout"));
}

}  // namespace
}  // namespace tilescope::test
