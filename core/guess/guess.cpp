#include "core/guess/guess.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/language.h"
#include "core/guess/plausibility.h"
#include "core/guess/probing.h"
#include "core/io/reading.h"

#include "core/base/text.h"
#include "core/causes/digit_search.h"
#include "core/guess/columns.h"
#include "core/guess/mystery.h"

namespace tilescope {
namespace {

/// The few lengths of a header after which a shape would take up the rest.
std::set<int64_t> headersBefore(const Mystery& mystery, const Shape& shape, const Axes& axes) {
    constexpr size_t kMostHeaders = 8;
    const int64_t longest = std::clamp<int64_t>(mystery.size / 2, 1024, 1 << 16);
    std::set<int64_t> headers;
    for (const DType dtype : mystery.mayHaveHeader() ? mystery.likelyTypes() : std::vector<DType>()) {
        for (const Layout& layout : mystery.likelyLayouts(dtype, shape, axes)) {
            const int64_t header = mystery.size - storedBytes(dtype, layout.storageShape().count());
            if (header > 0 && header <= longest && header < mystery.size && headers.size() < kMostHeaders)
                headers.insert(header);
        }
    }
    return headers;
}

/// With no shape to go by, the first values must show it.
int64_t headerByValues(const Mystery& mystery) {
    std::optional<std::pair<double, Tensor>> best;
    for (const DType dtype : mystery.mayHaveHeader() ? mystery.likelyTypes() : std::vector<DType>()) {
        if (mystery.size < cellBytes(dtype)) continue;
        const Tensor flat = mystery.after(mystery.size % cellBytes(dtype)).flatAs(dtype);
        if (const double plausibility = plausibilityOf(flat); !best || plausibility > best->first)
            best = {plausibility, flat};
    }
    return best ? headerBytesOf(best->second, mystery.size % cellBytes(best->second.dtype)) : 0;
}

Guess matched(Guess guess, const ReferenceProbes& probes) {
    const Likeness likeness = probes.likenessOf(guess.tensor);
    guess.score = likeness.closeness;
    guess.matching = likeness.matching;
    guess.reason = phrase("{:.0f}% of the values tried match", std::floor(100 * likeness.matching));
    return guess;
}

bool isMatch(const Guess& guess) {
    return guess.matching > 0.9;
}

/// In a layout that has no name.
std::optional<Guess> byRearranging(const Mystery& mystery, DType dtype, const Tensor& reference,
                                   const ReferenceProbes& probes) {
    Peek stored(elementsOf(mystery.flatAs(dtype)));
    Peek plain(elementsOf(reference));
    std::optional<Guess> guess;
    const auto accepts = [&](const Digits& digits) {
        const std::optional<Layout> layout =
            digits.layoutOf(reference.layout.axes(), mystery.source.array->shape.value_or(stored.shape()));
        if (layout) guess = matched(mystery.guessOf(dtype, *layout), probes);
        return layout && isMatch(*guess);
    };
    try {
        return searchDigits(stored, plain, reference.shape(), probes.toleranceFor(dtype), accepts) ? guess
                                                                                                   : std::nullopt;
    } catch (const SearchTooLong&) {
        return std::nullopt;
    }
}

std::vector<Guess> byReference(const Mystery& mystery, const Tensor& reference, const Task& task) {
    const TaskScope scope(task);
    const ReferenceProbes probes(reference);
    std::vector<Guess> guesses;
    const auto tryCatalogue = [&](const Mystery& bytes) {
        for (const DType dtype : bytes.types()) {
            for (const Layout& layout : bytes.layoutsOf(dtype, reference.shape(), reference.layout.axes())) {
                task.check();
                guesses.push_back(matched(bytes.guessOf(dtype, layout), probes));
            }
        }
    };
    tryCatalogue(mystery);
    for (const int64_t header : headersBefore(mystery, reference.shape(), reference.layout.axes())) {
        if (std::ranges::none_of(guesses, isMatch)) tryCatalogue(mystery.after(header));
    }
    // A header that explains nothing is no reading.
    std::erase_if(guesses,
                  [&](const Guess& guess) { return guess.options.skip != mystery.skip && guess.matching < 0.5; });
    for (const DType dtype : mystery.types()) {
        if (mystery.source.options.format || std::ranges::any_of(guesses, isMatch)) break;
        if (auto guess = byRearranging(mystery, dtype, reference, probes)) guesses.push_back(std::move(*guess));
    }
    return guesses;
}

Guess judged(Guess guess, double plausibility) {
    const double smoothness = smoothnessOf(guess.tensor);
    const std::optional<bool> cleanPadding = hasCleanPadding(guess.tensor);
    // The type matters most: under a wrong one, any smoothness is an accident.
    guess.score = 0.9 * plausibility + 0.03 * smoothness + (!cleanPadding ? 0.03 : *cleanPadding ? 0.06 : 0);
    guess.reason = smoothness > 0 ? phrase("neighbours are {:.0f}% alike", 100 * smoothness)
                                  : translated("no pattern between neighbours");
    if (cleanPadding)
        guess.reason +=
            *cleanPadding ? translated(", and the padding is zero") : translated(", and the padding is not zero");
    return guess;
}

/// The likeliest first.
std::vector<std::pair<DType, double>> plausibleTypes(const Mystery& mystery) {
    std::vector<std::pair<DType, double>> types;
    for (const DType dtype : mystery.types()) types.emplace_back(dtype, plausibilityOf(mystery.flatAs(dtype)));
    const auto half = std::ranges::find(types, DType::Float16, &std::pair<DType, double>::first);
    const auto brain = std::ranges::find(types, DType::BFloat16, &std::pair<DType, double>::first);
    if (half != types.end() && brain != types.end()) {
        const std::optional<DType> shown = halfTypeOf(mystery.flatAs(DType::Float16));
        if (shown && (shown == DType::Float16) != (half->second > brain->second))
            std::swap(half->second, brain->second);
    }
    std::ranges::stable_sort(types, std::greater(), &std::pair<DType, double>::second);
    return types;
}

std::vector<Guess> judgedAll(const Mystery& mystery, DType dtype, double plausibility,
                             const std::vector<Layout>& layouts, const Task& task) {
    std::vector<Guess> guesses(layouts.size());
    parallelFor(std::ssize(guesses), {task.cancelled}, [&](int64_t number) {
        guesses[number] = judged(mystery.guessOf(dtype, layouts[number]), plausibility);
    });
    return guesses;
}

/// Of the hundred shapes that divide a size, only the few best are worth a look.
std::vector<Guess> bestShapes(const Mystery& mystery, DType dtype, double plausibility, std::vector<Guess> guesses) {
    constexpr size_t kMostShapes = 4;

    if (guesses.empty()) return guesses;
    const double patternless = std::ranges::min(guesses, {}, &Guess::score).score;
    if (!mystery.source.options.format)
        std::erase_if(guesses, [&](const Guess& guess) {
            return guess.tensor.layout.axes().named() && guess.score == patternless;
        });
    if (const auto shape = shapeByColumns(mystery.flatAs(dtype));
        shape && mystery.allows(dtype, Layout::plain(*shape))) {
        std::erase_if(guesses, [&](const Guess& guess) {
            return guess.tensor.shape() == *shape && guess.tensor.layout.format().plain();
        });
        Guess& guess = guesses.emplace_back(judged(mystery.guessOf(dtype, Layout::plain(*shape)), plausibility));
        if (guess.score == patternless) guess.reason = translated("each column has a mean or a size of its own");
        // Rows that are several times as long have the same columns.
        for (const Guess& other : guesses) {
            if (other.tensor.layout.format() == Format()) guess.score = std::max(guess.score, other.score);
        }
        guess.score += 0.001;
    }
    std::ranges::stable_sort(guesses, std::greater(), &Guess::score);
    guesses.resize(std::min(guesses.size(), kMostShapes));
    return guesses;
}

std::vector<Guess> byValues(const Mystery& mystery, const std::optional<Shape>& shape, const Task& task) {
    // A type that is much less plausible than the best gets no shapes.
    constexpr double kNearlyAsPlausible = 0.995;
    const std::vector<std::pair<DType, double>> types = plausibleTypes(mystery);
    std::vector<Guess> guesses;
    for (size_t rank = 0; const auto& [dtype, plausibility] : types) {
        std::vector<Layout> layouts = shape ? mystery.layoutsOf(dtype, *shape, {}) : mystery.shapelessLayouts(dtype);
        const bool isExplored = !shape && rank++ < 2 && plausibility >= kNearlyAsPlausible * types.front().second;
        if (!shape && !isExplored) layouts.resize(std::min<size_t>(layouts.size(), 1));
        std::vector<Guess> own = judgedAll(mystery, dtype, plausibility, layouts, task);
        if (isExplored) own = bestShapes(mystery, dtype, plausibility, std::move(own));
        std::ranges::move(own, std::back_inserter(guesses));
    }
    return guesses;
}

std::vector<Guess> byValues(const Mystery& mystery, const Task& task) {
    const std::optional<Shape> shape = mystery.statedShape();
    if (!shape) return byValues(mystery.after(headerByValues(mystery)), shape, task);
    std::vector<Guess> guesses = byValues(mystery, shape, task);
    if (!guesses.empty()) return guesses;
    for (const int64_t header : headersBefore(mystery, *shape, {}))
        std::ranges::move(byValues(mystery.after(header), shape, task), std::back_inserter(guesses));
    return guesses;
}

}  // namespace

std::vector<Guess> guessReadings(const Source& source, const std::optional<Tensor>& reference, const Task& task) {
    constexpr size_t kMostGuesses = 12;
    constexpr size_t kMostBesideAMatch = 4;
    constexpr double kTie = 2e-4;
    return about(source.label(), [&] {
        const Mystery mystery = Mystery::of(source, task);
        std::vector<Guess> guesses = reference ? byReference(mystery, *reference, task) : byValues(mystery, task);
        if (guesses.empty()) {
            const std::optional<Shape> shape = reference ? reference->shape() : source.options.shape;
            throw Error("no type and layout that we try {}takes its {} bytes",
                        shape ? phrase("for the shape {} ", shape->text()) : "", mystery.size)
                .advising({{Setting::Skip}, translated("if it has a header, give {}")});
        }
        std::ranges::stable_sort(guesses, std::greater(), &Guess::score);
        guesses.resize(std::min(guesses.size(), isMatch(guesses.front()) ? kMostBesideAMatch : kMostGuesses));
        for (Guess& guess : guesses) {
            guess.tiesWithBest = guess.score >= guesses.front().score - kTie;
            if (guess.options.skip != source.options.skip)
                guess.reason =
                    phrase("after a header of {} bytes, {}", grouped(guess.options.skip.value_or(0)), guess.reason);
        }
        return guesses;
    });
}

}  // namespace tilescope
