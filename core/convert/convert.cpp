#include "core/convert/convert.h"

#include <map>
#include <mutex>

#include "core/convert/gather.h"

namespace tilescope {
namespace {

/// Packs 4-bit cells. Two pieces may share a byte; its first half waits here for the second.
class NibbleWriter {
public:
    explicit NibbleWriter(ByteSink& sink) : sink_(sink) {}

    void write(int64_t offset, std::span<std::byte> cells) {
        if (offset % 2 != 0) {
            writeHalf(offset++ / 2, cells.front() << 4);
            cells = cells.subspan(1);
        }
        if (cells.size() % 2 != 0) writeHalf((offset + std::ssize(cells)) / 2, cells.back());
        const std::span<std::byte> packed = cells.first(cells.size() / 2);
        for (size_t i = 0; i < packed.size(); ++i) packed[i] = cells[2 * i] | cells[2 * i + 1] << 4;
        sink_.write(offset / 2, packed);
    }

    void finish() {
        for (const auto& [offset, half] : halves_) sink_.write(offset, {&half, 1});
    }

private:
    void writeHalf(int64_t offset, std::byte half) {
        const std::scoped_lock lock(mutex_);
        const auto [other, isFirst] = halves_.emplace(offset, half);
        if (isFirst) return;
        half |= other->second;
        halves_.erase(other);
        sink_.write(offset, {&half, 1});
    }

    ByteSink& sink_;
    std::mutex mutex_;
    std::map<int64_t, std::byte> halves_;
};

/// Casts all but the padding, whose zero bytes are not zero in every type.
CastLosses castWindow(const Window& window, DType from, DType to, Buffer& cells) {
    const int64_t count = volumeOf(window.box);
    const Buffer padding = markPadding(window, 1);
    Buffer result = padding ? Buffer::filled(count * cellBytes(to), 0) : Buffer(count * cellBytes(to));
    const auto next = [&](int64_t start, uint8_t mark) {
        if (!padding) return mark == 0 ? start : count;
        return std::find(padding.as<uint8_t>() + start, padding.as<uint8_t>() + count, mark) - padding.as<uint8_t>();
    };
    CastLosses losses;
    for (int64_t begin = next(0, 0); begin < count;) {
        const int64_t end = next(begin, 1);
        losses += castCells(from, cells.data() + begin * cellBytes(from), to, result.data() + begin * cellBytes(to),
                            end - begin);
        begin = next(end, 0);
    }
    cells = std::move(result);
    return losses;
}

}  // namespace

CastLosses convert(const Producer& source, const Mapping& target, DType dtype, ByteSink& sink, const Task& task,
                   Nibbles nibbles) {
    checkCast(source.dtype, dtype);
    const Shape& parts = target.partShape();
    const Pieces pieces(wholeBox(parts), std::min(pieceCells(source.dtype), pieceCells(dtype)), [&](const Box& window) {
        return transferEffort(parts, window) + source.effortOf(target.cover(window));
    });

    const int64_t width = cellBytes(dtype);
    const bool packs = bitsOf(dtype) == 4 && nibbles == Nibbles::Packed;
    NibbleWriter packer(sink);
    std::mutex mutex;
    CastLosses losses;
    parallelFor(pieces.count(), task, [&](int64_t number) {
        const Window window{target, pieces[number]};
        Buffer cells = source.make(window);
        if (dtype != source.dtype) {
            const CastLosses lost = castWindow(window, source.dtype, dtype, cells);
            const std::scoped_lock lock(mutex);
            losses += lost;
        }
        forEachRun(parts, window.box, [&](int64_t offset, int64_t done, int64_t count) {
            const std::span run(cells.data() + done * width, count * width);
            packs ? packer.write(offset, run) : sink.write(offset * width, run);
        });
    });
    packer.finish();
    return losses;
}

CastLosses convert(const Tensor& source, const Mapping& target, DType dtype, ByteSink& sink, const Task& task,
                   Nibbles nibbles) {
    const Producer producer{source.dtype, [&](const Window& window) { return gatherWindow(source, window); },
                            [&](const Box& logical) {
                                return transferEffort(source.mapping().partShape(),
                                                      source.mapping().footprint(logical));
                            }};
    return convert(producer, target, dtype, sink, task, nibbles);
}

Tensor converted(const Tensor& source, const Layout& target, DType dtype) {
    const auto bytes = std::make_shared<MemoryBytes>(storedBytes(dtype, target.storageShape().count()));
    convert(source, target.mapping(), dtype, *bytes);
    return {dtype, target, bytes};
}

}  // namespace tilescope
