#include "core/tensor/tensor.h"
#include "core/base/vector_move.h"
#include "core/tensor/swizzled_run.h"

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
    if (Buffer cells = mapping().swizzle() ? Buffer() : bytes->computeBox(dtype, mapping().partShape(), window))
        return cells;
    const int64_t width = cellBytes(dtype);
    Buffer cells(volumeOf(window) * width);
    const MoveCells read = [&](int64_t offset, int64_t count, std::byte* into) {
        if (bitsOf(dtype) == 4) return readNibbles(*bytes, offset, count, into);
        bytes->read(offset * width, {into, static_cast<size_t>(count * width)});
    };
    forEachRun(mapping().partShape(), window, [&](int64_t offset, int64_t done, int64_t count) {
        readSwizzled(mapping().swizzle(), {offset, offset + count}, width, cells.data() + done * width, read);
    });
    bytes->checkUnchanged();
    return cells;
}

Effort Tensor::effortOfWindow(const Box& window) const {
    const std::optional<Effort> computing = bytes ? bytes->effortOfBox(mapping().partShape(), window) : std::nullopt;
    return computing ? *computing : transferEffort(mapping().partShape(), window);
}

Scalar Tensor::cellAt(int64_t offset) const {
    return Scalar::at(dtype, readWindow(cellBox(mapping().partShape().indexAt(mapping().swizzle()(offset)))).data(), 0);
}

}  // namespace tilescope
