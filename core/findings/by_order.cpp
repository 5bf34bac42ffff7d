#include "core/findings/by_order.h"

#include <algorithm>
#include <numeric>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/compare/alignment.h"
#include "core/layout/candidates.h"

namespace tilescope {
namespace {

/// Tries other readings of the actual side's bytes against the expected side.
class Rereading {
public:
    /// `probes` are elements that a wrong reading is unlikely to match.
    Rereading(const Tensor& a, ArrayPtr b, const Tolerance& tolerance, const Sample& probes, const Task& task)
        : a_(a), b_(std::move(b)), tolerance_(tolerance), probes_(probes), task_(task) {}

    /// The mismatches that are left, if they are few. The layout is addressed by the expected side's axes.
    std::optional<int64_t> remainder(const Layout& layout) {
        constexpr size_t kProbes = 32;
        constexpr int kMostMisses = 4;
        const Tensor reread{a_.dtype, layout, a_.bytes};
        const size_t count = std::min(kProbes, probes_.specimens.size());
        int misses = 0;
        for (const Specimen& probe : std::span(probes_.specimens).first(count)) {
            std::complex<double> value;
            decode(a_.dtype, reread.elementAt(probe.index).bytes.data(), std::span(&value, 1));
            if (!tolerance_.matches(value, probe.b) &&
                ++misses > kMostMisses * static_cast<int>(count) / static_cast<int>(kProbes))
                return std::nullopt;
        }
        if (passesLeft_-- <= 0) return std::nullopt;
        const int64_t left =
            countElements({elementsOf(reread), b_}, task_, [&](auto a, auto b) { return !tolerance_.matches(a, b); });
        return static_cast<double>(left) <= (1 - kNearlyAll) * static_cast<double>(probes_.population)
                   ? std::optional(left)
                   : std::nullopt;
    }

private:
    const Tensor& a_;
    ArrayPtr b_;
    Tolerance tolerance_;
    const Sample& probes_;
    const Task& task_;
    int passesLeft_ = 2;  ///< Bounds the time, however many readings pass the probes.
};

/// Says what a reading achieves, given the mismatches that it leaves.
using Gain = std::function<std::string(int64_t)>;

std::string axesText(const Layout& layout, size_t first, size_t second) {
    if (!layout.axes().names().empty())
        return phrase("axes {} and {}", layout.axes().nameAt(first), layout.axes().nameAt(second));
    return layout.shape().rank() == 2 ? translated("rows and columns") : phrase("axes {} and {}", first, second);
}

/// The same storage with two axes swapped.
Layout swapped(const Layout& layout, size_t first, size_t second) {
    std::vector<int64_t> extents = layout.shape().extents();
    AxisMap axes(extents.size());
    std::iota(axes.begin(), axes.end(), size_t{0});
    std::swap(extents[first], extents[second]);
    std::swap(axes[first], axes[second]);
    return layout.seenAs(Layout::plain(Shape(extents)), axes);
}

std::string stepOfSwap(const Layout& layout, size_t first, size_t second, bool keptShape) {
    std::string swap = layout.shape().rank() == 2 ? ".T" : fmt::format(".swapaxes({}, {})", first, second);
    if (!keptShape) return swap;
    return fmt::format(".reshape({}){}", joined(swapped(layout, first, second).shape().extents(), ", "), swap);
}

std::optional<Finding> findSwap(Rereading& rereading, const Layout& a, const Shape& wanted, const Gain& gain) {
    const Shape& shape = a.shape();
    const Layout target = Layout::plain(wanted);
    for (size_t second = shape.rank(); second-- > 1;) {
        for (size_t first = second; first-- > 0;) {
            if (shape[first] == 1 && shape[second] == 1) continue;
            Layout turned = swapped(a, first, second);
            // To swap with an axis of size 1 moves the other, which a layout says better.
            if ((shape[first] == 1 || shape[second] == 1) && turned.shape() != wanted) continue;
            // A matrix that was transposed in its buffer keeps its old shape.
            const bool keptShape = shape == wanted && shape[first] != shape[second] && a.mapping().isRowMajor();
            if (keptShape) turned = swapped(Layout::plain(turned.shape()), first, second);
            const auto axes = align(target, Layout::plain(turned.shape())).axes;
            const auto left = axes ? rereading.remainder(turned.seenAs(target, *axes)) : std::nullopt;
            if (!left) continue;
            const std::string swap = axesText(a, first, second);
            return Finding{
                .kind = Finding::Kind::Transposed,
                .message = keptShape ? phrase("Actual's values lie as if its {} were swapped; undoing that {}.", swap,
                                              gain(*left))
                                     : phrase("Actual has its {} swapped; swapping them back {}.", swap, gain(*left)),
                .step = stepOfSwap(a, first, second, keptShape)};
        }
    }
    return std::nullopt;
}

std::optional<Finding> findLayout(Rereading& rereading, const Tensor& a, const Layout& wanted, const Gain& gain) {
    // No option reads the result of a view in a layout.
    if (isComputed(a)) return std::nullopt;
    const int64_t cells = a.layout.storageShape().count();
    for (const Layout& layout : candidateLayouts(wanted.shape(), wanted.axes(), a.dtype)) {
        // A kernel that writes plain values into a padded buffer leaves its end unused.
        const bool fits = layout.storageShape().count() == cells ||
                          (layout.storageShape().count() < cells && a.shape() == wanted.shape());
        const auto left = fits ? rereading.remainder(layout) : std::nullopt;
        if (!left) continue;
        const bool needsOrigin = layout.axes().named() && layout.axes() != wanted.axes();
        // Under one layout's name, only the axes and the shapes tell the two apart.
        const bool isSameName = layout.text() == a.layout.text();
        const auto withShape = [](const Layout& each) {
            return each.format().plain() ? fmt::format("{} {}", each.text(), each.storageShape().text())
                                         : phrase("{} of {} {}", each.text(), each.axes().text(), each.shape().text());
        };
        const std::string found = needsOrigin || isSameName ? withShape(layout) : layout.text();
        const std::string assumed = isSameName ? withShape(a.layout) : a.layout.text();
        Finding finding{
            .kind = Finding::Kind::WrongLayout,
            .message =
                found == assumed
                    ? phrase("Actual's axes lie in the order of expected's; reading them so {}.", gain(*left))
                    : phrase("Actual's bytes lie as {}, not as {}; reading them so {}.", found, assumed, gain(*left))};
        // No option regroups the axes of a plain array.
        const Shape& stored = a.layout.storageShape();
        const bool canBeSaid = !layout.format().plain() || !a.layout.format().plain() || stored.rank() == 1 ||
                               stored == layout.shape() || stored == layout.storageShape();
        if (layout.storageShape().count() == cells && canBeSaid) finding.remedy = ReadOptions::of(layout);
        return finding;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Finding> findOrder(const Evidence& evidence, const Task& task) {
    const ArrayPtr& b = evidence.pair.b;
    if (evidence.mismatches.population < 2 || evidence.pair.a->stored() == nullptr) return std::nullopt;
    const Tensor& a = *evidence.pair.a->stored();
    Rereading rereading(a, b, evidence.tolerance, evidence.mismatches, task);
    const Gain gain = [&](int64_t left) { return remainderText(evidence.mismatches.population, left); };
    auto finding = findSwap(rereading, a.layout, a.shape(), gain);
    if (!finding) finding = findLayout(rereading, a, a.layout.axes().named() ? a.layout : b->layout(), gain);
    if (finding) finding->example = evidence.mismatches.firstIf([](const Specimen&) { return true; });
    return finding;
}

std::optional<Finding> findOrder(const Tensor& a, const Tensor& b, const ToleranceOptions& options, const Task& task) {
    if (a.layout.storageShape().count() < b.shape().count()) return std::nullopt;
    const Pair alone{b, b};
    const Survey surveyed = survey(alone, task);
    const Tolerance tolerance = Tolerance::resolve(options, {a, b}, surveyed);
    Sample probes = Evidence::gather(alone, surveyed, tolerance, task).all;
    const auto live = static_cast<int64_t>(probes.scaled(probes.countIf(&Specimen::isLive)));
    std::erase_if(probes.specimens, std::not_fn(&Specimen::isLive));
    probes.population = live;
    if (live < 2) return std::nullopt;

    Rereading rereading(a, alone.b, tolerance, probes, task);
    const Gain gain = [](int64_t left) {
        return left == 0 ? translated("makes it match") : phrase("makes all but {} elements match", grouped(left));
    };
    const auto finding = findSwap(rereading, a.layout, b.shape(), gain);
    return finding ? finding : findLayout(rereading, a, b.layout, gain);
}

}  // namespace tilescope
