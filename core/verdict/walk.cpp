#include "core/verdict/walk.h"

#include "core/base/text.h"
#include "core/verdict/arguments.h"
#include "core/verdict/blame.h"
#include "core/verdict/causes.h"
#include "core/verdict/evidence_queue.h"
#include "core/verdict/narrowing.h"
#include "core/verdict/rerouting.h"

namespace tilescope {
namespace {

using Outcome = RunPair::Outcome;
using Role = Operand::Role;
using State = CallResult::State;

/// What has gone into a call so far, or into a track outside all calls.
struct Scope {
    std::optional<uint32_t> call;
    Distance seen;
    bool hasSeen = false;
    bool isReached = false;       ///< Data from a fault can have got here.
    bool followsExperts = false;  ///< Its last calls were those of an expert loop.

    bool isAttention = false;
    std::array<double, 2> largest{};  ///< The usual sizes in its two largest tensors.

    void see(const Distance& distance, double size = 0) {
        seen = seen.atLeast(distance);
        hasSeen = true;
        largest = {std::max(largest[0], size), std::max(largest[1], std::min(largest[0], size))};
    }
};

/// A value that later calls may take.
struct Provenance {
    std::optional<uint32_t> pair;  ///< None for one that no dumped call has made.
    std::optional<Distance> distance;
    bool isReached = false;
    bool isPartialSum = false;
};

/// What one rank carries from step to step.
struct Rank {
    Rerouting rerouting;
    Scope top;
    DType coarsest = DType::Float64;
    /// A cache hands the error of a module on to its next step.
    std::unordered_map<std::string_view, Distance> byModule;
    std::optional<int64_t> promptSize;
    bool hasMeasured = false;
    bool hasFailed = false;
    bool hasEnded = false;

    bool isTrained = false;  ///< An earlier step has gone backward.
};

/// One call while it is judged.
struct Visit {
    uint32_t number;
    const Call& call;
    CallEvidence evidence;
    Scope& outer;
    Scope own;
    DType coarsest;
    bool isLeaf;  ///< A call of the actual run with none inside it, in either run.
    bool hasUncomparedInput = false;
    bool hasConstant = false;  ///< An input that has neither a partner nor an origin.
    bool takesPartialSum = false;
    bool takesNonFinite = false;
    bool takesOtherType = false;  ///< Than the golden's.
    bool hasShard = false;
};

class Walk {
public:
    Walk(RunResult& result, const Task& task, const RunListener& listener)
        : result_(result), task_(task), blame_(result), queue_(result, task, [this, &listener] {
              if (isOnlyRank_) blame_.conclude(task_);
              if (listener) listener(result_);
          }) {}

    void run() {
        for (const Track& track : result_.tracks) {
            const bool isLastRank = &track == &result_.tracks.back() || (&track + 1)->step != track.step;
            isOnlyRank_ = isLastRank && (&track == result_.tracks.data() || (&track - 1)->step != track.step);
            walkTrack(track);
            if (isLastRank) blame_.conclude(task_);
        }
        blame_.finish(task_);
        if (Problem note = ranks_.begin()->second.rerouting.note(); !note.empty())
            result_.notes.push_back(std::move(note));
    }

private:
    const LeftOut& leftOut() const { return rank_->rerouting.leftOut(); }

    void walkTrack(const Track& track) {
        track_ = &track;
        rank_ = &ranks_.try_emplace(track.rank, Rank{Rerouting(result_)}).first->second;
        rank_->rerouting.spreadToAll();
        rank_->top.isReached = rank_->hasFailed;
        rank_->isTrained = trains_ && track.step > 0;
        tick_ = 0;
        isAtStart_ = true;
        origins_.clear();
        forwardSeen_.clear();
        partialSum_.reset();
        for (auto number = static_cast<uint32_t>(track.calls.begin); number < track.calls.end;
             number = result_.calls[number].end)
            visit(number, rank_->top);
    }

