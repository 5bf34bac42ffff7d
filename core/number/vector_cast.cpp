// Floats are taken apart with integer operations, because Highway's own float16 and bfloat16 casts differ from target
// to target. Loops without a condition are left to the compiler.

#include "core/number/vector_cast.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <vector>

#include "core/number/decode.h"
#include "core/number/small_float.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/number/vector_cast.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilescope::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

constexpr int64_t kCastBatch = 512;
constexpr int kFloatMantissa = 23;
constexpr int kFloatBias = 127;
constexpr int32_t kFloatInfinity = 0x7F800000;
constexpr int32_t kFloatNaN = 0x7FC00000;
constexpr int32_t kFloatMagnitude = 0x7FFFFFFF;

template <class Cell>
HWY_INLINE Cell cellAt(const std::byte* cells, int64_t number) {
    Cell cell;
    std::memcpy(&cell, cells + number * sizeof(Cell), sizeof(Cell));
    return cell;
}

using Words = hn::ScalableTag<int32_t>;
using Word = hn::Vec<Words>;
constexpr Words kWords;
constexpr hn::RebindToFloat<Words> kFloats;
constexpr hn::RebindToUnsigned<Words> kUnsigned;
constexpr int64_t kWordLanes = HWY_LANES(int32_t);
static_assert(kVectorCells % kWordLanes == 0);

template <int Bits>
using Code = std::conditional_t<(Bits > 16), uint32_t, std::conditional_t<(Bits > 8), uint16_t, uint8_t>>;

HWY_INLINE Word each(int64_t value) {
    return hn::Set(kWords, static_cast<int32_t>(value));
}

template <int Bits>
HWY_INLINE Word loadCodes(const void* cells, int64_t first) {
    const auto codes = hn::LoadU(hn::Rebind<Code<Bits>, Words>(), static_cast<const Code<Bits>*>(cells) + first);
    if constexpr (Bits == 32) {
        return hn::BitCast(kWords, codes);
    } else {
        return hn::PromoteTo(kWords, codes);
    }
}

template <int Bits>
HWY_INLINE void storeCodes(Word codes, std::byte* cells, int64_t first) {
    const hn::Rebind<Code<Bits>, Words> d;
    hn::StoreU(hn::TruncateTo(d, hn::BitCast(kUnsigned, codes)), d, reinterpret_cast<Code<Bits>*>(cells) + first);
}

template <int Shift>
HWY_INLINE Word shiftedRight(Word bits) {
    return hn::BitCast(kWords, hn::ShiftRight<Shift>(hn::BitCast(kUnsigned, bits)));
}

/// Adds a float whose last place is the unit to round to. The rounded number of units then stands in the low bits.
HWY_INLINE Word inUnitsOf(int32_t addend, Word bits) {
    return hn::BitCast(kWords, hn::BitCast(kFloats, bits) + hn::BitCast(kFloats, each(addend))) - each(addend);
}

HWY_INLINE int64_t sumOf(Word counts) {
    return hn::GetLane(hn::SumOfLanes(kWords, counts));
}

HWY_INLINE int64_t countOf(hn::Mask<Words> mask) {
    return static_cast<int64_t>(hn::CountTrue(kWords, mask));
}

template <DType Type>
void readFields(const std::byte* cells, int64_t count, float* values) {
    constexpr FloatFields kFields = fieldsOf(Type);
    for (int64_t i = 0; i < count; i += kWordLanes) {
        const Word code = loadCodes<kFields.bits()>(cells, i);
        const Word magnitude = code & each(kFields.signBit() - 1);
        Word bits = hn::ShiftLeft<kFloatMantissa - kFields.mantissaBits>(magnitude) +
                    each((kFloatBias - kFields.bias()) << kFloatMantissa);
        if constexpr (kFields.bias() != kFloatBias) {
            constexpr float kSmallest = 1.0F / (1 << (kFields.bias() - 1 + kFields.mantissaBits));
            const auto subnormal = hn::ConvertTo(kFloats, magnitude) * hn::Set(kFloats, kSmallest);
            bits = hn::IfThenElse(magnitude < each(1 << kFields.mantissaBits), hn::BitCast(kWords, subnormal), bits);
        }
        if (const auto special = magnitude > each(kFields.largestCode); HWY_UNLIKELY(!hn::AllFalse(kWords, special))) {
            bits = hn::IfThenElse(special, each(kFloatNaN), bits);
            if (kFields.hasInfinity())
                bits = hn::IfThenElse(magnitude == each(kFields.overflowCode), each(kFloatInfinity), bits);
        }
        bits = bits | hn::ShiftLeft<32 - kFields.bits()>(code ^ magnitude);
        hn::StoreU(hn::BitCast(kFloats, bits), kFloats, values + i);
    }
}

