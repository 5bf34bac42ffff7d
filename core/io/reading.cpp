#include "core/io/reading.h"

#include <algorithm>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/convert/convert.h"
#include "core/file/spool.h"
#include "core/layout/fitting.h"

namespace tilescope {
namespace {

/// Axis choices of equal standing. An earlier tier that fits wins over all later ones.
using Tier = std::vector<Axes>;

/// The usual axes of each origin, then their other choices for a short shape.
void addTiers(std::vector<Tier>& tiers, std::span<const Origin> origins, size_t rank) {
    Tier usual;
    Tier unusual;
    for (const Origin origin : origins) {
        const std::vector<Axes> choices = Axes::choices(origin, rank);
        for (const Axes& axes : choices) (&axes == choices.data() ? usual : unusual).push_back(axes);
    }
    tiers.push_back(std::move(usual));
    tiers.push_back(std::move(unusual));
}

/// The same bits under a type of another width: the last axis grows or shrinks.
std::optional<Shape> rewidened(const Shape& shape, int fromBits, int toBits) {
    if (fromBits == toBits || fromBits == 0) return shape;
    std::vector<int64_t> extents = shape.rank() == 0 ? std::vector<int64_t>{1} : shape.extents();
    if (extents.back() * fromBits % toBits != 0) return std::nullopt;
    extents.back() = extents.back() * fromBits / toBits;
    return Shape(extents);
}

/// For a reading that has alternatives.
Problem guessWarning(const Reading& reading) {
    std::vector<std::string> others;
    for (const Layout& other : reading.alternatives) others.push_back(other.axes().text());
    return {phrase("its axis order is not recorded; {} is a guess, and {} would give other values",
                   reading.layout.axes().text(), enumerated(others, translated(" or "))),
            {{Setting::Origin}, translated("say which with {}")}};
}

class Interpreter {
public:
    explicit Interpreter(const Source& source)
        : source_(source),
          array_(*source.array),
          options_(source.options),
          recorded_(array_.recorded),
          warnings_(array_.warnings) {
        if (!array_.open) throwIfAny(array_.problem);
        storage_.format = options_.format.value_or(recorded_.format.value_or(Format()));
        storage_.tiles = options_.tiles.orElse(recorded_.tiles);
        chooseType();
        measure();
        if (!options_.format && !recorded_.unknownFormat.empty()) {
            warnings_.push_back(
                phrase("its layout, {}, is none that we can read, so it opens as stored", recorded_.unknownFormat));
        }
    }

    bool hasOwnShape() const { return statedShape() || (storage_.shape && storage_.format.plain()); }

    Reading read() {
        const std::optional<Shape> shape = statedShape();
        if (!shape) return withoutShape();
        if (auto reading = withShape(*shape, ownTiers(shape->rank()))) return *reading;
        // Unpadded bytes that are only grouped in another way are the same values.
        const bool regrouped = !options_.shape && storage_.format.plain() && storage_.shape &&
                               (options_.format || options_.dtype || shape->count() == storage_.shape->count());
        if (!regrouped) throw misfit(*shape);
        warnings_.push_back(phrase("its recorded shape {} does not fit, so it opens as stored", shape->text()));
        return withoutShape();
    }

    std::optional<Reading> readLike(const Layout& other) {
        std::vector<Origin> origins{preferredOrigin(other.axes())};
        if (!options_.origin && storage_.format.needsNames()) {
            std::ranges::copy(originsOfRank(nameOf(storage_.format->home).size()), std::back_inserter(origins));
            origins.push_back(Origin::ND);
        }
        std::vector<Tier> tiers;
        if (other.axes().full() && options_.origin && nameOf(*options_.origin).size() == other.shape().rank()) {
            return withShape(Layout(Format(*options_.origin), other.shape(), other.axes()).storageShape(),
                             {{Axes(*options_.origin, other.shape().rank())}});
        }
        // The other side's names settle the matter; without them, each order is as good as the next.
        if (other.axes().named() && other.axes().origin() == origins[0]) tiers.push_back({other.axes()});
        addTiers(tiers, origins, other.shape().rank());
        return withShape(other.shape(), tiers);
    }

private:
    void chooseType() {
        if (options_.dtype || array_.dtype) {
            storage_.dtype = options_.dtype.value_or(array_.dtype.value_or(DType::UInt8));
            if (!options_.dtype && !array_.typeWarning.empty()) warnings_.push_back(array_.typeWarning);
            return;
        }
        if (source_.raw())
            throw Error("its {} bytes are raw, so their type is unknown", array_.bytes)
                .advising({{Setting::Type}, translated("say it with {}")});
        if (array_.cellBits != 0)
            throw Error("its type is 1 opaque byte")
                .advising({{Setting::Type}, translated("say which 8-bit type with {}")});
        if (!array_.unknownType.empty()) {
            warnings_.push_back(phrase("its {} is none that we can read, so it opens as bytes", array_.unknownType));
        }
        storage_.dtype = DType::UInt8;
        storage_.format = options_.format.value_or(Format());
        bareBytes_ = true;
    }

