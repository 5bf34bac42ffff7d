#include "core/compare/lineup.h"

#include "core/base/language.h"
#include "core/compare/alignment.h"
#include "core/compare/compare.h"
#include "core/compare/statistics.h"
#include "core/io/viewing.h"
#include "core/steps/moving.h"

namespace tilescope {
namespace {

/// A raw file that was given no option, and has the size of the other side, is read like it.
Source readLikeOther(Source own, const Source& other, Warnings& warnings) {
    const ReadOptions viewing{.view = own.options.view, .axes = own.options.axes};
    if (!own.raw() || own.options != viewing || (other.raw() && !other.options.dtype)) return own;
    const Reading reading = interpret(other);
    const Layout& layout = reading.layout;
    const bool isWholeFile = other.raw() && own.array->bytes == other.array->bytes;
    if (!isWholeFile && own.array->bytes != storedBytes(reading.dtype, layout.storageShape().count())) return own;
    own.options = ReadOptions::of(layout);
    own.options.dtype = reading.dtype;
    if (isWholeFile) own.options = other.options;
    std::tie(own.options.view, own.options.axes) = std::tie(viewing.view, viewing.axes);
    warnings.push_back(Problem(phrase("it is raw, so it is read like the other side, as {} {} {}",
                                      nameOf(reading.dtype), layout.text(), layout.shape().text()))
                           .about(own.label()));
    return own;
}

struct Side {
    Source source;
    bool ownShape = hasOwnShape(source);
    bool borrowed = false;
    std::optional<Reading> reading = std::nullopt;
    Tensor tensor = {};  ///< Before its view.
    Tensor viewed = {};

    void open(Warnings& warnings, const Task& task) {
        if (tensor.bytes) return;
        tensor = load(source, *reading, task);
        viewed = viewOf(source, tensor, warnings, task);
    }
    /// Its view under each layout that fits.
    std::vector<Tensor> choices(const Task& task) const {
        std::vector<Tensor> all{viewed};
        Warnings saidAlready;
        for (const Layout& layout : reading->alternatives)
            all.push_back(viewOf(source, {tensor.dtype, layout, tensor.bytes}, saidAlready, task));
        return all;
    }

