#pragma once

#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace tilescope::wire {

// What the compiler knows of a type, so that no struct has to list its fields a second time.

struct AnyField {
    template <class Field>
    operator Field() const;
};

template <class Struct, class... Fields>
constexpr size_t countFields() {
    if constexpr (requires { Struct{Fields()..., AnyField()}; }) return countFields<Struct, Fields..., AnyField>();
    return sizeof...(Fields);
}

/// A tuple of references to the fields of an aggregate.
template <class Struct>
auto fieldsOf([[maybe_unused]] Struct& value) {
    constexpr size_t kCount = countFields<std::remove_const_t<Struct>>();
    // clang-format off
#define TILESCOPE_FIELDS(count, ...) if constexpr (kCount == (count)) { auto& [__VA_ARGS__] = value; return std::tie(__VA_ARGS__); }
    if constexpr (kCount == 0) return std::tie();
    TILESCOPE_FIELDS(1, a)
    TILESCOPE_FIELDS(2, a, b)
    TILESCOPE_FIELDS(3, a, b, c)
    TILESCOPE_FIELDS(4, a, b, c, d)
    TILESCOPE_FIELDS(5, a, b, c, d, e)
    TILESCOPE_FIELDS(6, a, b, c, d, e, f)
    TILESCOPE_FIELDS(7, a, b, c, d, e, f, g)
    TILESCOPE_FIELDS(8, a, b, c, d, e, f, g, h)
    TILESCOPE_FIELDS(9, a, b, c, d, e, f, g, h, i)
    TILESCOPE_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
    TILESCOPE_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
    TILESCOPE_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    TILESCOPE_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    TILESCOPE_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    TILESCOPE_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    TILESCOPE_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    TILESCOPE_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
#undef TILESCOPE_FIELDS
    // clang-format on
}

/// The compiler writes a value that has no name as a cast.
template <auto Value>
constexpr bool hasName() {
    return std::string_view(__PRETTY_FUNCTION__).find("= (") == std::string_view::npos;
}

/// Of an enum that counts from 0 without gaps.
template <class Enum, int Count = 0>
constexpr int countNames() {
    if constexpr (hasName<static_cast<Enum>(Count)>()) return countNames<Enum, Count + 1>();
    return Count;
}

}  // namespace tilescope::wire
