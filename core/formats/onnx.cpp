#include "core/formats/onnx.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/base/text.h"
#include "core/formats/fnuz.h"
#include "core/formats/limits.h"
#include "core/formats/proto_file.h"

namespace tilescope {
namespace {

using ProtoField = ProtoFile::Field;

/// By their numbers, from 1.
constexpr std::array kOnnxTypes{
    "float32",     "uint8",           "int8",       "uint16",   "int16",         "int32",
    "int64",       "string",          "bool",       "float16",  "float64",       "uint32",
    "uint64",      "complex64",       "complex128", "bfloat16", "float8_e4m3fn", "float8_e4m3fnuz",
    "float8_e5m2", "float8_e5m2fnuz", "uint4",      "int4",     "float4_e2m1",   "float8_e8m0"};

struct TensorProto {
    enum FieldNumber : uint8_t {
        kDims = 1,
        kDataType = 2,
        kSegment = 3,
        kFloats = 4,
        kInt32s = 5,
        kInt64s = 7,
        kName = 8,
        kRawData = 9,
        kDoubles = 10,
        kUInt64s = 11,
        kExternalData = 13,
    };

    Range message;
    std::string name;
    std::vector<int64_t> dims;
    uint64_t type = 0;
    bool isSegment = false;
    std::optional<Range> raw;
    std::map<std::string, std::string> external;

    void read(ProtoFile& proto) {
        proto.forEachField(message, [&](const ProtoField& field) {
            if (field.number == kDims) proto.addDims(field, dims);
            if (field.number == kDataType) type = field.value;
            if (field.isMessage(kSegment)) isSegment = true;
            if (field.isMessage(kName)) name = proto.textOf(field);
            if (field.isMessage(kRawData)) raw = field.bytes;
            if (!field.isMessage(kExternalData)) return;
            std::array<std::string, 2> entry;
            proto.forEachField(field.bytes,
                               [&](const ProtoField& part) { entry[part.number == 2] = proto.textOf(part); });
            external[entry[0]] = entry[1];
        });
    }

    std::string typeName() const {
        return type >= 1 && type <= kOnnxTypes.size() ? kOnnxTypes[type - 1] : std::to_string(type);
    }
};

void checkValueBytes(int64_t needed, int64_t found) {
    if (found != needed) throw Error("its type and shape take {} bytes, found {}", needed, found);
}

/// A list of floats holds the cells as they are, and one of integers holds each cell in a varint's low bytes.
Bytes cellsOfLists(const FileBytes& file, Range message, int64_t width, int64_t needed, const Task& task) {
    using enum TensorProto::FieldNumber;
    ProtoFile proto(file, task);
    std::string cells;
    proto.forEachField(message, [&](const ProtoField& field) {
        if (field.number == kFloats || field.number == kDoubles)
            cells += file.text(field.bytes.begin, field.bytes.size());
        if (field.number != kInt32s && field.number != kInt64s && field.number != kUInt64s) return;
        proto.forEachVarint(field, [&](uint64_t value) {
            cells.append(reinterpret_cast<const char*>(&value), std::min<int64_t>(width, sizeof value));
        });
    });
    checkValueBytes(needed, std::ssize(cells));
    file.checkUnchanged();
    return bytesOf(cells);
}

class OnnxReader {
public:
    explicit OnnxReader(const Opening& opening) : opening_(opening), proto_(*opening.file, opening.task) {}

    std::optional<TensorFile> read() {
        constexpr uint32_t kGraph = 7;
        constexpr uint64_t kLastType = 64;
        const Range whole{0, opening_.file->size()};
        bool isTensor = false;
        std::optional<Range> graph;
        try {
            // A model has a text in the field where a tensor has its type.
            proto_.forEachField(whole, [&](const ProtoField& field) {
                if (field.number == TensorProto::kDataType) isTensor = field.value > 0 && field.value <= kLastType;
                if (field.isMessage(kGraph)) graph = field.bytes;
            });
        } catch (const Error&) {
            if (isTensor || opening_.hasExtension(".onnx")) throw;
            return std::nullopt;
        }
        if (!isTensor && !graph) return std::nullopt;
        file_.holdsLoneTensor = isTensor;
        isTensor ? addTensor(whole, {}) : addGraph(*graph, 1);
        return std::move(file_);
    }

private:
    void addGraph(Range graph, size_t depth) {
        constexpr uint32_t kNode = 1;
        constexpr uint32_t kInitializer = 5;
        constexpr uint32_t kSparseInitializer = 15;
        checkNesting(depth);
        proto_.forEachField(graph, [&](const ProtoField& field) {
            if (field.isMessage(kNode)) addNode(field.bytes, depth);
            if (field.isMessage(kInitializer)) addTensor(field.bytes, {});
            if (field.isMessage(kSparseInitializer)) addSparse("sparse_initializer");
        });
    }

