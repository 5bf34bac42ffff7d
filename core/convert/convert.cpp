#include "core/convert/convert.h"

#include <array>
#include <map>
#include <mutex>

#include "core/base/vector_move.h"
#include "core/convert/gather.h"
#include "core/tensor/swizzled_run.h"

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
        std::array<std::byte, 8192> packed;
        for (int64_t done = 0, count = std::ssize(cells) / 2; done < count; done += std::ssize(packed)) {
            const std::span part = std::span(packed).first(std::min(std::ssize(packed), count - done));
            kernels::packNibbles(&cells[2 * done], std::ssize(part), part.data());
            sink_.write(offset / 2 + done, part);
        }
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

Box relativeTo(const Box& whole, Box part) {
    for (size_t i = 0; i < part.size(); ++i) part[i] = {part[i].begin - whole[i].begin, part[i].end - whole[i].begin};
    return part;
}

/// One conversion, at two sizes. A piece is what one thread reads and rearranges within its cache. A batch is many
/// pieces side by side in memory, so that short runs of the source can leave in long runs of the target.
class Conversion {
public:
    Conversion(const Array& source, const Mapping& target, DType dtype)
        : source_(source),
          target_(target),
          dtype_(dtype),
          width_(cellBytes(dtype)),
          pieceCells_(std::min(pieceCells(source.dtype()), pieceCells(dtype))) {}

    const CastLosses& losses() const { return losses_; }

    /// Fills memory with a box of the target's parts, row-major.
    void fill(const Box& box, std::byte* cells, const Task& task) {
        const Shape frame = shapeOf(box);
        const bool casts = dtype_ != source_.dtype();
        // Where there is much padding, the elements follow the zeros while those are still in the cache.
        const bool streams = frame.count() * width_ >= kBeyondCaches &&
                             (casts || 4 * target_.paddingCount() <= target_.partShape().count());
        // A piece that passes through no buffer need not fit the cache, and a larger one saves plans.
        const bool isBuffered = casts || !streams || (source_.stored() != nullptr && !isResident(*source_.stored()));
        const Pieces pieces(box, isBuffered ? pieceCells_ : 8 * pieceCells_, [&](const Box& piece) {
            constexpr int64_t kMemoryRunsPerRead = 16;
            const Effort writing = transferEffort(frame, relativeTo(box, piece));
            return Effort{writing.cells, writing.runs / kMemoryRunsPerRead} + readingEffort(piece);
        });
        const Stores stores = streams ? Stores::Streamed : Stores::Cached;
        parallelFor(pieces.count(), task, [&](int64_t number) {
            const Box piece = pieces[number];
            if (casts) return copyBox(cast(piece).data(), piece, cells, box, width_, stores);
            gather({target_, piece, frame, stores}, cells + frame.offsetOf(cornerOf(relativeTo(box, piece))) * width_);
        });
    }

    /// The boxes in which it goes to a sink. A file takes one write at a time, and a write costs as much as several
    /// reads. Its batches are therefore larger than the cache, and long in the target.
    Pieces batches(bool isFile) const {
        constexpr int64_t kReadsPerWrite = 4;
        constexpr int64_t kFewestBatches = 16;
        const Shape& parts = target_.partShape();
        const int64_t most = std::clamp(parts.count() / kFewestBatches, pieceCells_, (isFile ? 4 : 1) * pieceCells_);
        return {wholeBox(parts), most, [&](const Box& box) {
                    const Effort writing = transferEffort(parts, box);
                    return Effort{writing.cells, writing.runs * (isFile ? kReadsPerWrite : 1)} +
                           readingEffort(box).holding(0);
                }};
    }

private:
    Effort readingEffort(const Box& window) const {
        // A tensor fills the window directly, with no buffer of its own in between.
        const Tensor* stored = source_.stored();
        const Box logical = target_.cover(window);
        return stored != nullptr ? stored->effortOfWindow(stored->mapping().footprint(logical))
                                 : source_.effortOf(logical);
    }

    void gather(const Window& window, std::byte* cells) const {
        clearPadding(window, cellBytes(source_.dtype()), cells);
        source_.fill(window, cells);
    }

    Buffer cast(const Box& piece) {
        const Window window{target_, piece};
        Buffer cells(volumeOf(piece) * cellBytes(source_.dtype()));
        gather(window, cells.data());
        const CastLosses lost = castWindow(window, source_.dtype(), dtype_, cells);
        const std::scoped_lock lock(mutex_);
        losses_ += lost;
        return cells;
    }

    const Array& source_;
    const Mapping& target_;
    DType dtype_;
    int64_t width_;
    int64_t pieceCells_;
    std::mutex mutex_;
    CastLosses losses_;
};

}  // namespace

CastLosses convert(const Array& source, const Mapping& target, DType dtype, ByteSink& sink, const Task& task,
                   Nibbles nibbles) {
    checkCast(source.dtype(), dtype);
    Conversion conversion(source, target, dtype);
    const Shape& parts = target.partShape();
    const int64_t width = cellBytes(dtype);
    const bool packs = bitsOf(dtype) == 4 && nibbles == Nibbles::Packed;
    const bool isFile = sink.inPlace().empty();
    if (!isFile && !packs && !target.swizzle() && std::ssize(sink.inPlace()) >= parts.count() * width) {
        conversion.fill(wholeBox(parts), sink.inPlace().data(), task);
        return conversion.losses();
    }

    NibbleWriter packer(sink);
    const MoveCells write = [&](int64_t offset, int64_t count, std::byte* cells) {
        const std::span run(cells, count * width);
        packs ? packer.write(offset, run) : sink.write(offset * width, run);
    };
    const Pieces batches = conversion.batches(isFile);
    std::mutex turn;
    const auto writeBatch = [&](int64_t number) {
        const Box box = batches[number];
        const Buffer cells(volumeOf(box) * width);
        conversion.fill(box, cells.data(), {task.cancelled});
        // Threads that wrote at once would only wait for each other, and then all gather while the file is idle.
        const auto lock = isFile && !target.swizzle() ? std::unique_lock(turn) : std::unique_lock<std::mutex>();
        forEachRun(parts, box, [&](int64_t offset, int64_t done, int64_t count) {
            writeSwizzled(target.swizzle(), {offset, offset + count}, width, cells.data() + done * width, write);
        });
    };
    // One batch is written while the next ones are filled. Further threads help with the filling.
    constexpr int64_t kBatchesAtOnce = 4;
    parallelFor(batches.count(), task, writeBatch, isFile ? kBatchesAtOnce : batches.count());
    packer.finish();
    return conversion.losses();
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
