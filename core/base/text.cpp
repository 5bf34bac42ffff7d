#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <cstring>

#include "core/base/error.h"

namespace tilescope {

std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return result;
}

std::string upperCase(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    const size_t first = text.find_first_not_of(kBlanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string joined(std::span<const int64_t> numbers, std::string_view separator) {
    return fmt::format("{}", fmt::join(numbers, separator));
}

namespace {

bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

/// A character of UTF-8, or a byte that starts none.
std::string_view firstCharacter(std::string_view text) {
    const auto length = static_cast<size_t>(std::countl_one(static_cast<unsigned char>(text.front())));
    const std::string_view character = text.substr(0, length);
    const bool isWhole = length > 1 && length <= 4 && character.size() == length &&
                         std::ranges::all_of(character.substr(1), continuesCharacter);
    return isWhole ? character : text.substr(0, 1);
}

bool isControl(std::string_view character) {
    // C0, C1 as bytes and in UTF-8, the separators of lines, and the marks that reverse text.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kRanges{{{"", "\x1f"},
                                                                                    {"\x7f", "\x9f"},
                                                                                    {"\xc2\x80", "\xc2\x9f"},
                                                                                    {"\xe2\x80\xa8", "\xe2\x80\xae"},
                                                                                    {"\xe2\x81\xa6", "\xe2\x81\xa9"}}};
    return std::ranges::any_of(
        kRanges, [&](const auto& range) { return character >= range.first && character <= range.second; });
}

/// A control character cannot be pasted into a terminal, so the shell has to make it.
std::string wordByPrintf(std::string_view text) {
    // The shell drops newlines from the end of a command's output, but keeps one in IFS, after a space and a tab.
    if (text.ends_with('\n')) return shellWord(text.substr(0, text.size() - 1)) + R"("${IFS#??}")";
    std::string format;
    for (const unsigned char c : text)
        format += c < 128 && (std::isalnum(c) != 0 || c == '/' || c == '.' || c == '_' || c == ':')
                      ? std::string(1, static_cast<char>(c))
                      : fmt::format("\\{:03o}", c);
    return fmt::format(R"sh("$(printf '{}')")sh", format);
}

template <class Number>
std::optional<Number> typedNumber(std::string_view text) {
    constexpr std::string_view kMinus = "−";
    std::string plain(trimmed(text));
    if (plain.starts_with(kMinus)) plain.replace(0, kMinus.size(), "-");
    const char* last = plain.data() + plain.size();
    Number value = 0;
    const auto [end, error] = std::from_chars(plain.data() + (plain.starts_with('+') ? 1 : 0), last, value);
    if (error != std::errc() || end != last) return std::nullopt;
    return value;
}

}  // namespace

std::string_view firstBytes(std::string_view text, size_t count) {
    while (count > 0 && count < text.size() && continuesCharacter(text[count])) --count;
    return text.substr(0, count);
}

std::string_view lastBytes(std::string_view text, size_t count) {
    text.remove_prefix(text.size() - std::min(count, text.size()));
    while (!text.empty() && continuesCharacter(text.front())) text.remove_prefix(1);
    return text;
}

std::string excerpt(std::string_view text) {
    constexpr size_t kLongest = 60;
    std::string shown(firstBytes(text, kLongest));
    std::ranges::replace(shown, '\0', '?');  // It would end the message.
    return fmt::format("'{}{}'", shown, shown.size() < text.size() ? "…" : "");
}

bool hasExtension(std::string_view name, std::string_view extensions) {
    const size_t dot = name.rfind('.');
    return dot != std::string_view::npos && std::ranges::count(split(extensions, ' '), lowerCase(name.substr(dot))) > 0;
}

std::string grouped(int64_t number) {
    return number < 0 ? std::to_string(number) : fmt::format("{}", fmt::group_digits(number));
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const std::string_view character = firstCharacter(text);
        text.remove_prefix(character.size());
        if (!isControl(character)) {
            safe += character;
            continue;
        }
        for (const unsigned char byte : character) safe += fmt::format("\\x{:02x}", byte);
    }
    return safe;
}

std::string enumerated(std::span<const std::string> parts, std::string_view conjunction) {
    if (parts.size() <= 2) return joined(parts, conjunction);
    return fmt::format("{}{}{}", joined(parts.first(parts.size() - 1), ", "), conjunction, parts.back());
}

std::string listed(std::span<const std::string> names, size_t most) {
    const std::string first = joined(names.first(std::min(names.size(), most)), ", ");
    return names.size() > most ? first + ", " + phrase("and {} more", names.size() - most) : first;
}

std::string shellWord(std::string_view text) {
    if (printable(text) != text) return wordByPrintf(text);
    const auto harmless = [](unsigned char c) {
        return c < 128 && (std::isalnum(c) != 0 ||
                           std::string_view("_-+./:,=@%").find(static_cast<char>(c)) != std::string_view::npos);
    };
    if (!text.empty() && std::ranges::all_of(text, harmless)) return std::string(text);
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + "'";
}

bool naturalLess(const std::string& left, const std::string& right) {
    return strverscmp(left.c_str(), right.c_str()) < 0;
}

std::optional<int64_t> parseCount(std::string_view text) {
    const std::string typed = lowerCase(trimmed(text));
    std::string digits = typed;
    std::erase(digits, ',');
    const bool hexadecimal = digits.starts_with("0x");
    const char* last = digits.data() + digits.size();
    int64_t value = 0;
    const auto [end, error] =
        std::from_chars(digits.data() + (hexadecimal ? 2 : 0), last, value, hexadecimal ? 16 : 10);
    if (error != std::errc() || end != last || value < 0) return std::nullopt;
    if (digits != typed && grouped(value) != typed) return std::nullopt;
    return value;
}

std::optional<int64_t> parseDigits(std::string_view text) {
    int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || text.front() == '-') return std::nullopt;
    return value;
}

int64_t requireCount(std::string_view text) {
    const auto count = parseCount(text);
    if (!count) throw Error("expected a whole number, found '{}'", text);
    return *count;
}

std::optional<double> parseReal(std::string_view text) {
    return typedNumber<double>(text);
}

std::optional<Wide> parseWide(std::string_view text) {
    // An integer has no negative zero.
    if (const auto whole = typedNumber<int64_t>(text); whole && *whole != 0) return *whole;
    if (const auto whole = typedNumber<uint64_t>(text)) return *whole;
    return parseReal(text);
}

}  // namespace tilescope
