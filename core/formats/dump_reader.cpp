#include "core/formats/dump_reader.h"

#include <protozero/pbf_reader.hpp>

#include <algorithm>
#include <array>

#include "core/base/box.h"
#include "core/base/language.h"
#include "core/formats/dump_name.h"
#include "core/formats/dump_schema.h"
#include "core/formats/dump_slicing.h"
#include "core/formats/kernel_data.h"
#include "core/formats/limits.h"
#include "core/formats/little_endian.h"

namespace tilescope {
namespace {

using Dims = std::vector<int64_t>;
using protozero::pbf_reader;
using protozero::pbf_wire_type;

constexpr int64_t kLengthBytes = 8;
/// In the order of their payloads.
constexpr std::array kSchemas{dump::kInputs, dump::kOutputs, dump::kBuffers, dump::kWorkspaces};

struct Entry {
    uint64_t dataType = 0;
    uint64_t format = 0;
    uint64_t size = 0;
    uint64_t groups = 0;
    bool hasAddress = false;
    std::optional<Dims> shape;
    std::optional<Dims> originalShape;
    std::optional<uint64_t> originalFormat;
    std::string originalName;
    uint32_t originalOutput = 0;
    Range data;  ///< Within the header.
};

struct Header {
    std::string version;
    std::string operatorName;
    std::string slicing;  ///< The first attribute.
    std::array<std::vector<Entry>, kSchemas.size()> entries;

