#pragma once

#include <unordered_map>
#include <unordered_set>

#include "core/verdict/allowance.h"
#include "core/verdict/recomputation.h"
#include "core/verdict/tokens.h"

namespace tilescope {

/// What the values say about one pair, whatever came before it.
struct PairEvidence {
    /// Pending if only the error that went into the call can tell, and `gap` is to be held against that.
    RunPair::Outcome outcome = RunPair::Outcome::Pending;
    PairView view;
    Gap gap;
    DType actualType = DType::Float64;
    DType expectedType = DType::Float64;
    bool isOfStatistics = false;
    bool differsByRank = false;  ///< The ranks share a golden that has its shape, and yet hold different values.
    double signal = 0;
    std::optional<float> error;
    std::optional<uint64_t> fingerprint;  ///< The same for operands that hold the same values.
    std::shared_ptr<const PairDetails> details;
};

struct CallEvidence {
    std::vector<PairEvidence> pairs;
    Recomputation recomputation;
    std::optional<Choices> choices;
    LeftOut leftOut;  ///< As it was when this was gathered.
};

/// Reads and measures calls, on any number of threads at once.
class Gatherer {
public:
    explicit Gatherer(const RunResult& result);

    /// What does not depend on the tokens that are left out is taken from `earlier`, if that is given.
    CallEvidence gather(uint32_t number, const LeftOut& leftOut, PairOpener& opener, const Task& task,
                        const CallEvidence* earlier = nullptr) const;

private:
    class PairGatherer;

    void findFirstSteps();
    bool isInterleaved(const RunPair& pair) const;
    /// None if the run is trained, and the dump lacks the first step of this parameter.
    std::optional<Drift> driftOf(const RunPair& pair, PairOpener& opener, const Task& task) const;

    const RunResult& result_;
    bool holdsInputs_;
    bool trains_ = false;
    /// For the golden's calls that have parameters, the same call in its first step.
    std::unordered_map<const Call*, const Call*> inFirstStep_;
    /// The widths of fused projections, of which a rank holds a part of each section and not one slice.
    std::unordered_set<int64_t> fusedWidths_;
};

}  // namespace tilescope
