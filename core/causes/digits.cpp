#include "core/causes/digits.h"

#include <numeric>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/expression/indexing.h"
#include "core/layout/pattern.h"

namespace tilescope {
namespace {

struct StoredDigit {
    const Digits::Digit* digit;  ///< Null for a lane: the cells between those that the lowest stride reaches.
    int64_t padded;
};

/// As they lie, the outermost first.
std::vector<StoredDigit> storedDigitsOf(const Digits& all) {
    std::vector<StoredDigit> parts;
    for (const Digits::Digit& digit : all.digits) parts.push_back({&digit, 0});
    std::ranges::sort(parts, std::greater(), [](const StoredDigit& part) { return part.digit->stride; });
    int64_t size = all.cells;
    for (StoredDigit& part : parts) part.padded = std::exchange(size, part.digit->stride) / part.digit->stride;
    if (size > 1) parts.push_back({nullptr, size});
    return parts;
}

bool isHighest(const Digits& all, const Digits::Digit& digit) {
    return digit.unit * digit.extent >= all.shape[digit.axis];
}

/// "b" for an axis's highest digit, and "b0", "b1" from its lowest on.
std::string digitName(const Digits& all, const Digits::Digit& digit, const Axes& axes) {
    std::string letter =
        axes.named() ? lowerCase(axes.nameAt(digit.axis)) : std::string(1, static_cast<char>('a' + digit.axis));
    if (isHighest(all, digit)) return letter;
    return letter + std::to_string(&digit - &*std::ranges::find(all.digits, digit.axis, &Digits::Digit::axis));
}

std::string stridesText(const Digits& all) {
    std::array<std::vector<std::string>, 2> modes;
    for (size_t axis = 0; axis < all.shape.rank(); ++axis) {
        std::array<Index, 2> numbers;
        for (const Digits::Digit& digit : all.digits) {
            if (digit.axis != axis) continue;
            numbers[0].push_back(digit.extent);
            numbers[1].push_back(digit.stride);
        }
        for (size_t side = 0; side < 2; ++side) {
            const std::string text = numbers[side].empty() ? "1" : joined(numbers[side], ",");
            modes[side].push_back(numbers[side].size() > 1 ? "(" + text + ")" : text);
        }
    }
    return fmt::format("({}):({})", joined(modes[0], ","), joined(modes[1], ","));
}

bool placesAlike(const Digits& digits, const Mapping& mapping) {
    constexpr int64_t kTried = 509;
    const int64_t count = digits.shape.count();
    for (int64_t number = 0; number < kTried; ++number) {
        const Index at = digits.shape.indexAt(count - 1 - (number * (count / kTried + 1) + number * number) % count);
        if (digits.offsetOf(at) != mapping.offsetOf(at)) return false;
    }
    return true;
}

}  // namespace

std::optional<Digits> Digits::of(const Mapping& mapping) {
    constexpr int64_t kLongestTile = 4096;
    Digits found{mapping.shape(), mapping.partShape().count()};
    for (size_t axis = found.shape.rank(); axis-- > 0;) {
        const auto offsetAt = [&](int64_t index) {
            Index at(found.shape.rank());
            at[axis] = index;
            return mapping.offsetOf(at);
        };
        for (int64_t unit = 1; unit < found.shape[axis]; unit *= found.digits.back().extent) {
            Digit digit{axis, unit, 2, offsetAt(unit)};
            while (digit.extent * unit < found.shape[axis] &&
                   offsetAt(digit.extent * unit) == digit.extent * digit.stride)
                digit.extent = digit.extent < kLongestTile ? digit.extent + 1 : ceilDiv(found.shape[axis], unit);
            if (digit.stride == 0 || digit.extent > found.roomFor(digit.stride)) return std::nullopt;
            found.digits.push_back(digit);
        }
    }
    return placesAlike(found, mapping) ? std::optional(found) : std::nullopt;
}

int64_t Digits::offsetOf(const Index& index) const {
    int64_t offset = 0;
    for (const Digit& digit : digits) offset += index[digit.axis] / digit.unit % digit.extent * digit.stride;
    return offset;
}

int64_t Digits::roomFor(int64_t stride) const {
    int64_t next = cells;
    for (const Digit& digit : digits) {
        if (digit.stride > stride) {
            next = std::min(next, digit.stride);
        } else if (stride % digit.stride != 0 || stride < digit.stride * digit.extent) {
            return 0;
        }
    }
    return next % stride == 0 ? next / stride : 0;
}

bool Digits::keepsOrder() const {
    return std::ranges::is_sorted(digits, {}, &Digit::stride);
}

std::optional<Shape> Digits::paddedShape() const {
    if (!keepsOrder()) return std::nullopt;
    std::vector<int64_t> extents = shape.extents();
    for (const auto& [digit, padded] : storedDigitsOf(*this)) {
        if (digit == nullptr || std::ranges::count(digits, digit->axis, &Digit::axis) > 1) return std::nullopt;
        extents[digit->axis] = padded;
    }
    return Shape(std::move(extents));
}

Expression Digits::viewOf(const Shape& stored, const Shape& wanted) const {
    const std::vector<StoredDigit> parts = storedDigitsOf(*this);
    std::vector<int64_t> padded;
    std::vector<int64_t> used;
    for (const StoredDigit& part : parts) {
        padded.push_back(part.padded);
        used.push_back(part.digit != nullptr ? part.digit->extent : 1);
    }
    // The digits stand in the reverse of the logical order, and a lane is none of them.
    std::vector<int64_t> order(parts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater(), [&](int64_t place) {
        return parts[place].digit != nullptr ? parts[place].digit - digits.data() : -1;
    });
    std::vector<int64_t> whole(shape.rank(), 1);
    for (const Digit& digit : digits) whole[digit.axis] *= digit.extent;

    std::string view = "x";
    Shape now = stored;
    const auto reshape = [&](const Shape& next) {
        if (std::exchange(now, next) != next) view += fmt::format(".reshape({})", joined(next.extents(), ", "));
    };
    const auto cut = [&](const Shape& next) { view += subscriptOf(wholeBox(next), std::exchange(now, next)); };
    if (!keepsOrder() || used != padded) {
        reshape(Shape(padded));
        cut(Shape(used));
    }
    if (!keepsOrder()) {
        view += fmt::format(".transpose({})", joined(order, ", "));
        for (int64_t& place : order) place = used[place];
        now = Shape(order);
    }
    if (Shape(whole) != shape) {
        reshape(Shape(whole));
        cut(shape);
    }
    reshape(wanted);
    return Expression::parse(view);
}

std::string Digits::patternOf(const Axes& axes, const Shape& stored) const {
    Pattern pattern{Pattern::Side(shape.rank())};
    for (const Digit& digit : digits) {
        std::vector<std::string>& names = pattern.left[digit.axis];
        names.insert(names.begin(), digitName(*this, digit, axes));
        if (!isHighest(*this, digit)) pattern.sizes[names.front()] = digit.extent;
    }
    std::vector<StoredDigit> parts = storedDigitsOf(*this);
    std::erase_if(parts, [](const StoredDigit& part) { return part.digit == nullptr; });
    auto part = parts.begin();
    for (const int64_t extent : stored.extents()) {
        std::vector<std::string>& names = pattern.right.emplace_back();
        int64_t size = 1;
        for (; size < extent && part != parts.end(); size *= (part++)->padded)
            names.push_back(digitName(*this, *part->digit, axes));
        if (size == extent && stored.rank() > 1) continue;
        pattern.right.clear();
        for (const StoredDigit& each : parts) pattern.right.push_back({digitName(*this, *each.digit, axes)});
        break;
    }
    return pattern.text();
}

std::string Digits::paddingText(const Axes& axes) const {
    std::string text;
    for (const auto& [digit, padded] : storedDigitsOf(*this)) {
        if (digit == nullptr) text += phrase(", in the first of every {} cells", padded);
        if (digit != nullptr && padded != digit->extent)
            text += phrase(", with {} padded to {}", digitName(*this, *digit, axes), padded);
    }
    return text;
}

std::optional<Layout> Digits::layoutOf(const Axes& axes, const Shape& stored) const {
    // Only an inner part has a size, so a highest digit with more padding than a pattern implies gets one above it.
    Pattern pattern = Pattern::parse(patternOf(axes, stored));
    for (const auto& [digit, padded] : storedDigitsOf(*this)) {
        if (digit == nullptr || !isHighest(*this, *digit) || padded == digit->extent) continue;
        const std::string name = digitName(*this, *digit, axes);
        pattern.sizes[name] = padded;
        for (Pattern::Side* side : {&pattern.left, &pattern.right}) {
            for (std::vector<std::string>& names : *side) {
                if (const auto place = std::ranges::find(names, name); place != names.end())
                    names.insert(place, name + name);
            }
        }
    }
    for (const std::string& text : {pattern.text(), stridesText(*this)}) {
        try {
            const Layout layout(Format::parse(text), shape, {});
            if (layout.storageShape().count() == cells && placesAlike(*this, layout.mapping())) return layout;
        } catch (const Error&) {
            continue;  // Strides cannot say a last tile that is not full.
        }
    }
    return std::nullopt;
}

}  // namespace tilescope
