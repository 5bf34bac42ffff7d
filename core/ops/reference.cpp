#include "core/ops/reference.h"

#include "core/base/error.h"
#include "core/convert/convert.h"
#include "core/file/spool.h"

namespace tilescope::ops {
namespace {

/// As doubles these take 8 MiB on each thread, and are enough to keep a matrix product busy.
constexpr int64_t kReferenceCells = int64_t{1} << 20;
/// A piece that cannot be cut any further may have this many.
constexpr int64_t kMostCellsAtOnce = int64_t{1} << 27;

Buffer narrowed(const Reference& reference, Buffer cells, DType target, int64_t count) {
    if (reference.dtype == target) return cells;
    Buffer result(count * cellBytes(target));
    const bool keepsLowBits = reference.wraps && isInteger(target) && bitsOf(target) >= 8 && target != DType::Bool;
    if (keepsLowBits && isWideInteger(reference.dtype)) {
        copyStrided({.loops = {{count, 8 / cellBytes(target), 1}}}, cellBytes(target), cells.data(), result.data());
    } else {
        castCells(reference.dtype, cells.data(), target, result.data(), count);
    }
    return result;
}

Box widened(const Reference& reference, Box box) {
    for (const size_t axis : reference.wholeAxes) box[axis] = {0, reference.shape[axis]};
    return box;
}

/// Where a value is not finite, the sizes that its leeway was made of mean nothing.
void keepLeewayFinite(const Computed& cells, int64_t count) {
    for (int64_t i = 0; i < count; ++i) {
        double& leeway = cells.leeway.as<double>()[i];
        if (std::isnan(leeway) || !std::isfinite(cells.values.as<double>()[i])) leeway = 0;
    }
}

Buffer asFloats(const Buffer& doubles, int64_t count) {
    Buffer floats(count * cellBytes(DType::Float32));
    std::copy_n(doubles.as<double>(), count, floats.as<float>());
    return floats;
}

/// One part of what a reference computes, in the pieces that suit it.
class ReferenceValues final : public Array {
public:
    using Read = std::function<Buffer(const Reference&, const Box&, const Task&)>;

    ReferenceValues(const Reference& reference, DType dtype, Read read)
        : Array(dtype, reference.shape, reference.layout().axes()), reference_(reference), read_(std::move(read)) {}

    Cells read(const Box& box, const Task& task) const override { return {dtype(), read_(reference_, box, task)}; }
    Effort effortOf(const Box& box) const override { return reference_.effortOfBox(box); }