template <class Cell, class Real>
void readNative(const std::byte* HWY_RESTRICT cells, int64_t count, Real* HWY_RESTRICT values) {
    for (int64_t i = 0; i < count; ++i) values[i] = static_cast<Real>(cellAt<Cell>(cells, i));
}

bool fitsFloat(DType dtype) {
    return bitsOf(dtype) <= 16 || dtype == DType::Float32;
}

/// For a type of at most 16 bits.
void readFloats(DType dtype, const std::byte* HWY_RESTRICT cells, int64_t count, float* HWY_RESTRICT values) {
    switch (dtype) {
        case DType::Bool:
            for (int64_t i = 0; i < count; ++i) values[i] = static_cast<float>(cellAt<uint8_t>(cells, i) != 0);
            return;
        case DType::Int4:
            for (int64_t i = 0; i < count; ++i) values[i] = static_cast<float>((cellAt<uint8_t>(cells, i) ^ 8) - 8);
            return;
        case DType::Int8: return readNative<int8_t>(cells, count, values);
        case DType::UInt8: return readNative<uint8_t>(cells, count, values);
        case DType::Int16: return readNative<int16_t>(cells, count, values);
        case DType::UInt16: return readNative<uint16_t>(cells, count, values);
        case DType::Float16: return readFields<DType::Float16>(cells, count, values);
        case DType::BFloat16: return readFields<DType::BFloat16>(cells, count, values);
        case DType::Float8E4M3: return readFields<DType::Float8E4M3>(cells, count, values);
        case DType::Float8E5M2: return readFields<DType::Float8E5M2>(cells, count, values);
        case DType::Float4E2M1: return readFields<DType::Float4E2M1>(cells, count, values);
        default: const float* table = valueTable(dtype).data();
#pragma GCC unroll 8
            for (int64_t i = 0; i < count; ++i) values[i] = table[cellAt<uint8_t>(cells, i)];
    }
}

/// For one batch.
void readDoubles(DType dtype, const std::byte* cells, int64_t count, double* values) {
    switch (dtype) {
        case DType::Int32: return readNative<int32_t>(cells, count, values);
        case DType::UInt32: return readNative<uint32_t>(cells, count, values);
        case DType::Float32: return readNative<float>(cells, count, values);
        case DType::Float64: return readNative<double>(cells, count, values);
        default:
            HWY_ALIGN std::array<float, kCastBatch> floats;
            readFloats(dtype, cells, count, floats.data());
            readNative<float>(reinterpret_cast<const std::byte*>(floats.data()), count, values);
    }
}

/// An inexact value gets an odd last bit, so that it rounds to any narrower type as the double would.
void roundToOdd(const double* HWY_RESTRICT values, int64_t count, float* HWY_RESTRICT floats) {
    for (int64_t i = 0; i < count; ++i) {
        const auto nearest = static_cast<float>(values[i]);
        const int32_t above = std::abs(double{nearest}) > std::abs(values[i]);
        const int32_t below = std::abs(double{nearest}) < std::abs(values[i]);
        floats[i] = std::bit_cast<float>((std::bit_cast<int32_t>(nearest) - above) | above | below);
    }
}