    void visit(uint32_t number, Scope& outer) {
        CallResult& node = result_.calls[number];
        const Call& call = result_.callOf(node);
        if (rank_->hasEnded) return setAside(number);
        if (call.isBackward) rank_->rerouting.spreadToAll();
        const bool isLeaf = node.actual && node.end == number + 1;
        Visit visit{number, call, queue_.take(number, leftOut()), outer, {number}, rank_->coarsest, isLeaf};
        visit.own.isAttention = call.isAttention();
        ++tick_;
        enter(visit);
        for (uint32_t child = number + 1; child < node.end; child = result_.calls[child].end)
            this->visit(child, visit.own);
        if (rank_->hasEnded) return setAside(number);
        ++tick_;
        leave(visit);
        blame_.settle(number, visit.evidence.recomputation);
    }

    /// After decoding has taken another way, the rest says nothing.
    void setAside(uint32_t number) {
        for (CallResult& node : std::span(result_.calls).subspan(number, result_.calls[number].end - number)) {
            if (node.state == State::Pending) node.state = State::Covered;
            for (RunPair& pair : std::span(result_.pairs).subspan(node.pairs.begin, node.pairs.size()))
                pair.outcome = Outcome::Aside;
        }
    }

    template <class Judge>
    void forEachPair(Visit& visit, Role role, const Judge& judge) {
        const Range pairs = result_.calls[visit.number].pairs;
        for (auto number = static_cast<uint32_t>(pairs.begin); number < pairs.end; ++number) {
            RunPair& pair = result_.pairs[number];
            if (result_.operandOf(pair).role != role) continue;
            const PairEvidence& evidence = visit.evidence.pairs[number - pairs.begin];
            pair.outcome = evidence.outcome;
            pair.view = evidence.view;
            pair.error = evidence.error;
            if (evidence.details) pair.details = evidence.details;
            judge(number, pair, evidence);
            // Its statistics have stood in for a file that is missing.
            if (evidence.isOfStatistics && evidence.details && !evidence.details->reason.subject.empty() &&
                !pair.fails())
                pair.outcome = Outcome::Unreadable;
        }
    }

    void fail(Fault fault, bool isInferred) {
        blame_.add(std::move(fault), tick_, isInferred);
        rank_->hasFailed = true;
    }

    /// For a pair that is too far from the golden. The fault may be an earlier call's that has passed so far.
    void failByDistance(Fault fault, bool isReached) {
        if (isReached) {
            result_.pairs[*fault.pair].isDownstream = true;
            return;
        }
        if (partialSum_) {
            fault = {*partialSum_, Cause::Collective, causes::unreducedSum(), fault.pair, fault.errorBefore};
        } else if (const auto narrow = narrowing_.within(1);
                   narrow && fault.call != narrow->call &&
                   (fault.cause == Cause::Unknown || fault.cause == Cause::BetweenCalls)) {
            fault = {narrow->call, Cause::Type, causes::narrowType(narrow->own, narrow->golden, false), fault.pair,
                     fault.errorBefore};
        }
        fail(std::move(fault), true);
    }

    void enter(Visit& visit) {
        const CallResult& node = result_.calls[visit.number];
        for (const PairEvidence& evidence : visit.evidence.pairs) {
            for (const DType dtype : {evidence.actualType, evidence.expectedType}) {
                visit.coarsest = coarserOf(visit.coarsest, dtype);
                // What was quantised hands on its error, but not its tolerance.
                if (bitsOf(dtype) >= 16) rank_->coarsest = coarserOf(rank_->coarsest, dtype);
            }
            visit.hasShard = visit.hasShard || evidence.view.shard;
        }
        forEachPair(visit, Role::Parameter, std::bind_front(&Walk::judgeParameter, this, std::ref(visit)));
        if (node.actual && node.expected && visit.call.routing != Call::Routing::Routed &&
            !result_.request.options.usesElementRule())
            judgeArguments(visit);
        const bool isAtFault = visit.own.isReached;
        bool knowsAnInput = false;
        bool isAnyReached = false;
        forEachPair(visit, Role::Input, [&](uint32_t number, RunPair& pair, const PairEvidence& evidence) {
            if (const std::optional<bool> isReached = judgeInput(visit, number, pair, evidence)) {
                knowsAnInput = true;
                isAnyReached = isAnyReached || *isReached;
            }
        });
        visit.own.isReached = isAtFault || isAnyReached ||
                              (!knowsAnInput && visit.outer.isReached && visit.call.kind != Call::Kind::Tensor);
        inherit(visit);
        followCollective(visit);
    }

