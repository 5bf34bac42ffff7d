#pragma once

#include <optional>
#include <string>

#include "core/formats/stored_array.h"

/// The numbers of an Ascend operator dump: a u64 length, a proto3 DumpData of that length, then the payloads.
namespace tilescope::dump {

enum DataField : uint8_t {
    kVersion = 1,
    kTime = 2,
    kOutput = 3,
    kInput = 4,
    kBuffer = 5,
    kOperatorName = 6,
    kAttribute = 7,
    kSpace = 8
};

/// The field numbers of one kind of entry; 0 where it has no such field.
struct EntrySchema {
    const char* name;
    uint32_t field;
    uint32_t dataType, format, shape, originalOp, data, size, originalShape, groups, address;
};
constexpr EntrySchema kInputs{"input", kInput, 1, 2, 3, 0, 4, 5, 6, 7, 8};
constexpr EntrySchema kOutputs{"output", kOutput, 1, 2, 3, 4, 5, 6, 7, 8, 9};
constexpr EntrySchema kBuffers{"buffer", kBuffer, 0, 0, 0, 0, 2, 3, 0, 0, 0};
constexpr EntrySchema kWorkspaces{"workspace", kSpace, 0, 0, 0, 0, 2, 3, 0, 0, 0};
constexpr uint32_t kShapeDim = 1;
constexpr uint32_t kAttributeValue = 2;
constexpr uint32_t kOriginalName = 1;
constexpr uint32_t kOriginalOutput = 2;
constexpr uint32_t kOriginalFormat = 4;

std::optional<DType> typeOf(uint64_t code);
uint64_t codeOf(DType dtype);
/// The graph engine and ATB number the types in another way.
std::optional<DType> graphTypeOf(uint64_t code);

/// None for a format that we know by name only, or not at all.
std::optional<Format> formatOf(uint64_t code);
/// Records the format of an array that has its shape, by name or number if we cannot read it.
void describeFormat(uint64_t code, StoredArray& array);
uint64_t codeOf(const Format& format);

}  // namespace tilescope::dump
