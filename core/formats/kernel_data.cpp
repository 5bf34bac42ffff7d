#include "core/formats/kernel_data.h"

#include <map>

#include "core/formats/dump_schema.h"
#include "core/formats/little_endian.h"

namespace tilescope {
namespace {

constexpr int64_t kMagicAt = 16;
constexpr int64_t kFifoHeadBytes = 56;
constexpr int64_t kBlockHeadBytes = 32;
constexpr int64_t kRecordHeadBytes = 8;

int64_t wordAt(std::string_view bytes, size_t number) {
    return static_cast<int64_t>(littleEndian(bytes, 4 * number, 4));
}

/// A rank, and then eight dims.
std::optional<Shape> shapeAt(std::string_view bytes, size_t number) {
    constexpr int64_t kMostDims = 8;
    const int64_t rank = wordAt(bytes, number);
    if (rank > kMostDims) throw Error("rank {} is past the limit of {}", rank, kMostDims);
    std::vector<int64_t> dims;
    for (int64_t axis = 0; axis < rank; ++axis) dims.push_back(wordAt(bytes, number + 1 + axis));
    return rank == 0 ? std::nullopt : std::optional(Shape(dims));
}

/// Reads records of a tag, a length and that many bytes.
class KernelRecords {
public:
    enum class Form : uint8_t { Fifo, Workspace };

    KernelRecords(const SharedFile& source, Form form, TensorFile& file, const Task& task)
        : source_(source), form_(form), file_(file), task_(task) {}

    void read(Range records, int64_t core) {
        constexpr int64_t kTensorTag = 2;
        constexpr int64_t kShapeTag = 3;
        constexpr int64_t kLongestHead = 64;
        std::string shape;
        while (records.size() > 0) {
            task_.check();
            const std::string head = source_->text(records.begin, kRecordHeadBytes + kLongestHead);
            if (littleEndian(head, 0, kRecordHeadBytes) == 0) return;  // Room that was never used.
            const Range body{records.begin + kRecordHeadBytes, records.begin + kRecordHeadBytes + wordAt(head, 1)};
            if (!records.covers(body)) {
                file_.problem = phrase("it is damaged or cut short: expected {} bytes from byte {} on, found {}",
                                       body.end - records.begin, records.begin, records.size());
                return;
            }
            const std::string fields = head.substr(kRecordHeadBytes, body.size());
            if (wordAt(head, 0) == kShapeTag) shape = fields;
            if (wordAt(head, 0) == kTensorTag) {
                const int64_t desc = wordAt(fields, 2);
                file_.admit(fmt::format("desc{}.{}", desc, occurrences_[desc]++), [&](StoredArray& array) {
                    array.core = core;
                    describe(fields, body, std::exchange(shape, {}), array);
                });
            }
            records.begin = body.end;
        }
    }

private:
    void describe(std::string_view fields, Range body, std::string_view shapeRecord, StoredArray& array) const {
        const bool isFifo = form_ == Form::Fifo;
        const std::optional<DType> dtype = dump::graphTypeOf(wordAt(fields, 1));
        if (!dtype) throw Error("its type {} is none that we read", wordAt(fields, 1));
        array.setType(*dtype);
        const int64_t start = body.begin + (isFifo ? 64 : 24);
        const int64_t stated = isFifo ? wordAt(fields, 15) * 8 / bitsOf(*dtype) : wordAt(fields, 5);
        const int64_t room = body.end - start;
        if (storedBytes(*dtype, stated) > room)
            throw Error("it is damaged or cut short: expected {} bytes from byte {} on, found {}",
                        storedBytes(*dtype, stated), start, room);
        const int64_t count = stated > 0 ? stated : room * 8 / bitsOf(*dtype);

        std::optional<Shape> shape = isFifo ? shapeAt(fields, 5) : std::nullopt;
        if (!shape) shape = shapeAt(shapeRecord, 0);
        // Without a stated size, the record's end may be padding.
        const bool fits = shape && (stated > 0 ? shape->count() == count : shape->count() <= count);
        if (shape && !fits)
            array.warnings.push_back(
                phrase("its recorded shape {} does not fit, so it opens as stored", shape->text()));
        array.shape = fits ? *shape : Shape{count};
        array.bytes = storedBytes(*dtype, array.shape->count());
        array.lieAt(source_, start);
    }

