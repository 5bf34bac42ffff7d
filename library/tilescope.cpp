#include "tilescope/tilescope.h"

#include <algorithm>

#include "core/convert/convert.h"
#include "core/io/export.h"
#include "core/io/reading.h"

namespace tilescope::api {
namespace {

class Filled final : public ByteSink {
public:
    explicit Filled(std::span<std::byte> bytes) : bytes_(bytes) {}

    void write(int64_t offset, std::span<const std::byte> bytes) override {
        std::ranges::copy(bytes, bytes_.begin() + offset);
    }
    std::span<std::byte> inPlace() override { return bytes_; }

private:
    std::span<std::byte> bytes_;
};

/// By way of the read options, which know what a tile size may be.
template <class Described>
TileChoice tilesOf(const Described& described) {
    ReadOptions options;
    for (const auto& [name, number] : TileChoice{described.c0, described.m0, described.groups}.named())
        options.set(name, std::to_string(number));
    return options.tiles;
}

TargetOptions optionsOf(const Target& target) {
    return {.format = Format::parse(target.layout),
            .tiles = tilesOf(target),
            .cast = target.dtype.empty() ? std::nullopt : std::optional(parseDType(target.dtype))};
}

Converted convertTensor(const Tensor& source, const Target& to, const Warnings& warnings) {
    const TargetOptions options = optionsOf(to);
    const DType dtype = options.cast.value_or(source.dtype);
    const Layout layout = targetLayout(source.layout, source.dtype, options);
    const TileChoice tiles = layout.tiles();
    Converted result{.info = {std::string(nameOf(dtype)), layout.shape().extents(), layout.format().name(),
                              std::string(nameOf(layout.axes().origin())), tiles.c0, tiles.m0, tiles.groups},
                     .storageShape = layout.storageShape().extents(),
                     .bytes = std::vector<std::byte>(storedBytes(dtype, layout.storageShape().count())),
                     .warnings = textsOf(warnings)};
    Filled sink(result.bytes);
    if (const CastLosses losses = tilescope::convert(source, layout.mapping(), dtype, sink); losses.any())
        result.warnings.push_back(losses.warning(dtype));
    return result;
}

}  // namespace

const char* version() {
    return TILESCOPE_VERSION;
}

Converted convert(std::span<const std::byte> bytes, const TensorInfo& from, const Target& to) {
    const DType dtype = parseDType(from.dtype);
    const Format format = Format::parse(from.layout);
    const Shape shape(from.shape);
    shape.checkLimits();
    const Axes axes(from.origin.empty() ? format->home : parseOrigin(from.origin), shape.rank());
    const Layout layout(format, shape, axes, tilesOf(from).resolve(format, dtype));
    if (const int64_t size = storedBytes(dtype, layout.storageShape().count()); size != std::ssize(bytes))
        throw Error("expected {} bytes for {} {} as {}, found {}", size, nameOf(dtype), shape.text(), layout.text(),
                    bytes.size());
    return convertTensor({dtype, layout, borrowedBytes(bytes)}, to, {});
}

Converted load(const std::string& source, const Target& to) {
    const Source opened = Source::open(SourceName::parse(source));
    const Reading reading = interpret(opened);
    return convertTensor(tilescope::load(opened, reading), to, reading.warnings);
}

std::vector<std::string> convertFile(const std::string& source, const std::filesystem::path& output, const Target& to) {
    const SourceName name = SourceName::parse(source);
    const std::vector<Source> sources =
        name.tensor.empty() ? sourcesOf(openListing(name.path)) : std::vector{Source::open(name)};
    if (sources.empty()) throw Error("{}: expected tensors in it, found none", source);
    if (name.tensor.empty()) sources.front().file->checkComplete();
    return textsOf(exportTensors(sources, optionsOf(to), Destination(output)).warnings);
}

}  // namespace tilescope::api
