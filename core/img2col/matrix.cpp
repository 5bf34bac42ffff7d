#include "core/img2col/matrix.h"

#include <cmath>

#include "core/base/error.h"
#include "core/convert/gather.h"
#include "core/layout/mapping_builder.h"
#include "core/number/number_text.h"

namespace tilescope {
namespace {

constexpr size_t kRowDigits = 4;
constexpr size_t kLaneDigit = 8;

Box joinedBox(Box rows, const Box& columns) {
    rows.insert(rows.end(), columns.begin(), columns.end());
    return rows;
}

/// N, C1, D, H, W, C0: the lanes of a tap lie side by side, as in the matrix.
Mapping blockedMapping(const Layout& input, int64_t lanes) {
    MappingBuilder builder(input.shape(), input.axes());
    const MappingBuilder::Axis channels = builder.axis('C');
    return builder.whole('N').tiles(channels, lanes).whole('D').whole('H').whole('W').inTile(channels, lanes).build();
}

/// Adds the loop of one digit to a copy.
void addLoop(StridedBox& copy, Range digit, int64_t fromStride, int64_t toStride) {
    copy.from += digit.begin * fromStride;
    copy.to += digit.begin * toStride;
    copy.loops.push_back({digit.size(), fromStride, toStride});
}

}  // namespace

Scalar padValueOf(DType dtype, double value) {
    Scalar cell{dtype};
    if (value == 0) return cell;  // Zero bytes, as in all padding.
    const CastLosses losses =
        castCells(DType::Float64, reinterpret_cast<const std::byte*>(&value), dtype, cell.bytes.data(), 1);
    const bool changed = isInteger(dtype)
                             ? cell.value() != value
                             : losses.overflowed + losses.flushed > 0 || std::isnan(value) != std::isnan(cell.value());
    if (changed) throw Error("the pad value {} does not fit {}", numberText(value, 9), nameOf(dtype));
    return cell;
}

struct Img2colMatrix::Block {
    Box digits;
    std::vector<int64_t> strides;  ///< Of each digit, in the buffer that is filled.
    int64_t origin;                ///< Where all digits would be 0.
};

Img2colMatrix::Img2colMatrix(Tensor input, const Img2colOptions& options)
    : input_(std::move(input)),
      geometry_(input_.layout, options),
      blocked_(blockedMapping(input_.layout, geometry_.columnShape()[4])),
      padValue_(padValueOf(input_.dtype, options.padValue)) {}

Box Img2colMatrix::reachOf(const Box& digits) const {
    Box reach{digits[0], digits[kRowDigits + geometry_.blockDigit()]};
    for (size_t axis = 0; axis < 3; ++axis) {
        const Slide& slide = geometry_.options().slides[axis];
        const Range outs = digits[axis + 1];
        const Range taps = digits[kRowDigits + geometry_.kernelDigit(axis)];
        reach.push_back({slide.reach(outs.begin, taps.begin), slide.reach(outs.end - 1, taps.end - 1) + 1});
    }
    reach.push_back(digits[kLaneDigit]);
    return reach;
}

Box Img2colMatrix::withinImage(Box reach) const {
    for (size_t axis = 0; axis < reach.size(); ++axis)
        reach[axis] = reach[axis].within({0, blocked_.partShape()[axis]});
    return reach;
}

Effort Img2colMatrix::effortOfDigits(const Box& digits) const {
    const Box reach = reachOf(digits);
    const Box inside = withinImage(reach);
    // A border can be wider than any tensor may be.
    double patch = 1;
    for (const Range range : reach) patch *= static_cast<double>(range.size());
    return Effort{volumeOf(digits) + static_cast<int64_t>(std::min(patch, 0x1p56)), 0} +
           (volumeOf(inside) == 0
                ? Effort()
                : transferEffort(input_.mapping().partShape(), input_.mapping().footprint(blocked_.cover(inside))));
}

Effort Img2colMatrix::effortOf(const Box& box) const {
    Effort total;
    for (const Box& rows : boxesOfRange(geometry_.rowShape(), box[0])) {
        for (const Box& columns : boxesOfRange(geometry_.columnShape(), box[1]))
            total = total + effortOfDigits(joinedBox(rows, columns));
    }
    return total;
}

void Img2colMatrix::forEachBlock(const Box& box, const Steps& steps,
                                 const std::function<void(const Block&)>& visit) const {
    const int64_t lanes = geometry_.columnShape()[4];
    std::vector<int64_t> strides = geometry_.rowShape().strides();
    for (int64_t& stride : strides) stride *= steps.row;
    for (const int64_t stride : geometry_.columnShape().strides()) strides.push_back(stride / lanes * steps.lanes);
    strides.back() = 1;
    const int64_t origin = -box[0].begin * steps.row - box[1].begin / lanes * steps.lanes - box[1].begin % lanes;
    for (const Box& rows : boxesOfRange(geometry_.rowShape(), box[0])) {
        for (const Box& columns : boxesOfRange(geometry_.columnShape(), box[1])) {
            // With a long stride or dilation, a small box reaches over much of the input.
            const Pieces pieces(joinedBox(rows, columns), 2 * pieceCells(input_.dtype),
                                [this](const Box& digits) { return effortOfDigits(digits); });
            for (int64_t number = 0; number < pieces.count(); ++number) visit({pieces[number], strides, origin});
        }
    }
}

std::vector<Box> Img2colMatrix::realChannelsOf(const Box& box, size_t blockAxis) const {
    const int64_t lanes = geometry_.columnShape()[4];
    const int64_t wholeBlocks = geometry_.channels() / lanes;
    std::vector<Box> boxes{box, box};
    boxes[0][blockAxis] = box[blockAxis].within({0, wholeBlocks});
    boxes[1][blockAxis] = box[blockAxis].within({wholeBlocks, wholeBlocks + 1});
    boxes[1].back() = box.back().within({0, geometry_.channels() % lanes});
    std::erase_if(boxes, [](const Box& real) { return volumeOf(real) == 0; });
    return boxes;
}

Buffer Img2colMatrix::readPatch(const Box& reach) const {
    const int64_t width = cellBytes(input_.dtype);
    const Window inside{blocked_, withinImage(reach), shapeOf(reach)};
    const std::vector<int64_t> strides = inside.strides();
    const auto placeOf = [&](const Box& box) {
        StridedBox place;
        for (size_t axis = 0; axis < box.size(); ++axis) {
            addLoop(place, box[axis], 0, strides[axis]);
            place.to -= reach[axis].begin * strides[axis];
        }
        return place;
    };
    const std::vector<Box> real = realChannelsOf(reach, 1);
    const int64_t bytes = volumeOf(reach) * width;
    Buffer patch = inside.box == reach && real == std::vector<Box>{reach} ? Buffer(bytes) : Buffer::filled(bytes, 0);
    if (inside.box != reach && anyBitSet(padValue_.bytes.data(), width)) {
        for (const Box& box : real) copyStrided(placeOf(box), width, padValue_.bytes.data(), patch.data());
    }
    if (volumeOf(inside.box) > 0) gatherElements(input_, inside, patch.data() + placeOf(inside.box).to * width);
    return patch;
}

void Img2colMatrix::fill(const Box& box, const Steps& steps, std::byte* cells, Stores stores) const {
    forEachBlock(box, steps, [&](const Block& block) {
        const Box reach = reachOf(block.digits);
        const std::vector<int64_t> patch = shapeOf(reach).strides();
        std::vector<int64_t> from(block.digits.size());
        from[0] = patch[0];
        from[kRowDigits + geometry_.blockDigit()] = patch[1];
        from[kLaneDigit] = 1;
        for (size_t axis = 0; axis < 3; ++axis) {
            const Slide& slide = geometry_.options().slides[axis];
            from[axis + 1] = slide.stride * patch[axis + 2];
            from[kRowDigits + geometry_.kernelDigit(axis)] = slide.dilation * patch[axis + 2];
        }
        StridedBox copy{.to = block.origin};
        for (size_t digit = 0; digit < from.size(); ++digit)
            addLoop(copy, block.digits[digit], from[digit], block.strides[digit]);
        copy.from = 0;  // The patch starts where the block's first tap lies.
        copyStrided(std::move(copy), cellBytes(input_.dtype), readPatch(reach).data(), cells, stores);
    });
}

Buffer Img2colMatrix::read(const Box& box) const {
    Buffer cells(volumeOf(box) * cellBytes(input_.dtype));
    fill(box, {box[1].size(), geometry_.columnShape()[4]}, cells.data(), Stores::Cached);
    return cells;
}

Buffer Img2colMatrix::mark(const Box& box, uint8_t border, uint8_t channelPadding) const {
    Buffer marks = Buffer::filled(volumeOf(box), channelPadding);
    forEachBlock(box, {box[1].size(), geometry_.columnShape()[4]}, [&](const Block& block) {
        const auto set = [&](const Box& digits, uint8_t mark) {
            StridedBox place{.to = block.origin};
            for (size_t digit = 0; digit < digits.size(); ++digit)
                addLoop(place, digits[digit], 0, block.strides[digit]);
            if (volumeOf(digits) > 0) fillStrided(std::move(place), std::byte{mark}, marks.data());
        };
        for (const Box& real : realChannelsOf(block.digits, kRowDigits + geometry_.blockDigit())) {
            set(real, border);
            Box taps;
            for (size_t axis = 0; axis < 3; ++axis) taps.push_back(real[kRowDigits + geometry_.kernelDigit(axis)]);
            Index tap = cornerOf(taps);
            do {
                Box inside = real;
                for (size_t axis = 0; axis < 3; ++axis) {
                    inside[kRowDigits + geometry_.kernelDigit(axis)] = {tap[axis], tap[axis] + 1};
                    inside[axis + 1] = real[axis + 1].within(
                        geometry_.options().slides[axis].outputsMeeting(tap[axis], {0, geometry_.size()[axis]}));
                }
                set(inside, 0);
            } while (advance(tap, taps, taps.size()));
        }
    });
    return marks;
}

std::optional<Img2colMatrix::Steps> Img2colMatrix::stepsIn(const Window& window) const {
    const int64_t lanes = geometry_.columnShape()[4];
    const std::vector<int64_t> strides = window.strides();
    if (window.mapping.isRowMajor() && window.mapping.partShape() == geometry_.shape()) return Steps{strides[0], lanes};
    // K1, M1, M0, K0, as in FRACTAL_NZ, of which the window holds whole tiles.
    const std::vector<Mapping::Part>& parts = window.mapping.parts();
    const auto isOf = [&](size_t part, size_t axis) { return window.mapping.axesOf(parts[part]) == std::vector{axis}; };
    if (parts.size() == 4 && isOf(0, 1) && isOf(1, 0) && isOf(2, 0) && isOf(3, 1) && window.box[3] == Range{0, lanes} &&
        parts[3].extent == lanes && parts[0].divisor == lanes && parts[1].divisor == parts[2].extent &&
        window.box[2].size() == parts[2].extent)
        return Steps{strides[2], strides[0]};
    return std::nullopt;
}

class Img2colMatrix::Elements final : public Array {
public:
    explicit Elements(const Img2colMatrix& matrix)
        : Array(matrix.input_.dtype, matrix.geometry_.shape()), matrix_(matrix) {}

    Cells read(const Box& box, const Task& /*task*/) const override {
        return {dtype(), matrix_.read(box), matrix_.mark(box, kBorder, kChannelPadding)};
    }
    Effort effortOf(const Box& box) const override { return matrix_.effortOf(box); }
    void fill(const Window& window, std::byte* cells) const override {
        const Box box = window.mapping.cover(window.box);
        if (volumeOf(box) == 0) return;
        if (const auto steps = matrix_.stepsIn(window)) return matrix_.fill(box, *steps, cells, window.stores);
        const Mapping rowMajor = Mapping::rowMajor(shape());
        Plan({rowMajor, box}, window, box).run(cellBytes(dtype()), matrix_.read(box).data(), cells);
    }

private:
    Img2colMatrix matrix_;
};

ArrayPtr Img2colMatrix::elements() const {
    return std::make_shared<Elements>(*this);
}

}  // namespace tilescope
