#include "core/formats/safetensors.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

#include "core/base/box.h"
#include "core/base/language.h"
#include "core/base/text.h"
#include "core/formats/fnuz.h"
#include "core/formats/json.h"
#include "core/formats/limits.h"
#include "core/formats/little_endian.h"
#include "core/formats/metadata.h"

namespace tilescope {
namespace {

using nlohmann::json;

constexpr int64_t kHeaderStart = 8;
constexpr const char* kMetadataEntry = "__metadata__";

using TypeName = std::pair<std::string_view, DType>;
constexpr auto kSafetensorsTypes = std::to_array<TypeName>({
    {"BOOL", DType::Bool},
    {"U8", DType::UInt8},
    {"I8", DType::Int8},
    {"U16", DType::UInt16},
    {"I16", DType::Int16},
    {"U32", DType::UInt32},
    {"I32", DType::Int32},
    {"U64", DType::UInt64},
    {"I64", DType::Int64},
    {"F16", DType::Float16},
    {"BF16", DType::BFloat16},
    {"F32", DType::Float32},
    {"F64", DType::Float64},
    {"C64", DType::Complex64},
    {"F4", DType::Float4E2M1},
    {"F8_E5M2", DType::Float8E5M2},
    {"F8_E4M3", DType::Float8E4M3},
    {"F8_E8M0", DType::Float8E8M0},
});

/// The format's own metadata is one flat map of texts, so each tensor's is a JSON text under a key of its own.
std::string layoutKey(const std::string& tensor) {
    return "tilescope:" + tensor;
}

std::vector<int64_t> countsAt(const json& entry, const char* key) {
    const auto list = entry.find(key);
    if (list == entry.end() || !list->is_array() || !std::ranges::all_of(*list, &json::is_number_unsigned))
        throw Error("its header is damaged: expected '{}' as a list of whole numbers", key);
    std::vector<int64_t> counts;
    for (const json& count : *list) counts.push_back(boundedSize(count.get<uint64_t>()));
    return counts;
}

/// Returns where the values lie after the header.
Range describeEntry(const json& entry, const SharedFile& file, int64_t dataStart, StoredArray& array) {
    if (!entry.contains("dtype") || !entry["dtype"].is_string())
        throw Error("its header is damaged: it has no 'dtype'");
    const std::string type = entry["dtype"];
    const std::vector<int64_t> offsets = countsAt(entry, "data_offsets");
    if (offsets.size() != 2 || offsets[0] > offsets[1])
        throw Error("its header is damaged: 'data_offsets' is no begin and end");
    const Shape shape(countsAt(entry, "shape"));
    array.setShape(shape);

    const std::optional<Fnuz> fnuz = Fnuz::named(type);
    if (const auto* known = std::ranges::find(kSafetensorsTypes, type, &TypeName::first);
        known != kSafetensorsTypes.end()) {
        array.setType(known->second);
    } else if (fnuz) {
        array.setType(DType::UInt8);
    } else {
        array.unknownType = phrase("type {}", firstBytes(type, 40));
    }
    array.bytes = offsets[1] - offsets[0];
    if (array.dtype && storedBytes(*array.dtype, shape.count()) != array.bytes) {
        throw Error("{} {} takes {} bytes, but its offsets give it {}", type, shape.text(),
                    storedBytes(*array.dtype, shape.count()), array.bytes);
    }
    array.lieAt(file, dataStart + offsets[0]);
    if (fnuz) fnuz->widen(array);
    return {offsets[0], offsets[1]};
}

void applyLayoutText(const json& text, StoredArray& array) {
    const json fields = about(translated("its layout metadata is damaged"),
                              [&] { return parseJson(text.is_string() ? text.get<std::string>() : ""); });
    Metadata metadata;
    for (const auto& [key, value] : fields.items()) {
        if (value.is_string()) metadata[key] = value;
    }
    applyMetadata(metadata, array);
}

/// No writer lets two tensors share bytes, so one of the two has the wrong offsets.
void refuseOverlaps(const std::vector<Range>& places, std::vector<StoredArray>& arrays) {
    std::vector<size_t> order;
    for (size_t i = 0; i < places.size(); ++i) {
        if (places[i].size() > 0 && arrays[i].problem.empty()) order.push_back(i);
    }
    std::ranges::sort(order, {}, [&](size_t i) { return places[i].begin; });
    std::optional<size_t> furthest;
    for (const size_t i : order) {
        if (furthest && places[i].begin < places[*furthest].end) {
            for (const auto& [one, other] : {std::pair(i, *furthest), std::pair(*furthest, i)})
                arrays[one].problem = phrase("its offsets overlap those of {}", excerpt(arrays[other].name));
        }
        if (!furthest || places[i].end > places[*furthest].end) furthest = i;
    }
}

/// The type and the shape under which the format holds a tensor.
std::pair<DType, Shape> heldAs(const OutputTensor& tensor) {
    const Shape& storage = tensor.layout.storageShape();
    if (tensor.dtype == DType::Complex128) {
        std::vector<int64_t> extents = storage.extents();
        extents.push_back(2);
        return {DType::Float64, Shape(extents)};
    }
    const bool fillsBytes = bitsOf(tensor.dtype) >= 8 || (storage.rank() > 0 && storage.extents().back() % 2 == 0);
    if (fillsBytes && std::ranges::count(kSafetensorsTypes, tensor.dtype, &TypeName::second) > 0)
        return {tensor.dtype, storage};
    return {DType::UInt8, tensor.packedShape()};
}

/// Wider types go first, which aligns every tensor without the gaps that the format forbids.
std::vector<int64_t> alignedOffsets(std::span<const OutputTensor> tensors) {
    std::vector<size_t> order(tensors.size());
    std::iota(order.begin(), order.end(), size_t{0});
    std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return bitsOf(tensors[i].dtype); });
    std::vector<int64_t> offsets(tensors.size());
    for (int64_t end = 0; const size_t i : order) offsets[i] = std::exchange(end, end + tensors[i].bytes());
    return offsets;
}

}  // namespace

