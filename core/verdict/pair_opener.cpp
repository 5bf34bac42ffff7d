#include "core/verdict/pair_opener.h"

#include "core/convert/array_views.h"
#include "core/file/spool.h"
#include "core/io/viewing.h"
#include "core/steps/moving.h"
#include "core/verdict/allowance.h"
#include "core/verdict/recomputation.h"

namespace tilescope {
namespace {

/// The graph speaks only where the dump is silent.
void addGraphFacts(const Graph::Output* output, Source& source) {
    const Recorded& recorded = source.array->recorded;
    if (output == nullptr || !recorded.format || recorded.format->plain() ||
        (recorded.shape && (recorded.origin || recorded.shape != output->shape)))
        return;
    source.options = source.options.orElse({.origin = output->origin, .shape = output->shape});
}

Reading readingOf(const Array& array) {
    return {array.dtype(), array.layout()};
}

}  // namespace

PairOpener::PairOpener(const RunResult& result, const Task& task)
    : result_(result),
      task_{task.cancelled},
      actual_(*result.actual, task),
      expected_(result.expected ? *result.expected : *result.actual, task) {}

Pair PairOpener::viewed(const RunPair& pair, const Tensor& a, const Tensor& b) {
    const Run& run = *result_.actual;
    Pair sides(a, b);
    if (pair.view.isPartialSum) {
        std::vector<ArrayPtr> addends;
        for (const CallId call : run.onAllRanks(pair.actual->call)) {
            const Operand* addend = run[call].find(run[*pair.actual].port.name);
            if (addend == nullptr) continue;
            addends.push_back(elementsOf(actual_.load(*addend)));
            if (addends.back()->shape() != a.shape()) throw changedWhileRead().about(addend->file->source.text());
        }
        sides.a = sumOf(addends);
    }
    if (const auto& shard = pair.view.shard; shard && shard->axis < b.shape().rank()) {
        Box part = wholeBox(b.shape());
        const int64_t size = b.shape()[shard->axis] / shard->count;
        part[shard->axis] = {shard->number * size, (shard->number + 1) * size};
        sides.b = sliceOf(sides.b, part);
    }
    if (pair.view.isRegrouped && sides.b->shape().count() == a.shape().count()) sides.b = reshaped(sides.b, a.shape());
    return pair.view.isSet ? Pair(sortedRowsOf(sides.a), sortedRowsOf(sides.b)) : sides;
}

Diagnosis PairOpener::openRecomputed(const RunPair& pair) {
    const Source source = actual_.open((*result_.actual)[*pair.actual]);
    const std::optional<Pair> sides = recompute(result_, result_.calls[pair.call], *this, {}, task_).sides;
    if (!sides) throw changedWhileRead().about(source.label());
    const Pair kept(sides->a, elementsOf(storedFormOf(sides->b, task_)));
    return {source, source, {readingOf(*kept.a), readingOf(*kept.b), kept}};
}

Diagnosis PairOpener::open(const RunPair& pair) {
    if (pair.view.isRecomputed) return openRecomputed(pair);
    const Operand& own = (*result_.actual)[*pair.actual];
    const Operand& golden = (*result_.expected)[*pair.expected];
    Diagnosis opened{actual_.open(own), expected_.open(golden)};
    Lineup& lineup = opened.lineup;
    shareOptions(result_.request.options.both, opened.a, opened.b);
    addGraphFacts(result_.graph->output((*result_.actual)[pair.actual->call].name, own.port), opened.a);
    PairView reshaping = pair.view;
    reshaping.hasMask = false;
    if (reshaping.isPlain()) {
        lineup = lineUp(opened.a, opened.b, result_.request.options.tolerance, task_);
    } else {
        Warnings unsaid;
        const Pair sides = viewed(pair, openView(opened.a, unsaid, task_), openView(opened.b, unsaid, task_));
        lineup = {readingOf(*sides.a), readingOf(*sides.b), sides};
        if (sides.a->shape() != sides.b->shape()) {
            lineup.shapeMismatch =
                phrase("actual is {} and expected is {}", sides.a->shape().text(), sides.b->shape().text());
            lineup.pair.reset();
        }
    }
    if (pair.view.hasMask && lineup.pair)
        lineup.pair = withUniformMasks(*lineup.pair, own.dtype.value_or(lineup.pair->a->dtype()),
                                       golden.dtype.value_or(lineup.pair->b->dtype()));
    return opened;
}

Diagnosis PairOpener::diagnose(const RunPair& pair) {
    const CallResult& node = result_.calls[pair.call];
    if (!result_.expected && !result_.actual->isOfFramework()) return diagnoseDump(result_, node, task_);
    Diagnosis diagnosis = open(pair);
    diagnosis.complete(toleranceOf(result_, pair), task_, result_.kernelStandardOf(pair));
    if (auto mistake = mistakeIn(pair)) putFirst(std::move(*mistake), diagnosis.findings);
    return diagnosis;
}

std::optional<Finding> PairOpener::mistakeIn(const RunPair& pair) {
    const auto isOwn = [&](const Fault& fault) { return fault.cause == Cause::Kernel && fault.call == pair.call; };
    if (!pair.actual || std::ranges::none_of(result_.faults, isOwn)) return std::nullopt;
    Recomputation tried = recompute(result_, result_.calls[pair.call], *this, {.wantsMistake = true}, task_);
    return tried.slot == pair.actual->slot ? std::move(tried.mistake) : std::nullopt;
}

Pair withUniformMasks(const Pair& pair, DType actualType, DType expectedType) {
    const double a = hiddenBelow(actualType);
    const double b = hiddenBelow(expectedType);
    return {withUniformMask(pair.a, actualType, b > a), withUniformMask(pair.b, expectedType, a > b)};
}

ToleranceOptions toleranceOf(const RunResult& result, const RunPair& pair) {
    const PairFigures* figures = pair.figures();
    if (figures == nullptr && pair.view.isRecomputed)
        return {roundingOf(result.operandOf(pair).dtype.value_or(DType::Float32)).peak / 2};
    if (figures == nullptr) return result.request.options.tolerance;
    return {figures->tolerance.rtol, figures->tolerance.atol, figures->tolerance.allowedShare};
}

}  // namespace tilescope
