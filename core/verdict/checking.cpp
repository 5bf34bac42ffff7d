// The walk of a run that has no golden.

#include "core/verdict/blame.h"
#include "core/verdict/causes.h"
#include "core/verdict/evidence_queue.h"
#include "core/verdict/walk.h"

namespace tilescope {
namespace {

bool digestShowsNonFinite(const Operand& operand) {
    return operand.digest && operand.digest->showsNonFinite();
}

/// A call has one row: its first output, or the one that is wrong.
void checkCall(RunResult& result, uint32_t number, const Recomputation& recomputation, int64_t tick, Blame& blame) {
    using enum Recomputation::Outcome;
    const CallResult& node = result.calls[number];
    const Call& call = result.callOf(node);
    const auto output = std::ranges::find(call.operands, Operand::Role::Output, &Operand::role);
    if (call.operands.empty() || result.pairsOf(node).front().outcome == RunPair::Outcome::Unreadable) return;
    const bool isRecomputed = recomputation.outcome == Matches || recomputation.outcome == Differs;
    if (!isRecomputed && ((call.isOfFramework() && output == call.operands.end()) ||
                          (!call.children.empty() && recomputation.outcome == None)))
        return;
    const int64_t slot =
        isRecomputed ? recomputation.slot : std::min(output - call.operands.begin(), std::ssize(call.operands) - 1);
    const auto row = static_cast<uint32_t>(node.pairs.begin + slot);
    RunPair& pair = result.pairs[row];
    pair.details = recomputation.details;
    if (!isRecomputed) {
        pair.outcome = recomputation.outcome == None ? RunPair::Outcome::Unchecked : RunPair::Outcome::Unreadable;
        if (!pair.details)
            pair.details = std::make_shared<const PairDetails>(PairDetails{.reason = recomputation.reason});
        return;
    }
    pair.view.isRecomputed = call.isOfFramework();
    pair.error = call.isOfFramework()        ? recomputation.gap.distance.whole
                 : pair.figures() != nullptr ? pair.figures()->metrics.relL2
                                             : std::nullopt;
    pair.outcome = RunPair::Outcome::Pass;
    if (recomputation.outcome == Matches) return;
    if (!call.isOfFramework())
        pair.outcome = pair.figures() != nullptr ? RunPair::Outcome::Fail : RunPair::Outcome::ShapeMismatch;
    blame.addKernel(row, recomputation, std::nullopt, tick);
}

void blameNonFinite(RunResult& result, uint32_t number, OperandId first, int64_t tick, Blame& blame) {
    const CallResult& node = result.calls[number];
    const Operand& operand = (*result.actual)[first];
    const auto row = static_cast<uint32_t>(node.pairs.begin + first.slot);
    result.pairs[row].outcome = RunPair::Outcome::Fail;
    const bool hasSuchInput = std::ranges::any_of(result.callOf(node).operands, [](const Operand& each) {
        return each.role == Operand::Role::Input && digestShowsNonFinite(each);
    });
    blame.add({number, operand.role == Operand::Role::Parameter ? Cause::Weight : Cause::Unknown,
               causes::firstNonFinite(operand, hasSuchInput), row},
              tick, false);
}

}  // namespace

void walkAlone(RunResult& result, const Task& task, const RunListener& listener) {
    Blame blame(result);
    EvidenceQueue queue(result, task, [&] {
        // The calls of a framework do not end in the order in which they are checked.
        if (!result.actual->isOfFramework()) blame.conclude(task);
        if (listener) listener(result);
    });
    const std::optional<OperandId> firstNonFinite = result.actual->firstResult(digestShowsNonFinite);
    for (const Track& track : result.tracks) {
        const int64_t start = std::ranges::min(std::span(result.calls).subspan(track.calls.begin, track.calls.size()),
                                               {}, [](const CallResult& call) { return call.pairs.begin; })
                                  .pairs.begin;
        for (auto number = static_cast<uint32_t>(track.calls.begin); number < track.calls.end; ++number) {
            const Recomputation recomputation = queue.take(number, {}).recomputation;
            const int64_t tick = result.calls[number].pairs.end - start;
            checkCall(result, number, recomputation, tick, blame);
            if (firstNonFinite && firstNonFinite->call == result.calls[number].actual)
                blameNonFinite(result, number, *firstNonFinite, tick, blame);
            blame.settle(number, recomputation);
        }
    }
    blame.finish(task);
}

}  // namespace tilescope