    void judgeParameter(Visit& visit, uint32_t number, RunPair& pair, const PairEvidence& evidence) {
        if (pair.outcome == Outcome::Pending) pair.outcome = Outcome::Fail;  // One side lacks it.
        // The loop has come to another expert.
        if (pair.fails() && visit.call.routing == Call::Routing::Routed && visit.call.kind != Call::Kind::Module &&
            !rank_->rerouting.usesSameExperts())
            pair.outcome = Outcome::Covered;
        // Only one rank adds the bias to a partial sum.
        if (pair.fails() && !pair.actual && track_->share > 0 && visit.hasShard) pair.outcome = Outcome::Covered;
        if (!pair.fails()) {
            if (evidence.gap.counted > 0 && !evidence.isOfStatistics)
                visit.own.seen = visit.own.seen.atLeast(evidence.gap.distance.atMost(ceilingOf(visit.coarsest)));
            return;
        }
        // A module hands its weights to a function.
        const bool isKnown = visit.outer.call && result_.calls[*visit.outer.call].state >= State::Suspect;
        pair.isDownstream = isKnown;
        if (!isKnown) fail({visit.number, Cause::Weight, causes::weight(result_, pair), number}, false);
        visit.own.isReached = true;
    }

    void judgeArguments(Visit& visit) {
        const Call& golden = (*result_.expected)[*result_.calls[visit.number].expected];
        const auto differing = findDifferingArgument(visit.call, golden, track_->sharers > 1);
        // Sizes and positions may follow from values that differ for a known reason.
        if (!differing ||
            (std::holds_alternative<int64_t>(differing->first->value) && (rank_->hasFailed || leftOut().any())))
            return;
        fail({visit.number, Cause::Argument, causes::argument(*differing->first, *differing->second)}, false);
        visit.own.isReached = true;
    }

    const Provenance* originOf(const PairEvidence& evidence) const {
        const auto found = evidence.fingerprint ? origins_.find(*evidence.fingerprint) : origins_.end();
        return found == origins_.end() ? nullptr : &found->second;
    }

    bool isGradientOfRouting(const Visit& visit) const {
        return visit.call.forward &&
               result_.runOf(result_.calls[visit.number])[*visit.call.forward].routing != Call::Routing::None;
    }

    Distance allowanceOf(const Visit& visit, const Scope& scope, const PairEvidence& evidence) const {
        const bool bordersExperts =
            scope.followsExperts || (scope.call == visit.number &&
                                     (visit.call.routing == Call::Routing::Experts || isGradientOfRouting(visit)));
        const double usual = evidence.isOfStatistics ? kMostGrowthOfStatistics
                             : scope.isAttention     ? mostGrowthInAttention(scope.largest[0] * scope.largest[1])
                                                     : kMostGrowth;
        const double ceilings = rank_->isTrained        ? kCeilingAfterTraining
                                : visit.call.isBackward ? kCeilingOfGradients
                                                        : 1;
        return allowanceAfter(scope.seen, visit.coarsest, bordersExperts ? kMostGrowthInExperts : usual, ceilings);
    }

