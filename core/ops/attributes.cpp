#include "core/ops/attributes.h"

#include <algorithm>
#include <cmath>

#include "core/base/language.h"
#include "core/base/text.h"

namespace tilescope::ops {
namespace {

/// No size or step is larger, and products of a few of them fit in 64 bits.
constexpr int64_t kLargestInteger = int64_t{1} << 31;

/// Takes lists as Python prints them too, nested or not, and the comma of a Chinese keyboard.
std::vector<int64_t> integersIn(std::string_view text) {
    std::string bare(text);
    for (const std::string_view separator : {"[", "]", "(", ")", ",", "，"}) {
        for (size_t at = bare.find(separator); at != std::string::npos; at = bare.find(separator, at))
            bare.replace(at, separator.size(), separator.size(), ' ');
    }
    std::vector<int64_t> numbers;
    for (const std::string_view word : split(bare, ' ')) {
        if (word.empty()) continue;
        const auto number = parseReal(word);
        if (!number || *number != std::trunc(*number) || std::abs(*number) > kLargestInteger)
            throw Error("expected whole numbers with commas between them, found {}", excerpt(text));
        numbers.push_back(static_cast<int64_t>(*number));
    }
    return numbers;
}

double realIn(std::string_view text) {
    const auto number = parseReal(text);
    if (!number) throw Error("expected a number, found {}", excerpt(text));
    return *number;
}

bool flagIn(std::string_view text) {
    const std::string word = lowerCase(trimmed(text));
    if (word != "true" && word != "1" && word != "false" && word != "0")
        throw Error("expected true or false, found {}", excerpt(text));
    return word == "true" || word == "1";
}

}  // namespace

void Attribute::checkText(std::string_view text) const {
    about(std::string(name), [&] {
        if (kind == Kind::Integers) integersIn(text);
        if (kind == Kind::Real) realIn(text);
        if (kind == Kind::Flag) flagIn(text);
        const std::string choices = upperCase(form);
        if (kind == Kind::Word && std::ranges::count(split(choices, '|'), upperCase(trimmed(text))) == 0)
            throw Error("expected {}, found {}", form, excerpt(text));
    });
}

Attributes::Attributes(std::span<const Attribute> declared, const AttributeTexts& given) : declared_(declared) {
    for (const Attribute& attribute : declared) values_.push_back({std::optional<std::string>(attribute.usual)});
    settle(given, Source::Given);
}

void Attributes::settle(const AttributeTexts& texts, Source source) {
    for (const auto& [name, text] : texts) {
        const std::optional<size_t> place = find(name);
        if (!place || values_[*place].source != Source::Default) continue;
        if (source == Source::Given) declared_[*place].checkText(text);
        values_[*place] = {text, source};
    }
}

Attributes Attributes::guessing(const AttributeTexts& guesses) const {
    Attributes more = *this;
    more.settle(guesses, Source::Guess);
    return more;
}

Attributes Attributes::without(std::string_view name) const {
    Attributes fewer = *this;
    fewer.values_[placeOf(name)] = {std::optional<std::string>(declared_[placeOf(name)].usual)};
    return fewer;
}

std::optional<size_t> Attributes::find(std::string_view name) const {
    const auto found = std::ranges::find_if(declared_, [&](const Attribute& each) { return each.isCalled(name); });
    return found == declared_.end() ? std::nullopt : std::optional<size_t>(found - declared_.begin());
}

size_t Attributes::placeOf(std::string_view name) const {
    if (const std::optional<size_t> place = find(name)) return *place;
    throw std::logic_error("an operator reads an attribute that it does not declare");
}

bool Attributes::has(std::string_view name) const {
    const std::optional<size_t> place = find(name);
    return place && values_[*place].text;
}

bool Attributes::isSettled(std::string_view name) const {
    return has(name) && values_[placeOf(name)].source != Source::Default;
}

bool Attributes::isGiven(std::string_view name) const {
    return has(name) && values_[placeOf(name)].source == Source::Given;
}

bool Attributes::areAllGiven() const {
    return std::ranges::all_of(values_,
                               [](const Value& value) { return !value.text || value.source == Source::Given; });
}

AttributeTexts Attributes::found() const {
    AttributeTexts texts;
    for (size_t place = 0; place < values_.size(); ++place) {
        const auto& [text, source] = values_[place];
        if (source == Source::Guess && text != declared_[place].usual) texts.emplace(declared_[place].name, *text);
    }
    return texts;
}

const std::string& Attributes::textOf(std::string_view name) const {
    const size_t place = placeOf(name);
    if (values_[place].text) return *values_[place].text;
    const Attribute& attribute = declared_[place];
    throw Error("the attribute {} is missing, since a dump holds none", attribute.name)
        .advising(
            {{Setting::Attribute}, translated("give {} {}"), fmt::format("{}={}", attribute.name, attribute.form)});
}

std::vector<int64_t> Attributes::integers(std::string_view name) const {
    return integersIn(textOf(name));
}

std::vector<int64_t> Attributes::integers(std::string_view name, size_t count, int64_t least) const {
    std::vector<int64_t> numbers = integers(name);
    if (numbers.size() == 1) numbers.resize(count, int64_t{numbers[0]});
    if (numbers.size() != count) {
        throw senseless(name, phrase("expected {}, as {}", counted(static_cast<int64_t>(count), "number"),
                                     declared_[placeOf(name)].form));
    }
    if (count > 0 && std::ranges::min(numbers) < least) throw senseless(name, phrase("expected at least {}", least));
    return numbers;
}

double Attributes::real(std::string_view name) const {
    return realIn(textOf(name));
}

bool Attributes::flag(std::string_view name) const {
    return flagIn(textOf(name));
}

std::string Attributes::word(std::string_view name) const {
    return upperCase(trimmed(textOf(name)));
}

Error Attributes::senseless(std::string_view name, std::string_view why) const {
    return Error("{}={}: {}", declared_[placeOf(name)].name, textOf(name), why);
}

std::string Attributes::text() const {
    const AttributeTexts guesses = found();
    std::vector<std::string> parts;
    for (const Attribute& attribute : declared_) {
        if (!has(attribute.name)) continue;
        parts.push_back(fmt::format("{}={}", attribute.name, textOf(attribute.name)));
        if (!isGiven(attribute.name))
            parts.back() += guesses.contains(attribute.name) ? translated(" (found)") : translated(" (default)");
    }
    return joined(parts, ", ");
}

std::string textOf(const AttributeTexts& texts) {
    std::vector<std::string> parts;
    for (const auto& [name, value] : texts) parts.push_back(fmt::format("{}={}", name, value));
    return joined(parts, ", ");
}

}  // namespace tilescope::ops
