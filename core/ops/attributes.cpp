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

long double realIn(std::string_view text) {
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
    for (const Attribute& attribute : declared) {
        if (const auto found = given.find(attribute.name); found != given.end()) {
            attribute.checkText(found->second);
            texts_.insert(*found);
        } else if (attribute.usual) {
            texts_.emplace(attribute.name, *attribute.usual);
            defaulted_.push_back(attribute.name);
        }
    }
}

const Attribute& Attributes::declared(std::string_view name) const {
    const auto found = std::ranges::find(declared_, name, &Attribute::name);
    if (found == declared_.end()) throw std::logic_error("an operator reads an attribute that it does not declare");
    return *found;
}

const std::string& Attributes::textOf(std::string_view name) const {
    if (const auto found = texts_.find(name); found != texts_.end()) return found->second;
    throw Error("the attribute {} is missing, since a dump holds none", name)
        .advising({{Setting::Attribute}, translated("give {} {}"), fmt::format("{}={}", name, declared(name).form)});
}

std::vector<int64_t> Attributes::integers(std::string_view name) const {
    return integersIn(textOf(name));
}

std::vector<int64_t> Attributes::integers(std::string_view name, size_t count, int64_t least) const {
    std::vector<int64_t> numbers = integers(name);
    if (numbers.size() == 1) numbers.resize(count, int64_t{numbers[0]});
    if (numbers.size() != count) {
        throw senseless(
            name, phrase("expected {}, as {}", counted(static_cast<int64_t>(count), "number"), declared(name).form));
    }
    if (count > 0 && std::ranges::min(numbers) < least) throw senseless(name, phrase("expected at least {}", least));
    return numbers;
}

long double Attributes::real(std::string_view name) const {
    return realIn(textOf(name));
}

bool Attributes::flag(std::string_view name) const {
    return flagIn(textOf(name));
}

std::string Attributes::word(std::string_view name) const {
    return upperCase(trimmed(textOf(name)));
}

Error Attributes::senseless(std::string_view name, std::string_view why) const {
    return Error("{}={}: {}", name, textOf(name), why);
}

std::string Attributes::text() const {
    std::vector<std::string> parts;
    for (const Attribute& attribute : declared_) {
        if (!has(attribute.name)) continue;
        parts.push_back(
            fmt::format("{}={}{}", attribute.name, textOf(attribute.name),
                        std::ranges::count(defaulted_, attribute.name) > 0 ? translated(" (default)") : ""));
    }
    return joined(parts, ", ");
}

}  // namespace tilescope::ops