    const SharedFile& source_;
    Form form_;
    TensorFile& file_;
    const Task& task_;
    std::map<int64_t, int64_t> occurrences_;
};

/// Empty unless a core's block starts there.
std::string blockHeadAt(const FileBytes& file, int64_t offset) {
    constexpr uint64_t kBlockMagic = 0x5AA5BCCD;
    std::string head = file.text(offset, kBlockHeadBytes);
    const bool isBlock =
        littleEndian(head, kMagicAt, 4) == kBlockMagic && wordAt(head, 0) >= kBlockHeadBytes + wordAt(head, 3);
    return isBlock ? head : "";
}

/// A core that printed nothing leaves its block without a head. Blocks normally have 1 MiB.
std::optional<int64_t> findFirstBlock(const FileBytes& file, Range workspace) {
    constexpr int64_t kUsualBlock = 1 << 20;
    constexpr int64_t kMostCores = 128;
    for (int64_t at = 0; at < std::min(workspace.size(), kMostCores * kUsualBlock);
         at += std::clamp<int64_t>(at, 1024, kUsualBlock)) {
        if (!blockHeadAt(file, workspace.begin + at).empty()) return workspace.begin + at;
    }
    return std::nullopt;
}

/// Its magic has only two bytes, which raw values may have too.
bool startsLikeFifo(std::string_view head) {
    constexpr uint64_t kFifoMagic = 0xAE86;
    constexpr int64_t kMostCores = 4096;
    return littleEndian(head, kMagicAt, 2) == kFifoMagic && littleEndian(head, kMagicAt + 2, 2) <= 2 &&
           wordAt(head, 1) < kMostCores && wordAt(head, 2) > 0 && wordAt(head, 2) <= kMostCores;
}

}  // namespace

bool addWorkspaceTensors(const SharedFile& source, Range workspace, TensorFile& file, const Task& task) {
    constexpr int64_t kOutOfRoom = 7;
    const std::optional<int64_t> first = findFirstBlock(*source, workspace);
    if (!first) return false;
    KernelRecords records(source, KernelRecords::Form::Workspace, file, task);
    for (int64_t at = *first, length = 0; at < workspace.end; at += length) {
        task.check();
        const std::string head = blockHeadAt(*source, at);
        if (head.empty()) continue;
        length = wordAt(head, 0);
        const Range used{at + kBlockHeadBytes, at + length - wordAt(head, 3)};
        if (!workspace.covers(used))
            file.problem = phrase("the file is cut short: expected {} bytes, found {}", used.end, workspace.end);
        records.read(used.within(workspace), wordAt(head, 1));
        if (wordAt(head, 5) == kOutOfRoom)
            file.warnings.push_back(
                phrase("core {} ran out of room, so its last tensors are missing", wordAt(head, 1)));
    }
    return true;
}

std::optional<TensorFile> readKernelData(const Opening& opening) {
    const SharedFile& source = opening.file;
    TensorFile file{.kind = FileKind::KernelData};
    if (const std::string head = source->text(0, kFifoHeadBytes); startsLikeFifo(head)) {
        KernelRecords(source, KernelRecords::Form::Fifo, file, opening.task)
            .read({kFifoHeadBytes, source->size()}, wordAt(head, 1));
        return file;
    }
    return addWorkspaceTensors(source, {0, source->size()}, file, opening.task) ? std::optional(std::move(file))
                                                                                : std::nullopt;
}

}  // namespace tilescope
