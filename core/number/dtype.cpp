#include "core/number/dtype.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

using enum NumberKind;

// In the order of DType.
constexpr auto kTraits = std::to_array<DTypeTraits>({
    {DType::Bool, "bool", "bool_ boolean", Bool, 8, 0, 0, 1},
    {DType::Int4, "int4", "i4 s4", Signed, 4, 0, 0, 1},
    {DType::Int8, "int8", "i8 s8", Signed, 8, 0, 0, 1},
    {DType::UInt8, "uint8", "u8 byte", Unsigned, 8, 0, 0, 1},
    {DType::Int16, "int16", "i16 s16 short", Signed, 16, 0, 0, 1},
    {DType::UInt16, "uint16", "u16", Unsigned, 16, 0, 0, 1},
    {DType::Int32, "int32", "i32 s32 int", Signed, 32, 0, 0, 1},
    {DType::UInt32, "uint32", "u32", Unsigned, 32, 0, 0, 1},
    {DType::Int64, "int64", "i64 s64 long", Signed, 64, 0, 0, 1},
    {DType::UInt64, "uint64", "u64", Unsigned, 64, 0, 0, 1},
    {DType::Float16, "float16", "fp16 f16 half", Float, 16, 10, 1e-3, 0x1p-24},
    {DType::BFloat16, "bfloat16", "bf16", Float, 16, 7, 8e-3, 0x1p-133},
    {DType::Float32, "float32", "fp32 f32 float single", Float, 32, 23, 1e-4, 0x1p-149},
    {DType::Float64, "float64", "fp64 f64 double", Float, 64, 52, 1e-9, 0x1p-1074},
    {DType::Complex64, "complex64", "c64 cfloat", Complex, 64, 23, 1e-4, 0x1p-149},
    {DType::Complex128, "complex128", "c128 cdouble", Complex, 128, 52, 1e-9, 0x1p-1074},
    {DType::Float8E4M3, "float8_e4m3fn", "e4m3fn e4m3 float8_e4m3 fp8_e4m3fn fp8_e4m3 f8_e4m3", Float, 8, 3, 0.125,
     0x1p-9},
    {DType::Float8E5M2, "float8_e5m2", "e5m2 fp8_e5m2 f8_e5m2", Float, 8, 2, 0.25, 0x1p-16},
    {DType::Float8E8M0, "float8_e8m0", "e8m0 float8_e8m0fnu fp8_e8m0 f8_e8m0", Float, 8, 0, 0.5, 0x1p-127},
    {DType::Float4E2M1, "float4_e2m1", "e2m1 float4_e2m1fn fp4_e2m1 fp4 f4", Float, 4, 1, 0.5, 0.5},
    {DType::HiFloat8, "hifloat8", "hif8 hifp8", Float, 8, 3, 0.125, 0x1p-22},
});

}  // namespace

std::span<const DTypeTraits> allDTypes() {
    return kTraits;
}

const DTypeTraits& traitsOf(DType dtype) {
    return kTraits[static_cast<size_t>(dtype)];
}

std::optional<DType> findDType(std::string_view text) {
    const std::string lower = lowerCase(trimmed(text));
    std::string_view name = lower;
    for (const std::string_view prefix :
         {"dt_", "acl_", "torch.", "np.", "numpy.", "tf.", "mindspore.", "ml_dtypes."}) {
        if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
    }
    for (const DTypeTraits& traits : kTraits) {
        if (name == traits.name || std::ranges::count(split(traits.aliases, ' '), name) > 0) return traits.dtype;
    }
    return std::nullopt;
}

DType parseDType(std::string_view text) {
    if (const auto dtype = findDType(text)) return *dtype;
    std::vector<std::string> known;
    for (const DTypeTraits& traits : kTraits) known.emplace_back(traits.name);
    throw Error("unknown type '{}'; the types are {}", text, joined(known, ", "));
}

std::optional<DType> findDType(NumberKind kind, int bits) {
    if (bits < (kind == Float ? 16 : 8)) return std::nullopt;  // Narrower types share their widths.
    for (const DTypeTraits& traits : kTraits) {
        if (traits.kind == kind && traits.bits == bits) return traits.dtype;
    }
    return std::nullopt;
}

DType componentOf(DType dtype) {
    if (dtype == DType::Complex64) return DType::Float32;
    return dtype == DType::Complex128 ? DType::Float64 : dtype;
}

DType codeTypeOf(DType dtype) {
    const auto code = findDType(Unsigned, std::max(bitsOf(dtype), 8));
    if (!code) throw Error("no unsigned integer is wide enough for the bits of {}", nameOf(dtype));
    return *code;
}

}  // namespace tilescope
