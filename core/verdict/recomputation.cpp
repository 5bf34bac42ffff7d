#include "core/verdict/recomputation.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/check/call_references.h"
#include "core/check/check_dump.h"
#include "core/convert/array_views.h"
#include "core/file/spool.h"
#include "core/steps/moving.h"
#include "core/verdict/allowance.h"

namespace tilescope {
namespace {

using Recomputed = Recomputation::Outcome;

/// All of a cheap output. Of a large product, a few rows: those around `row`, the last ones, and some at random.
std::vector<Box> boxesToTry(const Shape& shape, int64_t depth, std::optional<int64_t> row, uint64_t seed) {
    constexpr int64_t kCheapProducts = int64_t{1} << 26;
    constexpr int64_t kRows = 16;
    if (!row || shape.rank() < 2 || shape.count() <= kCheapProducts / std::max<int64_t>(depth, 1) || depth <= 1)
        return {wholeBox(shape)};
    const int64_t width = shape.extents().back();
    const int64_t rows = shape.count() / width;
    const size_t axis = shape.rank() - 2;
    std::vector<Box> boxes;
    for (const int64_t each : {std::min(*row, rows - 1), rows - 1, static_cast<int64_t>(seed % rows)}) {
        Box box = cellBox(shape.indexAt(each * width));
        const int64_t first = box[axis].begin / (2 * kRows) * (2 * kRows);
        box[axis] = Range{first, first + 2 * kRows}.within({0, shape[axis]});
        box.back() = {0, width};
        if (std::ranges::count(boxes, box) == 0) boxes.push_back(std::move(box));
    }
    return boxes;
}

/// Computes a box of a reference once, piece by piece, since measuring reads it twice.
ArrayPtr kept(const ArrayPtr& reference, const Box& box, const Task& task) {
    constexpr int64_t kFitsInOnePiece = 1 << 21;
    const ArrayPtr part = sliceOf(reference, box);
    return part->effortOf(wholeBox(part->shape())).cells <= kFitsInOnePiece / 2 ? part
                                                                                : elementsOf(storedFormOf(part, task));
}

/// With the actual value in the reference's place wherever that is undefined, or an integer within its leeway.
Pair withoutUndefined(const Pair& sides) {
    if (!sides.leeway) return sides;
    const auto read = [sides](const Box& box) {
        const std::vector<double> actual = valuesIn(*sides.a, box);
        const std::vector<double> leeway = valuesIn(*sides.leeway, box);
        std::vector<double> values = valuesIn(*sides.b, box);
        for (size_t i = 0; i < values.size(); ++i) {
            if (std::isinf(leeway[i]) || (isInteger(sides.b->dtype()) && std::abs(actual[i] - values[i]) <= leeway[i]))
                values[i] = actual[i];
        }
        Buffer cells(volumeOf(box) * cellBytes(sides.b->dtype()));
        castCells(DType::Float64, reinterpret_cast<const std::byte*>(values.data()), sides.b->dtype(), cells.data(),
                  volumeOf(box));
        return Cells{sides.b->dtype(), std::move(cells)};
    };
    return {sides.a, computedArray(sides.b->dtype(), sides.b->shape(), sides.b->axes(), read,
                                   [sides](const Box& box) { return sides.effortOf(box); })};
}

Recomputation tryOutput(const CallReferences::Output& output, const Call& call, std::optional<int64_t> row,
                        const Task& task) {
    const DType dtype = output.reference->dtype();
    Recomputation tried{.outcome = Recomputed::Matches,
                        .slot = output.slot,
                        .sides = Pair(output.actual, output.reference),
                        .rounding = roundingOf(output.judgedAs)};
    for (const Box& box : boxesToTry(output.actual->shape(), output.depth, row, hashOf(call.name) >> 8)) {
        Pair part(sliceOf(output.actual, box), kept(output.reference, box, task));
        tried.gap = measureGap(part, {dtype, dtype, naturalSizeOf(call)}, task);
        if (output.leeway && !tried.gap.within(tried.rounding)) {
            part.leeway = kept(output.leeway, box, task);
            tried.gap = measureGap(withoutUndefined(part), {dtype, dtype, naturalSizeOf(call)}, task);
        }
        if (tried.gap.within(tried.rounding)) continue;
        tried.outcome = Recomputed::Differs;
        break;
    }
    return tried;
}

/// One form of a call against the call's outputs: the first that differs, or else the first.
Recomputation tryForm(const CallReferences& references, size_t form, const Call& call, std::optional<int64_t> row,
                      const Task& task) {
    std::map<uint32_t, Recomputation> bySlot;
    for (const CallReferences::Output& output : references.outputs(form)) {
        const auto known = bySlot.find(output.slot);
        if (known != bySlot.end() && known->second.outcome == Recomputed::Matches) continue;
        Recomputation tried = tryOutput(output, call, row, task);
        tried.form = form;
        if (known == bySlot.end() || tried.outcome == Recomputed::Matches) bySlot[output.slot] = std::move(tried);
    }
    const auto differing =
        std::ranges::find(bySlot, Recomputed::Differs, [](const auto& each) { return each.second.outcome; });
    return std::move((differing == bySlot.end() ? bySlot.begin() : differing)->second);
}

/// The sum of the ranks that were dumped falls short of the total by an addend that has nothing to do with it.
bool lacksAddends(const Pair& sides, const Task& task) {
    const Survey surveyed = survey(sides, task);
    const Metrics metrics = compare(sides, surveyed, {}, task, Detail::Figures).metrics;
    return metrics.cosine < 0.97 && metrics.cosine > 0.1 && metrics.stdA > 1.03 * metrics.stdB.value_or(0);
}

Recomputation withoutGolden(const CallReferences& own, const Call& call, std::optional<int64_t> row, const Task& task) {
    std::optional<Recomputation> first;
    for (size_t form = 0; form < own.formCount(); ++form) {
        Recomputation tried = tryForm(own, form, call, row, task);
        if (tried.outcome == Recomputed::Matches) return tried;
        if (!first) first = std::move(tried);
    }
    if (call.kind == Call::Kind::Collective && lacksAddends(*first->sides, task))
        return {.reason =
                    translated("its output has more in it than the dumped ranks gave, so some ranks may be missing")};
    if (own.isCertain()) return std::move(*first);
    return {.reason =
                translated("it differs from the usual definition, but only a golden could tell whether it should")};
}

/// A module that holds a part of its weights and gives a whole output has talked to the other ranks.
bool communicates(const RunResult& result, const CallResult& node) {
    const auto isShard = [](const RunPair& pair) { return pair.view.shard.has_value(); };
    const std::span pairs = result.pairsOf(node);
    return result.callOf(node).kind == Call::Kind::Module && std::ranges::any_of(pairs, isShard) &&
           !isShard(pairs.back());
}

/// The form that a call computes in place of the golden's.
std::optional<size_t> findOtherForm(const CallReferences& own, size_t trusted, const Call& call,
                                    std::optional<int64_t> row, const Task& task) {
    for (size_t form = 0; form < own.formCount(); ++form) {
        if (form != trusted && tryForm(own, form, call, row, task).outcome == Recomputed::Matches) return form;
    }
    return std::nullopt;
}

Recomputation recomputeCall(const RunResult& result, const CallResult& node, PairOpener& opener,
                            const RecomputeHints& hints, const Task& task) {
    const Call& call = result.callOf(node);
    const CallReferences own(opener.actual(), *node.actual);
    if (own.formCount() == 0) return {.reason = own.refusal()};
    const std::optional<int64_t> row = result.expected ? std::optional(hints.row) : std::nullopt;
    std::optional<Recomputation> plain;
    if (own.isCertain()) plain = tryForm(own, 0, call, row, task);
    if (plain && plain->outcome == Recomputed::Matches && !hints.needsGolden) return std::move(*plain);
    const std::optional<CallReferences> golden =
        node.expected ? std::optional(CallReferences(opener.expected(), *node.expected)) : std::nullopt;
    if (!golden || golden->formCount() != own.formCount()) {
        const bool isSettled = plain && (plain->outcome == Recomputed::Matches || call.kind != Call::Kind::Collective);
        Recomputation alone = isSettled ? std::move(*plain) : withoutGolden(own, call, row, task);
        // Any form may be the wrong one, so a match with one of them excuses nothing.
        return hints.needsGolden && !own.isCertain() ? Recomputation() : alone;
    }
    std::optional<Recomputation> differing;
    size_t trusted = 0;
    for (size_t form = 0; form < own.formCount(); ++form) {
        if (tryForm(*golden, form, (*result.expected)[*node.expected], row, task).outcome != Recomputed::Matches)
            continue;
        Recomputation tried = plain ? *plain : tryForm(own, form, call, row, task);
        if (tried.outcome == Recomputed::Matches) return tried;
        if (differing) continue;
        differing = std::move(tried);
        trusted = form;
    }
    if (!differing || communicates(result, node))
        return {.reason = translated("the golden computes something other than the usual definition")};
    if (call.kind == Call::Kind::Collective) return withoutGolden(own, call, row, task);
    if (const auto form = findOtherForm(own, trusted, call, row, task))
        differing->forms = {own.formText(*form), own.formText(trusted)};
    return std::move(*differing);
}

uint32_t slotOf(const Call& call, const Source& source) {
    const Operand* operand = call.find(source.array->name);
    return operand == nullptr ? 0 : static_cast<uint32_t>(operand - call.operands.data());
}

/// For `check`, which goes by the element rule.
Recomputation checkDump(const DumpCheck& checked, const Call& call) {
    const Diagnosis& diagnosis = checked.telling().diagnosis;
    if (!checked.doubt.empty()) return {.reason = checked.doubt};
    PairDetails details{.reason = diagnosis.lineup.shapeMismatch,
                        .warnings = checked.warnings,
                        .reference = diagnosis.b.name(),
                        .found = checked.found};
    if (diagnosis.comparison) details.figures = PairFigures::of(*diagnosis.lineup.pair, *diagnosis.comparison);
    return {.outcome = checked.passes() ? Recomputed::Matches : Recomputed::Differs,
            .reason = details.reason,
            .slot = slotOf(call, diagnosis.a),
            .details = std::make_shared<const PairDetails>(std::move(details))};
}

/// For `diff`, in which the operator may be fused with others, so that only the golden can vouch for the reference.
Recomputation recomputeDump(const DumpCheck& checked, const RunResult& result, const CallResult& node,
                            PairOpener& opener, const Task& task) {
    const Diagnosis& diagnosis = checked.telling().diagnosis;
    if (!diagnosis.lineup.pair || !checked.telling().overflow.empty()) return {};
    Recomputation tried{.outcome = Recomputed::Matches, .slot = slotOf(result.callOf(node), diagnosis.a)};
    const bool isInGraph = !result.graph->attributes(checked.name.operatorName).empty();
    tried.isGuess = !checked.found.empty() || !checked.tail.empty() || (!checked.areAttributesGiven && !isInGraph);
    if (checked.passes()) return tried;
    if (!diagnosis.findings.empty() && diagnosis.findings.front().kind == Finding::Kind::Mistake)
        tried.mistake = diagnosis.findings.front();
    const Pair& sides = tried.sides.emplace(*diagnosis.lineup.pair);
    if (isComplex(sides.a->dtype())) return {};
    tried.rounding = roundingOf(checked.judgedAs);
    tried.gap = measureGap(withoutUndefined(sides), {sides.a->dtype(), sides.a->dtype()}, task);
    if (tried.gap.within(tried.rounding)) return tried;
    const RunPair& pair = result.pairsOf(node)[tried.slot];
    const std::optional<Pair> golden =
        pair.expected ? opener.open({.actual = pair.actual, .expected = pair.expected}).lineup.pair : std::nullopt;
    if (!golden || golden->b->shape() != sides.b->shape()) return {};
    tried.outcome = Recomputed::Differs;
    tried.gapToGolden = measureGap({sides.b, golden->b}, {sides.b->dtype(), golden->b->dtype()}, task);
    return tried;
}

OperatorDump dumpOf(const Call& call, const Task& task) {
    std::vector<OperatorDump::File> files;
    for (const Operand& operand : call.operands) {
        if (files.empty() || files.back().path != operand.file->source.path)
            files.push_back({operand.file->source.path, operand.file->realName});
    }
    return OperatorDump::open(files, {.operatorType = call.type, .operatorName = call.name, .launch = call.launch},
                              task);
}

Recomputation recomputeOperator(const RunResult& result, const CallResult& node, PairOpener& opener,
                                const RecomputeHints& hints, const Task& task) {
    const Call& call = result.callOf(node);
    if (ops::findOperator(call.type) == nullptr)
        return {.reason = phrase("there is no reference for the type {}", excerpt(call.type))};
    if (std::ranges::any_of(call.children,
                            [&](CallId kernel) { return ops::findOperator((*result.actual)[kernel].type) != nullptr; }))
        return {};
    CheckOptions options = result.request.options.forCheck();
    if (result.expected) {
        options.tolerance = {};
        if (!call.operands.front().file->isDump || call.operands.front().role == Operand::Role::Output) return {};
    }
    std::optional<OperatorDump> dump;
    try {
        dump = dumpOf(call, task);
    } catch (const Error& error) {
        return {.outcome = result.expected ? Recomputed::None : Recomputed::Unreadable, .reason = error.problem()};
    }
    const DumpCheck checked = DumpCheck::of(*dump, options, *result.graph, task,
                                            !result.expected || hints.wantsMistake ? Detail::All : Detail::Figures);
    // The dump of an eager call holds neither its scalars nor its views, so only its kernels can be blamed.
    if (!call.children.empty() && !checked.passes()) return {};
    return result.expected ? recomputeDump(checked, result, node, opener, task) : checkDump(checked, call);
}

}  // namespace

Diagnosis diagnoseDump(const RunResult& result, const CallResult& node, const Task& task) {
    return DumpCheck::of(dumpOf(result.callOf(node), task), result.request.options.forCheck(), *result.graph, task)
        .telling()
        .diagnosis;
}

Recomputation recompute(const RunResult& result, const CallResult& node, PairOpener& opener,
                        const RecomputeHints& hints, const Task& task) {
    const Call& call = result.callOf(node);
    if (!node.actual || call.kind == Call::Kind::Tensor) return {};
    try {
        if (!call.isOfFramework()) return recomputeOperator(result, node, opener, hints, task);
        Recomputation tried = recomputeCall(result, node, opener, hints, task);
        if (hints.wantsMistake && tried.outcome == Recomputed::Differs && !tried.forms)
            tried.mistake = CallReferences(opener.actual(), *node.actual).mistakeIn(tried.form, tried.slot, task);
        return tried;
    } catch (const Error& error) {
        Problem reason = error.problem();
        // The row that shows it names the file.
        if (!call.isOfFramework()) reason.subject.clear();
        return {.reason = std::move(reason)};
    }
}

}  // namespace tilescope
