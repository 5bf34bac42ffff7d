#include "core/formats/dump_writer.h"

#include <protozero/pbf_writer.hpp>

#include "core/formats/dump_schema.h"

namespace tilescope {
namespace {

using protozero::pbf_writer;

void addShape(pbf_writer& entry, uint32_t field, const Shape& shape) {
    std::string message;
    pbf_writer(message).add_packed_int64(dump::kShapeDim, shape.extents().begin(), shape.extents().end());
    entry.add_message(field, message);
}

void addTensor(pbf_writer& header, const dump::EntrySchema& schema, const Tensor& tensor, std::string& payloads) {
    const Layout& layout = tensor.layout;
    std::string payload(storedBytes(tensor.dtype, layout.storageShape().count()), '\0');
    tensor.bytes->read(0, std::as_writable_bytes(std::span(payload)));
    payloads += payload;

    pbf_writer entry(header, schema.field);
    entry.add_uint64(schema.dataType, dump::codeOf(tensor.dtype));
    entry.add_uint64(schema.format, dump::codeOf(layout.format()));
    addShape(entry, schema.shape, layout.storageShape());
    addShape(entry, schema.originalShape, layout.shape());
    entry.add_uint64(schema.size, payload.size());
    entry.add_int64(schema.groups, layout.tiling().groups);
    if (schema.originalOp != 0) {
        pbf_writer(entry, schema.originalOp)
            .add_uint64(dump::kOriginalFormat, dump::codeOf(Format(layout.axes().origin())));
    }
}

}  // namespace

std::string encodeDump(const std::string& operatorName, const std::vector<Tensor>& inputs,
                       const std::vector<Tensor>& outputs) {
    std::string message;
    std::string payloads;
    pbf_writer header(message);
    header.add_string(dump::kVersion, "2.0");
    header.add_string(dump::kOperatorName, operatorName);
    for (const Tensor& input : inputs) addTensor(header, dump::kInputs, input, payloads);
    for (const Tensor& output : outputs) addTensor(header, dump::kOutputs, output, payloads);
    const uint64_t length = message.size();
    return std::string(reinterpret_cast<const char*>(&length), sizeof length) + message + payloads;
}

}  // namespace tilescope
