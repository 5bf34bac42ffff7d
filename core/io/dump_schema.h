#pragma once

#include <optional>
#include <string>

#include "core/layout/format.h"
#include "core/number/dtype.h"

/// The numbers of an Ascend operator dump: a u64 length, a proto3 DumpData of that length, then the payloads.
namespace tilescope::dump {

enum DataField : uint8_t {
    kVersion = 1,
    kTime = 2,
    kOutput = 3,
    kInput = 4,
    kBuffer = 5,
    kOperatorName = 6,
    kSpace = 8
};

/// The field numbers of one kind of entry; 0 where it has no such field.
struct EntrySchema {
    const char* name;
    uint32_t field;
    uint32_t dataType, format, shape, originalOp, data, size, originalShape, groups;
};
constexpr EntrySchema kInputs{"input", kInput, 1, 2, 3, 0, 4, 5, 6, 7};
constexpr EntrySchema kOutputs{"output", kOutput, 1, 2, 3, 4, 5, 6, 7, 8};
constexpr EntrySchema kBuffers{"buffer", kBuffer, 0, 0, 0, 0, 2, 3, 0, 0};
constexpr EntrySchema kWorkspaces{"workspace", kSpace, 0, 0, 0, 0, 2, 3, 0, 0};
constexpr uint32_t kShapeDim = 1;
constexpr uint32_t kOriginalFormat = 4;

std::optional<DType> typeOf(uint64_t code);
uint64_t codeOf(DType dtype);

/// None for a format that we know by name only, or not at all.
std::optional<Format> formatOf(uint64_t code);
/// "FRACTAL_ZN_LSTM (format 38)", or "format 99".
std::string unknownFormatName(uint64_t code);
uint64_t codeOf(const Format& format);

}  // namespace tilescope::dump