    /// Gives a pending pair its outcome, and the element rule that shows it so.
    void hold(uint32_t number, RunPair& pair, const PairEvidence& evidence, const Distance& allowance,
              bool isExcused = false) {
        if (pair.outcome != Outcome::Pending) return;
        // A little above the peak that went in is enough to tell the mismatches from the rounding.
        constexpr double kPeakMargin = 3;
        const Gap& gap = evidence.gap;
        // A loss has no token axis, and depends on every token.
        const bool isAllLeftOut = leftOut().all() || (leftOut().any() && gap.counted <= 1);
        bool passes = isAllLeftOut ? gap.nonFinite == 0
                                   : gap.within(allowance) || (isExcused && gap.nonFinite + gap.oneSided == 0);
        // Copies that differ from rank to rank have had a partial sum added in.
        if (evidence.isOfStatistics && evidence.differsByRank && partialSum_) passes = false;
        pair.outcome = !passes ? Outcome::Fail : isAllLeftOut ? Outcome::Covered : Outcome::Pass;
        if (pair.figures() == nullptr) return;
        PairDetails details = *pair.details;
        PairFigures& figures = *details.figures;
        const double rtol = std::max(allowance.peak / 2, 1.001 * figures.peak);
        const ToleranceOptions shown =
            passes ? ToleranceOptions{rtol, rtol * evidence.signal}
                   : toleranceShowing(gap, {allowance.whole, allowance.row, allowance.peak / kPeakMargin});
        const double allowedShare = figures.tolerance.allowedShare;
        figures.tolerance = {*shown.rtol, *shown.atol, allowedShare};
        if (passes) figures.mismatches = 0;
        pair.details = std::make_shared<const PairDetails>(std::move(details));
        if (passes) return;
        if (allowedShare == 0 || gap.distance.whole > allowance.whole || gap.nonFinite > 0)
            return blame_.countLater(number);
        recount(pair, toleranceOf(result_, pair), queue_.opener(), {task_.cancelled});
        if (static_cast<double>(pair.figures()->mismatches) <=
            allowedShare * static_cast<double>(pair.figures()->shape.count()))
            pair.outcome = Outcome::Pass;
    }

    static bool isMeasured(const RunPair& pair, const PairEvidence& evidence) {
        return (pair.outcome == Outcome::Pass || pair.outcome == Outcome::Fail) && !isInteger(evidence.actualType);
    }

    /// Statistics cannot add partial sums up, so these go by where a value comes from.
    static bool holdsPartialSum(RunPair& pair, const PairEvidence& evidence, bool mayBeOne) {
        if (!evidence.isOfStatistics || !evidence.differsByRank || !mayBeOne || pair.outcome != Outcome::Pending)
            return pair.view.isPartialSum;
        pair.outcome = Outcome::Covered;
        return true;
    }

    /// Whether the tokens that start a step of decoding are not the golden's.
    bool picksAnotherToken(const RunPair& pair, const PairEvidence& evidence) {
        const std::optional<Shape>& shape = result_.operandOf(pair).shape;
        if (!pair.actual || !pair.expected || !std::exchange(isAtStart_, false) || !shape || shape->rank() == 0)
            return false;
        const bool isFirstStep = !rank_->promptSize;
        if (isFirstStep) rank_->promptSize = shape->count();
        const bool decodes = shape->extents().back() == 1 || shape->count() < rank_->promptSize;
        return !isFirstStep && decodes && isInteger(evidence.actualType) &&
               (pair.outcome == Outcome::Fail || (pair.figures() != nullptr && pair.figures()->mismatches > 0));
    }

