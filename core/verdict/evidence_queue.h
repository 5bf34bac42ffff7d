#pragma once

#include "core/verdict/evidence.h"
#include "core/verdict/judge.h"

namespace tilescope {

/// A verdict depends on those before it, but evidence does not. So this gathers it ahead, on all threads.
class EvidenceQueue {
public:
    /// `pause` is called between batches.
    EvidenceQueue(const RunResult& result, const Task& task, std::function<void()> pause);

    /// The calls must be taken in their order, though some may be passed over.
    CallEvidence take(uint32_t call, const LeftOut& leftOut);
    /// Measures again if other tokens are left out by now.
    void refresh(uint32_t call, const LeftOut& leftOut, CallEvidence& evidence);
    PairOpener& opener() { return opener_; }

private:
    void gatherFrom(uint32_t call, const LeftOut& leftOut);

    const RunResult& result_;
    const Task& task_;
    std::function<void()> pause_;
    Gatherer gatherer_;
    PairOpener opener_;
    int64_t first_ = 0;
    std::vector<CallEvidence> batch_;
};

}  // namespace tilescope
