#include "core/formats/described_name.h"

#include <algorithm>

#include "core/base/language.h"
#include "core/base/text.h"

namespace tilescope {
namespace {

using Words = std::span<const std::string_view>;

std::string_view spanOf(Words words) {
    return words.empty() ? std::string_view() : std::string_view(words.front().begin(), words.back().end());
}

std::optional<Shape> shapeOfWords(Words words) {
    std::vector<int64_t> extents;
    for (const std::string_view word : words) {
        const auto extent = parseDigits(word);
        if (!extent) return std::nullopt;
        extents.push_back(*extent);
    }
    try {
        return Shape(extents);
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<DType> typeIn(std::string_view word) {
    if (constexpr std::string_view kPrefix = "kNumberType"; word.starts_with(kPrefix))
        word.remove_prefix(kPrefix.size());
    return findDType(word);
}

/// False for a word that names no layout.
bool readLayoutWord(std::string_view word, DescribedName& name) {
    name.format = Format::find(word);
    const bool looksLikeOne = word.starts_with("FRACTAL") || word.starts_with("Frac") || word.starts_with("ND_") ||
                              word.find("C0") != std::string_view::npos;
    if (!name.format && looksLikeOne) name.unknownFormat = word;
    return name.format || looksLikeOne;
}

/// The position of the last "input" or "output" that has words before it and a number after it.
std::optional<size_t> portAmong(Words words) {
    for (size_t at = words.size(); at-- > 2;) {
        if ((words[at - 1] == "input" || words[at - 1] == "output") && parseDigits(words[at])) return at - 1;
    }
    return std::nullopt;
}

/// `{owner}.output.0`, then any of a shape, a type and a layout.
std::optional<DescribedName> parseDotted(std::string_view stem, bool isRaw) {
    const std::vector<std::string_view> all = split(stem, '.');
    const Words words(all);
    const auto port = portAmong(words);
    if (!port) return std::nullopt;
    size_t rest = *port + 2;
    // msprobe numbers the items of a list. msaccucmp puts the length of a vector there, which its header has too.
    const bool afterDump = *port >= 4 && parseDigits(words[*port - 1]) && parseDigits(words[*port - 2]);
    while (!isRaw && !afterDump && rest < words.size() && parseDigits(words[rest])) ++rest;
    DescribedName name{std::string(spanOf(words.first(*port))),
                       {std::string(spanOf(words.subspan(*port, rest - *port)))}};
    for (const std::string_view word : words.subspan(rest)) {
        if (const auto shape = shapeOfWords(split(word, word.find('x') != std::string_view::npos ? 'x' : '_'))) {
            name.shape = shape;
            name.onlyCounts = shape->rank() == 1;
        } else if (const auto dtype = typeIn(word)) {
            name.dtype = dtype;
        } else if (!readLayoutWord(word, name)) {
            return std::nullopt;
        }
    }
    return name;
}

/// `{owner}_output_0_shape_1_3_Float32`, then perhaps a layout.
std::optional<DescribedName> parseUnderscored(std::string_view stem) {
    const std::vector<std::string_view> all = split(stem, '_');
    const Words words(all);
    const auto port = portAmong(words);
    if (!port || words.size() < *port + 4 || words[*port + 2] != "shape") return std::nullopt;
    const Words dims = words.subspan(*port + 3);
    const size_t rank =
        std::ranges::find_if_not(dims, [](auto word) { return parseDigits(word).has_value(); }) - dims.begin();
    DescribedName name{std::string(spanOf(words.first(*port))),
                       {fmt::format("{}.{}", words[*port], words[*port + 1])},
                       shapeOfWords(dims.first(rank))};
    if (rank < dims.size()) name.dtype = typeIn(dims[rank]);
    if (!name.shape || !name.dtype) return std::nullopt;
    if (const std::string_view layout = spanOf(dims.subspan(rank + 1));
        !layout.empty() && !readLayoutWord(layout, name))
        name.unknownFormat = layout;
    return name;
}

/// Writers give a tiled tensor's logical shape or its storage shape, and do not say which.
bool isStorageShape(const Shape& shape, const Format& format, DType dtype) {
    const size_t logicalRank = format.needsNames() ? nameOf(format->home).size() : 2;
    const Tiling tiling = TileChoice().resolve(format, dtype);
    const size_t storageRank =
        Layout(format, Shape(std::vector<int64_t>(logicalRank, 1)), Axes(format->home, logicalRank), tiling)
            .storageShape()
            .rank();
    if (shape.rank() < storageRank) return false;
    if (format.needsNames() && storageRank != logicalRank) return shape.rank() == storageRank;
    const int64_t width = shape[shape.rank() - 1];
    return shape[shape.rank() - 2] == tiling.m0 && (width == tiling.c0 || width == tiling.m0);
}

void describeRawBytes(const DescribedName& name, StoredArray& array) {
    if (!name.dtype) return;
    array.setType(*name.dtype);
    array.recorded.format = name.format;
    if (!name.shape) return;
    // MindSpore gives a scalar the shape 0.
    const Shape shape = name.shape == Shape{0} && array.bytes == cellBytes(*name.dtype) ? Shape() : *name.shape;
    const Format format = name.format.value_or(Format());
    if (format.plain() && !name.onlyCounts && shape.rank() != format.name().size()) array.recorded.format = Format();
    const bool fills = storedBytes(*name.dtype, shape.count()) == array.bytes;
    if (fills && name.onlyCounts) return;
    if (fills && !format.plain() && isStorageShape(shape, format, *name.dtype)) {
        array.shape = shape;
    } else {
        array.recorded.shape = shape;
    }
}

void describeArray(const DescribedName& name, StoredArray& array) {
    // MindSpore widens the types that NumPy lacks and still names them, so the name only tells what bare codes are.
    if (name.dtype && bitsOf(*name.dtype) == array.cellBits && (!array.dtype || !array.typeWarning.empty())) {
        array.setType(*name.dtype);
        array.typeWarning = {};
    }
    if (!name.format || name.format == Format()) return;
    const Shape& shape = *array.shape;
    if (name.format->plain()) {
        if (shape.rank() == name.format->name().size()) array.recorded.format = name.format;
    } else if (shape.rank() == 1 || isStorageShape(shape, *name.format, array.dtype.value_or(DType::UInt8))) {
        array.recorded.format = name.format;
    } else {
        array.warnings.push_back(phrase("its name says {}, but {} is no storage shape of that, so it opens as stored",
                                        name.format->name(), shape.text()));
    }
}

}  // namespace

std::optional<DescribedName> DescribedName::parse(const std::string& fileName) {
    if (!hasExtension(fileName, ".npy .bin .pt")) return std::nullopt;
    const std::string_view stem = std::string_view(fileName).substr(0, fileName.rfind('.'));
    auto name = parseUnderscored(stem);
    return name ? name : parseDotted(stem, hasExtension(fileName, ".bin"));
}

std::string withoutDescription(const std::string& stem) {
    const auto name = DescribedName::parse(stem + ".npy");
    return name ? name->owner + "." + name->port.name : stem;
}

void applyDescribedName(const std::string& fileName, StoredArray& array) {
    const auto name = DescribedName::parse(fileName);
    if (!name) return;
    array.recorded.unknownFormat = name->unknownFormat;
    array.shape ? describeArray(*name, array) : describeRawBytes(*name, array);
}

}  // namespace tilescope
