#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/wide.h"

namespace tilescope {

std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(std::span<const std::string> parts, std::string_view separator);
std::string joined(std::span<const int64_t> numbers, std::string_view separator);
/// "a, b and c", where the conjunction is " and ".
std::string enumerated(std::span<const std::string> parts, std::string_view conjunction);

/// At most so many bytes of whole UTF-8 characters.
std::string_view firstBytes(std::string_view text, size_t count);
std::string_view lastBytes(std::string_view text, size_t count);
/// In quotes, and cut to a length that suits a message.
std::string excerpt(std::string_view text);
/// Whether a name ends in one of a list such as ".h5 .hdf5", in any letter case.
bool hasExtension(std::string_view name, std::string_view extensions);

/// 6786 as "6,786".
std::string grouped(int64_t number);
/// With "\x0a" for each byte of a character that would end a line or steer a terminal.
std::string printable(std::string_view text);
/// The first few with commas between them, and how many more there are.
std::string listed(std::span<const std::string> names, size_t most);

/// One printable word for a POSIX shell, quoted only where it must be.
std::string shellWord(std::string_view text);
/// Orders "op2" before "op10".
bool naturalLess(const std::string& left, const std::string& right);

/// A whole number that is not negative: decimal, with or without thousands commas, or hexadecimal after 0x.
std::optional<int64_t> parseCount(std::string_view text);
/// The same, but throws.
int64_t requireCount(std::string_view text);
/// Nothing but decimal digits.
std::optional<int64_t> parseDigits(std::string_view text);
/// A real number in C notation. Takes the typographic minus too, so that what is shown can be pasted back.
std::optional<double> parseReal(std::string_view text);
/// The same, but keeps every digit of a 64-bit integer.
std::optional<Wide> parseWide(std::string_view text);

}  // namespace tilescope
