#include "core/convert/gather.h"
#include "core/steps/moving.h"
#include "core/steps/step.h"

namespace tilescope {
namespace {

/// Neighbouring axes of the result, and those of the source that hold the same elements. Reshaping 6×20 to 2×3×4×5
/// has two: 2×3 from 6, and 4×5 from 20.
struct AxisRun {
    Range own;
    Range theirs;
    Shape ownShape;
    Shape theirShape;

    Box partOf(const Box& box) const { return {box.begin() + own.begin, box.begin() + own.end}; }
};

std::vector<AxisRun> axisRunsOf(const Shape& own, const Shape& theirs) {
    std::vector<AxisRun> runs;
    const auto extentsIn = [](const Shape& shape, Range axes) {
        return Shape({shape.extents().begin() + axes.begin, shape.extents().begin() + axes.end});
    };
    const auto ownRank = static_cast<int64_t>(own.rank());
    const auto theirRank = static_cast<int64_t>(theirs.rank());
    for (int64_t a = 0, b = 0; own.count() > 0 && (a < ownRank || b < theirRank);) {
        AxisRun run{{a, a}, {b, b}};
        int64_t ownCount = 1;
        int64_t theirCount = 1;
        do {
            if (a < ownRank && ownCount <= theirCount) {
                ownCount *= own[a++];
            } else {
                theirCount *= theirs[b++];
            }
        } while (ownCount != theirCount);
        run.own.end = a;
        run.theirs.end = b;
        run.ownShape = extentsIn(own, run.own);
        run.theirShape = extentsIn(theirs, run.theirs);
        runs.push_back(std::move(run));
    }
    return runs;
}

class Reshaped final : public Step {
public:
    Reshaped(ArrayPtr source, const Shape& shape)
        : Step(source->dtype(), shape), source_(std::move(source)), runs_(axisRunsOf(shape, source_->shape())) {}

    Effort effortOf(const Box& box) const override {
        if (volumeOf(box) == 0) return {};
        // Going by the shapes alone, since each step may ask its source only once.
        const Box wide = widened(box);
        const bool widens = transferEffort(shape(), wide).cost() < transferEffort(shape(), box).cost();
        return effortInStretches(widens ? wide : box);
    }
    std::optional<StoredElement> trace(const Index& index) const override {
        return source_->trace(source_->shape().indexAt(shape().offsetOf(index)));
    }

private:
    /// So that each run of axes is one stretch of the source.
    Box widened(Box box) const {
        for (const AxisRun& run : runs_) {
            bool isInner = false;
            for (int64_t axis = run.own.begin; axis < run.own.end; ++axis) {
                if (isInner) box[axis] = {0, shape()[axis]};
                isInner = isInner || box[axis].size() > 1;
            }
        }
        return box;
    }

    Effort effortInStretches(const Box& box) const {
        Box typical;
        for (const AxisRun& run : runs_) {
            const Box part = run.partOf(box);
            const int64_t start = run.ownShape.offsetOf(cornerOf(part));
            const Box largest = std::ranges::max(
                boxesOfRange(run.theirShape, {start, start + runLength(run.ownShape, part)}), {}, volumeOf);
            typical.insert(typical.end(), largest.begin(), largest.end());
        }
        const int64_t reads = volumeOf(box) / volumeOf(typical);
        return (source_->effortOf(typical) + Effort{volumeOf(typical), 1}) * reads;
    }

    void compute(const Box& box, std::byte* cells) const override {
        const Box wide = widened(box);
        if (wide == box) return readStretches(box, cells);
        const Effort wideEffort = effortInStretches(wide);
        if (wideEffort.cells > 8 * pieceCells(dtype()) || wideEffort.cost() >= effortInStretches(box).cost())
            return readStretches(box, cells);
        const Buffer all(volumeOf(wide) * cellBytes(dtype()));
        readStretches(wide, all.data());
        copyBox(all.data(), wide, cells, box, cellBytes(dtype()));
    }

    /// With each run of axes as one axis, the box falls into a grid of the source's boxes.
    void readStretches(const Box& box, std::byte* cells) const {
        std::vector<std::vector<std::pair<Range, Box>>> stretches;
        Box flat;
        Box grid;
        for (const AxisRun& run : runs_) {
            auto& own = stretches.emplace_back();
            forEachRun(run.ownShape, run.partOf(box), [&](int64_t offset, int64_t done, int64_t count) {
                for (const Box& part : boxesOfRange(run.theirShape, {offset, offset + count})) {
                    own.emplace_back(Range{done, done + volumeOf(part)}, part);
                    done += volumeOf(part);
                }
            });
            flat.push_back({0, own.back().first.end});
            grid.push_back({0, std::ssize(own)});
        }
        Index at(grid.size());
        do {
            Box place;
            Box source;
            for (size_t i = 0; i < at.size(); ++i) {
                const auto& [range, part] = stretches[i][at[i]];
                place.push_back(range);
                source.insert(source.end(), part.begin(), part.end());
            }
            copyBox(source_->read(source).values.data(), place, cells, flat, cellBytes(dtype()));
        } while (advance(at, grid, grid.size()));
    }

    ArrayPtr source_;
    std::vector<AxisRun> runs_;
};

}  // namespace

ArrayPtr reshaped(const ArrayPtr& array, const Shape& shape) {
    if (shape == array->shape()) return array;
    const Tensor* stored = array->stored();
    if (stored != nullptr && stored->mapping().isRowMajor() && !isComputed(*stored))
        return elementsOf({stored->dtype, Layout::plain(shape), stored->bytes});
    return std::make_shared<Reshaped>(array, shape);
}

}  // namespace tilescope
