#include "core/verdict/blame.h"
#include "core/verdict/causes.h"

namespace tilescope {

namespace {

using State = CallResult::State;

}  // namespace

void Blame::add(Fault fault, int64_t tick, bool isInferred) {
    State& state = result_.calls[fault.call].state;
    if (state >= State::Suspect) return;
    state = State::Suspect;
    const std::pair time(result_.trackOf(fault.call).step.value_or(0), tick);
    found_.push_back({std::move(fault), time, isInferred});
}

void Blame::addKernel(uint32_t number, const Recomputation& recomputation, std::optional<double> errorBefore,
                      int64_t tick) {
    RunPair& pair = result_.pairs[number];
    // Beside the golden, the error that it has inherited would hide it.
    if (!pair.fails()) {
        pair.view = {.isRecomputed = true};
        pair.outcome = RunPair::Outcome::Fail;
        const ToleranceOptions shown = toleranceShowing(recomputation.gap, recomputation.rounding);
        pair.details = std::make_shared<const PairDetails>(
            PairDetails{.figures = PairFigures{.tolerance = {*shown.rtol, *shown.atol}}});
        countLater(number);
    }
    add({pair.call, recomputation.forms ? Cause::Argument : Cause::Kernel, causes::kernel(result_, pair, recomputation),
         number, errorBefore},
        tick, false);
}

void Blame::settle(uint32_t number, const Recomputation& recomputation) {
    using enum RunPair::Outcome;
    CallResult& node = result_.calls[number];
    node.isRecomputed = recomputation.outcome == Recomputation::Outcome::Matches;
    State state = node.isRecomputed ? State::Pass : State::Covered;
    for (const RunPair& pair : result_.pairsOf(node)) {
        const bool isOutput = result_.operandOf(pair).role == Operand::Role::Output;
        if (pair.outcome == Pass) state = std::max(state, State::Pass);
        if (pair.outcome == Unchecked && (isOutput || !result_.expected)) state = std::max(state, State::Unchecked);
        if (pair.outcome == Unmatched) state = std::max(state, State::Unmatched);
        if (pair.outcome == Unreadable) state = std::max(state, State::Unreadable);
        if (pair.fails()) state = State::Downstream;
        if (isOutput && (pair.outcome == Pass || pair.fails())) node.error = std::max(node.error, pair.error);
    }
    node.state = std::max(node.state, state);
}

void Blame::conclude(const Task& task) {
    std::ranges::stable_sort(found_, {}, [](const Found& each) { return std::pair(each.time, each.isInferred); });
    for (Found& each : found_) {
        CallResult& call = result_.calls[each.fault.call];
        const Fault* culprit = result_.culprit();
        const bool isElsewhere =
            culprit != nullptr && &result_.trackOf(culprit->call) != &result_.trackOf(each.fault.call);
        if (isElsewhere && each.isInferred) {
            call.state = State::Downstream;
            if (each.fault.pair) result_.pairs[*each.fault.pair].isDownstream = true;
            continue;
        }
        result_.faults.push_back(std::move(each.fault));
        if (culprit != nullptr) continue;
        call.state = State::Culprit;
        diagnose(task);
    }
    found_.clear();
}

void Blame::diagnose(const Task& task) {
    const std::optional<uint32_t> number = result_.culprit()->pair;
    if (!number) return;
    RunPair& pair = result_.pairs[*number];
    const auto [actual, expected] = result_.sourcesOf(pair);
    if (!actual || (!expected && !pair.view.isRecomputed) ||
        (pair.figures() == nullptr && pair.outcome != RunPair::Outcome::ShapeMismatch))
        return;
    try {
        const Diagnosis& diagnosis = result_.diagnosis.emplace(PairOpener(result_, task).diagnose(pair));
        if (!diagnosis.comparison) return;
        PairDetails details = *pair.details;
        details.figures = PairFigures::of(*diagnosis.lineup.pair, *diagnosis.comparison);
        pair.details = std::make_shared<const PairDetails>(std::move(details));
        // The infinities of a mask are ours, and the cause has said what they mean.
        if (pair.view.masksDiffer) result_.diagnosis->findings.clear();
    } catch (const Error& error) {
        result_.warnings.push_back(error.problem());
    }
}

void Blame::finish(const Task& task) {
    conclude(task);
    std::vector<RunPair> counted(uncounted_.size());
    parallelFor(std::ssize(uncounted_), {task.cancelled}, [&](int64_t number) {
        PairOpener opener(result_, task);
        counted[number] = result_.pairs[uncounted_[number]];
        recount(counted[number], toleranceOf(result_, counted[number]), opener, {task.cancelled});
    });
    for (size_t number = 0; number < counted.size(); ++number)
        result_.pairs[uncounted_[number]] = std::move(counted[number]);
    for (size_t number = result_.calls.size(); number-- > 0;) {
        const CallResult& call = result_.calls[number];
        if (!call.parent) continue;
        State& worst = result_.calls[*call.parent].worstInside;
        worst = std::max({worst, call.state, call.worstInside});
    }
}

void recount(RunPair& pair, const ToleranceOptions& tolerance, PairOpener& opener, const Task& task) {
    PairDetails details = pair.details ? *pair.details : PairDetails();
    try {
        if (const std::optional<Pair> sides = opener.open(pair).lineup.pair) {
            const Survey surveyed = survey(*sides, task);
            details.figures = PairFigures::of(
                *sides,
                compare(*sides, surveyed, Tolerance::resolve(tolerance, *sides, surveyed), task, Detail::Figures));
        }
    } catch (const Error& error) {
        details.warnings.push_back(error.problem());
    }
    pair.details = std::make_shared<const PairDetails>(std::move(details));
}

}  // namespace tilescope
