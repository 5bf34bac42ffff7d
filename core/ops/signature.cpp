#include "core/ops/signature.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace tilescope::ops {
namespace {

std::string slotsText(std::span<const Signature::Slot> slots) {
    std::vector<std::string> parts;
    for (const auto& [dtype, layout] : slots) parts.emplace_back(trimmed(fmt::format("{} {}", nameOf(dtype), layout)));
    return joined(parts, ", ");
}

/// A type of another kind counts for more than one of another width.
int distanceOf(std::span<const Signature::Slot> slots, bool repeats, std::span<const Stored> tensors) {
    int distance = 0;
    for (size_t i = 0; i < tensors.size() && (repeats || i < slots.size()); ++i) {
        const Stored& tensor = tensors[i];
        if (!tensor) continue;
        const auto& [dtype, layout] = slots[std::min(i, slots.size() - 1)];
        const auto& [ownType, format] = *tensor;
        if (ownType != dtype)
            distance +=
                32 + (isInteger(ownType) != isInteger(dtype) ? 16 : 0) + std::abs(bitsOf(ownType) - bitsOf(dtype)) / 8;
        if (!layout.empty() && (layout == Signature::kPlain ? !format.plain() : layout != format.name()))
            distance += 32;
    }
    return distance;
}

}  // namespace

std::string Signature::text() const {
    return std::string(trimmed(
        fmt::format("{}{} → {}", slotsText(inputs), arity == Arity::Repeating ? ", …" : "", slotsText(outputs))));
}

const Signature* nearestUnlessListed(std::span<const Signature> signatures, std::span<const Stored> inputs,
                                     std::span<const Stored> outputs) {
    const auto distance = [&](const Signature& signature) {
        constexpr int kOtherForm = 1000;
        return (signature.arity == Signature::Arity::Exact && signature.inputs.size() != inputs.size() ? kOtherForm
                                                                                                       : 0) +
               distanceOf(signature.inputs, signature.arity == Signature::Arity::Repeating, inputs) +
               distanceOf(signature.outputs, false, outputs);
    };
    const auto nearest = std::ranges::min_element(signatures, {}, distance);
    return nearest == signatures.end() || distance(*nearest) == 0 ? nullptr : &*nearest;
}

}  // namespace tilescope::ops
