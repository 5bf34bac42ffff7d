#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace tilescope {

enum class DType : uint8_t {
    Bool,
    Int4,
    Int8,
    UInt8,
    Int16,
    UInt16,
    Int32,
    UInt32,
    Int64,
    UInt64,
    Float16,
    BFloat16,
    Float32,
    Float64,
    Complex64,
    Complex128,
    Float8E4M3,
    Float8E5M2,
    Float8E8M0,
    Float4E2M1,
    HiFloat8,
};

enum class NumberKind : uint8_t { Bool, Signed, Unsigned, Float, Complex };

struct DTypeTraits {
    DType dtype;
    std::string_view name;
    std::string_view aliases;  ///< Separated by blanks.
    NumberKind kind;
    int bits;
    int mantissaBits;  ///< Stored ones; at the best precision where that varies.
    double defaultRtol;
    double smallestPositive;
};

std::span<const DTypeTraits> allDTypes();
const DTypeTraits& traitsOf(DType dtype);

/// Takes the usual short names in any letter case: fp16, half, DT_FLOAT16, torch.float16.
std::optional<DType> findDType(std::string_view text);
/// The same, but throws.
DType parseDType(std::string_view text);
std::optional<DType> findDType(NumberKind kind, int bits);

inline std::string_view nameOf(DType dtype) {
    return traitsOf(dtype).name;
}
inline int bitsOf(DType dtype) {
    return traitsOf(dtype).bits;
}
inline bool isComplex(DType dtype) {
    return traitsOf(dtype).kind == NumberKind::Complex;
}
/// Bool counts as an integer.
inline bool isInteger(DType dtype) {
    return traitsOf(dtype).kind != NumberKind::Float && !isComplex(dtype);
}
/// Whether a double can be too short for its values.
inline bool isWideInteger(DType dtype) {
    return dtype == DType::Int64 || dtype == DType::UInt64;
}

/// The bytes of one cell in memory, where a 4-bit value has a byte to itself.
inline int64_t cellBytes(DType dtype) {
    return (bitsOf(dtype) + 7) / 8;
}
/// The bytes of `count` cells in a file, where two 4-bit values share a byte.
inline int64_t storedBytes(DType dtype, int64_t count) {
    return (count * bitsOf(dtype) + 7) / 8;
}

/// The type of a complex number's halves; any other type itself.
DType componentOf(DType dtype);
/// The unsigned type that holds a value's code.
DType codeTypeOf(DType dtype);

}  // namespace tilescope
