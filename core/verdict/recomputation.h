#pragma once

#include "core/verdict/pair_opener.h"

namespace tilescope {

/// What a call's own inputs say about its outputs.
struct Recomputation {
    enum class Outcome : uint8_t { None, Matches, Differs, Unreadable };

    Outcome outcome = Outcome::None;
    Problem reason;             ///< Why there is no reference, or none that can be trusted.
    uint32_t slot = 0;          ///< The output that differs, or else the first.
    std::optional<Pair> sides;  ///< That output and its reference. They hold their files open.
    Gap gap;                    ///< Between the two, on the rows that were tried.
    Distance rounding;          ///< What rounding alone explains.
    /// If the output matches another form than the golden's does: both, as "epsilon=1e-5".
    std::optional<std::pair<std::string, std::string>> forms;
    /// For a golden that has no inputs to vouch for the reference: how far it is from that.
    std::optional<Gap> gapToGolden;
    size_t form = 0;       ///< Of a framework's call.
    bool isGuess = false;  ///< The attributes were found by search, so the golden may have had others.
    std::optional<Finding> mistake;
    std::shared_ptr<const PairDetails> details;  ///< Of a dump that is checked.
};

struct RecomputeHints {
    /// The row that is furthest from the golden, which a sample must include.
    int64_t row = 0;
    /// The output is far from the golden's, so a match excuses it only if the golden matches its own reference too.
    bool needsGolden = false;
    bool wantsMistake = false;
};

/// Of an operator's dump in a check.
Diagnosis diagnoseDump(const RunResult& result, const CallResult& node, const Task& task);

/// A reference counts only if it is beyond doubt, or turns the golden's inputs into the golden's output.
Recomputation recompute(const RunResult& result, const CallResult& node, PairOpener& opener,
                        const RecomputeHints& hints, const Task& task);

}  // namespace tilescope