    void measure() {
        const int64_t skip = options_.skip.value_or(0);
        if (skip > 0 && source_.file->kind != FileKind::Raw)
            throw Error("only raw files have bytes to skip, and this is {}", nameOf(source_.file->kind))
                .advising({{Setting::Skip}, translated("leave {} out")});
        if (skip > array_.bytes) throw Error("cannot skip {} bytes of a file of {}", skip, array_.bytes);
        storage_.bytes = array_.bytes - skip;
        if (!array_.shape || bareBytes_) return;
        if (array_.printed) {
            const Shape flat{array_.shape->count()};
            const bool keepsShape = !options_.shape || (!storage_.format.plain() && array_.shape->rank() >= 4);
            storage_.shape = keepsShape ? *array_.shape : flat;
            storage_.bytes = storedBytes(storage_.dtype, flat.count());
            return;
        }
        storage_.shape = rewidened(*array_.shape, array_.cellBits, bitsOf(storage_.dtype));
        if (!storage_.shape) {
            throw Error("the last axis of {} with {}-bit cells does not divide into {}", array_.shape->text(),
                        array_.cellBits, nameOf(storage_.dtype));
        }
        storage_.bytes = storedBytes(storage_.dtype, storage_.shape->count());
        if (storage_.bytes > array_.bytes && !array_.slice) {
            throwIfAny(array_.problem);
            throw Error("{} {} takes {} bytes, but the file gives it {}", nameOf(storage_.dtype),
                        storage_.shape->text(), storage_.bytes, array_.bytes);
        }
    }

    std::optional<Shape> statedShape() const {
        if (!options_.shape && storage_.format->shape) return storage_.format->shape;
        if (options_.shape || !recorded_.shape || bareBytes_) return options_.shape;
        if (storage_.format->family == Format::Family::Channels) return recorded_.shape;
        return rewidened(*recorded_.shape, array_.cellBits, bitsOf(storage_.dtype));
    }

    Origin preferredOrigin(const Axes& hint = {}) const {
        if (options_.origin) return *options_.origin;
        if (hint.named()) return hint.origin();
        const bool usable = recorded_.origin && (recorded_.origin != Origin::ND || !storage_.format.needsNames());
        return usable ? *recorded_.origin : storage_.format->home;
    }

    std::vector<Tier> ownTiers(size_t rank) const {
        std::vector<Tier> tiers;
        if (options_.origin) {
            addTiers(tiers, {&*options_.origin, 1}, rank);
            return tiers;
        }
        if (recorded_.axes && !options_.shape) tiers.push_back({*recorded_.axes});
        // A matrix has no use for an image's letters.
        if (recorded_.origin && (storage_.format.needsNames() || rank == nameOf(*recorded_.origin).size())) {
            addTiers(tiers, {&*recorded_.origin, 1}, rank);
        }
        if (!overridesLayout()) addTiers(tiers, recorded_.likelyOrigins, rank);
        addTiers(tiers, {&storage_.format->home, 1}, rank);
        if (rank == 2) tiers.push_back({Axes()});  // FRACTAL_Z of a matrix.
        return tiers;
    }

    bool overridesLayout() const { return options_.format && recorded_.format && options_.format != recorded_.format; }

    std::optional<Reading> withShape(const Shape& shape, const std::vector<Tier>& tiers) {
        for (const Tier& tier : tiers) {
            for (const Agreement agreement : {Agreement::Exact, Agreement::Loose}) {
                if (auto reading = bestOf(tier, shape, agreement)) return reading;
            }
        }
        // What the user says wins over the storage shape of the layout that it replaces.
        const bool reordersOwnShape = options_.format && options_.origin && shape == storage_.shape;
        if (!overridesLayout() && !reordersOwnShape &&
            (storage_.format.plain() || options_.tiles == TileChoice{.groups = options_.tiles.groups}))
            return std::nullopt;
        for (const Tier& tier : tiers) {
            if (auto reading = bestOf(tier, shape, Agreement::SameBytes)) {
                reading->warnings.push_back(phrase("its storage shape {} is read as {}",
                                                   storage_.shape.value_or(Shape()).text(),
                                                   reading->layout.storageShape().text()));
                return reading;
            }
        }
        return std::nullopt;
    }

