#include "core/verdict/evidence.h"

#include "core/base/hash.h"
#include "core/verdict/digests.h"

namespace tilescope {
namespace {

using Outcome = RunPair::Outcome;
using Role = Operand::Role;

/// The extremes survive a reshape, a transpose and a widening, which msprobe does not dump.
std::optional<uint64_t> fingerprintOf(const Operand& operand) {
    if (!operand.digest || !operand.digest->max || !operand.shape) return std::nullopt;
    return hashOf(operand.shape->count(), operand.digest->max, operand.digest->min);
}

std::optional<uint64_t> fingerprintOf(const Operand& operand, uint32_t place, OperandOpener& opener, const Task& task) {
    constexpr int64_t kBlock = int64_t{1} << 20;
    try {
        const Source source = opener.open(operand);
        const StoredArray& array = *source.array;
        const int64_t size = array.dtype && array.shape ? storedBytes(*array.dtype, array.shape->count()) : array.bytes;
        const Bytes bytes = array.open(task);
        uint64_t hash = hashOf(place, array.dtype, size);
        const Buffer block(std::min(size, kBlock));
        for (int64_t offset = 0; offset < size; offset += kBlock) {
            task.check();
            const auto length = static_cast<size_t>(std::min(kBlock, size - offset));
            bytes->read(offset, {block.data(), length});
            hash = hashOf(hash, std::string_view(block.as<char>(), length));
        }
        return hash;
    } catch (const Error&) {
        return std::nullopt;  // If it counts, comparing it says why.
    }
}

bool hasValues(const Operand& operand) {
    return operand.file && operand.file->problem.empty();
}

/// The float operand of a call that has a score for each token and expert.
std::optional<Pair> scoresOf(const RunResult& result, const CallResult& call, const Shape& indices,
                             PairOpener& opener) {
    const int64_t tokens = indices.count() / indices.extents().back();
    const bool isModule = result.callOf(call).kind == Call::Kind::Module;
    for (const RunPair& pair : result.pairsOf(call)) {
        const Operand& operand = result.operandOf(pair);
        if (!pair.actual || !pair.expected || !operand.shape || operand.shape->rank() == 0 ||
            operand.role != (isModule ? Role::Output : Role::Input))
            continue;
        const int64_t width = operand.shape->extents().back();
        if (width > indices.extents().back() && operand.shape->count() == tokens * width)
            return opener.open(pair).lineup.pair;
    }
    return std::nullopt;
}

}  // namespace

class Gatherer::PairGatherer {
public:
    PairGatherer(const Gatherer& all, const RunPair& pair, const LeftOut& leftOut, PairOpener& opener, const Task& task)
        : all_(all),
          result_(all.result_),
          pair_(pair),
          leftOut_(leftOut),
          opener_(opener),
          task_(task),
          call_(result_.callOf(result_.calls[pair.call])),
          own_((*result_.actual)[*pair.actual]),
          golden_((*result_.expected)[*pair.expected]) {}

    PairEvidence gather(std::optional<Choices>& choices) {
        evidence_.view = pair_.view;
        evidence_.differsByRank = result_.trackOf(pair_.call).sharers > 1 && !pair_.view.shard &&
                                  own_.role != Role::Parameter && differsAcrossRanks(*result_.actual, *pair_.actual);
        try {
            // A file that is missing leaves the statistics, which may still show the fault.
            hasValues(own_) && hasValues(golden_) && !all_.isInterleaved(pair_) ? compareValues(choices)
                                                                                : compareDigests();
            for (const Operand* side : {&own_, &golden_}) {
                if (side->file && !hasValues(*side))
                    details_.reason = Problem(side->file->problem).about(side->file->source.text());
            }
        } catch (const Error& error) {
            evidence_.outcome = Outcome::Unreadable;
            details_ = {.reason = error.problem()};
        }
        if (!evidence_.isOfStatistics || !details_.reason.empty())
            evidence_.details = std::make_shared<const PairDetails>(std::move(details_));
        return std::move(evidence_);
    }

private:
    const DiffOptions& options() const { return result_.request.options; }
    void decide(bool matches) { evidence_.outcome = matches ? Outcome::Pass : Outcome::Fail; }
    void leave(Outcome outcome, Problem reason) {
        evidence_.outcome = outcome;
        details_.reason = std::move(reason);
    }
    bool hasInteger() const { return isInteger(evidence_.actualType) || isInteger(evidence_.expectedType); }

    /// True means "hidden" to one kernel and "visible" to the next.
    bool isMaskInTwoForms() {
        const auto [a, b] = std::pair(evidence_.actualType, evidence_.expectedType);
        const bool is =
            call_.isOfFramework() && ((a == DType::Bool && !isInteger(b)) || (b == DType::Bool && !isInteger(a)));
        if (is) leave(Outcome::Covered, translated("one side has a mask of flags, and the other a mask to add"));
        return is;
    }