    /// Returns whether data from a fault can have reached it, if that is known.
    std::optional<bool> judgeInput(Visit& visit, uint32_t number, RunPair& pair, const PairEvidence& evidence) {
        Scope& outer = visit.outer;
        if (rank_->hasEnded) return std::nullopt;
        if (picksAnotherToken(pair, evidence)) {
            if (&rank_->top == &ranks_.begin()->second.top)
                result_.notes.emplace_back(phrase(
                    "Decoding has picked another token than the golden's before {}, so the comparison ends there",
                    Track{track_->step}.text()));
            rank_->hasEnded = true;
            return std::nullopt;
        }
        const Provenance* origin = originOf(evidence);
        if (origin != nullptr) pair.from = origin->pair;
        rank_->rerouting.noteInput(result_.operandOf(pair));
        visit.takesPartialSum =
            holdsPartialSum(pair, evidence, origin != nullptr && origin->isPartialSum) || visit.takesPartialSum;
        visit.takesNonFinite = visit.takesNonFinite || evidence.gap.nonFinite > 0;
        visit.takesOtherType = visit.takesOtherType || evidence.actualType != evidence.expectedType;

        // Nothing is known of the error in the first values of a dump that starts inside a model.
        Distance allowance = !rank_->hasMeasured && visit.call.isOfFramework() ? ceilingOf(visit.coarsest)
                                                                               : allowanceOf(visit, outer, evidence);
        if (!outer.isReached) allowance = allowance.atLeast(outer.seen * 1.1);
        hold(number, pair, evidence, allowance);

        if (!isMeasured(pair, evidence) && !pair.fails()) return judgeUncomparedInput(visit, pair, evidence, origin);
        const bool wasReached = origin != nullptr && origin->pair ? origin->isReached : outer.isReached;
        if (pair.fails()) blameInput(visit, number, evidence, wasReached || (outer.call && outer.isReached));
        if (isMeasured(pair, evidence)) visit.own.see(evidence.gap.distance, evidence.gap.scale);
        return pair.fails() || (wasReached && evidence.error != 0.0F);
    }

    std::optional<bool> judgeUncomparedInput(Visit& visit, const RunPair& pair, const PairEvidence& evidence,
                                             const Provenance* origin) {
        if (pair.outcome == Outcome::Pass || !pair.actual) return std::nullopt;
        visit.hasUncomparedInput = true;
        visit.hasConstant = visit.hasConstant || origin == nullptr || !origin->pair;
        visit.own.see(origin != nullptr && origin->distance ? *origin->distance : visit.outer.seen);
        if (origin != nullptr) return origin->isReached;
        // What was there before any fault is no fault's doing.
        if (evidence.fingerprint && !rank_->hasFailed) origins_[*evidence.fingerprint] = {};
        return std::nullopt;
    }

    void blameInput(Visit& visit, uint32_t number, const PairEvidence& evidence, bool isReached) {
        const RunPair& pair = result_.pairs[number];
        Fault fault{visit.outer.call.value_or(visit.number), Cause::BetweenCalls, {}, number, lastError_};
        fault.sentence = causes::input(result_, fault.call, pair, evidence);
        if (pair.from && !visit.outer.call && visit.call.isOfFramework()) {
            const uint32_t maker = result_.pairs[*pair.from].call;
            if (!result_.calls[maker].expected)
                fault = {maker, Cause::Unknown, causes::unpartnered(), number, lastError_};
        }
        failByDistance(std::move(fault), isReached);
        visit.outer.isReached = true;
    }

    void inherit(Visit& visit) {
        Scope& own = visit.own;
        const bool isOfStatistics = std::ranges::any_of(visit.evidence.pairs, &PairEvidence::isOfStatistics);
        if (own.hasSeen) {
            visit.outer.see(own.seen);
            rank_->hasMeasured = true;
        }
        // Statistics show an error only by chance, so a call that seems to have got none may have.
        if (!own.hasSeen || isOfStatistics) own.seen = own.seen.atLeast(visit.outer.seen);
        if (const auto before = rank_->byModule.find(visit.call.module);
            before != rank_->byModule.end() && !visit.call.children.empty())
            own.seen = own.seen.atLeast(before->second);
        if (visit.call.forward && result_.calls[visit.number].actual)
            own.seen = own.seen.atLeast(forwardSeen_[*visit.call.forward]);
    }

    void followCollective(const Visit& visit) {
        if (visit.call.kind != Call::Kind::Collective) return;
        if (result_.calls[visit.number].actual) return partialSum_.reset();
        const bool reduces = visit.call.function().find("reduce") != std::string_view::npos;
        if (reduces && lastLeaf_ && !rank_->hasFailed && result_.actual->places.size() > 1) partialSum_ = lastLeaf_;
    }

