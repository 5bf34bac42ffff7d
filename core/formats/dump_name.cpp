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

/// `aclnnAdd_7_L2.aclnnAdd`, `aclnnAdd_7_L0.Add` and `L2DfxAbscent_7._L0AddCustom` have the name first, and then the
/// type.
void readEagerFields(DumpName& dump) {
    const std::string first = dump.operatorType;
    const bool hasLevel = first.starts_with("aclnn") && (first.ends_with("_L0") || first.ends_with("_L2"));
    if (!hasLevel && !dump.operatorName.starts_with("_L0")) return;
    dump.launch = first.ends_with("_L0") ? Launch::Kernel : Launch::Eager;
    dump.operatorType = dump.operatorName.substr(dump.operatorName.starts_with("_L0") ? 3 : 0);
    dump.operatorName = first.substr(0, first.size() - (hasLevel ? 3 : 0));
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
    constexpr int64_t kFftsTask = 4;
    if (numbers->end() - time >= 4 && time[1] == kFftsTask)
        std::tie(dump.context, dump.thread) = std::pair(time[2], time[3]);
    // An exception's dump has its stream where others have a name, and may name the core after the task.
    const bool namesCore = numbers->size() == 4 && time + 1 == numbers->end() && parseDigits(parts[1]);
    if (parts[0] == "exception_info" || namesCore) {
        dump.stream = parseDigits(parts[1]);
        if (namesCore) dump.task = numbers->front();
        dump.operatorName = fmt::format("stream {} task {}", parts[1], *dump.task);
    }
    readEagerFields(dump);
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
    // A whole dump that someone has saved as npy is no golden of its stream.
    if (parts.size() > 4 && numbersAfter(parts, 2)) return std::nullopt;
    const size_t words = std::max<size_t>(parts.size(), 3) - 2;
    const auto numbers = numbersAfter(parts, words);
    // The 1 of "layers.0.1.npy" is no time, and only a true one marks a name with dots in it as a golden's.
    constexpr int64_t kLeastTime = 1000;
    constexpr int64_t kLeastTrueTime = 1'000'000'000;
    if (!numbers || (words > 1 && numbers->back() < kLeastTrueTime)) return std::nullopt;
    return DumpName{.operatorName = std::string(parts.front().begin(), parts[words - 1].end()),
                    .port = Port::output(numbers->front()),
                    .timestamp = numbers->back() >= kLeastTime ? std::optional(numbers->back()) : std::nullopt};
}

std::string DumpName::text() const {
    return port ? operatorName + " " + port->name : operatorName;
}

}  // namespace tilescope
