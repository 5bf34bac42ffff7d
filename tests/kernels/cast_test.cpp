#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <random>

#include "core/number/decode.h"
#include "core/number/vector_cast.h"
#include "tests/kernels/every_target.h"

namespace tilescope::test {
namespace {

ON_EVERY_TARGET(Casts);

/// Every code of a narrow type. Of a wide one, those at and beside every place where some rounding turns.
std::vector<std::byte> tellingCells(DType dtype) {
    std::vector<std::byte> cells;
    const auto add = [&](uint64_t code) {
        const auto bytes = std::as_bytes(std::span(&code, 1)).first(cellBytes(dtype));
        cells.insert(cells.end(), bytes.begin(), bytes.end());
    };
    const int bits = bitsOf(dtype);
    std::mt19937_64 random(1);
    for (uint64_t top = 0; top < uint64_t{1} << std::min(bits, 16); ++top) {
        if (bits <= 16) {
            add(top);
            continue;
        }
        if (isInteger(dtype)) {
            add(random() >> random() % 64 ^ -(top & 1));
            continue;
        }
        // The low bits spell a tie of float16 or of a 16-bit integer, or nothing.
        const auto code =
            static_cast<uint32_t>(top << 16 | (top % 3 == 0 ? random() & 0xFFC0 : 0) | (top % 6 == 0 ? 0x1000 : 0));
        for (const uint32_t beside : {code - 1, code, code + 1}) {
            if (bits == 32) add(beside);
        }
        for (const int step : {-1, 0, 1}) {
            if (bits == 64) add(std::bit_cast<uint64_t>(double{std::bit_cast<float>(code)}) + step);
        }
        if (top % 16 == 0) add(random());
    }
    return cells;
}

TEST_P(Casts, EveryPairOfTypesGivesTheBitsAndLossesOfTheDefinition) {
    for (const DTypeTraits& from : allDTypes()) {
        if (!kernels::isVectorSource(from.dtype)) continue;
        const std::vector<std::byte> cells = tellingCells(from.dtype);
        const int64_t count = std::ssize(cells) / cellBytes(from.dtype);
        for (const DTypeTraits& to : allDTypes()) {
            if (!kernels::isVectorTarget(to.dtype) || to.dtype == from.dtype) continue;
            std::vector<std::byte> expected(count * cellBytes(to.dtype));
            std::vector<std::byte> found(expected.size());
            const CastLosses losses = castEachCell(from.dtype, cells.data(), to.dtype, expected.data(), count);
            EXPECT_EQ(castCells(from.dtype, cells.data(), to.dtype, found.data(), count).text(), losses.text())
                << from.name << " to " << to.name;
            EXPECT_EQ(std::ranges::mismatch(found, expected).in1 - found.begin(), std::ssize(found))
                << from.name << " to " << to.name;
        }
    }
}

TEST_P(Casts, ManyCellsDecodeAsEachDoesAlone) {
    for (const DTypeTraits& type : allDTypes()) {
        if (!kernels::isVectorSource(type.dtype)) continue;
        const std::vector<std::byte> cells = tellingCells(type.dtype);
        std::vector<double> values(cells.size() / cellBytes(type.dtype));
        decode(type.dtype, cells.data(), values);
        for (int64_t i = 0; i < std::ssize(values); ++i) {
            ASSERT_EQ(std::bit_cast<uint64_t>(values[i]),
                      std::bit_cast<uint64_t>(Scalar::at(type.dtype, cells.data(), i).value()))
                << type.name << " " << i;
        }
    }
}

}  // namespace
}  // namespace tilescope::test
