#include "core/convert/convert.h"

#include <map>
#include <mutex>

#include "core/base/vector_move.h"
#include "core/convert/gather.h"
#include "core/tensor/swizzled_run.h"

namespace tilescope {
namespace {

/// Into a file, larger pieces save system calls. Into memory a piece should stay in the cache, unless it streams past
/// it and only its plan costs anything.
int64_t mostCells(int64_t usual, ByteSink& sink, bool streams) {
    if (sink.inPlace().empty()) return 2 * usual;
    return streams ? 8 * usual : usual / 2;
}

/// A file takes one write at a time, so a run costs more there than it does to read.
Effort writingEffort(const Shape& parts, const Box& window, bool isFile) {
    constexpr int64_t kReadsPerWrite = 4;
    const Effort effort = transferEffort(parts, window);
    return {effort.cells, effort.runs * (isFile ? kReadsPerWrite : 1)};
}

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
        const Buffer packed(std::ssize(cells) / 2);
        kernels::packNibbles(cells.data(), std::ssize(cells) / 2, packed.data());
        sink_.write(offset / 2, {packed.data(), cells.size() / 2});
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

/// Leaves the padding as zero bytes, which are the value 0 in every type but e8m0.
CastLosses castWindow(const Window& window, DType from, DType to, Buffer& cells) {
    const int64_t count = volumeOf(window.box);
    const Buffer padding = from == DType::Float8E8M0 || to == DType::Float8E8M0 ? markPadding(window, 1) : Buffer();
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

CastLosses convert(const Array& source, const Mapping& target, DType dtype, ByteSink& sink, const Task& task,
                   Nibbles nibbles) {
    checkCast(source.dtype(), dtype);
    const Shape& parts = target.partShape();
    const int64_t width = cellBytes(dtype);
    const bool isFile = sink.inPlace().empty();
    const bool packs = bitsOf(dtype) == 4 && nibbles == Nibbles::Packed;
    const bool inPlace =
        dtype == source.dtype() && !packs && !target.swizzle() && std::ssize(sink.inPlace()) >= parts.count() * width;
    // Where there is much padding, the elements follow the zeros while those are still in the cache.
    const bool streams =
        inPlace && 4 * target.paddingCount() <= parts.count() && std::ssize(sink.inPlace()) >= kBeyondCaches;
    const int64_t most = mostCells(std::min(pieceCells(source.dtype()), pieceCells(dtype)), sink, streams);
    const Pieces pieces(wholeBox(parts), most, [&](const Box& window) {
        // A tensor fills the window directly, with no buffer of its own in between.
        const Tensor* stored = source.stored();
        const Box logical = target.cover(window);
        return writingEffort(parts, window, isFile) +
               (stored != nullptr ? stored->effortOfWindow(stored->mapping().footprint(logical))
                                  : source.effortOf(logical));
    });
    NibbleWriter packer(sink);
    const MoveCells write = [&](int64_t offset, int64_t count, std::byte* cells) {
        const std::span run(cells, count * width);
        packs ? packer.write(offset, run) : sink.write(offset * width, run);
    };
    std::mutex mutex;
    std::mutex turn;
    CastLosses losses;
    parallelFor(pieces.count(), task, [&](int64_t number) {
        Window window{target, pieces[number]};
        const auto fill = [&](std::byte* cells) {
            clearPadding(window, cellBytes(source.dtype()), cells);
            source.fill(window, cells);
        };
        if (inPlace) {
            window.frame = parts;
            if (streams) window.stores = Stores::Streamed;
            return fill(sink.inPlace().data() + parts.offsetOf(cornerOf(window.box)) * width);
        }
        Buffer cells(volumeOf(window.box) * cellBytes(source.dtype()));
        fill(cells.data());
        if (dtype != source.dtype()) {
            const CastLosses lost = castWindow(window, source.dtype(), dtype, cells);
            const std::scoped_lock lock(mutex);
            losses += lost;
        }
        // Threads that wrote at once would only wait for each other, and then all gather while the file is idle.
        const auto lock = isFile && !target.swizzle() ? std::unique_lock(turn) : std::unique_lock<std::mutex>();
        forEachRun(parts, window.box, [&](int64_t offset, int64_t done, int64_t count) {
            writeSwizzled(target.swizzle(), {offset, offset + count}, width, cells.data() + done * width, write);
        });
    });
    packer.finish();
    return losses;
}

CastLosses convert(const Tensor& source, const Mapping& target, DType dtype, ByteSink& sink, const Task& task,
                   Nibbles nibbles) {
    return convert(*elementsOf(source), target, dtype, sink, task, nibbles);
}

Tensor converted(const Tensor& source, const Layout& target, DType dtype) {
    const auto bytes = std::make_shared<MemoryBytes>(storedBytes(dtype, target.storageShape().count()));
    convert(source, target.mapping(), dtype, *bytes);
    return {dtype, target, bytes};
}

}  // namespace tilescope