    /// A constant is known by its node's output, and a branch or a loop has a graph of its own.
    void addNode(Range node, size_t depth) {
        constexpr uint32_t kOutput = 2;
        constexpr uint32_t kAttribute = 5;
        constexpr uint32_t kTensor = 5;
        constexpr uint32_t kSubgraph = 6;
        constexpr uint32_t kSparseTensor = 22;
        std::string output;
        proto_.forEachField(node, [&](const ProtoField& field) {
            if (field.isMessage(kOutput) && output.empty()) output = proto_.textOf(field);
            if (!field.isMessage(kAttribute)) return;
            proto_.forEachField(field.bytes, [&](const ProtoField& value) {
                if (value.isMessage(kTensor)) addTensor(value.bytes, output);
                if (value.isMessage(kSubgraph)) addGraph(value.bytes, depth + 1);
                if (value.isMessage(kSparseTensor)) addSparse(output);
            });
        });
    }

    void addSparse(const std::string& name) {
        file_.admit(name, [](StoredArray&) { throw NoTensors("it is no dense tensor"); });
    }

    void addTensor(Range message, const std::string& name) {
        TensorProto tensor{message};
        tensor.read(proto_);
        file_.admit(!name.empty()          ? name
                    : !tensor.name.empty() ? tensor.name
                                           : opening_.stem(),
                    [&](StoredArray& array) { describe(tensor, array); });
    }

    void describe(const TensorProto& tensor, StoredArray& array) {
        if (tensor.typeName() == "string") throw OnlyText("it holds text");
        array.setShape(Shape(tensor.dims));
        const std::optional<Fnuz> fnuz = Fnuz::named(tensor.typeName());
        const std::optional<DType> dtype = fnuz ? DType::UInt8 : findDType(tensor.typeName());
        if (!dtype) throw Error("its type {} is none that we read", excerpt(tensor.typeName()));
        if (tensor.isSegment) throw Error("it is only a segment of a tensor");
        array.setType(*dtype);
        array.bytes = storedBytes(*dtype, array.shape->count());
        if (tensor.raw) {
            checkValueBytes(array.bytes, tensor.raw->size());
            array.lieAt(opening_.file, tensor.raw->begin);
        } else if (tensor.external.contains("location")) {
            pointAtExternal(tensor.external, array);
        } else {
            array.open = [file = opening_.file, message = tensor.message, width = cellBytes(*dtype),
                          needed = array.bytes](const Task& task) {
                return cellsOfLists(*file, message, width, needed, task);
            };
        }
        if (fnuz) fnuz->widen(array);
    }

    void pointAtExternal(const std::map<std::string, std::string>& where, StoredArray& array) {
        const Path path = opening_.beside(where.at("location"));
        file_.touch(path);
        if (where.contains("length")) checkValueBytes(array.bytes, requireCount(where.at("length")));
        const int64_t offset =
            where.contains("offset") ? std::min(requireCount(where.at("offset")), 16 * kMaxElements) : 0;
        // A model may have a file for each tensor, and they cannot all stay open.
        array.lieAt(std::make_shared<FileBytes>(path), offset);
        array.open = [path, offset, stamp = file_.companions.at(path)](const Task&) {
            const auto data = std::make_shared<FileBytes>(path);
            if (data->stamp() != stamp) throw changedWhileRead().about(path.string());
            return bytesFrom(data, offset);
        };
    }

    const Opening& opening_;
    ProtoFile proto_;
    TensorFile file_{.kind = FileKind::Onnx};
};

}  // namespace

std::optional<TensorFile> readOnnx(const Opening& opening) {
    return opening.hasExtension(".onnx .pb") ? OnnxReader(opening).read() : std::nullopt;
}

}  // namespace tilescope