    void leave(Visit& visit) {
        const CallResult& node = result_.calls[visit.number];
        queue_.refresh(visit.number, leftOut(), visit.evidence);
        // Its children may have worked in a narrower type than its own operands have, as under autocast.
        visit.coarsest = coarserOf(visit.coarsest, rank_->coarsest);
        Recomputation& recomputation = visit.evidence.recomputation;
        const auto& toGolden = recomputation.gapToGolden;
        const bool isUntrusted =
            toGolden && !toGolden->within(allowanceAfter(visit.own.seen, visit.coarsest, kMostGrowth));
        const bool isExplained = !visit.call.children.empty() && visit.own.isReached;
        if (recomputation.outcome == Recomputation::Outcome::Differs &&
            (isUntrusted || isExplained || visit.takesNonFinite))
            recomputation.outcome = Recomputation::Outcome::None;
        if (visit.isLeaf) narrowing_.noteLeaf();

        const Scope before = visit.own;
        forEachPair(visit, Role::Output, [&](uint32_t number, RunPair& pair, const PairEvidence& evidence) {
            judgeOutput(visit, before, number, pair, evidence);
        });
        followRouting(visit);
        // A module that was not dumped itself has no output to hand its error on.
        if (visit.call.operands.empty()) visit.outer.see(visit.own.seen);
        visit.outer.isReached = visit.outer.isReached || visit.own.isReached;
        if (visit.isLeaf) lastLeaf_ = visit.number;
        if (!node.actual) return;
        if (!visit.call.isBackward) forwardSeen_[*node.actual] = visit.own.seen;
        if (!visit.call.children.empty() && !visit.call.isBackward && !visit.own.isReached)
            rank_->byModule[visit.call.module] = visit.own.seen;
    }

    void judgeOutput(Visit& visit, const Scope& before, uint32_t number, RunPair& pair, const PairEvidence& evidence) {
        const Recomputation& recomputation = visit.evidence.recomputation;
        const bool recomputes = recomputation.outcome == Recomputation::Outcome::Matches;
        const Provenance* origin = originOf(evidence);
        const bool isPartialSum =
            holdsPartialSum(pair, evidence, visit.hasShard || (origin != nullptr && origin->isPartialSum));
        // What its own inputs explain is no fault, however much a small difference of them has grown.
        const bool isExcused = recomputes && !recomputation.isGuess && !before.isReached && !visit.hasUncomparedInput &&
                               !visit.takesPartialSum;
        if (isExcused && pair.outcome == Outcome::Fail && isInteger(evidence.actualType)) pair.outcome = Outcome::Pass;
        const bool isParameterGradient = result_.operandOf(pair).port.name.starts_with("parameters_grad.");
        const Distance allowance =
            isParameterGradient ? allowanceOfSums(before.seen, visit.coarsest) : allowanceOf(visit, before, evidence);
        if (pair.outcome == Outcome::Pending && visit.call.routing == Call::Routing::Experts &&
            reroute(visit, rank_->rerouting.findInRows(evidence.gap, before.seen.row, allowance.row, queue_.opener()),
                    number))
            pair.outcome = Outcome::Covered;
        hold(number, pair, evidence, allowance, isExcused);

        if (recomputation.outcome == Recomputation::Outcome::Differs && pair.actual &&
            pair.actual->slot == recomputation.slot) {
            blame_.addKernel(number, recomputation, lastError_, tick_);
            rank_->hasFailed = visit.own.isReached = true;
        } else if (pair.fails()) {
            blameOutput(visit, number, evidence, recomputes);
        }
        if (!isParameterGradient) handOn(visit, number, evidence, isPartialSum);
    }

    void blameOutput(Visit& visit, uint32_t number, const PairEvidence& evidence, bool recomputes) {
        Fault fault{visit.number, Cause::Unknown, causes::output(result_, result_.pairs[number], evidence), number,
                    lastError_};
        if (recomputes && visit.hasConstant && !visit.call.isOfFramework())
            fault = {visit.number, Cause::Weight, causes::constant(), number, lastError_};
        if (recomputes && evidence.gap.nonFinite > 0)
            fault = {visit.number, Cause::Type, causes::overflow(evidence.actualType), number, lastError_};
        failByDistance(std::move(fault), visit.own.isReached && result_.calls[visit.number].state < State::Suspect);
        visit.own.isReached = true;
    }

