#include "core/formats/hdf5_unpacking.h"

#include <algorithm>

#include "core/base/language.h"
#include "core/base/pieces.h"
#include "core/file/spool.h"

namespace tilescope::h5 {
namespace {

/// Whole chunks, and enough of them to make a call worthwhile.
Shape unpackingBlock(hid_t dataset, const Shape& shape, int64_t width) {
    constexpr int64_t kBlockBytes = int64_t{8} << 20;
    constexpr int64_t kMostChunks = 1024;  // The library keeps kilobytes for each chunk of a read.
    std::vector<hsize_t> chunk(shape.rank(), 1);
    const Handle creation(H5Dget_create_plist(dataset), translatable("read a dataset's chunks"));
    const bool chunked = H5Pget_layout(*creation) == H5D_CHUNKED;
    if (chunked) H5Pget_chunk(*creation, static_cast<int>(chunk.size()), chunk.data());
    std::vector<int64_t> block(chunk.begin(), chunk.end());
    if (Shape(block).count() == 0) throw Error("it is damaged: its chunks are empty");
    int64_t room = kBlockBytes / width / Shape(block).count();
    if (chunked) room = std::min(room, kMostChunks);
    for (size_t axis = shape.rank(); axis-- > 0 && room > 1;) {
        const int64_t chunks = std::clamp<int64_t>(ceilDiv(shape[axis], block[axis]), 1, room);
        block[axis] *= chunks;
        room /= chunks;
    }
    return Shape(block);
}

Handle typeInMemory(hid_t stored, const CellType& cells) {
    if (!cells.needsConverting) return {H5Tcopy(stored), translatable("read the dataset's type")};
    const Element element = elementOf(stored);
    Handle number = fileTypeOf(*cells.dtype);
    if (element.extents.empty()) return number;
    const std::vector<hsize_t> dims(element.extents.begin(), element.extents.end());
    return {H5Tarray_create2(*number, dims.size(), dims.data()), translatable("read the dataset's type")};
}

/// Runs in the child, and sends the share that is done after each block.
void readBlocks(hid_t file, const Dataset& listed, ByteSink& sink, int64_t base, const ChildProcess::Line& line) {
    constexpr int64_t kSlowestBytesPerMillisecond = 1000;
    const Handle dataset(H5Oopen_by_addr(file, listed.address), translatable("open the dataset"));
    const Handle type =
        typeInMemory(*Handle(H5Dget_type(*dataset), translatable("read the dataset's type")), listed.cells);
    const auto width = static_cast<int64_t>(H5Tget_size(*type));
    const Shape shape = shapeOfDataset(*dataset).value_or(Shape());
    if (shape.count() * width != storedBytes(listed.cells.dtype.value_or(DType::UInt8), Shape(*listed.extents).count()))
        throw changedWhileRead();
    if (shape.count() == 0) return;
    const Handle space(H5Dget_space(*dataset), translatable("read a dataset's shape"));
    const Shape block = unpackingBlock(*dataset, shape, width);
    const Pieces blocks(wholeBox(shape), block);
    std::vector<std::byte> cells;
    for (int64_t number = 0; number < blocks.count(); ++number) {
        ChildProcess::Line::allow(kTimeForOneCall +
                                  std::chrono::milliseconds(block.count() * width / kSlowestBytesPerMillisecond));
        const Box box = blocks[number];
        const Index corner = cornerOf(box);
        const Shape size = shapeOf(box);
        const std::vector<hsize_t> start(corner.begin(), corner.end());
        const std::vector<hsize_t> count(size.extents().begin(), size.extents().end());
        if (!box.empty())
            check(H5Sselect_hyperslab(*space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr),
                  translatable("read the values"));
        // The library leaves unwritten chunks untouched if the dataset has no fill value.
        cells.assign(size.count() * width, std::byte{0});
        check(H5Dread(*dataset, *type, *dataspace(size), *space, H5P_DEFAULT, cells.data()),
              translatable("read the values"));
        forEachRun(shape, box, [&](int64_t offset, int64_t done, int64_t length) {
            sink.write(base + offset * width, std::span(cells).subspan(done * width, length * width));
        });
        line.send(std::to_string((number + 1) * 1000 / blocks.count()));
    }
}

}  // namespace

size_t Unpacker::add(const Dataset& dataset, int64_t bytes) {
    constexpr int64_t kBatchBytes = int64_t{1} << 20;
    constexpr size_t kBatchCount = 1024;
    if (batches_.empty() || batches_.back().count == kBatchCount || batches_.back().bytes + bytes > kBatchBytes ||
        items_.back().dataset.file != dataset.file) {
        batches_.push_back({items_.size()});
    }
    Batch& batch = batches_.back();
    items_.push_back({dataset, bytes, batches_.size() - 1, batch.bytes});
    ++batch.count;
    batch.bytes += bytes;
    return items_.size() - 1;
}

Bytes Unpacker::unpack(std::span<const Item> items, const Task& task) {
    const int64_t start = items.front().offset;
    return spool(items.back().offset + items.back().bytes - start, [&](ByteSink& sink) {
        try {
            const auto child = isolated([&](const ChildProcess::Line& line) {
                const Handle file = openFile(items.front().dataset.file);
                const Path home = std::filesystem::current_path();
                for (const Item& item : items) {
                    std::filesystem::current_path(home / item.dataset.folder);
                    readBlocks(*file, item.dataset, sink, item.offset - start, line);
                }
            });
            while (const auto thousandths = child->receive(task)) task.report(std::stoi(*thousandths) / 1000.0);
        } catch (const ChildProcess::Died& death) {
            throw Error("{}", damageFrom(death));
        }
    });
}

Bytes Unpacker::values(size_t number, const Task& task) {
    const Item& item = items_[number];
    Batch& batch = batches_[item.batch];
    if (const std::scoped_lock lock(mutex_); batch.count > 1 && !batch.damaged) {
        try {
            if (!lastBatch_.second || lastBatch_.first != item.batch)
                lastBatch_ = {item.batch,
                              unpack(std::span(items_).subspan(batch.first, batch.count), {task.cancelled})};
            return bytesFrom(lastBatch_.second, item.offset);
        } catch (const Error&) {
            batch.damaged = true;  // It may be a neighbour's fault.
        }
    }
    return unpack({&item, 1}, task);
}

}  // namespace tilescope::h5
