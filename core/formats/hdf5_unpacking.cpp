#include "core/formats/hdf5_unpacking.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/language.h"
#include "core/base/pieces.h"
#include "core/file/spool.h"
#include "core/formats/hdf5_isolation.h"
#include "core/formats/little_endian.h"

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

/// Runs of bytes on their way from the child to its parent. A message holds some, each behind its offset and length.
class Shipment {
public:
    explicit Shipment(const ChildProcess::Line& line) : line_(line) {}

    void add(int64_t offset, std::string_view bytes) {
        constexpr size_t kMessageBytes = 128 << 10;
        for (size_t done = 0; done < bytes.size(); done += kMessageBytes) {
            const std::string_view part = bytes.substr(done, kMessageBytes);
            const std::array<uint64_t, 2> head{offset + done, part.size()};
            message_.append(reinterpret_cast<const char*>(head.data()), sizeof head).append(part);
            if (message_.size() >= kMessageBytes) flush();
        }
    }
    void flush() {
        line_.send(message_);
        message_.clear();
    }

    /// Returns how many bytes it wrote. The library may have spoilt the child's memory, so nothing is taken on trust.
    static int64_t deliver(std::string_view message, ByteSink& sink, int64_t size) {
        constexpr size_t kHeadBytes = 16;
        int64_t written = 0;
        while (message.size() >= kHeadBytes) {
            const int64_t offset = boundedSize(littleEndian(message, 0, 8));
            const std::string_view part = message.substr(kHeadBytes, littleEndian(message, 8, 8));
            if (offset > size - std::ssize(part)) throw ChildProcess::Died("{}", translated("crashed"));
            sink.write(offset, std::as_bytes(std::span(part)));
            written += std::ssize(part);
            message.remove_prefix(kHeadBytes + part.size());
        }
        return written;
    }

private:
    const ChildProcess::Line& line_;
    std::string message_;
};

void readBlocks(hid_t file, const Dataset& listed, int64_t base, Shipment& shipment) {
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
    std::string cells;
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
        cells.assign(size.count() * width, '\0');
        check(H5Dread(*dataset, *type, *dataspace(size), *space, H5P_DEFAULT, cells.data()),
              translatable("read the values"));
        forEachRun(shape, box, [&](int64_t offset, int64_t done, int64_t length) {
            shipment.add(base + offset * width, std::string_view(cells).substr(done * width, length * width));
        });
    }
}

}  // namespace

void unpackInChild(const nlohmann::json& order, const ChildProcess::Line& line) {
    const Handle file = openFile(unpacked(order[0]["dataset"]).file);
    const Path home = std::filesystem::current_path();
    Shipment shipment(line);
    for (const nlohmann::json& item : order) {
        const Dataset dataset = unpacked(item["dataset"]);
        std::filesystem::current_path(home / dataset.folder);
        readBlocks(*file, dataset, item["offset"], shipment);
    }
    shipment.flush();
}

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
    const int64_t size = items.back().offset + items.back().bytes - start;
    nlohmann::json order;
    for (const Item& item : items)
        order.push_back({{"dataset", packed(item.dataset)}, {"offset", item.offset - start}});
    return spool(size, [&](ByteSink& sink) {
        try {
            const auto child = isolated(Errand::Unpack, order);
            for (int64_t done = 0; const auto message = child->receive(task);) {
                done += Shipment::deliver(*message, sink, size);
                task.report(static_cast<double>(done) / static_cast<double>(std::max<int64_t>(size, 1)));
            }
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
