#pragma once

#include <map>
#include <variant>

#include "core/base/error.h"
#include "core/convert/array.h"

namespace tilescope {

/// What a part of an expression gives.
struct Term {
    struct None {};
    struct Ellipsis {};
    struct Slice {
        std::optional<int64_t> start;
        std::optional<int64_t> stop;
        std::optional<int64_t> step;
    };
    using List = std::vector<Term>;

    std::variant<None, Ellipsis, Slice, bool, int64_t, double, std::string, DType, List, ArrayPtr> value;
    size_t place = 0;  ///< In the line.

    template <class Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&value);
    }
    /// Each of these throws if it is something else.
    int64_t asInteger() const;
    double asReal() const;
    const std::string& asText() const;
    DType asType() const;
    /// A number and a list of numbers count too.
    ArrayPtr asArray() const;
    /// From the front, for one of so many axes of a shape.
    size_t asAxis(const Shape& shape, size_t rank) const;
    size_t asAxis(const Shape& shape) const { return asAxis(shape, shape.rank()); }
    /// The items of a list, or else itself.
    List items() const;

    /// "expected …, found …".
    Error unexpected(const std::string& wanted) const;
};

/// The arguments of one call. A function takes each that it knows, by position or by one of its names.
class CallArguments {
public:
    void add(const std::string& keyword, Term term);

    /// None counts as left out.
    std::optional<Term> takeIfGiven(std::initializer_list<std::string_view> names);
    Term take(std::string_view name);
    std::optional<Term> takeNamed(std::string_view name);
    /// All that are left by position, or the items of the one list among them.
    Term::List takeRest();
    std::map<std::string, Term, std::less<>> takeAllNamed() { return std::exchange(named_, {}); }
    /// Throws if any is left.
    void finish() const;

private:
    Term::List positional_;
    size_t taken_ = 0;
    std::map<std::string, Term, std::less<>> named_;
};

}  // namespace tilescope