    Pieces piecesOf(const Box& box) const override {
        Box divisible = box;
        for (const size_t axis : reference_.wholeAxes) divisible[axis] = {0, 1};
        Box piece = Pieces(divisible, kReferenceCells, [this](const Box& part) { return effortOf(part); })[0];
        for (const size_t axis : reference_.wholeAxes) piece[axis] = box[axis];
        return {box, shapeOf(piece)};
    }

private:
    Reference reference_;
    Read read_;
};

}  // namespace

Estimates::Estimates(const Shape& shape, DType dtype, Computed cells)
    : values(shape, narrowed({.dtype = dtype}, std::move(cells.values), DType::Float64, shape.count())),
      leeway(cells.leeway ? Numbers<double>(shape, std::move(cells.leeway)) : Numbers<double>(shape)) {}

Reference Reference::of(const Tensor& tensor) {
    return {.shape = tensor.shape(),
            .axes = tensor.layout.axes(),
            .dtype = tensor.dtype,
            .compute = [tensor](const Box& box, const Task&) { return gatherBox(tensor, box); },
            .effortOf = [tensor](const Box& box) { return gatherEffort(tensor.mapping(), box); },
            .isExact = true};
}

Reference Reference::of(const Tensor& tensor, const Shape& shape) {
    checkReal(tensor.dtype);
    return {
        .shape = shape,
        .axes = tensor.shape().rank() == shape.rank() ? tensor.layout.axes() : Axes(),
        .compute = [tensor](const Box& box, const Task&) { return broadcastArray<double>(tensor, box).release(); },
        .effortOf =
            [tensor](const Box& box) { return gatherEffort(tensor.mapping(), broadcastSource(tensor.shape(), box)); }};
}

Effort Reference::effortOfBox(const Box& box) const {
    const Box computed = widened(*this, box);
    const Effort inner = effortOf ? effortOf(computed) : Effort();
    // A view's effort already holds that of its source's cells.
    return {std::max(volumeOf(computed), inner.cells), transferEffort(shape, computed).runs + inner.runs};
}

Computed Reference::rounded(const Box& box, DType target, const Task& task) const {
    if (volumeOf(box) == 0) return {Buffer(0), hasLeeway ? Buffer(0) : Buffer()};
    if (const int64_t cells = effortOfBox(box).cells; cells > kMostCellsAtOnce)
        throw Error("recomputing it takes {} values at once, and the limit is {}", cells, kMostCellsAtOnce);
    const Box whole = widened(*this, box);
    Computed cells = compute(whole, task);
    if (hasLeeway) keepLeewayFinite(cells, volumeOf(whole));
    return {
        narrowed(*this, cropped(std::move(cells.values), cellBytes(dtype), shape, whole, box), target, volumeOf(box)),
        hasLeeway ? cropped(std::move(cells.leeway), sizeof(double), shape, whole, box) : Buffer()};
}

ArrayPtr Reference::values(DType target) const {
    checkCast(dtype, target);
    return std::make_shared<ReferenceValues>(*this, target, [target](auto& self, const Box& box, const Task& task) {
        return self.rounded(box, target, task).values;
    });
}

ArrayPtr Reference::leeway() const {
    if (!hasLeeway) return nullptr;
    return std::make_shared<ReferenceValues>(*this, DType::Float32, [](auto& self, const Box& box, const Task& task) {
        return asFloats(self.rounded(box, self.dtype, task).leeway, volumeOf(box));
    });
}

std::pair<Tensor, Tensor> Reference::stored(DType target, const Task& task) const {
    if (!hasLeeway) return {storedFormOf(values(target), task), {}};
    constexpr int64_t kWidth = sizeof(float);
    Tensor results;
    const Bytes leeways = spool(shape.count() * kWidth, [&](ByteSink& sink) {
        const auto read = [&](const Reference&, const Box& box, const Task& own) {
            Computed cells = rounded(box, target, own);
            const Buffer floats = asFloats(cells.leeway, volumeOf(box));
            forEachRun(shape, box, [&](int64_t offset, int64_t done, int64_t count) {
                sink.write(offset * kWidth, {floats.data() + done * kWidth, static_cast<size_t>(count * kWidth)});
            });
            return std::move(cells.values);
        };
        results = storedFormOf(std::make_shared<ReferenceValues>(*this, target, read), task);
    });
    return {results, {DType::Float32, layout(), leeways}};
}

Reference Reference::asOutput(size_t number) const {
    Reference result = *this;
    result.output = number;
    return result;
}

Reference Reference::strict() const {
    if (!hasLeeway) return *this;
    Reference result = *this;
    result.compute = [own = compute](const Box& box, const Task& task) {
        Computed cells = own(box, task);
        std::replace_if(
            cells.leeway.as<double>(), cells.leeway.as<double>() + volumeOf(box),
            [](double leeway) { return leeway != kAnyValue; }, 0);
        return cells;
    };
    return result;
}

Reference constant(const Shape& shape, const Axes& axes, const Scalar& value) {
    return {.shape = shape,
            .axes = axes,
            .dtype = value.dtype,
            .compute = [value](const Box& box, const Task&) { return repeated(value, volumeOf(box)); },
            .isExact = true};
}

Buffer cropped(Buffer cells, int64_t width, const Shape& shape, const Box& from, const Box& to) {
    if (from == to || !cells) return cells;
    Buffer part(volumeOf(to) * width);
    const Mapping rowMajor = Mapping::rowMajor(shape);
    Plan({rowMajor, from}, {rowMajor, to}, to).run(width, cells.data(), part.data());
    return part;
}

}  // namespace tilescope::ops
