#include "core/formats/dump_name.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/formats/described_name.h"

namespace tilescope {
namespace {

/// None unless all of them are numbers, and they are at least two.
std::optional<std::vector<int64_t>> numbersAfter(std::span<const std::string_view> parts, size_t words) {
    if (parts.size() < words + 2) return std::nullopt;
    std::vector<int64_t> numbers;
    for (const std::string_view part : parts.subspan(words)) {
        const auto number = parseDigits(part);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    return numbers;
}

std::optional<DumpName> parseOperatorDump(std::string_view name) {
    const std::vector<std::string_view> parts = split(name, '.');
    const auto numbers = numbersAfter(parts, 2);
    if (!numbers) return std::nullopt;
    // The timestamp is not always last, but it dwarfs the other numbers.
    const auto time =
        numbers->size() <= 3 ? numbers->end() - 1 : std::max_element(numbers->begin() + 1, numbers->end());
    DumpName dump{.operatorType = std::string(parts[0]), .operatorName = std::string(parts[1]), .timestamp = *time};
    const bool hasStream = time - numbers->begin() >= 2;
    dump.task = time[hasStream ? -2 : -1];
    if (hasStream) dump.stream = time[-1];
    if (parts[0] == "exception_info") {
        dump.stream = parseDigits(parts[1]);
        dump.operatorName = fmt::format("stream {} task {}", parts[1], *dump.task);
    }
    return dump;
}

}  // namespace

std::optional<DumpName> DumpName::parse(const std::string& fileName) {
    if (const auto described = DescribedName::parse(fileName)) {
        DumpName dump = parseOperatorDump(described->owner).value_or(DumpName{.operatorName = described->owner});
        dump.port = described->port;
        return dump;
    }
    std::vector<std::string_view> parts = split(fileName, '.');
    if (parts.back() != "npy") return parseOperatorDump(fileName);
    parts.pop_back();
    const auto numbers = numbersAfter(parts, 1);
    if (!numbers || numbers->size() != 2) return std::nullopt;
    // The 1 of "layers.0.1.npy" is no time.
    constexpr int64_t kLeastTime = 1000;
    return DumpName{.operatorName = std::string(parts[0]),
                    .port = Port::output(numbers->front()),
                    .timestamp = numbers->back() >= kLeastTime ? std::optional(numbers->back()) : std::nullopt};
}

std::string DumpName::text() const {
    return port ? operatorName + " " + port->name : operatorName;
}

}  // namespace tilescope
