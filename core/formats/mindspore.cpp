#include "core/formats/mindspore.h"

#include <zlib.h>
#include <mutex>

#include "core/base/text.h"
#include "core/formats/limits.h"
#include "core/formats/proto_file.h"

namespace tilescope {
namespace {

/// A large tensor comes in several slices, each with its name and its whole shape.
struct Parameter {
    std::string name;
    std::string type;
    std::vector<int64_t> dims;
    std::vector<Range> slices;

    bool continues(const Parameter& other) const {
        return name == other.name && type == other.type && dims == other.dims;
    }
};

Parameter parameterAt(ProtoFile& proto, Range value) {
    Parameter parameter;
    proto.forEachField(value, [&](const ProtoFile::Field& field) {
        if (field.isMessage(1)) parameter.name = proto.textOf(field);
        if (!field.isMessage(2)) return;
        proto.forEachField(field.bytes, [&](const ProtoFile::Field& part) {
            if (part.number == 1) proto.addDims(part, parameter.dims);
            if (part.isMessage(2)) parameter.type = proto.textOf(part);
            if (part.isMessage(3)) parameter.slices = {part.bytes};
        });
    });
    return parameter;
}

/// The messages of a checkpoint, which are verified once before any values are used.
class CheckpointBody {
public:
    explicit CheckpointBody(SharedFile file) : file_(std::move(file)), size_(file_->size()) {
        constexpr int64_t kTrailerBytes = 17;
        const std::string trailer = file_->text(std::max<int64_t>(size_ - kTrailerBytes, 0), kTrailerBytes);
        if (!trailer.starts_with("crc_num") || size_ < kTrailerBytes) return;
        size_ -= kTrailerBytes;
        checksum_ = 0;
        for (const unsigned char byte : trailer.substr(kTrailerBytes - 4)) checksum_ = *checksum_ << 8 | byte;
    }

    int64_t size() const { return size_; }

    Bytes verified(const Task& task) {
        constexpr int64_t kBlockBytes = 1 << 20;
        const std::scoped_lock lock(mutex_);
        for (; checksum_ && summed_ < size_; summed_ += kBlockBytes) {
            task.check();
            const std::string block = file_->text(summed_, std::min(kBlockBytes, size_ - summed_));
            sum_ = crc32_z(sum_, reinterpret_cast<const Bytef*>(block.data()), block.size());
        }
        if (checksum_ && checksum_ != sum_) throw Error("it is damaged: its checksum does not match");
        return file_;
    }

private:
    SharedFile file_;
    int64_t size_;
    std::optional<uLong> checksum_;
    std::mutex mutex_;
    int64_t summed_ = 0;
    uLong sum_ = 0;
};

void describeParameter(const Parameter& parameter, const std::shared_ptr<CheckpointBody>& body, StoredArray& array) {
    if (parameter.type == "str") throw OnlyText("it holds text");
    if (parameter.type.empty()) throw NoTensors("it is no dense tensor");
    for (const Range& slice : parameter.slices) array.bytes += slice.size();
    // A scalar is written with one axis of size 0.
    array.setShape(parameter.dims == Index{0} && array.bytes > 0 ? Shape() : Shape(parameter.dims));
    const std::optional<DType> dtype = findDType(parameter.type);
    if (!dtype) throw Error("its type {} is none that we read", excerpt(parameter.type));
    array.setType(*dtype);
    if (dtype == DType::Int4 && array.bytes == array.shape->count() && array.bytes > 1) {
        array.setType(DType::Int8);
        array.typeWarning = {translated("its shape counts bytes of two int4 values, so it opens as int8"),
                             {{Setting::Type}, translated("give {} {}"), "int4"}};
    }
    if (const int64_t needed = storedBytes(*array.dtype, array.shape->count()); needed != array.bytes)
        throw Error("{} {} takes {} bytes, found {}", nameOf(*dtype), array.shape->text(), needed, array.bytes);
    array.open = [body, slices = parameter.slices](const Task& task) { return bytesAt(body->verified(task), slices); };
}

}  // namespace

std::optional<TensorFile> readMindSpore(const Opening& opening) {
    if (!opening.hasExtension(".ckpt") || opening.file->text(0, 1) != "\n") return std::nullopt;
    const auto body = std::make_shared<CheckpointBody>(opening.file);
    TensorFile file{.kind = FileKind::MindSpore};
    ProtoFile proto(*opening.file, opening.task);
    std::vector<Parameter> parameters;
    try {
        proto.forEachField({0, body->size()}, [&](const ProtoFile::Field& field) {
            if (!field.isMessage(1)) throw Error("it is damaged or cut short at byte {}", field.bytes.begin);
            Parameter next = parameterAt(proto, field.bytes);
            if (parameters.empty() || !next.continues(parameters.back()) || next.slices.empty()) {
                parameters.push_back(std::move(next));
            } else {
                parameters.back().slices.push_back(next.slices[0]);
            }
            checkTensorCount(parameters.size());
        });
    } catch (const Error& error) {
        file.problem = error.what();
    }
    for (const Parameter& parameter : parameters)
        file.admit(parameter.name, [&](StoredArray& array) { describeParameter(parameter, body, array); });
    return file;
}

}  // namespace tilescope
