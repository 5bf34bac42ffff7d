#include "core/io/dump_name.h"

#include <algorithm>

#include "core/base/text.h"

namespace tilescope {

std::optional<DumpName> DumpName::parse(std::string_view fileName) {
    std::vector<std::string_view> parts = split(fileName, '.');
    const bool golden = parts.back() == "npy";
    if (golden) parts.pop_back();
    const size_t words = golden ? 1 : 2;
    if (parts.size() < words + 2) return std::nullopt;
    std::vector<int64_t> numbers;
    for (size_t i = words; i < parts.size(); ++i) {
        const auto number = parseCount(parts[i]);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    // The timestamp is not always last, but it dwarfs the other numbers.
    const int64_t timestamp = std::ranges::max(numbers);
    if (golden) return DumpName{"", std::string(parts[0]), numbers[0], timestamp};
    return DumpName{std::string(parts[0]), std::string(parts[1]), std::nullopt, timestamp};
}

}  // namespace tilescope
