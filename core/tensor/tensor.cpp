#include "core/tensor/tensor.h"
#include "core/base/vector_move.h"

namespace tilescope {
namespace {

void readNibbles(const ByteSource& bytes, int64_t offset, int64_t count, std::byte* cells) {
    const int64_t lead = offset % 2;
    const int64_t size = ceilDiv(lead + count, 2);
    Buffer copy;
    const std::byte* packed = nullptr;
    if (std::ssize(bytes.resident()) >= offset / 2 + size) {
        packed = &bytes.resident()[offset / 2];
    } else {
        copy = Buffer(size);
        bytes.read(offset / 2, {copy.data(), static_cast<size_t>(size)});
        packed = copy.data();
    }
    if (lead != 0) cells[0] = packed[0] >> 4;
    kernels::unpackNibbles(packed + lead, (count - lead) / 2, cells + lead);
    if ((count - lead) % 2 != 0) cells[count - 1] = packed[size - 1] & std::byte{0xF};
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
