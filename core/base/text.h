#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tilescope {

std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(std::span<const std::string> parts, std::string_view separator);
std::string joined(std::span<const int64_t> numbers, std::string_view separator);

/// 6786 as "6,786".
std::string grouped(int64_t number);
/// "1 cell", "2 cells".
std::string counted(int64_t number, std::string_view noun);
/// One word for a POSIX shell, quoted only where it must be.
std::string shellWord(std::string_view text);
/// Orders "op2" before "op10".
bool naturalLess(const std::string& left, const std::string& right);

/// A whole number that is not negative: decimal, with or without thousands commas, or hexadecimal after 0x.
std::optional<int64_t> parseCount(std::string_view text);
/// The same, but throws.
int64_t requireCount(std::string_view text);
/// A real number in C notation. Takes the typographic minus too, so that what is shown can be pasted back.
std::optional<long double> parseReal(std::string_view text);

}  // namespace tilescope
