#include "core/run/msprobe_stack.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace tilescope {
namespace {

/// "File <path>, line <n>, in <function>, \n <text>". None for a frame that only hands a call on.
std::optional<Site> parseFrame(std::string_view frame) {
    constexpr std::array kFrameworks{"/torch/", "/torch_npu/", "/mindspore/", "/mindtorch/", "/msprobe/"};
    constexpr std::array kWrappers{"wrapper", "wrapped", "__call__", "decorate_context"};
    constexpr std::string_view kFile = "File ";
    constexpr std::string_view kLine = ", line ";
    const size_t end = std::min(frame.find('\n'), frame.size());
    const size_t line = frame.substr(0, end).rfind(kLine);
    if (!frame.starts_with(kFile) || line == std::string_view::npos) return std::nullopt;
    const std::string_view file = frame.substr(kFile.size(), line - kFile.size());
    const std::vector<std::string_view> rest = split(frame.substr(line + kLine.size(), end - line - kLine.size()), ',');
    const std::string_view function = rest.size() > 1 ? trimmed(rest[1]) : std::string_view();
    const auto isIn = [](std::string_view text) {
        return [text](std::string_view word) { return text.find(word) != std::string_view::npos; };
    };
    if (std::ranges::any_of(kFrameworks, isIn(file)) || std::ranges::any_of(kWrappers, isIn(function)))
        return std::nullopt;
    return Site{std::string(file), rest.empty() ? 0 : parseDigits(rest[0]).value_or(0),
                std::string(trimmed(frame.substr(end)))};
}

}  // namespace

std::optional<uint32_t> SiteReader::siteOf(const nlohmann::ordered_json& frames, std::vector<Site>& sites) {
    constexpr size_t kMostFrames = 256;
    std::optional<uint32_t> caller;
    for (size_t depth = frames.is_array() ? std::min(frames.size(), kMostFrames) : 0; depth-- > 0;) {
        if (!frames[depth].is_string()) continue;
        const auto& frame = frames[depth].get_ref<const std::string&>();
        std::optional<Site> site = parseFrame(frame);
        if (!site) continue;
        site->caller = caller;
        const auto [found, isNew] = known_.emplace(std::pair(caller, frame), sites.size());
        if (isNew) sites.push_back(std::move(*site));
        caller = found->second;
    }
    return caller;
}

}  // namespace tilescope