/// Counts the values that become zero and were not.
class Flushes {
public:
    HWY_INLINE Flushes() : counts_(each(0)) {}
    HWY_INLINE void add(Word magnitude, Word result) {
        counts_ += hn::IfThenElseZero(result == each(0), hn::Min(magnitude, each(1)));
    }
    HWY_INLINE int64_t total() const { return sumOf(counts_); }

private:
    Word counts_;
};

template <DType Type>
CastLosses writeFields(const void* floats, int64_t count, std::byte* cells) {
    constexpr FloatFields kFields = fieldsOf(Type);
    constexpr int kShift = kFloatMantissa - kFields.mantissaBits;
    constexpr int32_t kRebias = (kFloatBias - kFields.bias()) << kFloatMantissa;
    CastLosses losses;
    Flushes flushes;
    for (int64_t i = 0; i < count; i += kWordLanes) {
        const Word bits = loadCodes<32>(floats, i);
        const Word magnitude = bits & each(kFloatMagnitude);
        const Word tie = shiftedRight<kShift>(magnitude) & each(1);
        Word code = shiftedRight<kShift>(magnitude + each((1 << (kShift - 1)) - 1 - kRebias) + tie);
        if constexpr (kRebias != 0) {
            code = hn::IfThenElse(magnitude < each(kRebias + (1 << kFloatMantissa)),
                                  inUnitsOf(kRebias + ((kShift + 1) << kFloatMantissa), magnitude), code);
        }
        flushes.add(magnitude, code);
        Word sign = shiftedRight<32 - kFields.bits()>(bits ^ magnitude);
        if (const auto beyond = code > each(kFields.largestCode); HWY_UNLIKELY(!hn::AllFalse(kWords, beyond))) {
            const auto nan = magnitude > each(kFloatInfinity);
            const int64_t kept = kFields.hasInfinity() ? countOf(magnitude == each(kFloatInfinity)) : 0;
            losses.nan += countOf(nan);
            losses.overflowed += countOf(beyond) - countOf(nan) - kept;
            code = hn::IfThenElse(nan, each(kFields.nanCode), hn::Min(code, each(kFields.overflowCode)));
            if (kFields.nanCode == 0) sign = hn::IfThenZeroElse(nan, sign);
        }
        storeCodes<kFields.bits()>(sign | code, cells, i);
    }
    losses.flushed = flushes.total();
    return losses;
}

template <int Bits, bool Signed>
CastLosses writeIntegers(const void* floats, int64_t count, std::byte* cells) {
    constexpr int32_t kLowest = Signed ? -(1 << (Bits - 1)) : 0;
    constexpr int32_t kHighest = kLowest + (1 << Bits) - 1;
    CastLosses losses;
    Flushes flushes;
    for (int64_t i = 0; i < count; i += kWordLanes) {
        const Word bits = loadCodes<32>(floats, i);
        const Word magnitude = bits & each(kFloatMagnitude);
        const Word near = (bits ^ magnitude) | hn::Min(magnitude, each(std::bit_cast<int32_t>(0x1p20F)));
        const Word whole = inUnitsOf(std::bit_cast<int32_t>(0x1.8p23F), near);
        Word code = hn::Min(hn::Max(whole, each(kLowest)), each(kHighest));
        flushes.add(magnitude, whole);
        if (const auto beyond = code != whole; HWY_UNLIKELY(!hn::AllFalse(kWords, beyond))) {
            const auto nan = magnitude > each(kFloatInfinity);
            losses.nan += countOf(nan);
            losses.overflowed += countOf(beyond) - countOf(nan);
            code = hn::IfThenZeroElse(nan, code);
        }
        storeCodes<Bits>(Bits == 4 ? code & each(0xF) : code, cells, i);
    }
    losses.flushed = flushes.total();
    return losses;
}

CastLosses writeBools(const void* floats, int64_t count, std::byte* cells) {
    CastLosses losses;
    for (int64_t i = 0; i < count; i += kWordLanes) {
        const Word magnitude = loadCodes<32>(floats, i) & each(kFloatMagnitude);
        losses.nan += countOf(magnitude > each(kFloatInfinity));
        storeCodes<8>(hn::Min(magnitude, each(1)), cells, i);
    }
    return losses;
}