    /// None if it cannot be known.
    std::optional<Drift> drift() {
        const std::optional<Drift> known = all_.driftOf(pair_, opener_, task_);
        if (!known)
            leave(Outcome::Unchecked,
                  translated("the optimiser has changed it, and the dump does not show by how much"));
        return known;
    }

    void compareDigests() {
        evidence_.isOfStatistics = true;
        if (options().both.view || options().actual.view || options().expected.view)
            return leave(Outcome::Unchecked, translated("a view needs values, and there are only statistics"));
        if (own_.shape && golden_.shape && own_.shape->squeezed() != golden_.shape->squeezed() && !pair_.view.shard &&
            !pair_.view.isRegrouped)
            return leave(Outcome::ShapeMismatch,
                         phrase("actual is {} and expected is {}", own_.shape->text(), golden_.shape->text()));
        if (golden_.shape && golden_.shape->count() == 0) return decide(true);
        const Problem lacking = translated("msprobe has saved neither its values nor its statistics");
        if (!own_.digest || !golden_.digest || !own_.dtype || !golden_.dtype || !golden_.shape)
            return leave(Outcome::Unchecked, lacking);
        const DigestPair digests{
            pair_.view.shard ? joinedDigest(*result_.actual, *pair_.actual, pair_.view.shard->count) : *own_.digest,
            *golden_.digest, evidence_.actualType = *own_.dtype, evidence_.expectedType = *golden_.dtype,
            golden_.shape->count()};
        if (isMaskInTwoForms()) return;
        if (!digests.haveSameChecksum())
            evidence_.gap = digests.gap(own_.role == Role::Output ? naturalSizeOf(call_) : 0);
        evidence_.error = evidence_.gap.distance.whole;
        if (digests.haveSameChecksum()) return decide(true);
        if (own_.role == Role::Parameter && (evidence_.gap.counted > 0 || digests.a.checksum) &&
            !options().usesElementRule()) {
            if (const auto known = drift()) decide(digests.matchAsWeights(*known));
        } else if (evidence_.gap.counted == 0) {
            leave(Outcome::Unchecked,
                  digests.a.checksum ? translated("its checksums differ, as any rounding makes them") : lacking);
        } else if (hasInteger()) {
            // Which experts are chosen at all may depend on one token.
            if (pair_.view.isSet || call_.routing == Call::Routing::Choice || leftOut_.any())
                return leave(Outcome::Covered, {});
            decide(digests.matchAsIntegers());
        } else if (options().usesElementRule()) {
            const double rtol =
                options().tolerance.rtol.value_or(traitsOf(coarserOf(*own_.dtype, *golden_.dtype)).defaultRtol);
            decide(evidence_.gap.within({rtol, 0, 0}));
        }
    }

    Gap gapOf(const Pair& sides) const {
        GapOptions how{evidence_.actualType, evidence_.expectedType,
                       own_.role == Role::Output ? naturalSizeOf(call_) : 0};
        if (leftOut_.any()) how.isLeftOut = std::bind_front(&LeftOut::holds, leftOut_);
        return measureGap(sides, how, task_);
    }

    /// The ranks hold partial sums if those are nearer to the golden than this rank's values are.
    void tryAsPartialSum(Pair& sides) {
        RunPair summed = pair_;
        summed.view.isPartialSum = true;
        const std::optional<Pair> sum = opener_.open(summed).lineup.pair;
        if (!sum) return;
        Gap gap = gapOf(*sum);
        if (2 * gap.distance.whole >= evidence_.gap.distance.whole) return;
        evidence_.gap = std::move(gap);
        evidence_.view = summed.view;
        sides = *sum;
    }

