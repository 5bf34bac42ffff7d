#include "core/tensor/tensor.h"

namespace tilescope {
namespace {

void readNibbles(const ByteSource& bytes, int64_t offset, int64_t count, std::byte* cells) {
    const int64_t lead = offset % 2;
    const int64_t size = ceilDiv(lead + count, 2);
    const Buffer packed(size);
    bytes.read(offset / 2, {packed.data(), static_cast<size_t>(size)});
    for (int64_t i = 0; i < count; ++i)
        cells[i] = packed.data()[(lead + i) / 2] >> ((lead + i) % 2 * 4) & std::byte{0xF};
}

}  // namespace

Buffer Tensor::readWindow(const Box& window) const {
    const int64_t width = cellBytes(dtype);
    Buffer cells(volumeOf(window) * width);
    forEachRun(mapping().partShape(), window, [&](int64_t offset, int64_t done, int64_t count) {
        if (bitsOf(dtype) == 4) return readNibbles(*bytes, offset, count, cells.data() + done);
        bytes->read(offset * width, {cells.data() + done * width, static_cast<size_t>(count * width)});
    });
    bytes->checkUnchanged();
    return cells;
}

Scalar Tensor::cellAt(int64_t offset) const {
    return Scalar::at(dtype, readWindow(cellBox(mapping().partShape().indexAt(offset))).data(), 0);
}

}  // namespace tilescope
