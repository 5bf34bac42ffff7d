#include "core/layout/location.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/language.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

/// "value/divisor%extent", without the operations that cannot change a value below `limit`.
std::string quotientText(int64_t value, int64_t limit, int64_t divisor, int64_t extent) {
    std::string text = std::to_string(value);
    if (divisor > 1) text += fmt::format("/{}", divisor);
    if (ceilDiv(limit, divisor) > extent) text += fmt::format("%{}", extent);
    return text;
}

std::string sumText(const Mapping& mapping, const Mapping::VirtualAxis& axis, const Index& index) {
    std::vector<std::string> terms;
    for (const Mapping::Term& term : axis.terms) {
        const Mapping::Digit& digit = mapping.digits()[term.digit];
        const std::string text =
            quotientText(index[digit.axis], mapping.shape()[digit.axis], digit.divisor, digit.extent);
        terms.push_back(term.weight == 1 ? text : fmt::format("{}·{}", text, term.weight));
    }
    return joined(terms, " + ");
}

Location locationOf(const Layout& layout, DType dtype, const std::optional<Index>& index, int64_t offset) {
    const int64_t bit = offset * bitsOf(dtype);
    return {index, layout.storageShape().indexAt(offset), offset, bit / 8, bit % 8 != 0};
}

}  // namespace

Location locateIndex(const Layout& layout, DType dtype, const Index& index) {
    if (!layout.shape().contains(index)) {
        throw Error("the index {} is outside the shape {}", indexText(index), layout.shape().text());
    }
    return locationOf(layout, dtype, index, layout.mapping().offsetOf(index));
}

Location locateOffset(const Layout& layout, DType dtype, int64_t offset) {
    const Shape& storage = layout.storageShape();
    if (offset < 0 || offset >= storage.count()) {
        throw Error("the offset {} is outside the {} ({} bytes) of the storage shape {}", offset,
                    counted(storage.count(), "cell"), storedBytes(dtype, storage.count()), storage.text());
    }
    if (layout.format()->overlaps)
        throw Error("the strides of {} overlap or interleave, so an offset may hold several elements", layout.text());
    return locationOf(layout, dtype, layout.mapping().indexAt(offset), offset);
}

std::vector<std::string> partArithmetic(const Layout& layout, const Index& index) {
    const Mapping& mapping = layout.mapping();
    std::vector<std::string> steps;
    const auto add = [&](const std::string& name, const std::string& formula, int64_t value) {
        if (formula.empty() || formula == std::to_string(value)) return;
        steps.push_back(fmt::format("{} = {} = {}", lowerCase(name), formula, value));
    };
    for (size_t i = 0; i < mapping.virtualAxes().size(); ++i) {
        const Mapping::VirtualAxis& axis = mapping.virtualAxes()[i];
        add(axis.name, sumText(mapping, axis, index), mapping.virtualValue(i, index));
    }
    for (const Mapping::Part& part : mapping.parts()) {
        const int64_t value = mapping.virtualValue(part.virtualAxis, index);
        if (part.extent > 1 && (part.inTile || part.divisor > 1)) {
            add(part.name, quotientText(value, part.inTile ? kMaxElements : 0, part.divisor, part.extent),
                part.of(value));
        }
    }
    return steps;
}

std::string offsetArithmetic(const Layout& layout, int64_t offset) {
    const Shape& parts = layout.mapping().partShape();
    const int64_t plain = layout.mapping().swizzle()(offset);
    const Index at = parts.indexAt(plain);
    const std::vector<int64_t> strides = parts.strides();
    std::vector<std::string> terms;
    for (size_t i = 0; i < at.size(); ++i) {
        if (parts[i] == 1) continue;
        terms.push_back(strides[i] == 1 ? std::to_string(at[i]) : fmt::format("{}·{}", at[i], strides[i]));
    }
    const std::string sum =
        terms.size() < 2 ? std::to_string(plain) : fmt::format("{} = {}", joined(terms, " + "), plain);
    return layout.mapping().swizzle() ? phrase("{}, swizzled {}", sum, offset) : sum;
}

}  // namespace tilescope
