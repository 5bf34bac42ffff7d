#include "core/formats/npy.h"

#include <algorithm>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/formats/limits.h"
#include "core/formats/little_endian.h"

namespace tilescope {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
/// NumPy's letter for each NumberKind.
constexpr std::string_view kKindLetters = "biufc";

/// What follows a key of the header's dictionary.
std::string_view valueOf(std::string_view header, std::string_view key) {
    for (const char quote : {'\'', '"'}) {
        const size_t at = header.find(fmt::format("{0}{1}{0}", quote, key));
        if (at == std::string_view::npos) continue;
        const std::string_view rest = trimmed(header.substr(at + key.size() + 2));
        if (rest.starts_with(':') && rest.size() > 1) return trimmed(rest.substr(1));
    }
    throw Error("the npy header is damaged: it has no '{}'", key);
}

std::string_view descrOf(std::string_view header) {
    const std::string_view value = valueOf(header, "descr");
    if (!value.starts_with('\'') && !value.starts_with('"'))
        throw NoTensors("expected an array of numbers, found one of records");
    return value.substr(1, value.find(value.front(), 1) - 1);
}

Shape shapeIn(std::string_view header) {
    const std::string_view value = valueOf(header, "shape");
    std::string tuple(value.substr(0, value.find(')') + 1));
    std::erase(tuple, 'L');  // Python 2 marked its long integers.
    return about(translated("the npy header is damaged"), [&] { return Shape::parse(tuple); });
}

bool isFortranOrder(std::string_view header) {
    const std::string_view value = valueOf(header, "fortran_order");
    if (!value.starts_with("True") && !value.starts_with("False")) {
        throw Error("the npy header is damaged: 'fortran_order' is neither True nor False");
    }
    return value.starts_with("True");
}

void readType(std::string_view descr, StoredArray& array) {
    const std::string_view code = descr.substr(std::min(descr.find_first_not_of("<>|="), descr.size()));
    if (code.starts_with('O'))
        throw NoTensors("expected an array of numbers, found one of Python objects, which is never unpickled");
    if (code.size() > 1 && code[1] >= '0' && code[1] <= '9' &&
        std::string_view("USMm").find(code[0]) != std::string_view::npos)
        throw OnlyText("expected an array of numbers, found one of texts or times ({})", excerpt(descr));
    if (code == "V1") {
        array.cellBits = 8;
    } else if (code == "V2") {
        array.guessBFloat16();
    } else if (code == "f1") {
        array.setType(DType::Float8E5M2);
    } else {
        const size_t kind = code.empty() ? std::string_view::npos : kKindLetters.find(code.front());
        const auto width = kind == std::string_view::npos ? std::nullopt : parseCount(code.substr(1));
        const auto named = [&] {
            const auto traits = std::ranges::find(allDTypes(), code, &DTypeTraits::name);
            return traits != allDTypes().end() && traits->bits >= 8 ? std::optional(traits->dtype) : std::nullopt;
        };
        const auto dtype =
            width && *width <= 16 ? findDType(static_cast<NumberKind>(kind), static_cast<int>(*width) * 8) : named();
        if (!dtype) throw Error("expected a number type, found {}", excerpt(descr));
        array.setType(*dtype);
    }
}

std::string descrFor(DType dtype, Warnings& notes) {
    const DTypeTraits& traits = traitsOf(dtype);
    if (traits.bits == 4)
        throw Error("npy has no 4-bit type such as {}", traits.name)
            .advising({{Setting::Cast}, translated("add {}, or write .h5 or .bin")});
    const bool numPyHasIt = findDType(traits.kind, traits.bits) == dtype;
    std::string descr = fmt::format("{}{}{}", traits.bits == 8 ? '|' : '<',
                                    numPyHasIt ? kKindLetters[static_cast<size_t>(traits.kind)] : 'V', traits.bits / 8);
    if (!numPyHasIt) {
        notes.push_back(phrase("npy has no name for {0}, so it is written as {1}; view it as {0} when you load it",
                               traits.name, descr));
    }
    return descr;
}

}  // namespace

void NumpyArray::describe(OpenBytes cells, StoredArray& array) const {
    readType(descr, array);
    array.shape = shape;
    array.bytes = shape.count() * (array.cellBits / 8);
    array.open = std::move(cells);
    if (descr.starts_with('>')) array.swapBytes();
    if (isFortran) array.gather(StridedView::columnMajor(shape));
}

bool describeNpy(const NpyBytes& npy, StoredArray& array) {
    constexpr int64_t kUsualHeader = 128;
    std::string start = npy.start(kUsualHeader);
    if (!start.starts_with(kMagic)) return false;
    if (start.size() < 12)
        throw Error("the file is cut short: expected a header of at least 12 bytes, found {}", start.size());
    const int version = static_cast<unsigned char>(start[kMagic.size()]);
    if (version < 1 || version > 3) throw Error("expected npy version 1, 2 or 3, found {}", version);
    const int64_t prefix = version == 1 ? 10 : 12;
    const int64_t end = prefix + static_cast<int64_t>(littleEndian(start, 8, prefix - 8));
    checkHeaderSize(end - prefix);
    if (end > npy.size) throw Error("the file is cut short: expected a header of {} bytes, found {}", end, npy.size);
    if (end > kUsualHeader) start = npy.start(end);

    const std::string_view header = std::string_view(start).substr(prefix, end - prefix);
    NumpyArray{std::string(descrOf(header)), shapeIn(header), isFortranOrder(header)}.describe(
        [whole = npy.open, end](const Task& task) { return bytesFrom(whole(task), end); }, array);
    const int64_t extra = npy.size - end - array.bytes;
    if (extra < 0) {
        throw Error("the file is cut short: expected {} bytes of values from byte {} on, found {}", array.bytes, end,
                    npy.size - end);
    }
    if (extra > 0)
        array.warnings.push_back(phrase("the {} after its first array are not read", counted(extra, "byte")));
    return true;
}

std::optional<TensorFile> readNpy(const Opening& opening) {
    const SharedFile& file = opening.file;
    StoredArray array{.name = opening.stem()};
    const NpyBytes npy{file->size(), [&](int64_t length) { return file->text(0, length); },
                       [file](const Task&) { return file; }};
    if (!describeNpy(npy, array)) return std::nullopt;
    return loneTensor(FileKind::Npy, std::move(array));
}

std::string npyHeader(DType dtype, const Shape& shape, Warnings& notes) {
    constexpr int64_t kPrefix = 10;
    const int64_t alignment = storedBytes(dtype, shape.count()) >= kAlignedFrom ? kPageBytes : 64;
    std::string header =
        fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}", descrFor(dtype, notes),
                    joined(shape.extents(), ", "), shape.rank() == 1 ? "," : "");
    header.resize(ceilDiv(kPrefix + std::ssize(header) + 1, alignment) * alignment - kPrefix, ' ');
    header.back() = '\n';
    const std::string versionAndLength{'\1', '\0', static_cast<char>(header.size() & 0xFF),
                                       static_cast<char>(header.size() >> 8)};
    return std::string(kMagic) + versionAndLength + header;
}

void writeNpy(const Writing& writing) {
    const OutputTensor& tensor = writing.tensors[0];
    const std::string header = npyHeader(tensor.dtype, tensor.layout.storageShape(), writing.notes);
    writing.writeAt(0, header);
    writing.fillAt(0, std::ssize(header));
}

}  // namespace tilescope
