#pragma once

#include "core/verdict/recomputation.h"

namespace tilescope {

/// The faults that a walk finds, one rank after the other, and which of them came first.
class Blame {
public:
    explicit Blame(RunResult& result) : result_(result) {}

    /// `tick` counts within the track, and ranks run side by side. A fault that is `inferred` from the distance to the
    /// golden may have come from another rank, unlike a wrong weight.
    void add(Fault fault, int64_t tick, bool isInferred);
    /// For an output that is not what its inputs give.
    void addKernel(uint32_t number, const Recomputation& recomputation, std::optional<double> errorBefore,
                   int64_t tick);
    /// For a pair that has failed by its distance, and whose mismatches are counted at the end, on all threads.
    void countLater(uint32_t pair) { uncounted_.push_back(pair); }
    /// Gives a call the state that its pairs add up to.
    void settle(uint32_t number, const Recomputation& recomputation);
    /// Names the culprit, once no earlier one can turn up, and diagnoses it. Later calls add further suspects.
    void conclude(const Task& task);
    /// Concludes, counts, and marks the calls that hold a failure.
    void finish(const Task& task);

private:
    struct Found {
        Fault fault;
        std::pair<int64_t, int64_t> time;
        bool isInferred;
    };
    void diagnose(const Task& task);

    RunResult& result_;
    std::vector<Found> found_;
    std::vector<uint32_t> uncounted_;
};

/// Gives a pair the figures of its values under another tolerance.
void recount(RunPair& pair, const ToleranceOptions& tolerance, PairOpener& opener, const Task& task);

}  // namespace tilescope
