#include "core/formats/overflow_record.h"

#include <array>

#include "core/base/language.h"
#include "core/formats/dump_name.h"
#include "core/formats/little_endian.h"

namespace tilescope {
namespace {

constexpr int64_t kFloatStatusBytes = 2048;

/// A descriptor starts with the model, the stream and the task.
Overflow overflowAt(std::string_view bytes, size_t descriptor, std::string unit) {
    return {std::move(unit), littleEndian(bytes, descriptor, 8), littleEndian(bytes, descriptor + 8, 8),
            littleEndian(bytes, descriptor + 16, 8)};
}

/// After the descriptor come the task's type, the context, and fields that depend on the unit.
std::vector<Overflow> decodeNewerStatus(std::string_view bytes) {
    constexpr size_t kValid = 8;
    constexpr size_t kUnit = 12;
    constexpr size_t kDescriptor = 24;
    constexpr size_t kLeast = kDescriptor + 24;
    constexpr size_t kContext = 4;
    constexpr uint64_t kNone = 65535;
    struct Unit {
        const char* name;
        size_t thread;
        size_t status;
    };
    constexpr std::array kUnits{Unit{"AIC", 5, 10}, Unit{"AIV", 5, 10}, Unit{"AICPU", 6, 7}, Unit{"SDMA", 5, 9}};
    if (bytes.size() < kLeast)
        throw Error("expected a float status of at least {} bytes, found {}", kLeast, bytes.size());
    if (littleEndian(bytes, kValid, 4) == 0) return {};
    const uint64_t number = littleEndian(bytes, kUnit, 4);
    if (number >= kUnits.size()) return {overflowAt(bytes, kDescriptor, phrase("unit {}", number))};

    const auto fieldUnless = [&](size_t field, uint64_t none) {
        const size_t at = kDescriptor + 8 * field;
        return at + 8 <= bytes.size() && littleEndian(bytes, at, 8) != none ? std::optional(littleEndian(bytes, at, 8))
                                                                            : std::nullopt;
    };
    Overflow overflow = overflowAt(bytes, kDescriptor, kUnits[number].name);
    overflow.context = fieldUnless(kContext, kNone);
    overflow.thread = fieldUnless(kUnits[number].thread, kNone);
    overflow.status = fieldUnless(kUnits[number].status, 0);
    return {overflow};
}

}  // namespace

std::vector<Overflow> decodeFloatStatus(std::string_view bytes) {
    constexpr uint64_t kMagic = 0x5A5A5A5A;
    if (littleEndian(bytes, 0, 4) == kMagic) return decodeNewerStatus(bytes);
    if (std::ssize(bytes) < kFloatStatusBytes)
        throw Error("expected a float status of {} bytes, found {}", kFloatStatusBytes, bytes.size());
    struct Unit {
        const char* name;
        size_t descriptor;
        size_t status;
    };
    // The AI Core's status comes after its kernel code and its block.
    constexpr std::array kUnits{Unit{"DHA atomic add", 0, 512}, Unit{"L2 atomic add", 128, 768},
                                Unit{"AI Core", 256, 1040}};
    std::vector<Overflow> overflows;
    for (const Unit& unit : kUnits) {
        if (const uint64_t status = littleEndian(bytes, unit.status, 8); status != 0)
            overflows.emplace_back(overflowAt(bytes, unit.descriptor, unit.name)).status = status;
    }
    return overflows;
}

std::vector<Overflow> readOverflows(const TensorFile& file) {
    std::vector<Overflow> overflows;
    for (const StoredArray& array : file.arrays) {
        if (!Port{array.name}.isOutput()) continue;
        about(file.path.string(), [&] {
            throwIfAny(array.problem);
            std::string bytes(std::min(array.bytes, kFloatStatusBytes), '\0');
            array.open({})->read(0, std::as_writable_bytes(std::span(bytes)));
            std::ranges::move(decodeFloatStatus(bytes), std::back_inserter(overflows));
        });
    }
    return overflows;
}

}  // namespace tilescope
