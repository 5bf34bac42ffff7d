#include "core/base/shape.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "core/base/error.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

constexpr int64_t kMaxCells = int64_t{1} << 55;

std::string_view withoutBrackets(std::string_view text) {
    text = trimmed(text);
    while (text.size() >= 2 &&
           ((text.front() == '(' && text.back() == ')') || (text.front() == '[' && text.back() == ']'))) {
        text = trimmed(text.substr(1, text.size() - 2));
    }
    return text;
}

/// Skips blanks and at most one separator.
std::string_view afterSeparator(std::string_view text) {
    text = trimmed(text);
    for (const std::string_view separator : {",", "x", "X", "*", "×", "，"}) {
        if (text.starts_with(separator)) return trimmed(text.substr(separator.size()));
    }
    return text;
}

std::optional<std::vector<int64_t>> parseList(std::string_view text, std::string_view prefixLetters) {
    text = trimmed(text);
    if (text.empty()) return std::nullopt;
    if (constexpr std::string_view kTorch = "torch.Size"; text.starts_with(kTorch)) text.remove_prefix(kTorch.size());
    std::vector<int64_t> numbers;
    for (text = withoutBrackets(text); !text.empty();) {
        if (prefixLetters.find(text.front()) != std::string_view::npos) text.remove_prefix(1);
        if (const size_t name = text.find_first_of("=, ");
            !prefixLetters.empty() && name < text.size() && text[name] == '=')
            text.remove_prefix(name + 1);
        int64_t number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc() || number < 0) return std::nullopt;
        numbers.push_back(number);
        text = afterSeparator(text.substr(end - text.data()));
    }
    return numbers;
}

}  // namespace

Shape::Shape(std::vector<int64_t> extents) : extents_(std::move(extents)) {
    int64_t withoutZeros = 1;
    for (const int64_t extent : extents_) {
        if (extent < 0) throw Error("the shape {} has a negative axis", text());
        if (extent > kMaxCells / withoutZeros) {
            throw Error("the shape {} is past the limit of {} elements", text(), kMaxElements);
        }
        withoutZeros *= std::max<int64_t>(extent, 1);
        count_ *= extent;
    }
}

Shape Shape::parse(std::string_view text) {
    if (trimmed(text) == "scalar") return {};
    auto extents = parseList(text, "");
    if (!extents) throw Error("'{}' is not a shape; write it like 1,3,8,8 or 1x3x8x8", text);
    return Shape(std::move(*extents));
}

std::vector<int64_t> Shape::strides() const {
    std::vector<int64_t> strides(rank(), 1);
    for (size_t axis = rank(); axis-- > 1;) strides[axis - 1] = strides[axis] * extents_[axis];
    return strides;
}

bool Shape::contains(const Index& index) const {
    return std::ranges::equal(index, extents_, [](int64_t at, int64_t extent) { return at >= 0 && at < extent; });
}

int64_t Shape::offsetOf(const Index& index) const {
    int64_t offset = 0;
    for (size_t axis = 0; axis < rank(); ++axis) offset = offset * extents_[axis] + index[axis];
    return offset;
}

Index Shape::indexAt(int64_t offset) const {
    Index index(rank());
    for (size_t axis = rank(); axis-- > 0;) {
        index[axis] = offset % extents_[axis];
        offset /= extents_[axis];
    }
    return index;
}

Shape Shape::squeezed() const {
    std::vector<int64_t> kept = extents_;
    std::erase(kept, 1);
    return Shape(std::move(kept));
}

void Shape::checkLimits() const {
    if (rank() > kMaxRank) throw Error("rank {} is past the limit of {}", rank(), kMaxRank);
    if (count_ > kMaxElements) {
        throw Error("the shape {} has {} elements, past the limit of {}", text(), count_, kMaxElements);
    }
}

std::string Shape::text() const {
    return extents_.empty() ? "scalar" : joined(extents_, "×");
}

Index parseIndex(std::string_view text) {
    auto index = parseList(text, "abcdefghijklmnopqrstuvwyz");
    if (!index) throw Error("'{}' is not an index; write it like 0,17,1,2", text);
    return *index;
}

std::string indexText(const Index& index) {
    return "[" + joined(index, ",") + "]";
}

}  // namespace tilescope
