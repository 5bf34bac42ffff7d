// Each index of one axis has a factor, a constant or both of its own.

#include "core/causes/rules.h"

#include <set>
#include "core/causes/line.h"
#include "core/evidence/excerpts.h"
#include "core/number/number_text.h"
#include "core/steps/moving.h"

namespace tilescope {
namespace {

class LinesAlong {
public:
    /// The shape is the pair's, or that with its leading axes joined.
    LinesAlong(const Evidence& evidence, const Shape& shape, size_t axis)
        : evidence_(evidence),
          pair_(reshaped(evidence.pair.a, shape), reshaped(evidence.pair.b, shape)),
          axis_(axis),
          extent_(shape[axis]),
          fit_(evidence),
          a_(pair_.a),
          b_(pair_.b),
          excerpts_(evidence, shape, axis, extent_ > 4096 ? 2 : 8, std::clamp<int64_t>((1 << 14) / extent_, 16, 128)) {}

    std::optional<Finding> find() {
        const std::optional<Finding::Kind> kind = fit_.kindFor(someWrongSlices());
        if (!kind) return std::nullopt;
        constexpr int64_t kAtOnce = 4096;
        for (int64_t first = 0; first < extent_; first += kAtOnce) {
            for (const std::vector<Reals>& values : valuesOf(Range{first, first + kAtOnce}.within({0, extent_})))
                lines_.push_back(values.empty() ? Line() : fit_.lineOf(*kind, values));
        }
        const auto left = remainderOver(pair_.pieces(), static_cast<double>(evidence_.mismatches.population),
                                        evidence_.task, [&](const Box& box) { return remainderIn(box); });
        if (!left) return std::nullopt;
        return Finding{*kind,
                       textOf(*kind) + coverText(evidence_, *left),
                       {{"axis", isJoined() ? Finding::Figure() : static_cast<int64_t>(axis_)}}};
    }

private:
    bool isJoined() const { return pair_.a != evidence_.pair.a; }

    std::vector<std::vector<Reals>> valuesOf(Range slices) {
        const std::vector<double> a = excerpts_.read(a_, slices);
        const std::vector<double> b = excerpts_.read(b_, slices);
        std::vector<std::vector<Reals>> groups(slices.size());
        for (size_t i = 0; i < a.size(); ++i) {
            if (std::isfinite(a[i]) && std::isfinite(b[i]) && (a[i] != 0 || b[i] != 0))
                groups[i / excerpts_.width()].push_back({a[i], b[i]});
        }
        return groups;
    }

    std::vector<std::vector<Reals>> someWrongSlices() {
        std::set<int64_t> slices;
        for (const Specimen& each : evidence_.mismatches.first(excerpts_.width() < 32 ? 64 : 12))
            slices.insert(pair_.a->shape().indexAt(evidence_.shape().offsetOf(each.index))[axis_]);
        std::vector<std::vector<Reals>> groups;
        for (const int64_t slice : slices) groups.push_back(std::move(valuesOf({slice, slice + 1}).front()));
        return groups;
    }

    Remainder remainderIn(const Box& box) const {
        const Range slices = box[axis_];
        const int64_t run = shapeOf(box).strides()[axis_];
        return judgeCells(evidence_, PairedCells(pair_, box),
                          [&, slice = slices.begin, done = int64_t{0}](Remainder& left, const Tolerance& tolerance,
                                                                       auto a, auto b) mutable {
                              fit_.judge(left, tolerance, lines_[slice], a, b);
                              if (++done < run) return;
                              done = 0;
                              if (++slice == slices.end) slice = slices.begin;
                          });
    }

    std::string rangeOf(double Line::*figure) const {
        const auto [low, high] = std::ranges::minmax(lines_, {}, figure);
        return phrase("from {} to {}", numberText(low.*figure, 3), numberText(high.*figure, 3));
    }

    std::string textOf(Finding::Kind kind) const {
        const std::string axis = isJoined() ? translated("vector along the last axis") : axisName(evidence_, axis_);
        if (kind == Finding::Kind::Scale)
            return phrase("Actual is expected times one factor for each {}, {}.", axis, rangeOf(&Line::factor));
        if (kind == Finding::Kind::Bias)
            return phrase("Actual is expected plus one constant for each {}, {}, as when a bias is lost.", axis,
                          rangeOf(&Line::shift));
        return phrase(
            "Actual is expected times one factor ({}) plus one constant ({}) for each {}, as from another norm.",
            rangeOf(&Line::factor), rangeOf(&Line::shift), axis);
    }

    const Evidence& evidence_;
    Pair pair_;
    size_t axis_;
    int64_t extent_;
    LineFit fit_;
    Peek a_;
    Peek b_;
    Excerpts excerpts_;
    std::vector<Line> lines_;
};

}  // namespace

std::optional<Finding> findLinePerIndex(const Evidence& evidence) {
    constexpr int64_t kMostLines = 1 << 18;
    const Shape& shape = evidence.shape();
    if (evidence.isComplex()) return std::nullopt;
    const auto findAlong = [&](const Shape& seen, size_t axis) {
        const bool suits = seen[axis] >= 2 && seen[axis] <= kMostLines && seen.count() >= 3 * seen[axis];
        return suits ? LinesAlong(evidence, seen, axis).find() : std::nullopt;
    };
    for (size_t axis = shape.rank(); axis-- > 0;) {
        if (auto finding = findAlong(shape, axis)) return finding;
    }
    // A norm has a factor for each token, whichever item of the batch it is in.
    if (shape.squeezed().rank() < 3) return std::nullopt;
    return findAlong({shape.count() / shape.extents().back(), shape.extents().back()}, 0);
}

}  // namespace tilescope
