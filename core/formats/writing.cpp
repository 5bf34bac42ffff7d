#include "core/formats/writing.h"

#include "core/file/spool.h"

namespace tilescope {
namespace {

class SinkFrom final : public ByteSink {
public:
    SinkFrom(ByteSink& sink, int64_t start) : sink_(sink), start_(start) {}
    void write(int64_t offset, std::span<const std::byte> bytes) override { sink_.write(start_ + offset, bytes); }

private:
    ByteSink& sink_;
    int64_t start_;
};

}  // namespace

Shape OutputTensor::packedShape() const {
    const Shape& storage = layout.storageShape();
    if (bitsOf(dtype) != 4) return storage;
    std::vector<int64_t> extents = storage.extents();
    if (extents.empty() || extents.back() % 2 != 0) return {bytes()};
    extents.back() /= 2;
    return Shape(extents);
}

void Writing::writeAt(int64_t offset, std::string_view text) const {
    file.sink().write(offset, std::as_bytes(std::span(text)));
}

void Writing::fillAt(size_t number, int64_t offset) const {
    SinkFrom sink(file.sink(), offset);
    fill(number, sink);
}

Bytes Writing::spooled(size_t number) const {
    // The output's disk must have the room anyway, and the temporary folder often has not.
    return spool(
        tensors[number].bytes(), [&](ByteSink& sink) { fill(number, sink); },
        absolute(file.temporaryPath()).parent_path());
}

}  // namespace tilescope