    void compareValues(std::optional<Choices>& choices) {
        Diagnosis opened = opener_.open(pair_);
        details_.warnings = std::move(opened.lineup.warnings);
        if (opened.a.options != ReadOptions() || opened.b.options != ReadOptions())
            details_.options =
                std::make_shared<const std::pair<ReadOptions, ReadOptions>>(opened.a.options, opened.b.options);
        if (!opened.lineup.pair) return leave(Outcome::ShapeMismatch, opened.lineup.shapeMismatch);
        Pair sides = *opened.lineup.pair;
        evidence_.actualType = own_.dtype.value_or(sides.a->precision());
        evidence_.expectedType = golden_.dtype.value_or(sides.b->precision());
        if (isMaskInTwoForms()) return;

        const bool standsAlone = options().usesElementRule() || !call_.isTimed || isComplex(evidence_.actualType) ||
                                 isComplex(evidence_.expectedType);
        const bool isWeight = own_.role == Role::Parameter && !standsAlone;
        const std::optional<Drift> moved = isWeight ? drift() : Drift();
        const bool isMeasured = !standsAlone && (hasInteger() ? leftOut_.any() || evidence_.differsByRank
                                                              : !isWeight || !moved || moved->moved > 0);
        if (isMeasured) evidence_.gap = gapOf(sides);
        if (isMeasured && evidence_.differsByRank) tryAsPartialSum(sides);
        evidence_.view.hasMask = evidence_.gap.hidden + evidence_.gap.oneSided > 0;
        evidence_.view.masksDiffer = evidence_.gap.oneSided > 0;
        if (evidence_.view.hasMask) sides = withUniformMasks(sides, evidence_.actualType, evidence_.expectedType);

        const Survey surveyed = survey(sides, task_);
        for (const Problem& warning : underflowWarnings(sides, surveyed))
            details_.warnings.push_back(warning.about(opened.a.label()));
        Tolerance tolerance = Tolerance::resolve(options().tolerance, sides, surveyed);
        if (isWeight && moved) tolerance = weightTolerance(evidence_.actualType, evidence_.expectedType, *moved);
        if (hasInteger() && !options().usesElementRule()) tolerance = {};
        tolerance.allowedShare = options().tolerance.allowedShare;
        Comparison comparison = compare(sides, surveyed, tolerance, task_, Detail::Figures);
        addBaseline(comparison, sides, surveyed, opened.a);
        details_.figures = PairFigures::of(sides, comparison);
        evidence_.signal = surveyed.signal;
        evidence_.error = comparison.metrics.relL2;
        if (!standsAlone && hasInteger() && !isWeight)
            return judgeIntegers(sides, comparison.passes() || (isMeasured && evidence_.gap.distance.peak == 0),
                                 choices);
        if (standsAlone || (isWeight && moved)) decide(comparison.passes());
    }

    void addBaseline(Comparison& comparison, const Pair& sides, const Survey& surveyed, const Source& actual) {
        if (const Baseline* baseline = result_.baselineOf(pair_)) {
            comparison.baseline = BaselineRatios::of(*baseline, sides, surveyed, comparison.metrics);
            if (const Problem doubt = baseline->doubt(sides.coarserType()); !doubt.empty())
                details_.warnings.push_back(doubt);
        } else if (result_.baselines) {
            details_.warnings.push_back(
                Problem(translated("the baseline has no values for it, so the tolerance decides"))
                    .about(actual.label()));
        }
    }

    void judgeIntegers(const Pair& sides, bool matches, std::optional<Choices>& choices) {
        const Shape& shape = sides.a->shape();
        if (call_.routing != Call::Routing::Choice || own_.role != Role::Output || shape.rank() == 0 ||
            shape.count() == 0)
            return decide(matches);
        choices = Choices::of(sides, scoresOf(result_, result_.calls[pair_.call], shape, opener_), leftOut_);
        decide(!choices->isBeyondRounding);
    }

