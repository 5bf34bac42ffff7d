#include <cstring>
#include <numeric>

#include "core/convert/convert.h"
#include "tests/kernels/every_target.h"
#include "tests/support/oracle.h"

namespace tilescope::test {
namespace {

ON_EVERY_TARGET(Moves);

std::vector<std::byte> noiseBytes(std::mt19937& random, int64_t count) {
    std::vector<std::byte> bytes(count);
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random());
    return bytes;
}

/// Nests the loops in a random order on one side, now and then with a gap. Returns how many cells they span.
int64_t layOut(std::mt19937& random, std::vector<Loop>& loops, int64_t Loop::*stride) {
    std::ranges::shuffle(loops, random);
    int64_t step = 1;
    int64_t span = 1;
    for (Loop& loop : loops) {
        loop.*stride = step;
        span += (loop.count - 1) * step;
        step = step * loop.count + (random() % 4 == 0 ? 1 + static_cast<int64_t>(random() % 20) : 0);
    }
    return span;
}

TEST_P(Moves, AnyStridedBoxMovesItsCellsAndNoOtherByte) {
    constexpr std::array kCounts{1, 2, 3, 3, 4, 7, 8, 9, 15, 16, 16, 17, 31, 32, 33, 64, 65, 100, 257, 700, 2100};
    std::mt19937 random(1);
    for (int round = 0; round < 1500; ++round) {
        const int64_t width = 1 << random() % 5;
        StridedBox box{static_cast<int64_t>(random() % 3), static_cast<int64_t>(random() % 3)};
        std::vector<int64_t> counts;
        for (int64_t cells = 1; counts.size() < 5; counts.push_back(box.loops.back().count)) {
            const int64_t count = kCounts[random() % kCounts.size()];
            cells *= count;
            if (cells > 30'000) break;
            box.loops.push_back({count});
        }
        const auto from = noiseBytes(random, (box.from + layOut(random, box.loops, &Loop::fromStride)) * width);
        auto expected = noiseBytes(random, (box.to + layOut(random, box.loops, &Loop::toStride)) * width);
        std::vector<std::byte> found = expected;
        for (int64_t cell = 0; cell < Shape(counts).count(); ++cell) {
            int64_t source = box.from;
            int64_t target = box.to;
            for (int64_t rest = cell; const Loop& loop : box.loops) {
                source += rest % loop.count * loop.fromStride;
                target += rest % loop.count * loop.toStride;
                rest /= loop.count;
            }
            std::memcpy(&expected[target * width], &from[source * width], width);
        }
        copyStrided(box, width, from.data(), found.data(), round % 2 == 0 ? Stores::Cached : Stores::Streamed);
        ASSERT_TRUE(found == expected) << "round " << round;
    }
}

/// Converts noise into memory that is not zero, and compares it with the oracle's bytes.
void expectTheOraclesBytes(std::mt19937& random, const Layout& from, const Layout& to, DType dtype) {
    const int64_t width = cellBytes(dtype);
    std::vector<std::byte> cells = noiseBytes(random, from.shape().count() * width);
    for (std::byte& cell : cells) cell &= bitsOf(dtype) == 4 ? std::byte{0xF} : std::byte{0xFF};
    const auto stored = [&](const Layout& layout, std::byte filler) {
        const std::vector<std::byte> bytes = oracle::pack(layout, cells, width, filler);
        return bitsOf(dtype) == 4 ? oracle::packNibbles(bytes) : bytes;
    };
    const std::vector<std::byte> expected = stored(to, std::byte{0});
    MemoryBytes found(noiseBytes(random, std::ssize(expected)));
    convert({dtype, from, std::make_shared<MemoryBytes>(stored(from, std::byte{7}))}, to.mapping(), dtype, found);
    ASSERT_TRUE(std::ranges::equal(found.resident(), expected))
        << nameOf(dtype) << " " << from.shape().text() << " " << from.text() << " to " << to.text();
}

TEST_P(Moves, AnyLayoutToAnyOtherAgreesWithTheOracle) {
    constexpr std::array kTypes{DType::Int4,    DType::Int8,  DType::Float16,
                                DType::Float32, DType::Int64, DType::Complex128};
    std::mt19937 random(2);
    for (int round = 0; round < 600; ++round) {
        const auto [shape, axes] = oracle::randomShape(random);
        const Layout from = oracle::randomLayout(random, shape, axes);
        expectTheOraclesBytes(random, from, oracle::randomLayout(random, shape, axes), kTypes[round % kTypes.size()]);
    }
}

TEST_P(Moves, TheUsualLayoutsAgreeWithTheOracleAtSizesThatFillVectors) {
    std::mt19937 random(3);
    const Axes axes(Origin::NCHW, 4);
    for (const DType dtype : {DType::Int4, DType::Int8, DType::Float16, DType::Float32}) {
        for (const auto& [name, shape, groups] : {std::tuple("NC1HWC0", Shape{1, 70, 9, 15}, 1),
                                                  {"NHWC", Shape{1, 3, 20, 21}, 1},
                                                  {"NHWC", Shape{1, 67, 9, 15}, 1},
                                                  {"FRACTAL_NZ", Shape{1, 1, 50, 333}, 1},
                                                  {"FRACTAL_Z", Shape{35, 70, 3, 3}, 1},
                                                  {"FRACTAL_Z", Shape{88, 24, 3, 3}, 11}}) {
            const Format format = Format::parse(name);
            const Layout tiled(format, shape, axes, TileChoice{.groups = groups}.resolve(format, dtype));
            expectTheOraclesBytes(random, Layout::plain(shape, axes), tiled, dtype);
            expectTheOraclesBytes(random, tiled, Layout::plain(shape, axes), dtype);
        }
    }
}

TEST_P(Moves, ATargetBeyondTheCachesGetsTheSameBytes) {
    std::mt19937 random(4);
    const Shape shape{2053, 2045};
    const std::vector<std::byte> cells = noiseBytes(random, shape.count() * 4);
    ASSERT_GE(std::ssize(cells), kBeyondCaches);
    const Tensor plain{DType::Int32, Layout::plain(shape), std::make_shared<MemoryBytes>(cells)};
    const Tensor tiled = converted(plain, {Format::parse("FRACTAL_NZ"), shape, {}}, DType::Int32);
    for (int probe = 0; probe < 2000; ++probe) {
        const auto number = static_cast<int64_t>(random() % shape.count());
        const int64_t offset = oracle::place(tiled.layout, shape.indexAt(number)).offset;
        ASSERT_EQ(std::memcmp(&tiled.bytes->resident()[4 * offset], &cells[4 * number], 4), 0);
    }
    EXPECT_TRUE(std::ranges::equal(converted(tiled, plain.layout, DType::Int32).bytes->resident(), cells));
    // With a cast, the result goes through a buffer.
    const Tensor wide = converted(tiled, plain.layout, DType::Float64);
    EXPECT_TRUE(std::ranges::equal(converted(wide, plain.layout, DType::Int32).bytes->resident(), cells));
}

}  // namespace
}  // namespace tilescope::test
