// What `diff` prints for two runs, and `check` for a folder.

#include "core/base/text.h"
#include "core/printout/comparisons.h"

namespace tilescope {
namespace {

using Outcome = RunPair::Outcome;

/// The first few of the calls that have such a pair, by name.
std::string namesWith(const RunResult& result, const char* topic, const std::function<bool(const RunPair&)>& test) {
    constexpr size_t kMostListed = 4;
    const bool namesCalls = result.actual->isOfFramework() || result.request.isCheck();
    std::vector<std::string> names;
    int64_t more = 0;
    std::optional<uint32_t> last;
    for (const RunPair& pair : result.pairs) {
        if (!test(pair) || (namesCalls && std::exchange(last, pair.call) == pair.call)) continue;
        if (names.size() == kMostListed) {
            ++more;
        } else {
            names.push_back(namesCalls ? result.labelOf(result.calls[pair.call]) : result.labelOf(pair));
            if (pair.outcome == Outcome::Unmatched) names.back() += pair.actual ? " (actual only)" : " (expected only)";
        }
    }
    if (names.empty()) return {};
    return line("  {:<10}  {}{}", topic, joined(names, ", "),
                more > 0 ? fmt::format(" and {} more", grouped(more)) : "");
}

/// Each reason once, with the calls that share it.
std::string uncheckedText(const RunResult& result) {
    constexpr size_t kMostReasons = 8;
    std::vector<Problem> reasons;
    for (const RunPair& pair : result.pairs) {
        if (pair.outcome == Outcome::Unchecked && reasons.size() <= kMostReasons &&
            std::ranges::count(reasons, pair.reason()) == 0)
            reasons.push_back(pair.reason());
    }
    std::string text;
    for (const Problem& reason : std::span(reasons).first(std::min(reasons.size(), kMostReasons))) {
        text += namesWith(result, "unchecked", [&](const RunPair& pair) {
            return pair.outcome == Outcome::Unchecked && pair.reason() == reason;
        });
        text += line("{:14}{}", "", reason.text());
    }
    return reasons.size() > kMostReasons ? text + line("{:14}--json lists the other reasons", "") : text;
}

/// The first few sets of attributes that a check had to search for.
std::string foundText(const RunResult& result) {
    constexpr size_t kMostSets = 4;
    std::vector<ops::AttributeTexts> sets;
    for (const RunPair& pair : result.pairs) {
        if (pair.details && !pair.details->found.empty() && sets.size() <= kMostSets &&
            std::ranges::count(sets, pair.details->found) == 0)
            sets.push_back(pair.details->found);
    }
    std::string text;
    for (const ops::AttributeTexts& found : std::span(sets).first(std::min(sets.size(), kMostSets))) {
        text += namesWith(result, "found for",
                          [&](const RunPair& pair) { return pair.details && pair.details->found == found; });
        text += line("{:14}{}", "", ops::textOf(found));
    }
    return sets.size() > kMostSets ? text + line("{:14}--json lists the others", "") : text;
}

}  // namespace

std::string runText(const RunResult& result, const RunSummary& summary) {
    std::string text = line("{}: {}", result.passes() ? "PASS" : "FAIL", summary.headline);
    for (const RunSummary::Line& each : summary.lines) text += line("  {:<10}  {}", nameOf(each.topic), each.text());
    text += foundText(result) + uncheckedText(result);
    if (!result.actual->isOfFramework()) text += namesWith(result, "downstream", &RunPair::isDownstream);
    text += namesWith(result, "unmatched", [](const RunPair& pair) { return pair.outcome == Outcome::Unmatched; });
    text += namesWith(result, "unreadable", [](const RunPair& pair) { return pair.outcome == Outcome::Unreadable; });
    if (!summary.configuration.empty())
        text +=
            "To dump its tensors, give msprobe this config.json in both runs:\n" + line("  {}", summary.configuration);
    return summary.command.empty() ? text : text + "To see it:\n" + line("  {}", summary.command);
}

Warnings warningsOf(const RunResult& result, bool wantsAll) {
    constexpr size_t kMostWarnings = 12;
    Warnings warnings = result.warnings;
    for (const RunPair& pair : result.pairs) {
        if (pair.outcome == Outcome::Unreadable) warnings.push_back(pair.reason());
    }
    for (const bool isCulprits : {true, false}) {
        for (const RunPair& pair : result.pairs) {
            if (pair.details && (result.calls[pair.call].state == CallResult::State::Culprit) == isCulprits)
                std::ranges::copy(pair.details->warnings, std::back_inserter(warnings));
        }
    }
    if (const size_t count = warnings.size(); count > kMostWarnings && !wantsAll) {
        warnings.resize(kMostWarnings);
        warnings.emplace_back(fmt::format("and {} more, which --json lists", count - kMostWarnings));
    }
    return warnings;
}

}  // namespace tilescope
