#include "core/compare/lineup.h"

#include "core/base/language.h"
#include "core/compare/alignment.h"
#include "core/compare/compare.h"
#include "core/compare/statistics.h"
#include "core/convert/array_views.h"
#include "core/file/spool.h"

namespace tilescope {
namespace {

/// A raw file that was given no option, and has the size of the other side, is read like it.
Source readLikeOther(Source own, const Source& other, Warnings& warnings) {
    if (!own.raw() || own.options != ReadOptions() || (other.raw() && !other.options.dtype)) return own;
    const Reading reading = interpret(other);
    const Layout& layout = reading.layout;
    const bool isWholeFile = other.raw() && own.array->bytes == other.array->bytes;
    if (!isWholeFile && own.array->bytes != storedBytes(reading.dtype, layout.storageShape().count())) return own;
    own.options = ReadOptions::of(layout);
    own.options.dtype = reading.dtype;
    if (isWholeFile) own.options = other.options;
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
    Tensor tensor = {};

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

void readBoth(Side& a, Side& b) {
    if (!a.ownShape && !b.ownShape && !a.source.array->shape && !b.source.array->shape) {
        a.reading = interpret(a.source);
        b.reading = interpret(b.source);
        return;
    }
    const bool aLeads = a.ownShape || (!b.ownShape && a.source.array->shape);
    Side& first = aLeads ? a : b;
    first.reading = interpret(first.source);
    readBeside(aLeads ? b : a, first.reading->part ? first.reading->part->whole : first.reading->layout,
               first.ownShape);
}

/// A thread's slice meets its own part of a whole tensor.
void cutToSlice(const Side& slice, Side& other, const Task& task) {
    if (!slice.reading->part || other.reading->part) return;
    const auto& [whole, box] = *slice.reading->part;
    const std::optional<AxisMap> axes = align(whole, other.reading->layout).axes;
    if (!axes) return;
    other.tensor.layout = other.tensor.layout.seenAs(whole, *axes);
    other.tensor = storedFormOf(sliceOf(elementsOf(other.tensor), box), task);
    other.reading = {other.tensor.dtype, other.tensor.layout, {}, other.reading->warnings};
    other.reading->warnings.emplace_back(
        phrase("only its {} elements from {} on are compared, as the other side is a slice", shapeOf(box).text(),
               indexText(cornerOf(box))));
}

std::vector<Layout> layoutsOf(const Reading& reading) {
    std::vector<Layout> layouts{reading.layout};
    layouts.insert(layouts.end(), reading.alternatives.begin(), reading.alternatives.end());
    return layouts;
}

struct Trial {
    Layout a;
    Layout b;
    Pair pair;
    Problem remark;
};

std::vector<Trial> trialsOf(const Side& a, const Reading& readingA, const Side& b, const Reading& readingB) {
    std::vector<Trial> trials;
    for (const Layout& layoutA : layoutsOf(readingA)) {
        for (const Layout& layoutB : layoutsOf(readingB)) {
            const Alignment alignment = align(layoutA, layoutB);
            if (!alignment.axes) continue;
            const Pair pair{Tensor{a.tensor.dtype, layoutA, a.tensor.bytes},
                            Tensor{b.tensor.dtype, layoutB.seenAs(layoutA, *alignment.axes), b.tensor.bytes}};
            trials.push_back({layoutA, layoutB, pair, alignment.remark});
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

void reportOn(const Side& side, Reading& reading, const Layout& chosen, bool matches, Warnings& warnings,
              const Task& task) {
    for (const Problem& warning : reading.warnings) side.warn(warnings, warning);
    if (!reading.alternatives.empty()) {
        side.warn(warnings, matches ? phrase("of the axis orders that fit, {} matches", chosen.axes().text())
                                    : phrase("no axis order that fits matches, so {} is used", chosen.axes().text()));
    }
    reading.layout = chosen;
    if (side.borrowed && chosen.mapping().paddingCount() > 0) {
        const Statistics statistics = summarize({side.tensor.dtype, chosen, side.tensor.bytes}, task).statistics;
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
    readBoth(a, b);
    std::tie(lineup.a, lineup.b) = std::tie(a.reading, b.reading);
    if (!lineup.a || !lineup.b) {
        const Side& lost = a.reading ? b : a;
        const Reading known = a.reading.value_or(b.reading.value_or(Reading()));
        lineup.shapeMismatch = phrase("{} has no shape of its own, and the other side's {} does not fit its {} bytes",
                                      lost.source.label(), known.layout.shape().text(), lost.source.array->bytes);
        return lineup;
    }
    a.tensor = load(a.source, *lineup.a, task);
    b.tensor = load(b.source, *lineup.b, task);
    cutToSlice(a, b, task);
    cutToSlice(b, a, task);
    std::tie(lineup.a, lineup.b) = std::tie(a.reading, b.reading);

    const std::vector<Trial> trials = trialsOf(a, *lineup.a, b, *lineup.b);
    if (trials.empty()) {
        lineup.unaligned = {a.tensor, b.tensor};
        lineup.shapeMismatch = align(lineup.a->layout, lineup.b->layout).remark;
        for (const Problem& warning : lineup.a->warnings) a.warn(lineup.warnings, warning);
        for (const Problem& warning : lineup.b->warnings) b.warn(lineup.warnings, warning);
        return lineup;
    }
    const bool guessed = !lineup.a->alternatives.empty() || !lineup.b->alternatives.empty();
    bool matches = false;
    const Trial& trial = guessed ? bestTrial(trials, options, task, matches) : trials.front();
    reportOn(a, *lineup.a, trial.a, matches, lineup.warnings, task);
    reportOn(b, *lineup.b, trial.b, matches, lineup.warnings, task);
    if (!trial.remark.empty()) lineup.warnings.push_back(trial.remark);
    lineup.pair = trial.pair;
    return lineup;
}

}  // namespace tilescope