    void warn(Warnings& warnings, const Problem& warning) const { warnings.push_back(warning.about(source.label())); }
};

/// Reads a side after the other one, whose shape it takes if it has none.
void readBeside(Side& side, const Layout& other, bool otherIsSure) {
    if (!side.ownShape) side.reading = interpretLike(side.source, other);
    side.borrowed = side.reading.has_value();
    if (side.borrowed) return;
    try {
        side.reading = interpret(side.source);
    } catch (const Error&) {
        if (side.ownShape || !otherIsSure) throw;
    }
}

void readBoth(Side& a, Side& b, Warnings& warnings, const Task& task) {
    if (!a.ownShape && !b.ownShape && !a.source.array->shape && !b.source.array->shape) {
        a.reading = interpret(a.source);
        b.reading = interpret(b.source);
        return;
    }
    const bool aLeads = a.ownShape || (!b.ownShape && a.source.array->shape);
    Side& first = aLeads ? a : b;
    first.reading = interpret(first.source);
    Side& second = aLeads ? b : a;
    Layout like = first.reading->part ? first.reading->part->whole : first.reading->layout;
    // Under one view the two are alike before it, and under two they are alike after them.
    if (first.source.options.view && first.source.options.view != second.source.options.view) {
        first.open(warnings, task);
        like = first.viewed.layout;
    }
    readBeside(second, like, first.ownShape && !second.source.options.view);
}

/// A thread's slice meets its own part of a whole tensor.
void cutToSlice(const Side& slice, Side& other) {
    if (!slice.reading->part || other.reading->part || slice.source.options.view) return;
    const auto& [whole, box] = *slice.reading->part;
    const std::optional<AxisMap> axes = align(whole, other.viewed.layout).axes;
    if (!axes) return;
    other.viewed.layout = other.viewed.layout.seenAs(whole, *axes);
    const ArrayPtr all = elementsOf(other.viewed);
    other.viewed = tensorOver(sliceOf(all, box), whole.axes(), all->precision());
    other.reading = {other.viewed.dtype, other.viewed.layout, {}, other.reading->warnings};
    other.reading->warnings.emplace_back(
        phrase("only its {} elements from {} on are compared, as the other side is a slice", shapeOf(box).text(),
               indexText(cornerOf(box))));
}

struct Trial {
    size_t choiceA;
    size_t choiceB;
    Pair pair;
    Problem remark;
};

std::vector<Trial> trialsOf(const std::vector<Tensor>& choicesA, const std::vector<Tensor>& choicesB) {
    std::vector<Trial> trials;
    for (size_t i = 0; i < choicesA.size(); ++i) {
        for (size_t j = 0; j < choicesB.size(); ++j) {
            const Tensor& a = choicesA[i];
            const Tensor& b = choicesB[j];
            const Alignment alignment = align(a.layout, b.layout);
            if (alignment.axes)
                trials.push_back(
                    {i, j, Pair(a, {b.dtype, b.layout.seenAs(a.layout, *alignment.axes), b.bytes}), alignment.remark});
        }
    }
    return trials;
}

/// A later order must do clearly better, or a real fault could tip the choice.
const Trial& bestTrial(const std::vector<Trial>& trials, const ToleranceOptions& options, const Task& task,
                       bool& matches) {
    const Trial* best = &trials.front();
    int64_t fewest = std::numeric_limits<int64_t>::max();
    for (const Trial& trial : trials) {
        const Survey surveyed = survey(trial.pair, task);
        const Comparison result =
            compare(trial.pair, surveyed, Tolerance::resolve(options, trial.pair, surveyed), task, Detail::Figures);
        matches = result.passes();
        if (matches) return trial;
        if (result.mismatches >= fewest / 2) continue;
        best = &trial;
        fewest = result.mismatches;
    }
    return *best;
}

void reportOn(Side& side, Reading& reading, size_t choice, bool matches, Warnings& warnings, const Task& task) {
    if (choice > 0) side.tensor.layout = reading.layout = reading.alternatives[choice - 1];
    const Layout& chosen = reading.layout;
    for (const Problem& warning : reading.warnings) side.warn(warnings, warning);
    if (!reading.alternatives.empty()) {
        side.warn(warnings, matches ? phrase("of the axis orders that fit, {} matches", chosen.axes().text())
                                    : phrase("no axis order that fits matches, so {} is used", chosen.axes().text()));
    }
    if (side.borrowed && chosen.mapping().paddingCount() > 0) {
        const Statistics statistics = summarize(side.tensor, task).statistics;
        side.warn(warnings,
                  phrase("it takes the other side's shape {}, so {} of its cells are padding, {} of them not zero",
                         chosen.shape().text(), statistics.padding, statistics.dirtyPadding));
    }
}

}  // namespace

Lineup lineUp(const Source& sourceA, const Source& sourceB, const ToleranceOptions& options, const Task& task) {
    Lineup lineup;
    Side a{readLikeOther(sourceA, sourceB, lineup.warnings)};
    Side b{readLikeOther(sourceB, sourceA, lineup.warnings)};
    readBoth(a, b, lineup.warnings, task);
    std::tie(lineup.a, lineup.b) = std::tie(a.reading, b.reading);
    if (!lineup.a || !lineup.b) {
        const Side& lost = a.reading ? b : a;
        const Reading known = a.reading.value_or(b.reading.value_or(Reading()));
        lineup.shapeMismatch = phrase("{} has no shape of its own, and the other side's {} does not fit its {} bytes",
                                      lost.source.label(), known.layout.shape().text(), lost.source.array->bytes);
        return lineup;
    }
    a.open(lineup.warnings, task);
    b.open(lineup.warnings, task);
    cutToSlice(a, b);
    cutToSlice(b, a);
    std::tie(lineup.a, lineup.b) = std::tie(a.reading, b.reading);

    const std::array choices{a.choices(task), b.choices(task)};
    const std::vector<Trial> trials = trialsOf(choices[0], choices[1]);
    if (trials.empty()) {
        lineup.stored = {a.tensor, b.tensor};
        lineup.viewed = {a.viewed, b.viewed};
        lineup.shapeMismatch = align(a.viewed.layout, b.viewed.layout).remark;
        for (const Problem& warning : lineup.a->warnings) a.warn(lineup.warnings, warning);
        for (const Problem& warning : lineup.b->warnings) b.warn(lineup.warnings, warning);
        return lineup;
    }
    const bool guessed = !lineup.a->alternatives.empty() || !lineup.b->alternatives.empty();
    bool matches = false;
    const Trial& trial = guessed ? bestTrial(trials, options, task, matches) : trials.front();
    reportOn(a, *lineup.a, trial.choiceA, matches, lineup.warnings, task);
    reportOn(b, *lineup.b, trial.choiceB, matches, lineup.warnings, task);
    if (!trial.remark.empty()) lineup.warnings.push_back(trial.remark);
    lineup.pair = trial.pair;
    lineup.stored = {a.tensor, b.tensor};
    lineup.viewed = {choices[0][trial.choiceA], choices[1][trial.choiceB]};
    return lineup;
}

}  // namespace tilescope