    std::optional<Reading> bestOf(const Tier& tier, const Shape& shape, Agreement agreement) const {
        std::vector<Layout> fits;
        for (const Axes& axes : tier) {
            const auto layout = fitLayout(storage_, shape, axes, agreement);
            const auto sameValues = [&](const Layout& other) { return other.mapping().placesLike(layout->mapping()); };
            if (layout && std::ranges::none_of(fits, sameValues)) fits.push_back(*layout);
        }
        if (fits.empty()) return std::nullopt;
        Reading reading{storage_.dtype, fits.front(), {fits.begin() + 1, fits.end()}, warnings_};
        const Axes& axes = reading.layout.axes();
        if (!reading.alternatives.empty()) {
            reading.warnings.push_back(guessWarning(reading));
        } else if (recorded_.origin && recorded_.origin != axes.origin() && recorded_.origin != Origin::ND &&
                   axes.named() && !options_.origin) {
            reading.warnings.push_back(phrase("its recorded axis order {} does not fit, so it is read as {}",
                                              nameOf(*recorded_.origin), axes.text()));
        }
        if (axes != Axes(axes.origin(), shape.rank()) && axes != recorded_.axes) {
            reading.warnings.push_back(phrase("the shape {} does not fit as {}, so its axes are read as {}",
                                              shape.text(), Axes(axes.origin(), shape.rank()).letters(),
                                              axes.letters()));
        }
        return reading;
    }

    Reading withoutShape() {
        const Format& format = storage_.format;
        if (!storage_.shape && format.plain()) {
            const int64_t count = storage_.bytes * 8 / bitsOf(storage_.dtype);
            if (storedBytes(storage_.dtype, count) != storage_.bytes) {
                throw Error("its {} bytes are no whole number of {} values of {} bytes", storage_.bytes,
                            nameOf(storage_.dtype), cellBytes(storage_.dtype));
            }
            storage_.shape = Shape{count};
        }
        if (storage_.shape && format.plain()) storage_.shape->checkLimits();
        std::optional<Layout> layout = fillStorage(storage_, preferredOrigin());
        if (!layout && !options_.origin) layout = fillStorage(storage_, format->home);
        if (!layout && format.plain() && storage_.shape) {
            throw Error("its shape {} has {} axes, which do not make {}", storage_.shape->text(),
                        storage_.shape->rank(), format.needsNames() ? format.name() : nameOf(preferredOrigin()));
        }
        if (!layout) {
            throw Error("the logical shape of {} cannot be told from {}", format.name(), foundText())
                .advising({{Setting::Shape}, translated("give it with {}")});
        }
        if (!format.plain()) {
            warnings_.emplace_back(
                phrase("it has no logical shape, so any padding counts as data in {}", layout->shape().text()),
                Remedy{{Setting::Shape}, translated("give the true one with {}")});
        }
        return {storage_.dtype, *layout, {}, warnings_};
    }

    std::string foundText() const {
        return storage_.shape ? phrase("the storage shape {} ({} bytes)", storage_.shape->text(), storage_.bytes)
                              : phrase("{} bytes", storage_.bytes);
    }

    /// Building the expected layout throws first, and more clearly, if the format cannot hold the shape at all.
    Error misfit(const Shape& shape) const {
        const Layout expected(storage_.format, shape, Axes(preferredOrigin(), shape.rank()), storage_.tiling());
        Remedy advice{{Setting::Shape, Setting::Layout}, translated("check {}")};
        if (source_.file->kind == FileKind::Raw) advice.settings.push_back(Setting::Type);
        for (const Origin origin : allOrigins()) {
            if (nameOf(origin).size() == shape.rank() &&
                fitLayout(storage_, shape, Axes(origin, shape.rank()), Agreement::Exact)) {
                advice = {{Setting::Origin}, translated("it would fit with {} {}"), std::string(nameOf(origin))};
                break;
            }
        }
        return Error("{} {} as {} has the storage shape {} ({} bytes), but found {}", nameOf(storage_.dtype),
                     shape.text(), expected.text(), expected.storageShape().text(),
                     storedBytes(storage_.dtype, expected.storageShape().count()), foundText())
            .advising(advice);
    }

