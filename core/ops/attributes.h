#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/error.h"

namespace tilescope::ops {

/// One attribute that an operator has.
struct Attribute {
    enum class Kind : uint8_t { Integers, Real, Flag, Word };

    std::string_view name;
    Kind kind;
    /// What to type. For a word, its choices, separated by '|'.
    std::string_view form;
    /// The default. Without one it is required, unless the operator can do without.
    std::optional<std::string_view> usual;
    std::string_view alias;
    bool mayChangeShape = true;  ///< Of the output.

    bool isCalled(std::string_view text) const { return text == name || (!alias.empty() && text == alias); }
    /// Throws unless the text is of the attribute's kind.
    void checkText(std::string_view text) const;
};

/// Texts by name.
using AttributeTexts = std::map<std::string, std::string, std::less<>>;

/// The attributes of one call. Every getter throws, naming the attribute, if it is missing or makes no sense.
class Attributes {
public:
    /// Ignores texts of attributes that are not declared.
    Attributes(std::span<const Attribute> declared, const AttributeTexts& given);

    bool has(std::string_view name) const { return texts_.contains(name); }
    std::vector<int64_t> integers(std::string_view name) const;
    /// So many, of at least `least`. A single number stands for all of them.
    std::vector<int64_t> integers(std::string_view name, size_t count, int64_t least) const;
    int64_t integer(std::string_view name, int64_t least) const { return integers(name, 1, least)[0]; }
    long double real(std::string_view name) const;
    bool flag(std::string_view name) const;
    /// In upper case.
    std::string word(std::string_view name) const;

    bool usesDefaults() const { return !defaulted_.empty(); }
    /// Says that an attribute makes no sense, and why.
    Error senseless(std::string_view name, std::string_view why) const;
    /// "strides=1,1,2,2, pads=0 (default)".
    std::string text() const;

private:
    const Attribute& declared(std::string_view name) const;
    const std::string& textOf(std::string_view name) const;

    std::span<const Attribute> declared_;
    AttributeTexts texts_;
    std::vector<std::string_view> defaulted_;
};

}  // namespace tilescope::ops