    /// Makes an output known to the calls that follow.
    void handOn(Visit& visit, uint32_t number, const PairEvidence& evidence, bool isPartialSum) {
        RunPair& pair = result_.pairs[number];
        const bool measured = isMeasured(pair, evidence);
        if (measured) {
            visit.own.see(evidence.gap.distance);
            visit.outer.see(evidence.gap.distance, evidence.gap.scale);
            visit.outer.followsExperts = false;
            rank_->hasMeasured = true;
            if (pair.outcome == Outcome::Pass && pair.error) lastError_ = pair.error;
            if (visit.call.routing == Call::Routing::Scores && !evidence.isOfStatistics)
                rank_->rerouting.noteScores(number);
            narrowing_.noteOutput({visit.number, visit.call.module, evidence.actualType, evidence.expectedType},
                                  visit.isLeaf && !visit.takesOtherType);
        }
        if (isPartialSum && !partialSum_ && !rank_->hasFailed) partialSum_ = visit.number;
        if (!evidence.fingerprint) return;
        if (const Provenance* origin = originOf(evidence); origin != nullptr && visit.call.kind == Call::Kind::Module)
            pair.from = origin->pair;
        origins_[*evidence.fingerprint] = {number, measured ? std::optional(evidence.gap.distance) : std::nullopt,
                                           visit.own.isReached, isPartialSum};
    }

    /// Returns whether the tokens are left out, which they are not if a narrow type or an earlier fault has sent them.
    bool reroute(const Visit& visit, const Rerouting::Tokens& tokens, uint32_t pair) {
        constexpr int64_t kLongestRouter = 6;  // Calls from its product to its choice.
        if (tokens.numbers.empty() || rank_->hasFailed) return false;
        const auto narrow = narrowing_.within(kLongestRouter);
        if (!narrow) {
            rank_->rerouting.leaveOut(tokens, result_.calls[visit.number]);
            return true;
        }
        if (result_.pairs[pair].outcome == Outcome::Pass) result_.pairs[pair].outcome = Outcome::Fail;
        fail({narrow->call, Cause::Type, causes::narrowType(narrow->own, narrow->golden, true), pair, lastError_},
             true);
        visit.outer.isReached = true;
        return false;
    }

    void followRouting(const Visit& visit) {
        const CallResult& node = result_.calls[visit.number];
        if (visit.call.routing == Call::Routing::Choice)
            reroute(visit, rank_->rerouting.noteChoice(visit.evidence.choices),
                    static_cast<uint32_t>(node.pairs.end - 1));
        if (visit.call.routing != Call::Routing::Routed) return;
        visit.outer.followsExperts = true;
        if (!rank_->hasFailed) rank_->rerouting.noteRoutedCall(node);
    }

    RunResult& result_;
    const Task& task_;
    Blame blame_;
    EvidenceQueue queue_;

    std::map<std::optional<int64_t>, Rank> ranks_;
    bool trains_ = std::ranges::any_of(result_.actual->calls, &Call::isBackward);
    bool isOnlyRank_ = true;

    const Track* track_ = nullptr;
    Rank* rank_ = nullptr;
    int64_t tick_ = 0;
    bool isAtStart_ = true;

    std::optional<double> lastError_;
    std::optional<uint32_t> lastLeaf_;
    std::unordered_map<uint64_t, Provenance> origins_;
    std::unordered_map<CallId, Distance> forwardSeen_;
    std::optional<uint32_t> partialSum_;  ///< The call that has made one which is still unreduced.
    Narrowing narrowing_;
};

}  // namespace

void walk(RunResult& result, const Task& task, const RunListener& listener) {
    Walk(result, task, listener).run();
}

}  // namespace tilescope
