#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/ops/mistake.h"

namespace tilescope::ops {

/// One attribute that an operator has.
struct Attribute {
    enum class Kind : uint8_t { Integers, Real, Flag, Word, Idle };

    std::string_view name;
    Kind kind;
    /// What to type. For a word, its choices, separated by '|'.
    std::string_view form;
    /// The default. Without one it is required, unless the operator can do without.
    std::optional<std::string_view> usual;
    std::string_view alias;
    /// What it is called if the output has another value of it than was given.
    Mistake mistake = Mistake::None;
    /// A real number that nobody gave is fitted to the output, between these two.
    std::optional<std::pair<double, double>> fittedWithin;

    bool isCalled(std::string_view text) const { return text == name || (!alias.empty() && text == alias); }
    /// Throws unless the text is of the attribute's kind.
    void checkText(std::string_view text) const;
};

/// One that may be given, and says nothing that the tensors do not.
inline Attribute takenFromTensors(std::string_view name) {
    return {name, Attribute::Kind::Idle};
}

/// Texts by name.
using AttributeTexts = std::map<std::string, std::string, std::less<>>;

/// The attributes of one call, by name or alias. Every getter throws, naming the attribute, if it is missing or makes
/// no sense.
class Attributes {
public:
    /// Ignores texts of attributes that are not declared.
    Attributes(std::span<const Attribute> declared, const AttributeTexts& given);

    /// With guesses for those that are not settled yet. Ignores those that are not declared.
    Attributes guessing(const AttributeTexts& guesses) const;
    /// As if it had been neither given nor guessed.
    Attributes without(std::string_view name) const;

    bool has(std::string_view name) const;
    /// Whether it was given or guessed.
    bool isSettled(std::string_view name) const;
    bool isGiven(std::string_view name) const;
    const std::string& textOf(std::string_view name) const;
    std::vector<int64_t> integers(std::string_view name) const;
    /// So many, of at least `least`. A single number stands for all of them.
    std::vector<int64_t> integers(std::string_view name, size_t count, int64_t least) const;
    int64_t integer(std::string_view name, int64_t least) const { return integers(name, 1, least)[0]; }
    double real(std::string_view name) const;
    bool flag(std::string_view name) const;
    /// In upper case.
    std::string word(std::string_view name) const;

    bool areAllGiven() const;
    /// The guesses that are not the default.
    AttributeTexts found() const;
    /// Says that an attribute makes no sense, and why.
    Error senseless(std::string_view name, std::string_view why) const;
    /// "strides=1,1,2,2, pads=1,1,1,1 (found), groups=1 (default)".
    std::string text() const;

private:
    enum class Source : uint8_t { Default, Guess, Given };
    struct Value {
        std::optional<std::string> text;
        Source source = Source::Default;
    };

    std::optional<size_t> find(std::string_view name) const;
    size_t placeOf(std::string_view name) const;
    void settle(const AttributeTexts& texts, Source source);

    std::span<const Attribute> declared_;
    std::vector<Value> values_;
};

/// "pads=1,1,1,1, strides=1,1,2,2".
std::string textOf(const AttributeTexts& texts);

}  // namespace tilescope::ops
