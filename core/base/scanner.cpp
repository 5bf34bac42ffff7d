#include "core/base/scanner.h"

#include <array>

#include "core/base/text.h"

namespace tilescope {
namespace {

constexpr std::array<std::pair<std::string_view, char>, 15> kTwins{{
    {"，", ','},
    {"：", ':'},
    {"（", '('},
    {"）", ')'},
    {"【", '['},
    {"】", ']'},
    {"‘", '\''},
    {"’", '\''},
    {"“", '"'},
    {"”", '"'},
    {"−", '-'},
    {"×", '*'},
    {"…", '~'},
    {"\u00A0", ' '},
    {"\u3000", ' '},
}};

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace

Error errorIn(std::string_view text, size_t place, Problem problem) {
    constexpr size_t kMostQuoted = 60;
    const std::string_view before = lastBytes(text.substr(0, place), kMostQuoted);
    const std::string_view after = firstBytes(text.substr(place), kMostQuoted);
    problem.message = phrase("{}, at the mark in {}", problem.message,
                             fmt::format("{}{}▸{}{}", before.size() < place ? "…" : "", before, after,
                                         place + after.size() < text.size() ? "…" : ""));
    return Error(std::move(problem));
}

std::pair<char, size_t> Scanner::peek() const {
    if (atEnd()) return {'\0', 0};
    for (const auto& [twin, plain] : kTwins) {
        if (text_.substr(place_).starts_with(twin)) return {plain, twin.size()};
    }
    return {text_[place_], 1};
}

void Scanner::skipBlanks() {
    while (std::string_view(" \t\r\n").find(peek().first) != std::string_view::npos) place_ += peek().second;
}

bool Scanner::take(std::string_view token) {
    const size_t start = place_;
    if (token == "..." && text_.substr(place_).starts_with("…")) token = "~";
    for (const char wanted : token) {
        if (peek().first != wanted) {
            place_ = start;
            return false;
        }
        place_ += peek().second;
    }
    skipBlanks();
    return true;
}

void Scanner::expect(std::string_view token) {
    if (!take(token)) throw expected(fmt::format("'{}'", token));
}

void Scanner::expectEnd() const {
    if (!atEnd()) throw expected(translated("the end"));
}

std::string Scanner::takeName() {
    const size_t start = place_;
    while (isLetter(peek().first) || (place_ > start && isDigit(peek().first))) ++place_;
    std::string name(text_.substr(start, place_ - start));
    skipBlanks();
    return name;
}

std::string_view Scanner::takeNumber() {
    const std::string_view rest = text_.substr(place_);
    const auto digitAt = [&](size_t at) { return at < rest.size() && isDigit(rest[at]); };
    size_t end = 0;
    const auto takeDigits = [&] {
        while (digitAt(end)) ++end;
    };
    const auto takeOneOf = [&](std::string_view some) {
        const bool is = end < rest.size() && some.find(rest[end]) != std::string_view::npos;
        end += is ? 1 : 0;
        return is;
    };
    if (!digitAt(rest.starts_with('.') ? 1 : 0)) return {};
    takeDigits();
    if (takeOneOf(".")) takeDigits();
    if (const size_t mantissa = end; takeOneOf("eE")) {
        takeOneOf("+-");
        if (!digitAt(end)) end = mantissa;
        takeDigits();
    }
    place_ += end;
    skipBlanks();
    return rest.substr(0, end);
}

int64_t Scanner::expectCount(int64_t least, int64_t most) {
    const Scanner before = *this;
    const std::optional<int64_t> count = parseDigits(takeNumber());
    if (!count || *count < least || *count > most)
        throw before.expected(phrase("a whole number from {} to {}", least, grouped(most)));
    return *count;
}

std::optional<std::string> Scanner::takeQuoted() {
    const auto [quote, length] = peek();
    if (quote != '\'' && quote != '"') return std::nullopt;
    const size_t start = place_ += length;
    // Only a typographic quote is closed by one, so that a plain string may hold any.
    while (!atEnd() && (length == 1 ? text_[place_] : peek().first) != quote) ++place_;
    std::string quoted(text_.substr(start, place_ - start));
    expect({&quote, 1});
    return quoted;
}

Error Scanner::expected(std::string_view what) const {
    Scanner rest = *this;
    std::string found(rest.takeNumber());
    if (found.empty()) found = rest.takeName();
    if (found.empty()) found = text_.substr(place_, peek().second);
    return errorAt(place_, phrase("expected {}, found {}", what, atEnd() ? translated("the end") : excerpt(found)));
}

}  // namespace tilescope