    bool hasTensors() const { return !entries[0].empty() || !entries[1].empty(); }
};

// protozero only asserts a field's wire type, and any bytes may come here.
uint64_t number(pbf_reader& message) {
    if (message.wire_type() != pbf_wire_type::varint) throw protozero::unknown_pbf_wire_type_exception();
    return message.get_uint64();
}

protozero::data_view view(pbf_reader& message) {
    if (message.wire_type() != pbf_wire_type::length_delimited) throw protozero::unknown_pbf_wire_type_exception();
    return message.get_view();
}

Dims parseShape(pbf_reader message) {
    Dims dims;
    const auto add = [&](uint64_t dim) {
        if (dims.size() <= 2 * kMaxRank) dims.push_back(static_cast<int64_t>(dim));
    };
    while (message.next(dump::kShapeDim)) {
        if (message.wire_type() != pbf_wire_type::length_delimited) {
            add(number(message));
            continue;
        }
        for (const uint64_t dim : message.get_packed_uint64()) add(dim);
    }
    return dims;
}

void parseOriginal(pbf_reader message, Entry& entry) {
    entry.originalFormat = 0;
    while (message.next()) {
        if (message.tag() == dump::kOriginalFormat) {
            entry.originalFormat = number(message);
        } else if (message.tag() == dump::kOriginalName) {
            entry.originalName = view(message).to_string();
        } else if (message.tag() == dump::kOriginalOutput) {
            entry.originalOutput = static_cast<uint32_t>(number(message));
        } else {
            message.skip();
        }
    }
}

Entry parseEntry(pbf_reader message, const dump::EntrySchema& schema, const char* headerStart) {
    Entry entry;
    while (message.next()) {
        const uint32_t field = message.tag();
        if (field == schema.dataType) {
            entry.dataType = number(message);
        } else if (field == schema.format) {
            entry.format = number(message);
        } else if (field == schema.size) {
            entry.size = number(message);
        } else if (field == schema.groups) {
            entry.groups = number(message);
        } else if (field == schema.address && message.wire_type() == pbf_wire_type::varint) {
            entry.hasAddress = number(message) != 0;
        } else if (field == schema.shape) {
            entry.shape = parseShape(pbf_reader(view(message)));
        } else if (field == schema.originalShape) {
            entry.originalShape = parseShape(pbf_reader(view(message)));
        } else if (field == schema.originalOp) {
            parseOriginal(pbf_reader(view(message)), entry);
        } else if (field == schema.data) {
            const protozero::data_view data = view(message);
            entry.data = {data.data() - headerStart, data.data() + data.size() - headerStart};
        } else {
            message.skip();
        }
    }
    return entry;
}

std::optional<Header> parseHeader(const std::string& bytes) {
    Header header;
    size_t count = 0;
    try {
        for (pbf_reader message(bytes); message.next();) {
            const auto* schema = std::ranges::find(kSchemas, message.tag(), &dump::EntrySchema::field);
            if (schema != kSchemas.end()) {
                checkTensorCount(++count);
                header.entries[schema - kSchemas.begin()].push_back(
                    parseEntry(pbf_reader(view(message)), *schema, bytes.data()));
            } else if (message.tag() == dump::kOperatorName) {
                header.operatorName = view(message).to_string();
            } else if (message.tag() == dump::kVersion) {
                header.version = view(message).to_string();
            } else if (message.tag() == dump::kAttribute && header.slicing.empty()) {
                if (pbf_reader attribute(view(message)); attribute.next(dump::kAttributeValue))
                    header.slicing = view(attribute).to_string();
            } else {
                message.skip();
            }
        }
    } catch (const protozero::exception&) {
        return std::nullopt;
    }

    return header;
}

std::optional<Origin> originOf(std::optional<uint64_t> formatCode) {
    const auto format = formatCode ? dump::formatOf(*formatCode & 0xFF) : std::nullopt;
    return format && format->plain() ? std::optional((*format)->home) : std::nullopt;
}

std::vector<Origin> originsOfOutputs(const std::vector<Entry>& outputs) {
    std::vector<Origin> origins;
    for (const Entry& output : outputs) {
        const auto origin = originOf(output.originalFormat);
        if (origin && std::ranges::count(origins, *origin) == 0) origins.push_back(*origin);
    }
    return origins;
}

std::vector<Origin> likelyOrigins(const Format& format, const std::vector<Origin>& ofOutputs) {
    if (!format.needsNames()) return {Origin::ND};
    std::vector<Origin> origins;
    const auto add = [&](Origin origin) {
        if (origin != Origin::ND && std::ranges::count(origins, origin) == 0) origins.push_back(origin);
    };
    if (format.plain()) add(format->home);
    for (const Origin origin : ofOutputs) add(origin);
    for (const Origin origin : originsOfRank(nameOf(format->home).size())) add(origin);
    if (!format.plain()) origins.push_back(Origin::ND);  // FRACTAL_Z of a matrix.
    return origins;
}

void describeLayout(const Entry& entry, const Shape& stored, const std::vector<Origin>& ofOutputs, StoredArray& array) {
    Recorded& recorded = array.recorded;
    dump::describeFormat(entry.format & 0xFF, array);
    if (!recorded.format) return;
    recorded.origin = originOf(entry.originalFormat);
    recorded.likelyOrigins = likelyOrigins(*recorded.format, ofOutputs);

    if (const uint64_t groups = entry.groups > 1 ? entry.groups : entry.format >> 8 & 0xFFFF; groups > 1) {
        recorded.tiles.groups = static_cast<int64_t>(groups);
    }
    // The storage shape shows C0 more reliably than these bits do.
    if (const uint64_t k = entry.format >> 24 & 0xF; k > 0 && stored.rank() < 4)
        recorded.tiles.c0 = int64_t{1} << (k - 1);

    if (!entry.originalShape || (entry.originalShape->empty() && stored.count() != 1)) return;
    if (std::ranges::any_of(*entry.originalShape, [](int64_t dim) { return dim < 0; })) {
        array.warnings.emplace_back(translated("its original shape is dynamic, and is passed over"));
    } else {
        recorded.shape = Shape(*entry.originalShape);
    }
}

void describe(const Entry& entry, const std::vector<Origin>& ofOutputs, StoredArray& array) {
    if (const auto dtype = dump::typeOf(entry.dataType)) {
        array.setType(*dtype);
    } else if (entry.dataType != 0) {
        array.unknownType = phrase("type {}", entry.dataType);
    }
    // Buffers, workspaces and the tensors of an exception dump are bare bytes.
    if (entry.dataType == 0 && entry.shape.value_or(Dims()).empty()) return;
    const Shape stored(entry.shape.value_or(Dims()));
    if (!entry.shape && array.dtype && array.bytes > cellBytes(*array.dtype)) {
        // A device gives a scalar up to two blocks of 32 bytes.
        const bool isScalar = array.bytes <= 64;
        array.warnings.push_back(phrase("it has {} bytes and no shape, so it is read as {}", array.bytes,
                                        isScalar ? translated("a scalar") : translated("a flat list")));
        if (!isScalar) return;
    }
    array.shape = stored;
    array.mayHaveSlack = true;
    describeLayout(entry, stored, ofOutputs, array);
}

/// A tensor whose address is 0 keeps its size and gets no payload. Some writers give no addresses at all, so only the
/// file's size tells.
bool omitsPayloads(const Header& header, int64_t payloadBytes) {
    int64_t all = 0;
    int64_t placed = 0;
    for (size_t kind = 0; kind < kSchemas.size(); ++kind) {
        for (const Entry& entry : header.entries[kind]) {
            all = boundedSize(all + boundedSize(entry.size));
            if (entry.hasAddress || kSchemas[kind].address == 0) placed = boundedSize(placed + boundedSize(entry.size));
        }
    }
    return all > payloadBytes && placed == payloadBytes && placed > 0;
}

TensorFile listTensors(const Header& header, const Opening& opening, int64_t headerStart, int64_t payloadStart) {
    const SharedFile& file = opening.file;
    TensorFile listed{.kind = FileKind::Dump, .operatorName = header.operatorName};
    const std::vector<Origin> origins = originsOfOutputs(header.entries[1]);
    const bool omits = omitsPayloads(header, file->size() - payloadStart);
    const DumpSlicing slicing(header.slicing, opening.name);
    listed.sliceCount = slicing.count();
    std::vector<Range> workspaces;
    int64_t payload = payloadStart;
    for (size_t kind = 0; kind < kSchemas.size(); ++kind) {
        const dump::EntrySchema& schema = kSchemas[kind];
        for (size_t slot = 0; slot < header.entries[kind].size(); ++slot) {
            const Entry& entry = header.entries[kind][slot];
            const bool inHeader = entry.data.size() > 0;
            StoredArray& array = listed.arrays.emplace_back();
            array.name = fmt::format("{}.{}", schema.name, slot);
            array.goldenName = entry.originalName;
            array.goldenOutput = entry.originalOutput;
            if (omits && !entry.hasAddress && schema.address != 0) {
                array.warnings.emplace_back(translated("its address is 0, so its values were not dumped"));
            } else {
                array.bytes = inHeader ? entry.data.size() : boundedSize(entry.size);
                array.attempt([&] {
                    describe(entry, origins, array);
                    slicing.apply(schema.name, slot, array);
                });
            }
            array.lieAt(file, inHeader ? headerStart + entry.data.begin : payload);
            if (inHeader) continue;
            if (schema.field == dump::kSpace && array.problem.empty())
                workspaces.push_back({payload, payload + array.bytes});
            payload = boundedSize(payload + array.bytes);
        }
    }
    for (const Range workspace : workspaces) addWorkspaceTensors(file, workspace, listed, opening.task);
    // A run does not compare a workspace, so damage in one must not make the operator unreadable.
    if (!listed.problem.empty()) listed.warnings.emplace_back(std::exchange(listed.problem, {}));
    return listed;
}

bool startsLikeDumpData(char firstByte) {
    const auto key = static_cast<uint8_t>(firstByte);
    const int field = key >> 3;
    return field >= dump::kVersion && field <= dump::kOperatorName && (key & 7) == (field == dump::kTime ? 0 : 2);
}

}  // namespace

std::optional<TensorFile> readDump(const Opening& opening) {
    const SharedFile& file = opening.file;
    const std::string start = file->text(0, kLengthBytes + 1);
    const uint64_t length = littleEndian(start, 0, kLengthBytes);
    const bool lengthFits =
        length <= static_cast<uint64_t>(std::clamp<int64_t>(file->size() - kLengthBytes, 0, kMaxHeaderBytes));
    if (lengthFits) {
        const auto header = parseHeader(file->text(kLengthBytes, static_cast<int64_t>(length)));
        if (header && (header->hasTensors() || header->version == "2.0"))
            return listTensors(*header, opening, kLengthBytes, kLengthBytes + static_cast<int64_t>(length));
    }
    if (file->size() <= kMaxHeaderBytes && startsLikeDumpData(start[0])) {
        if (const auto header = parseHeader(file->text(0, file->size())); header && header->hasTensors())
            return listTensors(*header, opening, 0, file->size());
    }

    const auto name = DumpName::parse(opening.name);
    if (!name || name->port) return std::nullopt;
    if (lengthFits) throw Error("it is named like an operator dump, but its header of {} bytes is damaged", length);
    throw Error(
        "it is named like an operator dump, but it promises a header of {} bytes; the file has {} and the limit is {}",
        length, file->size(), kMaxHeaderBytes);
}

}  // namespace tilescope