/// For a type whose fields vary, from a float of 16 bits.
template <DType From, DType To>
CastLosses castByTable(const void* codes, int64_t count, std::byte* cells) {
    /// The code in the low byte, and above it a bit for each kind of loss.
    static const std::vector<uint16_t> table = [] {
        std::vector<uint16_t> entries;
        for (uint32_t from = 0; from <= 0xFFFF; ++from) {
            std::byte code{};
            const CastLosses lost = castEachCell(From, reinterpret_cast<const std::byte*>(&from), To, &code, 1);
            entries.push_back(static_cast<int>(code) | lost.overflowed << 8 | lost.flushed << 9 | lost.nan << 10);
        }
        return entries;
    }();
    HWY_ALIGN std::array<uint16_t, kCastBatch> found;
    const uint16_t* entries = table.data();
#pragma GCC unroll 8
    for (int64_t i = 0; i < count; ++i) found[i] = entries[cellAt<uint16_t>(static_cast<const std::byte*>(codes), i)];
    CastLosses losses;
    for (int64_t i = 0; i < count; i += kWordLanes) {
        const Word entry = loadCodes<16>(found.data(), i);
        storeCodes<8>(entry, cells, i);
        if (HWY_LIKELY(hn::AllTrue(kWords, entry < each(1 << 8)))) continue;
        losses += {countOf(hn::TestBit(entry, each(1 << 8))), countOf(hn::TestBit(entry, each(1 << 9))),
                   countOf(hn::TestBit(entry, each(1 << 10)))};
    }
    return losses;
}

/// The top 16 bits of a float, rounded to odd, say all that its code depends on.
template <DType Type>
CastLosses writeFromTable(const void* floats, int64_t count, std::byte* cells) {
    HWY_ALIGN std::array<std::byte, 2 * kCastBatch> tops;
    for (int64_t i = 0; i < count; i += kWordLanes) {
        const Word bits = loadCodes<32>(floats, i);
        storeCodes<16>(shiftedRight<16>(bits) | hn::Min(bits & each(0xFFFF), each(1)), tops.data(), i);
    }
    return castByTable<DType::BFloat16, Type>(tops.data(), count, cells);
}

CastLosses writeNarrow(DType dtype, const void* floats, int64_t count, std::byte* cells) {
    switch (dtype) {
        case DType::Bool: return writeBools(floats, count, cells);
        case DType::Int4: return writeIntegers<4, true>(floats, count, cells);
        case DType::Int8: return writeIntegers<8, true>(floats, count, cells);
        case DType::UInt8: return writeIntegers<8, false>(floats, count, cells);
        case DType::Int16: return writeIntegers<16, true>(floats, count, cells);
        case DType::UInt16: return writeIntegers<16, false>(floats, count, cells);
        case DType::Float16: return writeFields<DType::Float16>(floats, count, cells);
        case DType::BFloat16: return writeFields<DType::BFloat16>(floats, count, cells);
        case DType::Float8E4M3: return writeFields<DType::Float8E4M3>(floats, count, cells);
        case DType::Float8E5M2: return writeFields<DType::Float8E5M2>(floats, count, cells);
        case DType::Float4E2M1: return writeFields<DType::Float4E2M1>(floats, count, cells);
        case DType::Float8E8M0: return writeFromTable<DType::Float8E8M0>(floats, count, cells);
        default: return writeFromTable<DType::HiFloat8>(floats, count, cells);
    }
}

