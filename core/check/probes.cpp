#include "core/check/probes.h"

#include "core/base/median.h"
#include "core/convert/array_views.h"

namespace tilescope {
namespace {

/// A box of about so many cells that holds an element, with up to `side` of them along each of the last axes.
Box boxAround(const Shape& shape, const Index& at, int64_t side, int64_t cells) {
    std::vector<int64_t> sizes(shape.rank(), 1);
    int64_t volume = 1;
    for (const int64_t most : {side, cells}) {
        for (size_t axis = shape.rank(); axis-- > 0;) {
            volume /= sizes[axis];
            sizes[axis] = std::max(sizes[axis], std::min({shape[axis], most, cells / volume}));
            volume *= sizes[axis];
        }
    }
    Box box;
    for (size_t axis = 0; axis < shape.rank(); ++axis) {
        const int64_t first = std::min(at[axis], shape[axis] - sizes[axis]);
        box.push_back({first, first + sizes[axis]});
    }
    return box;
}

/// The two far corners, where pads and masks show, and the middle.
std::vector<Box> usualBoxes(const Shape& shape) {
    constexpr int64_t kSide = 8;
    constexpr int64_t kCells = 256;
    std::vector<Box> boxes;
    for (int64_t halves = 0; halves <= 2 && shape.count() > 0; ++halves) {
        Index at = shape.extents();
        for (int64_t& place : at) place = std::min(place * halves / 2, place - 1);
        if (Box box = boxAround(shape, at, kSide, kCells); std::ranges::count(boxes, box) == 0)
            boxes.push_back(std::move(box));
    }
    return boxes;
}

/// Until a whole comparison has found the typical size, the largest errs on the side of passing.
Tolerance lenientTolerance(const ToleranceOptions& options, DType dtype, std::span<const double> expected) {
    if (isInteger(dtype)) return {options.rtol.value_or(0), options.atol.value_or(0)};
    double size = 0;
    for (const double value : expected) size = std::fmax(size, std::abs(value));
    const double rtol = options.rtol.value_or(traitsOf(dtype).defaultRtol);
    return {rtol, options.atol.value_or(std::max(rtol * std::min(size, 1.0), traitsOf(dtype).smallestPositive))};
}

/// The mean of each pair's difference over its size, which no outlier can sway.
double boundedDistance(const Fit& fit, double factor) {
    std::vector<double> sizes;
    for (const double value : fit.actual) sizes.push_back(std::abs(value));
    const double floor = 0.01 * median(sizes) + std::numeric_limits<double>::min();
    auto sum = static_cast<double>(fit.cells - std::ssize(fit.actual));
    for (size_t i = 0; i < fit.actual.size(); ++i)
        sum += std::abs(fit.actual[i] - factor * fit.expected[i]) /
               (std::abs(fit.actual[i]) + std::abs(factor * fit.expected[i]) + floor);
    return sum / static_cast<double>(std::max<int64_t>(fit.cells, 1));
}

double distanceOf(const Fit& fit) {
    constexpr double kForAFactor = 0.02;
    std::vector<double> ratios;
    for (size_t i = 0; i < fit.actual.size(); ++i) {
        if (fit.expected[i] != 0 && fit.actual[i] != 0) ratios.push_back(fit.actual[i] / fit.expected[i]);
    }
    const double plain = boundedDistance(fit, 1);
    return ratios.empty() ? plain : std::min(plain, boundedDistance(fit, median(ratios)) + kForAFactor);
}

}  // namespace

std::vector<Tensor> Written::beside(const Layout& reference) const {
    std::vector<Layout> layouts = alternatives;
    layouts.insert(layouts.begin(), tensor.layout);
    if (const std::optional<Reading> like = shapeless ? interpretLike(*shapeless, reference) : std::nullopt) {
        layouts = like->alternatives;
        layouts.insert(layouts.begin(), like->layout);
    }
    std::vector<Tensor> views;
    for (const Layout& layout : layouts) {
        if (const std::optional<Layout> seen = layoutBeside(layout, reference))
            views.push_back({tensor.dtype, *seen, tensor.bytes});
    }
    return views;
}

void Probes::learn(size_t output, const Tensor& actual, const Comparison& comparison) {
    spots_.push_back({output, actual.mapping().offsetOf(comparison.worst.front().index), comparison.tolerance});
    views_.clear();
}

const std::vector<Probes::View>& Probes::viewsFor(const ops::Reference& reference) {
    constexpr int64_t kSide = 4;
    constexpr int64_t kCells = 32;
    const auto [place, isNew] =
        views_.try_emplace({reference.output, reference.shape.extents(), std::string(reference.axes.letters())});
    if (!isNew) return place->second;
    for (const Tensor& actual : outputs_[reference.output].beside(reference.layout())) {
        std::vector<Box> boxes = usualBoxes(reference.shape);
        for (const Spot& spot : spots_) {
            if (spot.output != reference.output || reference.shape.count() == 0) continue;
            boxes.push_back(boxAround(reference.shape,
                                      actual.mapping().indexAt(spot.offset).value_or(Index(reference.shape.rank())),
                                      kSide, kCells));
        }
        View& view = place->second.emplace_back();
        for (const Box& box : boxes) view.push_back({box, valuesIn(*elementsOf(actual), box)});
    }
    return place->second;
}

Fit Probes::measure(const ops::Reference& reference, std::span<const Probe> probes, bool rounds,
                    const Task& task) const {
    const DType dtype = outputs_[reference.output].tensor.dtype;
    const ToleranceOptions options = standard_.toleranceFor(reference, dtype);
    const auto known = std::ranges::find(spots_, reference.output, &Spot::output);
    const ops::Reference applied = standard_.applied(reference);
    Fit fit;
    for (const auto& [box, actual] : probes) {
        const DType target = rounds ? dtype : DType::Float64;
        const ops::Estimates cells(shapeOf(box), target, applied.rounded(box, target, task));
        const Tolerance tolerance =
            known != spots_.end() ? known->tolerance : lenientTolerance(options, dtype, cells.values.values());
        for (int64_t i = 0; i < std::ssize(actual); ++i) {
            const double expected = cells.values[i];
            const Tolerance own{tolerance.rtol, tolerance.atol + cells.leeway[i]};
            const bool matches = own.matches(actual[i], expected);
            const bool isFinite = std::isfinite(actual[i]) && std::isfinite(expected);
            fit.undefined += cells.leeway[i] == ops::kAnyValue ? 1 : 0;
            if (cells.leeway[i] == ops::kAnyValue || (matches && !isFinite)) continue;
            ++fit.cells;
            fit.mismatches += matches ? 0 : 1;
            if (!matches)
                fit.worst = std::max(
                    fit.worst, isFinite ? std::abs(actual[i] - expected) / own.around(std::abs(expected)) : HUGE_VAL);
            if (!isFinite) continue;
            fit.actual.push_back(actual[i]);
            fit.expected.push_back(expected);
        }
    }
    if (!fit.passes()) fit.distance = distanceOf(fit);
    return fit;
}

std::optional<Fit> Probes::fitOf(const ops::References& references, const Task& task) {
    std::map<size_t, Fit> best;
    for (const ops::Reference& reference : references) {
        for (const View& view : viewsFor(reference)) {
            const auto known = best.find(reference.output);
            if (known != best.end() && known->second.passes()) break;
            Fit fit = measure(reference, view, true, task);
            if (known == best.end() || fit.passes() || fit.distance < known->second.distance)
                best[reference.output] = std::move(fit);
        }
    }
    const auto first = best.extract(references.front().output);
    if (!first) return std::nullopt;
    Fit all = std::move(first.mapped());
    for (const auto& [output, fit] : best) {
        all.cells += fit.cells;
        all.mismatches += fit.mismatches;
        all.distance += fit.distance / static_cast<double>(4 * best.size());
    }
    return all;
}

std::optional<Fit> Probes::fitAtSpot(const ops::References& references, const Task& task) {
    std::optional<Fit> best;
    for (const ops::Reference& reference : references) {
        if (spots_.empty() || reference.output != spots_.back().output) continue;
        for (const View& view : viewsFor(reference)) {
            const bool isWhole = isInteger(outputs_[reference.output].tensor.dtype);
            Fit fit = measure(reference, std::span(view).last(1), isWhole || reference.isExact, task);
            if (!best || fit.mismatches < best->mismatches) best = std::move(fit);
        }
    }
    return best;
}

}  // namespace tilescope
