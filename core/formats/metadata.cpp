#include "core/formats/metadata.h"

#include <algorithm>

#include "core/base/language.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

/// The second is written only where it is needed, so that earlier releases read all that they can.
constexpr const char* kFirstVersion = "1";
constexpr const char* kVersion = "2";

std::string tupleText(const Shape& shape) {
    return "(" + joined(shape.extents(), ", ") + ")";
}

const std::string& required(const Metadata& metadata, const std::string& key) {
    if (!metadata.contains(key)) throw Error("it has no '{}'", key);
    return metadata.at(key);
}

std::optional<int64_t> optionalCount(const Metadata& metadata, const std::string& key) {
    if (!metadata.contains(key)) return std::nullopt;
    return about(key, [&] { return requireCount(metadata.at(key)); });
}

std::optional<Axes> recordedAxes(const std::string& text, Origin origin, size_t rank) {
    if (origin == Origin::ND && !text.empty()) {
        Axes own = Axes::parse(text);
        if (own.names().size() != rank)
            throw Error("{} names {} axes, but the shape has {}", text, own.names().size(), rank);
        return own;
    }
    const std::vector<Axes> choices = Axes::choices(origin, rank);
    const auto axes = std::ranges::find(choices, text, &Axes::letters);
    return axes != choices.end() ? std::optional(*axes) : std::nullopt;
}

}  // namespace

Metadata metadataOf(DType dtype, const Layout& layout) {
    const bool hasOwnNames = !layout.axes().named() && layout.axes().binds();
    Metadata metadata{
        {kMetadataVersionKey, layout.format().isOwn() || hasOwnNames ? kVersion : kFirstVersion},
        {"dtype", std::string(nameOf(dtype))},
        {"layout", layout.format().name()},
        {"origin", std::string(nameOf(layout.axes().origin()))},
        {"shape", tupleText(layout.shape())},
        {"storage_shape", tupleText(layout.storageShape())},
    };
    if (layout.axes().named() && layout.shape().rank() > 0) metadata["axes"] = layout.axes().letters();
    if (hasOwnNames) metadata["axes"] = layout.axes().text();
    for (const auto& [key, value] : layout.tiles().named()) metadata[key] = std::to_string(value);
    return metadata;
}

void applyMetadata(const Metadata& metadata, StoredArray& array) {
    if (const std::string version = required(metadata, kMetadataVersionKey);
        version != kVersion && version != kFirstVersion) {
        throw Error("expected layout metadata of version {}, found {}; a later Tilescope wrote it", kVersion, version);
    }
    about(translated("its layout metadata is damaged"), [&] {
        const DType dtype = parseDType(required(metadata, "dtype"));
        const Shape storage = Shape::parse(required(metadata, "storage_shape"));
        if (storedBytes(dtype, storage.count()) != array.bytes) {
            throw Error("{} {} takes {} bytes, found {}", nameOf(dtype), storage.text(),
                        storedBytes(dtype, storage.count()), array.bytes);
        }
        // Only a type that the container lacks goes out under another one; any other change was made by someone else.
        const bool asBytes = array.dtype == DType::UInt8 && !findDType(traitsOf(dtype).kind, bitsOf(dtype));
        const bool asHalves = array.dtype == DType::Float64 && dtype == DType::Complex128;
        if (!asHalves && ((array.dtype != dtype && !asBytes) || (bitsOf(dtype) != 4 && array.shape != storage))) {
            throw Error("it describes {} {}, which the values are not", nameOf(dtype), storage.text());
        }
        const Shape shape = Shape::parse(required(metadata, "shape"));
        const Origin origin = parseOrigin(required(metadata, "origin"));
        array.setType(dtype);
        array.shape = storage;
        array.recorded = {
            .format = Format::parse(required(metadata, "layout")),
            .shape = shape,
            .origin = origin,
            .axes = recordedAxes(metadata.contains("axes") ? metadata.at("axes") : "", origin, shape.rank()),
            .tiles = {optionalCount(metadata, "c0"), optionalCount(metadata, "m0"), optionalCount(metadata, "groups")},
        };
    });
}

}  // namespace tilescope