std::optional<TensorFile> readSafetensors(const Opening& opening) {
    const FileBytes& bytes = *opening.file;
    const std::string start = bytes.text(0, kHeaderStart + 64);
    const uint64_t length = littleEndian(start, 0, kHeaderStart);
    const std::string_view text = trimmed(std::string_view(start).substr(std::min<size_t>(kHeaderStart, start.size())));
    if (!text.starts_with('{')) return std::nullopt;
    const bool plausible = length >> 32 == 0 && trimmed(text.substr(1)).starts_with('"');
    if (!plausible && !opening.hasExtension(".safetensors")) return std::nullopt;
    if (length > static_cast<uint64_t>(bytes.size() - kHeaderStart))
        throw Error("the file is cut short: expected a header of {} bytes, found {}", length,
                    bytes.size() - kHeaderStart);
    checkHeaderSize(length);

    const std::string headerText = bytes.text(kHeaderStart, static_cast<int64_t>(length));
    std::vector<std::string> names = jsonKeys(headerText);
    const size_t keyCount = names.size();
    std::erase(names, kMetadataEntry);
    checkTensorCount(names.size());
    const json header = json::parse(headerText);
    if (header.size() != keyCount) throw Error("its header is damaged: it names a tensor twice");
    const json metadata = header.value(kMetadataEntry, json());

    TensorFile file{.kind = FileKind::Safetensors};
    std::vector<Range> places(names.size());
    for (const std::string& name : names) {
        opening.task.check();
        StoredArray array{.name = name};
        array.attempt([&] {
            places[file.arrays.size()] =
                describeEntry(header[name], opening.file, kHeaderStart + std::ssize(headerText), array);
            if (const auto layout = metadata.find(layoutKey(name)); layout != metadata.end())
                applyLayoutText(*layout, array);
        });
        file.arrays.push_back(std::move(array));
    }
    refuseOverlaps(places, file.arrays);
    return file;
}

void writeSafetensors(const Writing& writing) {
    const std::vector<int64_t> offsets = alignedOffsets(writing.tensors);
    json metadata{{"format", "pt"}};  // Hugging Face's loaders refuse metadata without this.
    std::string entries;
    for (size_t i = 0; i < offsets.size(); ++i) {
        writing.task.check();
        const OutputTensor& tensor = writing.tensors[i];
        const std::string& name = tensor.name;
        if (name == kMetadataEntry)
            throw Error("safetensors cannot hold a tensor called {}; write .npz or .h5", excerpt(name));
        const auto [dtype, shape] = heldAs(tensor);
        if (dtype != tensor.dtype) {
            writing.notes.push_back(phrase("safetensors has no name for {}, so other programs will see {}",
                                           nameOf(tensor.dtype), nameOf(dtype)));
        }
        const json entry{{"dtype", std::ranges::find(kSafetensorsTypes, dtype, &TypeName::second)->first},
                         {"shape", shape.extents()},
                         {"data_offsets", {offsets[i], offsets[i] + tensor.bytes()}}};
        entries += fmt::format(",{}:{}", json(name).dump(), entry.dump());
        metadata[layoutKey(name)] = json(metadataOf(tensor.dtype, tensor.layout)).dump();
    }
    std::string header = fmt::format("{{\"{}\":{}{}}}", kMetadataEntry, metadata.dump(), entries);
    const bool isLarge =
        std::ranges::any_of(writing.tensors, [](const OutputTensor& each) { return each.bytes() >= kAlignedFrom; });
    const int64_t alignment = isLarge ? kPageBytes : kHeaderStart;
    header.resize(ceilDiv(kHeaderStart + std::ssize(header), alignment) * alignment - kHeaderStart, ' ');
    constexpr uint64_t kMostThatOthersRead = 100'000'000;
    const uint64_t length = header.size();
    if (length > kMostThatOthersRead)
        throw Error("its header would take {} bytes, past the limit of {}; write .h5", length, kMostThatOthersRead);
    writing.writeAt(0, {reinterpret_cast<const char*>(&length), sizeof length});
    writing.writeAt(kHeaderStart, header);
    for (size_t i = 0; i < offsets.size(); ++i) writing.fillAt(i, kHeaderStart + std::ssize(header) + offsets[i]);
}

}  // namespace tilescope
