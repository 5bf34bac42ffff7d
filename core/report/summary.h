#pragma once

#include "core/verdict/run_result.h"

namespace tilescope {

/// What a run comes to, in the few lines that open each report.
struct RunSummary {
    enum class Topic : uint8_t {
        Cause,
        Finding,
        Clue,
        Baseline,
        Source,
        Effect,
        Inputs,
        Suspect,
        Covered,
        Note,
        Calls,
        Pairs,
        Dumps
    };

    struct Line {
        Topic topic;
        Problem words;  ///< A note may have a remedy.

        std::string text(SettingName settingName = flagOf) const;
    };

    std::string headline;
    std::vector<Line> lines;
    std::string command;  ///< Shows the culprit. Empty without one.
    /// For a run of statistics: msprobe's configuration for the culprit's tensors.
    std::string configuration;

    static RunSummary of(const RunResult& result);
};

/// "cause", "finding".
std::string nameOf(RunSummary::Topic topic);

/// "model.norm (RMSNorm), step 0, rank 1".
std::string titleOf(const RunResult& result, uint32_t number);
/// The config.json with which msprobe dumps the tensors of a call's module alone.
std::string msprobeConfiguration(const RunResult& result, uint32_t number);
/// "modeling_qwen2.py:233   attn_output = self.o_proj(attn_output)".
std::string sourceText(const Site& site);
/// "0.6%", or "3e-06" for one that is too small to read as a percentage.
std::string percentText(double error);
/// For a fault. None if the statistics of all ranks together have shown it.
std::optional<int64_t> rankOf(const RunResult& result, const Fault& fault);
/// Whether an input has passed, or holds the values of an output that has.
bool isKnownGood(const RunResult& result, const RunPair& input);

}  // namespace tilescope