    const Gatherer& all_;
    const RunResult& result_;
    const RunPair& pair_;
    const LeftOut& leftOut_;
    PairOpener& opener_;
    const Task& task_;
    const Call& call_;
    const Operand& own_;
    const Operand& golden_;
    PairEvidence evidence_;
    PairDetails details_;
};

Gatherer::Gatherer(const RunResult& result) : result_(result), holdsInputs_(result.actual->holdsInputs()) {
    if (!result.expected) return;
    const Run& golden = *result.expected;
    if (golden.places.front().step != golden.places.back().step) findFirstSteps();
    for (const Call& call : golden.calls) {
        trains_ = trains_ || call.isBackward;
        if (call.operands.empty() || call.operands.front().role != Role::Parameter) continue;

        const Site* site = call.site ? &golden.sites[*call.site] : nullptr;
        const std::string& words = call.kind == Call::Kind::Module || site == nullptr ? call.module : site->text;
        const std::optional<Shape>& shape = call.operands.back().shape;
        for (const char* fused : {"qkv", "gate_up", "query_key_value", "linear_fc1", "W_pack"}) {
            if (words.find(fused) != std::string::npos && shape && shape->rank() > 0)
                fusedWidths_.insert(shape->extents().back());
        }
    }
}

void Gatherer::findFirstSteps() {
    const Run& golden = *result_.expected;
    // An expert loop shifts the numbers in the names of functions, so they are counted without those in it.
    std::vector<int64_t> functions(golden.places.size());
    std::map<std::tuple<std::optional<int64_t>, std::string_view, int64_t>, const Call*> firsts;
    for (const Call& call : golden.calls) {
        const bool isModule = call.kind == Call::Kind::Module;
        if (call.operands.empty() || call.operands.front().role != Role::Parameter ||
            (!isModule && call.routing == Call::Routing::Routed))
            continue;
        const Place& place = golden.places[call.place];
        const std::tuple key(place.rank, std::string_view(call.module), isModule ? 0 : functions[call.place]++);
        if (place.step == golden.places.front().step) firsts.emplace(key, &call);
        if (const auto first = firsts.find(key); first != firsts.end()) inFirstStep_[&call] = first->second;
    }
}

bool Gatherer::isInterleaved(const RunPair& pair) const {
    return pair.view.shard &&
           fusedWidths_.contains((*(*result_.expected)[*pair.expected].shape)[pair.view.shard->axis]);
}

std::optional<Drift> Gatherer::driftOf(const RunPair& pair, PairOpener& opener, const Task& task) const {
    const Run& golden = *result_.expected;
    const int64_t firstStep = golden.places.front().step.value_or(0);
    if (trains_ && firstStep > 0) return std::nullopt;
    const Call& call = golden[pair.expected->call];
    const Place& place = golden.places[call.place];
    const Operand& now = golden[*pair.expected];
    if (place.step.value_or(0) == firstStep) return Drift();
    const Operand* first = inFirstStep_.contains(&call) ? inFirstStep_.at(&call)->find(now.port.name) : nullptr;
    if (first == nullptr || first->shape != now.shape) return trains_ ? std::nullopt : std::optional(Drift());
    if (now.digest && first->digest == now.digest) return Drift();
    Drift drift{place.step.value_or(0) - firstStep};
    if (hasValues(*first) && hasValues(now)) {
        const Pair steps(opener.expected().load(now), opener.expected().load(*first));
        if (steps.a->shape() != steps.b->shape()) return Drift();
        drift.moved = compare(steps, survey(steps, task), {}, task, Detail::Figures).metrics.maxAbs.value_or(0);
    } else if (first->digest && now.digest) {
        for (const auto figure : {&Digest::max, &Digest::min, &Digest::mean})
            drift.moved = std::max(
                drift.moved, std::abs(((*now.digest).*figure).value_or(0) - ((*first->digest).*figure).value_or(0)));
    }
    return drift;
}

CallEvidence Gatherer::gather(uint32_t number, const LeftOut& leftOut, PairOpener& opener, const Task& task,
                              const CallEvidence* earlier) const {
    const CallResult& node = result_.calls[number];
    const Call& call = result_.callOf(node);
    CallEvidence evidence{.leftOut = leftOut};
    Distance inherited;
    RecomputeHints hints;
    for (const RunPair& pair : result_.pairsOf(node)) {
        const Operand& operand = result_.operandOf(pair);
        const bool isCompared = pair.outcome == Outcome::Pending && pair.actual && pair.expected;
        if (earlier != nullptr && (operand.role == Role::Parameter || !isCompared)) {
            evidence.pairs.push_back(earlier->pairs[evidence.pairs.size()]);
            continue;
        }
        PairEvidence& found = evidence.pairs.emplace_back(
            isCompared ? PairGatherer(*this, pair, leftOut, opener, task).gather(evidence.choices)
                       : PairEvidence{pair.outcome, pair.view});
        if (pair.actual && call.isOfFramework()) found.fingerprint = fingerprintOf(operand);
        if (pair.actual && call.kind == Call::Kind::Operator && holdsInputs_ && result_.expected)
            found.fingerprint = fingerprintOf(operand, call.place, opener.actual(), task);
        if (operand.role != Role::Output) {
            inherited = inherited.atLeast(found.gap.distance);
        } else if (isCompared) {
            hints.row = found.gap.worstRow;
            const DType coarser = coarserOf(found.actualType, found.expectedType);
            hints.needsGolden = hints.needsGolden || found.outcome == Outcome::Fail ||
                                !found.gap.within(allowanceAfter(inherited, coarser, kMostGrowth));
        }
    }
    // The backward calls of functions inside a module say nothing, so the module counts as a leaf.
    const auto isModule = [&](CallId child) { return (*result_.actual)[child].kind == Call::Kind::Module; };
    const bool isInnerBackward = call.isBackward && call.kind != Call::Kind::Module && node.parent;
    const bool isLeaf = node.actual && !isInnerBackward &&
                        (call.isBackward ? std::ranges::none_of(call.children, isModule)
                                         : call.children.empty() || call.launch == Launch::Eager);
    // Where the two runs fill a module with other calls, only its own definition ties them together.
    const bool hasOtherInsides = node.actual && node.expected && call.kind == Call::Kind::Module && !call.isBackward &&
                                 std::ranges::any_of(std::span(result_.calls).subspan(number, node.end - number),
                                                     [](const CallResult& inner) { return !inner.expected; });
    if (earlier != nullptr) {
        evidence.recomputation = earlier->recomputation;
    } else if ((isLeaf || hasOtherInsides) && (!result_.expected || !result_.request.options.usesElementRule())) {
        evidence.recomputation = recompute(result_, node, opener, hints, task);

        evidence.recomputation.sides.reset();
    }
    return evidence;
}

}  // namespace tilescope
