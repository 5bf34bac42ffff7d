#include "core/guess/guess.h"

#include <algorithm>
#include <cmath>

#include "core/base/language.h"
#include "core/guess/plausibility.h"
#include "core/guess/probing.h"
#include "core/io/reading.h"
#include "core/layout/candidates.h"

namespace tilescope {
namespace {

/// The bytes to explain, and what is known of them.
struct Mystery {
    const Source& source;
    Bytes bytes;
    int64_t size;

    static Mystery of(const Source& source, const Task& task) {
        const StoredArray& array = *source.array;
        throwIfAny(array.problem);
        const int64_t skip = source.options.skip.value_or(0);
        const int64_t size =
            (array.shape && array.dtype ? storedBytes(*array.dtype, array.shape->count()) : array.bytes) - skip;
        if (size <= 0) throw Error("it has no bytes to guess from");
        return {source, cachedInBlocks(bytesFrom(array.open(task), skip), size), size};
    }

    std::vector<DType> types() const {
        using enum DType;
        if (const auto stated = source.options.dtype ? source.options.dtype : source.array->dtype) return {*stated};
        std::vector<DType> types{Float16, Float32, BFloat16,   Int8,       Int32,    UInt8, Int64,
                                 Float64, Int16,   Float8E4M3, Float8E5M2, HiFloat8, Int4};
        std::erase_if(types, [&](DType dtype) {
            return size % cellBytes(dtype) != 0 ||
                   (source.array->cellBits != 0 && source.array->cellBits != bitsOf(dtype));
        });
        return types;
    }

    int64_t cellsOf(DType dtype) const { return size * 8 / bitsOf(dtype); }

    bool allows(DType dtype, const Layout& layout) const {
        const ReadOptions& stated = source.options;
        const TileChoice tiles = layout.tiles();
        return storedBytes(dtype, layout.storageShape().count()) == size &&
               (!stated.format || stated.format == layout.format()) &&
               (!stated.tiles.c0 || !tiles.c0 || stated.tiles.c0 == tiles.c0);
    }

    /// Those that place the elements alike count once.
    std::vector<Layout> layoutsOf(DType dtype, const Shape& shape, Axes axes) const {
        if (source.options.origin) axes = Axes(*source.options.origin, shape.rank());
        std::vector<Layout> all = candidateLayouts(shape, axes, dtype);
        if (const auto& format = source.options.format;
            format && (source.options.tiles != TileChoice() || !Format::find(format->name()))) {
            const Axes named = axes.named() || !format->needsNames() ? axes : Axes((*format)->home, shape.rank());
            all = {Layout(*format, shape, named, source.options.tiles.resolve(*format, dtype))};
        }
        std::vector<Layout> layouts;
        for (Layout& layout : all) {
            const auto isAlike = [&](const Layout& other) { return other.mapping().placesLike(layout.mapping()); };
            if (allows(dtype, layout) && std::ranges::none_of(layouts, isAlike)) layouts.push_back(std::move(layout));
        }
        return layouts;
    }

    /// With no shape to go by: a list, matrices, and square images.
    std::vector<Layout> shapelessLayouts(DType dtype) const {
        constexpr int64_t kLongestRow = 16384;
        constexpr int64_t kLargestSide = 1024;
        const int64_t cells = cellsOf(dtype);
        std::vector<Layout> layouts;
        const auto add = [&](std::string_view name, const Shape& shape, Origin origin) {
            const Format format = Format::parse(name);
            Layout layout(format, shape, Axes(origin, shape.rank()), source.options.tiles.resolve(format, dtype));
            if (allows(dtype, layout)) layouts.push_back(std::move(layout));
        };
        add("ND", source.array->shape && source.array->cellBits == bitsOf(dtype) ? *source.array->shape : Shape{cells},
            Origin::ND);
        for (int64_t row = 4; row <= std::min(kLongestRow, cells / 4); ++row) {
            if (cells % row != 0) continue;
            add("ND", {cells / row, row}, Origin::ND);
            if (row > 16 && row % 16 == 0) add("FRACTAL_NZ", {cells / row, row}, Origin::ND);
            if (row > kLargestSide || cells % (row * row) != 0 || cells == row * row) continue;
            for (const char* name : {"NCHW", "NHWC", "NC1HWC0"})
                add(name, {1, cells / row / row, row, row}, Origin::NCHW);
        }
        // Where the values show no pattern, the squarest shapes are the likeliest.
        const auto longestAxis = [](const Layout& layout) { return std::ranges::max(layout.shape().extents()); };
        if (!layouts.empty()) std::ranges::stable_sort(layouts.begin() + 1, layouts.end(), {}, longestAxis);
        return layouts;
    }

    Guess guessOf(DType dtype, const Layout& layout) const {
        ReadOptions options = ReadOptions::of(layout);
        options.skip = source.options.skip;
        if (dtype != source.array->dtype) options.dtype = dtype;
        return {{dtype, layout, bytes}, options};
    }
};

std::vector<Guess> byReference(const Mystery& mystery, const Tensor& reference, const Task& task) {
    const Probes probes(reference);
    std::vector<Guess> guesses;
    for (const DType dtype : mystery.types()) {
        for (const Layout& layout : mystery.layoutsOf(dtype, reference.shape(), reference.layout.axes())) {
            task.check();
            Guess& guess = guesses.emplace_back(mystery.guessOf(dtype, layout));
            const Likeness likeness = probes.likenessOf(guess.tensor);
            guess.score = likeness.closeness;
            guess.matching = likeness.matching;
            guess.reason = phrase("{:.0f}% of the values tried match", std::floor(100 * likeness.matching));
        }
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

std::vector<Guess> byValues(const Mystery& mystery, const Task& task) {
    constexpr size_t kTypesExplored = 2;
    std::vector<std::pair<DType, double>> types;
    for (const DType dtype : mystery.types())
        types.emplace_back(dtype, plausibilityOf({dtype, Layout::plain({mystery.cellsOf(dtype)}), mystery.bytes}));
    std::ranges::stable_sort(types, std::greater(), &std::pair<DType, double>::second);

    const Source& source = mystery.source;
    std::optional<Shape> shape = source.options.shape;
    if (!shape && source.options.format) shape = (*source.options.format)->shape;
    if (!shape) shape = source.array->recorded.shape;
    std::vector<Guess> guesses;
    for (size_t rank = 0; const auto& [dtype, plausibility] : types) {
        std::vector<Layout> layouts = shape ? mystery.layoutsOf(dtype, *shape, {}) : mystery.shapelessLayouts(dtype);
        if (!shape && rank++ >= kTypesExplored) layouts.resize(std::min<size_t>(layouts.size(), 1));
        std::vector<Guess> own(layouts.size());
        parallelFor(std::ssize(own), {task.cancelled},
                    [&, &dtype = dtype, &plausibility = plausibility](int64_t number) {
                        own[number] = judged(mystery.guessOf(dtype, layouts[number]), plausibility);
                    });
        // Of the hundred shapes that divide a size, only the few best are worth a look.
        std::ranges::stable_sort(own, std::greater(), &Guess::score);
        if (!shape) own.resize(std::min<size_t>(own.size(), 4));
        std::ranges::move(own, std::back_inserter(guesses));
    }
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
        guesses.resize(std::min(guesses.size(), guesses.front().matching > 0.9 ? kMostBesideAMatch : kMostGuesses));
        for (Guess& guess : guesses) guess.tiesWithBest = guess.score >= guesses.front().score - kTie;
        return guesses;
    });
}

}  // namespace tilescope
