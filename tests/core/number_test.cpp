#include <bit>
#include <cmath>
#include <cstring>

#include "core/number/cast.h"
#include "core/number/number_text.h"
#include "core/number/small_float.h"
#include "tests/support/expect.h"

namespace tilescope::test {
namespace {

using enum DType;

template <class Value>
Scalar scalarOf(DType dtype, Value value) {
    Scalar scalar{dtype};
    std::memcpy(scalar.bytes.data(), &value, sizeof value);
    return scalar;
}

Scalar castTo(DType dtype, const Scalar& value) {
    Scalar result{dtype};
    castCells(value.dtype, value.bytes.data(), dtype, result.bytes.data(), 1);
    return result;
}

CastLosses lossesOf(DType dtype, const std::vector<double>& values) {
    ByteList cells(values.size() * 16);
    return castCells(Float64, reinterpret_cast<const std::byte*>(values.data()), dtype, cells.data(),
                     std::ssize(values));
}

TEST(DType, HasItsUsualNamesInAnyCase) {
    for (const char* name : {"float16", "FP16", "f16", "half", "DT_FLOAT16", "torch.float16", " np.float16"})
        EXPECT_EQ(parseDType(name), Float16) << name;
    for (const DTypeTraits& traits : allDTypes()) EXPECT_EQ(traitsOf(parseDType(traits.name)).name, traits.name);
    EXPECT_THAT(errorOf([] { parseDType("float17"); }), mentions("float17", "bfloat16"));
}

TEST(SmallFloat, KnownCodesHaveTheirValues) {
    const std::vector<std::tuple<DType, uint32_t, double>> known{
        {Float16, 0x3C00, 1},         {Float16, 0x7BFF, 65504}, {Float16, 0x0001, 0x1p-24}, {Float16, 0xFC00, -kInf},
        {BFloat16, 0x4049, 3.140625}, {Float8E4M3, 0x7E, 448},  {Float8E4M3, 0x78, 256},    {Float8E4M3, 0x01, 0x1p-9},
        {Float8E5M2, 0x7B, 57344},    {Float8E5M2, 0x7C, kInf}, {Float8E8M0, 0, 0x1p-127},  {Float8E8M0, 128, 2},
        {Float4E2M1, 1, 0.5},         {Float4E2M1, 5, 3},       {Float4E2M1, 15, -6},       {HiFloat8, 0x01, 0x1p-22},
        {HiFloat8, 0x09, 1.125},      {HiFloat8, 0x18, 0.5},    {HiFloat8, 0x2F, 15},       {HiFloat8, 0x38, 0.125},
        {HiFloat8, 0x4F, 224},        {HiFloat8, 0x6E, 32768},  {HiFloat8, 0x7E, 0x1p-15},  {HiFloat8, 0xEF, -kInf}};
    for (const auto& [dtype, code, value] : known)
        EXPECT_EQ(smallFloatValue(dtype, code), value) << nameOf(dtype) << " " << code;
    for (const auto& [dtype, code] :
         {std::pair{Float16, 0x7C01}, {Float8E4M3, 0xFF}, {Float8E5M2, 0x7D}, {Float8E8M0, 0xFF}, {HiFloat8, 0x80}}) {
        EXPECT_TRUE(std::isnan(smallFloatValue(dtype, code))) << nameOf(dtype);
    }
    for (uint32_t code = 0; code < 0x7F80; ++code)
        ASSERT_EQ(smallFloatValue(BFloat16, code), std::bit_cast<float>(code << 16));
}

TEST(SmallFloat, EveryGapRoundsToItsNearerEnd) {
    for (const DType dtype : {Float16, BFloat16, Float8E4M3, Float8E5M2, Float8E8M0, Float4E2M1, HiFloat8}) {
        std::map<double, uint32_t> codes;
        for (uint32_t code = 0; code < 1U << bitsOf(dtype); ++code) {
            const double value = smallFloatValue(dtype, code);
            if (std::isfinite(value)) {
                ASSERT_EQ(smallFloatCode(dtype, value), code);
            }
            if (std::isfinite(value) && !std::signbit(value)) codes[value] = code;
        }
        for (auto low = codes.begin(), high = std::next(low); high != codes.end(); ++low, ++high) {
            const double middle = (low->first + high->first) / 2;
            const bool tieGoesUp = dtype == HiFloat8 || dtype == Float8E8M0 || high->second % 2 == 0;
            ASSERT_EQ(smallFloatCode(dtype, std::nextafter(middle, 0)), low->second) << nameOf(dtype) << middle;
            ASSERT_EQ(smallFloatCode(dtype, std::nextafter(middle, kInf)), high->second) << nameOf(dtype) << middle;
            ASSERT_EQ(smallFloatCode(dtype, middle), (tieGoesUp ? high : low)->second) << nameOf(dtype) << middle;
            ASSERT_EQ(stepAt(dtype, low->first), high->first - low->first) << nameOf(dtype) << middle;
        }
    }
}

TEST(Cast, OverflowFollowsTheType) {
    EXPECT_EQ(roundedTo(Float16, 65519.9), 65504);
    EXPECT_EQ(roundedTo(Float16, 65520), kInf);
    EXPECT_EQ(roundedTo(Float8E4M3, 464), 448);
    EXPECT_TRUE(std::isnan(roundedTo(Float8E4M3, 465)));
    EXPECT_EQ(roundedTo(HiFloat8, 40959), 32768);
    EXPECT_EQ(roundedTo(HiFloat8, -40960), -kInf);
    EXPECT_EQ(roundedTo(Float4E2M1, -kInf), -6);
    EXPECT_EQ(roundedTo(Float4E2M1, kNan), 0);
    EXPECT_EQ(roundedTo(Float32, 1e300), kInf);
}

TEST(Cast, IntegersRoundToEvenAndSaturate) {
    EXPECT_THAT(valuesOf(tensorOf(Int8, {0.5, 1.5, -2.5, 127.5, -1e9, kNan, kInf})),
                ElementsAre(0, 2, -2, 127, -128, 0, 127));
    EXPECT_THAT(valuesOf(tensorOf(Int4, {-9, -1, 7.4, 8})), ElementsAre(-8, -1, 7, 7));
    EXPECT_THAT(valuesOf(tensorOf(UInt8, {-1, 256})), ElementsAre(0, 255));
    EXPECT_THAT(valuesOf(tensorOf(Bool, {0, -0.0, 0.25, -3})), ElementsAre(0, 0, 1, 1));
    EXPECT_EQ(valueText(castTo(Int64, scalarOf(Float64, 1e30))), "9223372036854775807");
    EXPECT_EQ(valueText(castTo(Int64, scalarOf(UInt64, (1ULL << 62) + 1))), "4611686018427387905");
}

TEST(Cast, AWideIntegerRoundsOnlyOnce) {
    // Just above a tie of bfloat16; a double would put it on the tie, which goes down.
    EXPECT_EQ(castTo(BFloat16, scalarOf(Int64, (1LL << 60) + (1LL << 52) + 1)).value(), 0x1p60 + 0x1p53);
}

TEST(Cast, CountsItsLosses) {
    const CastLosses losses = lossesOf(Float16, {1e6, -1e6, kInf, 1e-10, 0, kNan, 1.0001});
    EXPECT_EQ(std::tuple(losses.overflowed, losses.flushed, losses.nan), std::tuple(2, 1, 1));
    EXPECT_EQ(lossesOf(Float4E2M1, {6.5, 7, kInf}).overflowed, 2);
    EXPECT_EQ(lossesOf(Int8, {300, 0.2, kNan}).text(), "1 value overflowed, 1 flushed to zero, 1 NaN");
}

TEST(Cast, NeverDropsAnImaginaryPart) {
    const Scalar value = scalarOf(Complex64, std::array{3.0F, -4.0F});
    EXPECT_EQ(value.value(), 5);
    EXPECT_EQ(valueText(castTo(Complex128, value)), "3-4j");
    EXPECT_THAT(errorOf([&] { castTo(Float32, value); }), HasSubstr("imaginary"));
}

TEST(NumberText, ShowsValuesAndBits) {
    const Scalar half = scalarOf(Float16, uint16_t{0xB6E6});
    EXPECT_EQ(valueText(half), "-0.4312");
    EXPECT_EQ(hexText(half), "0xB6E6");
    EXPECT_EQ(bitFieldsText(half), "1 01101 1011100110");
    EXPECT_EQ(bitFieldsText(scalarOf(HiFloat8, uint8_t{0x4F})), "0 10 011 11");
    EXPECT_EQ(valueText(scalarOf(Float32, 0.1F)), "0.1");
    EXPECT_EQ(valueText(Float16, 65504), "65504");
    EXPECT_EQ(numberText(1.5e-7), "1.5e-7");
    EXPECT_EQ(upperBoundText(0.12301), "0.124");
    EXPECT_EQ(upperBoundText(1234.2), "1240");
}

}  // namespace
}  // namespace tilescope::test
