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

/// The output positions at which a tap lies inside the image.
Range insideOutputs(const Slide& slide, int64_t tap, int64_t size) {
    const auto firstReaching = [&](int64_t position) {
        return ceilDiv(std::max<int64_t>(position - slide.reach(0, tap), 0), slide.stride);
    };
    return {firstReaching(0), firstReaching(size)};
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
      channelsLast_(MappingBuilder(input_.shape(), input_.layout.axes())
                        .whole('N')
                        .whole('D')
                        .whole('H')
                        .whole('W')
                        .whole('C')
                        .build()),
      padValue_(padValueOf(input_.dtype, options.padValue)) {}

Box Img2colMatrix::reachOf(const Box& digits) const {
    Box reach{digits[0]};
    for (size_t axis = 0; axis < 3; ++axis) {
        const Slide& slide = geometry_.options().slides[axis];
        const Range outs = digits[axis + 1];
        const Range taps = digits[kRowDigits + geometry_.kernelDigit(axis)];
        reach.push_back(Range{slide.reach(outs.begin, taps.begin), slide.reach(outs.end - 1, taps.end - 1) + 1}.within(
            {0, geometry_.size()[axis]}));
    }
    const Range blocks = digits[kRowDigits + geometry_.blockDigit()];
    const int64_t lanes = geometry_.columnShape()[4];
    reach.push_back(
        Range{blocks.begin * lanes + digits[kLaneDigit].begin, (blocks.end - 1) * lanes + digits[kLaneDigit].end}
            .within({0, geometry_.channels()}));
    return reach;
}

Effort Img2colMatrix::effortOfDigits(const Box& digits) const {
    const Box reach = reachOf(digits);
    return Effort{volumeOf(digits), 0} +
           (volumeOf(reach) == 0 ? Effort() : gatherEffort(input_.mapping(), channelsLast_.cover(reach)));
}

Effort Img2colMatrix::effortOf(const Box& box) const {
    Effort total;
    for (const Box& rows : boxesOfRange(geometry_.rowShape(), box[0])) {
        for (const Box& columns : boxesOfRange(geometry_.columnShape(), box[1]))
            total = total + effortOfDigits(joinedBox(rows, columns));
    }
    return total;
}

void Img2colMatrix::forEachBlock(const Box& box, const std::function<void(const Block&)>& visit) const {
    std::vector<int64_t> strides = geometry_.rowShape().strides();
    for (int64_t& stride : strides) stride *= box[1].size();
    std::ranges::copy(geometry_.columnShape().strides(), std::back_inserter(strides));
    for (const Box& rows : boxesOfRange(geometry_.rowShape(), box[0])) {
        for (const Box& columns : boxesOfRange(geometry_.columnShape(), box[1])) {
            // With a long stride or dilation, a small box reaches over much of the input.
            const Pieces pieces(joinedBox(rows, columns), 2 * pieceCells(input_.dtype),
                                [this](const Box& digits) { return effortOfDigits(digits); });
            for (int64_t number = 0; number < pieces.count(); ++number)
                visit({pieces[number], strides, -box[0].begin * box[1].size() - box[1].begin});
        }
    }
}

std::vector<StridedBox> Img2colMatrix::copiesOf(const Block& block, bool inside) const {
    const Box reach = reachOf(block.digits);
    const std::vector<int64_t> from = shapeOf(reach).strides();
    const size_t blockDigit = kRowDigits + geometry_.blockDigit();
    const int64_t lanes = geometry_.columnShape()[4];
    const int64_t wholeBlocks = geometry_.channels() / lanes;

    // One copy for each tap, and for the whole blocks of channels and the last, partial one.
    Box taps;
    for (size_t axis = 0; axis < 3; ++axis) taps.push_back(block.digits[kRowDigits + geometry_.kernelDigit(axis)]);
    taps.push_back({0, 2});
    std::vector<StridedBox> copies;
    Index tap = cornerOf(taps);
    do {
        Box digits = block.digits;
        const bool partial = tap[3] == 1;
        digits[blockDigit] =
            digits[blockDigit].within(partial ? Range{wholeBlocks, wholeBlocks + 1} : Range{0, wholeBlocks});
        if (partial) digits[kLaneDigit] = digits[kLaneDigit].within({0, geometry_.channels() % lanes});
        std::vector<int64_t> steps(digits.size());
        steps[0] = from[0];
        steps[blockDigit] = lanes;
        steps[kLaneDigit] = 1;
        StridedBox copy{-reach[0].begin * from[0] - reach[4].begin, block.origin};
        for (size_t axis = 0; axis < 3; ++axis) {
            const Slide& slide = geometry_.options().slides[axis];
            digits[kRowDigits + geometry_.kernelDigit(axis)] = {tap[axis], tap[axis] + 1};
            if (inside)
                digits[axis + 1] = digits[axis + 1].within(insideOutputs(slide, tap[axis], geometry_.size()[axis]));
            steps[axis + 1] = slide.stride * from[axis + 1];
            copy.from += (slide.reach(0, tap[axis]) - reach[axis + 1].begin) * from[axis + 1];
        }
        for (size_t digit = 0; digit < digits.size(); ++digit) {
            copy.from += digits[digit].begin * steps[digit];
            copy.to += digits[digit].begin * block.strides[digit];
            copy.loops.push_back({digits[digit].size(), inside ? steps[digit] : 0, block.strides[digit]});
        }
        if (!inside) copy.from = 0;
        if (volumeOf(digits) > 0) copies.push_back(std::move(copy));
    } while (advance(tap, taps, taps.size()));
    return copies;
}

Buffer Img2colMatrix::read(const Box& box) const {
    const int64_t width = cellBytes(input_.dtype);
    Buffer cells = Buffer::filled(volumeOf(box) * width, 0);
    forEachBlock(box, [&](const Block& block) {
        if (anyBitSet(padValue_.bytes.data(), width)) {
            for (const StridedBox& fill : copiesOf(block, false))
                copyStrided(fill, width, padValue_.bytes.data(), cells.data());
        }
        const std::vector<StridedBox> copies = copiesOf(block, true);
        if (copies.empty()) return;
        const Buffer reached = gatherWindow(input_, {channelsLast_, reachOf(block.digits)});
        for (const StridedBox& copy : copies) copyStrided(copy, width, reached.data(), cells.data());
    });
    return cells;
}

Buffer Img2colMatrix::mark(const Box& box, uint8_t border, uint8_t channelPadding) const {
    Buffer marks = Buffer::filled(volumeOf(box), channelPadding);
    forEachBlock(box, [&](const Block& block) {
        for (const StridedBox& real : copiesOf(block, false)) fillStrided(real, std::byte{border}, marks.data());
        for (const StridedBox& inside : copiesOf(block, true)) fillStrided(inside, std::byte{0}, marks.data());
    });
    return marks;
}

Producer Img2colMatrix::producer() const {
    const auto make = [matrix = *this, rowMajor = Mapping::rowMajor(geometry_.shape())](const Window& window) {
        const int64_t width = cellBytes(matrix.input_.dtype);
        const Box box = window.mapping.cover(window.box);
        Buffer cells = Buffer::filled(volumeOf(window.box) * width, 0);
        Plan({rowMajor, box}, window, box).run(width, matrix.read(box).data(), cells.data());
        return cells;
    };
    return {input_.dtype, make, [matrix = *this](const Box& box) { return matrix.effortOf(box); }};
}

}  // namespace tilescope