    const Source& source_;
    const StoredArray& array_;
    const ReadOptions& options_;
    const Recorded& recorded_;
    Warnings warnings_;
    Storage storage_{};
    bool bareBytes_ = false;  ///< The type is unknown, so the shapes that the file gives mean nothing.
};

/// The reading of a box of another's storage.
Reading sliced(Reading reading, const StoredArray& array) {
    const Layout whole = reading.layout;
    const Box& stored = *array.slice;
    const auto elementAt = [&](const Index& cell) { return whole.mapping().indexAt(array.shape->offsetOf(cell)); };
    const std::optional<Index> first =
        whole.storageShape().count() == array.shape->count() && bitsOf(reading.dtype) == array.cellBits
            ? elementAt(cornerOf(stored))
            : std::nullopt;
    const Problem misfit = phrase("it is a slice that is no box of {} {}", whole.text(), whole.shape().text());
    if (!first) throw Error(misfit);
    Box box = wholeBox(whole.shape());
    for (size_t axis = 0; axis < box.size(); ++axis) box[axis].begin = (*first)[axis];
    for (size_t cut = 0; cut < stored.size(); ++cut) {
        // The first element of the next slice shows where this one ends.
        Index cell = cornerOf(stored);
        cell[cut] = stored[cut].end;
        const std::optional<Index> next = array.shape->contains(cell) ? elementAt(cell) : std::nullopt;
        for (size_t axis = 0; next && axis < box.size(); ++axis) {
            if ((*next)[axis] != (*first)[axis]) box[axis].end = (*next)[axis];
        }
    }
    reading.layout = Layout(whole.format(), shapeOf(box), whole.axes(), whole.tiling());
    if (reading.layout.storageShape().squeezed() != shapeOf(stored).squeezed()) throw Error(misfit);
    reading.alternatives.clear();
    reading.part = {whole, box};
    return reading;
}

/// Text has no bits to read as another type, so its values are rounded to that type.
Bytes roundedText(const StoredArray& array, DType dtype, const Task& task) {
    const Tensor printed{*array.dtype, Layout::plain({array.shape->count()}), array.open(task)};
    return spool(storedBytes(dtype, printed.shape().count()), [&](ByteSink& sink) {
        const CastLosses losses = convert(printed, printed.mapping(), dtype, sink, task);
        if (losses.overflowed > 0 || (losses.nan > 0 && isInteger(dtype)))
            throw Error("its values do not fit {}: {}", nameOf(dtype), losses.text());
    });
}

/// A file may end after its last element, and strides that overlap leave no cell that is padding or one element's own.
Tensor withStridesResolved(Tensor tensor, int64_t bytesHeld) {
    const Format& format = tensor.layout.format();
    if (format->family != Format::Family::Strides) return tensor;
    if (bytesHeld < storedBytes(tensor.dtype, tensor.layout.storageShape().count()))
        tensor.bytes = zerosAfter(tensor.bytes, bytesHeld);
    return format->overlaps ? tensorOver(elementsOf(tensor)) : tensor;
}

}  // namespace

Reading interpret(const Source& source) {
    return about(source.label(), [&] {
        Reading reading = Interpreter(source).read();
        return source.array->slice ? sliced(std::move(reading), *source.array) : reading;
    });
}

bool hasOwnShape(const Source& source) {
    return about(source.label(), [&] { return Interpreter(source).hasOwnShape(); });
}

std::optional<Reading> interpretLike(const Source& source, const Layout& other) {
    return about(source.label(), [&] {
        std::optional<Reading> reading = Interpreter(source).readLike(other);
        return reading && source.array->slice ? sliced(std::move(*reading), *source.array) : reading;
    });
}

Tensor load(const Source& source, const Reading& reading, const Task& task) {
    return about(source.label(), [&] {
        throwIfAny(source.array->problem);
        if (source.array->printed && reading.dtype != source.array->dtype)
            return withStridesResolved({reading.dtype, reading.layout, roundedText(*source.array, reading.dtype, task)},
                                       storedBytes(reading.dtype, source.array->shape->count()));
        const int64_t skip = source.options.skip.value_or(0);
        Tensor tensor{reading.dtype, reading.layout, bytesFrom(source.array->open(task), skip)};
        return withStridesResolved(std::move(tensor),
                                   source.array->shape && source.array->cellBits != 0
                                       ? ceilDiv(source.array->shape->count() * source.array->cellBits, 8)
                                       : source.array->bytes - skip);
    });
}

}  // namespace tilescope
