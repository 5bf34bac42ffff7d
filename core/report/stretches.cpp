#include "core/report/stretches.h"

#include <algorithm>

#include "core/base/text.h"

namespace tilescope {
namespace {

using Names = std::vector<std::string>;

std::string listOf(const Names& names) {
    constexpr size_t kMostNamed = 2;
    if (names.size() <= kMostNamed) return joined(names, translated(" and "));
    return phrase("{} calls from {} to {}", names.size(), names.front(), names.back());
}

}  // namespace

std::vector<std::string> coveredStretches(const RunResult& result) {
    constexpr size_t kMostLines = 4;
    if (result.request.isCheck()) return {};
    // By module, the calls of the actual run alone and those of the golden alone.
    std::map<uint32_t, std::pair<Names, Names>> lone;
    for (const CallResult& node : result.calls) {
        if ((node.actual && node.expected) || !node.parent || node.state > CallResult::State::Pass) continue;
        const CallResult& parent = result.calls[*node.parent];
        const Call& call = result.callOf(node);
        if (!parent.actual || !parent.expected || call.isBackward || call.routing == Call::Routing::Routed ||
            std::ranges::count(result.pairsOf(node), RunPair::Outcome::Covered, &RunPair::outcome) == 0)
            continue;
        (node.actual ? lone[*node.parent].first : lone[*node.parent].second)
            .emplace_back(call.kind == Call::Kind::Module ? call.type : std::string(call.function()));
    }
    std::vector<std::pair<uint32_t, int64_t>> kinds;
    std::map<std::pair<Names, Names>, size_t> known;
    for (const auto& [module, names] : lone) {
        const auto [kind, isNew] = known.emplace(names, kinds.size());
        if (isNew) kinds.emplace_back(module, 0);
        ++kinds[kind->second].second;
    }
    std::vector<std::string> lines;
    for (const auto& [module, count] : std::span(kinds).first(std::min(kinds.size(), kMostLines))) {
        const auto& [own, golden] = lone.at(module);
        std::string place = result.labelOf(result.calls[module]);
        if (count > 1) place = phrase("{} and {} more", place, grouped(count - 1));
        lines.push_back(own.empty()      ? phrase("Only the golden has {}, in {}.", listOf(golden), place)
                        : golden.empty() ? phrase("Only the actual run has {}, in {}.", listOf(own), place)
                                         : phrase("The actual run has {} in place of {}, in {}.", listOf(own),
                                                  listOf(golden), place));
    }
    if (kinds.size() > kMostLines) lines.push_back(phrase("and {} more", kinds.size() - kMostLines));
    return lines;
}

}  // namespace tilescope
