#include "core/verdict/evidence_queue.h"

namespace tilescope {

EvidenceQueue::EvidenceQueue(const RunResult& result, const Task& task, std::function<void()> pause)
    : result_(result), task_(task), pause_(std::move(pause)), gatherer_(result), opener_(result, task) {}

void EvidenceQueue::gatherFrom(uint32_t call, const LeftOut& leftOut) {
    // Batches start small, so that the first rows of large tensors show soon.
    constexpr int64_t kLargestBatch = 256;
    constexpr int64_t kLongestTurn = 16;
    if (call > 0) pause_();
    first_ = call;
    const int64_t size =
        std::min(std::clamp<int64_t>(first_ / 2, 2, kLargestBatch), result_.trackOf(call).calls.end - first_);
    batch_.assign(size, {});
    // Tensors of one file go to one thread, which lists the file once.
    const auto fileOf = [&](int64_t number) {
        const Call& each = result_.callOf(result_.calls[first_ + number]);
        return each.kind == Call::Kind::Tensor ? &each.operands.front().file->source.path : nullptr;
    };
    std::vector<Range> turns;
    for (int64_t number = 0; number < size; ++number) {
        const bool sharesFile = number > 0 && fileOf(number) != nullptr && fileOf(number - 1) != nullptr &&
                                *fileOf(number) == *fileOf(number - 1);
        if (!sharesFile || turns.back().size() == kLongestTurn) turns.push_back({number, number});
        ++turns.back().end;
    }
    const auto shareAt = [&](int64_t number) {
        return static_cast<double>(number) / static_cast<double>(result_.calls.size());
    };
    parallelFor(std::ssize(turns), task_.between(shareAt(first_), shareAt(first_ + size)), [&](int64_t turn) {
        PairOpener opener(result_, task_);
        for (int64_t number = turns[turn].begin; number < turns[turn].end; ++number)
            batch_[number] = gatherer_.gather(first_ + number, leftOut, opener, {task_.cancelled});
    });
}

CallEvidence EvidenceQueue::take(uint32_t call, const LeftOut& leftOut) {
    if (call >= first_ + std::ssize(batch_)) gatherFrom(call, leftOut);
    CallEvidence evidence = std::move(batch_[call - first_]);
    refresh(call, leftOut, evidence);
    return evidence;
}

void EvidenceQueue::refresh(uint32_t call, const LeftOut& leftOut, CallEvidence& evidence) {
    if (evidence.leftOut != leftOut) evidence = gatherer_.gather(call, leftOut, opener_, {task_.cancelled}, &evidence);
}

}  // namespace tilescope