/// How many values are infinite, zero and NaN, in the places of the three losses.
template <class Real>
CastLosses countSpecials(const std::byte* cells, int64_t count) {
    const hn::ScalableTag<Real> d;
    CastLosses counts;
    for (int64_t i = 0; i < count; i += HWY_LANES(Real)) {
        const auto magnitude = hn::Abs(hn::LoadU(d, reinterpret_cast<const Real*>(cells) + i));
        counts.flushed += static_cast<int64_t>(hn::CountTrue(d, magnitude == hn::Zero(d)));
        if (HWY_LIKELY(hn::AllTrue(d, magnitude < hn::Set(d, HUGE_VALF)))) continue;
        counts.overflowed += static_cast<int64_t>(hn::CountTrue(d, magnitude == hn::Set(d, HUGE_VALF)));
        counts.nan += static_cast<int64_t>(hn::CountTrue(d, hn::IsNaN(magnitude)));
    }
    return counts;
}

CastLosses castBatch(DType from, const std::byte* source, DType to, std::byte* target, int64_t count) {
    if (to == DType::Float64) {
        readDoubles(from, source, count, reinterpret_cast<double*>(target));
        return {.nan = countSpecials<double>(target, count).nan};
    }
    if (to == DType::HiFloat8 && from == DType::Float16)
        return castByTable<DType::Float16, DType::HiFloat8>(source, count, target);
    if (to == DType::HiFloat8 && from == DType::BFloat16)
        return castByTable<DType::BFloat16, DType::HiFloat8>(source, count, target);
    HWY_ALIGN std::array<float, kCastBatch> batch;
    float* const floats = to == DType::Float32 ? reinterpret_cast<float*>(target) : batch.data();
    if (from == DType::Float32) return writeNarrow(to, source, count, target);
    if (fitsFloat(from)) {
        readFloats(from, source, count, floats);
        if (to == DType::Float32) return {.nan = countSpecials<float>(target, count).nan};
        return writeNarrow(to, floats, count, target);
    }

    HWY_ALIGN std::array<double, kCastBatch> doubles;
    if (from != DType::Float64) readDoubles(from, source, count, doubles.data());
    const auto* wide = from == DType::Float64 ? source : reinterpret_cast<const std::byte*>(doubles.data());
    if (to != DType::Float32) {
        roundToOdd(reinterpret_cast<const double*>(wide), count, floats);
        return writeNarrow(to, floats, count, target);
    }
    readNative<double>(wide, count, floats);
    const CastLosses after = countSpecials<float>(target, count);
    const CastLosses before = after.any() ? countSpecials<double>(wide, count) : CastLosses();
    return {after.overflowed - before.overflowed, after.flushed - before.flushed, after.nan};
}

}  // namespace

void decodeDoubles(DType dtype, const std::byte* cells, std::span<double> values) {
    const int64_t count = std::ssize(values);
    for (int64_t done = 0; done < count; done += kCastBatch)
        readDoubles(dtype, cells + done * cellBytes(dtype), std::min(kCastBatch, count - done), &values[done]);
}

CastLosses castVectors(DType from, const std::byte* source, DType to, std::byte* target, int64_t count) {
    const int64_t fromWidth = cellBytes(from);
    const int64_t toWidth = cellBytes(to);
    CastLosses losses;
    for (int64_t done = 0; done < count; done += kCastBatch) {
        losses +=
            castBatch(from, source + done * fromWidth, to, target + done * toWidth, std::min(kCastBatch, count - done));
    }
    return losses;
}

}  // namespace tilescope::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescope::kernels {

HWY_EXPORT(decodeDoubles);
HWY_EXPORT(castVectors);

bool isVectorSource(DType dtype) {
    return !isComplex(dtype) && !isWideInteger(dtype);
}

bool isVectorTarget(DType dtype) {
    return !isComplex(dtype) && (!isInteger(dtype) || bitsOf(dtype) <= 16);
}

void decodeDoubles(DType dtype, const std::byte* cells, std::span<double> values) {
    HWY_DYNAMIC_DISPATCH(decodeDoubles)(dtype, cells, values);
}

CastLosses castVectors(DType from, const std::byte* source, DType to, std::byte* target, int64_t count) {
    return HWY_DYNAMIC_DISPATCH(castVectors)(from, source, to, target, count);
}

}  // namespace tilescope::kernels
#endif
