#include "core/formats/atb.h"

#include <algorithm>
#include <map>

#include "core/base/box.h"
#include "core/base/language.h"
#include "core/base/text.h"
#include "core/formats/dump_schema.h"
#include "core/formats/limits.h"
#include "core/formats/little_endian.h"

namespace tilescope {
namespace {

struct AtbHeader {
    SharedFile file;
    std::map<std::string, std::string> fields;
    int64_t length = 0;

    static std::optional<AtbHeader> read(const SharedFile& file) {
        constexpr int64_t kLongest = 65536;
        constexpr std::string_view kEnd = "$End=1\n";
        const std::string start = file->text(0, 16);
        const auto opens = [&](std::string_view key) { return start.starts_with(key); };
        if (std::ranges::none_of(split("$Version= $Object. format= dtype= dims= data=", ' '), opens))
            return std::nullopt;
        const std::string text = file->text(0, kLongest);
        const size_t end = text.find(kEnd);
        if (end == std::string::npos && !start.starts_with('$')) return std::nullopt;
        if (end == std::string::npos) throw Error("its ATB header is cut short or damaged: it has no line '$End=1'");
        AtbHeader header{file, {}, static_cast<int64_t>(end + kEnd.size())};
        for (const std::string_view line : split(std::string_view(text).substr(0, end), '\n')) {
            if (const size_t equals = line.find('='); equals != std::string_view::npos)
                header.fields[std::string(line.substr(0, equals))] = line.substr(equals + 1);
        }
        return header;
    }

    const std::string& field(const std::string& key) const {
        if (!fields.contains(key)) throw Error("its ATB header has no '{}'", key);
        return fields.at(key);
    }

    int64_t count(const std::string& key, std::string_view text) const {
        const auto number = parseCount(text);
        if (!number) throw Error("its ATB header is damaged: '{}' is {}", key, excerpt(field(key)));
        return boundedSize(*number);
    }

    /// Within the file.
    Range values() const {
        const std::string key = "$Object.data";
        if (!fields.contains(key)) return {length, file->size()};
        const std::vector<std::string_view> numbers = split(field(key), ',');
        const int64_t begin = length + count(key, numbers.front());
        return {begin, begin + count(key, numbers.size() == 2 ? numbers.back() : "")};
    }
};

/// Operations lie in folders such as "3_Linear". Those above them have only digits, as "0_4711" has.
bool isOperationFolder(const std::string& name) {
    const size_t digits = name.find_first_not_of("0123456789");
    return digits > 0 && digits != std::string::npos && name[digits] == '_' &&
           name.find_first_not_of("0123456789_") != std::string::npos;
}

std::optional<Path> operationIn(const Path& folder, std::string_view id) {
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
        const std::string name = at->path().filename();
        if (name.starts_with(std::string(id) + "_") && isOperationFolder(name)) return at->path();
    }
    return std::nullopt;
}

/// "1_4_outtensor0.bin" is 1_*/4_*/after/outtensor0.bin, from above the outermost operation.
Path referencedFile(const Path& from, const std::string& reference) {
    const std::string notSaved = translated("its values were not saved, only its type and shape");
    if (reference == from.filename()) throw Error("{}", notSaved);
    std::vector<std::string_view> ids = split(reference, '_');
    const std::string_view name = ids.back();
    ids.pop_back();
    if ((!name.starts_with("intensor") && !name.starts_with("outtensor")) || name.find('/') != std::string_view::npos)
        throw Error("its ATB header is damaged: 'data' is {}", excerpt(reference));

    Path folder = normalPath(from).parent_path().parent_path();
    while (isOperationFolder(folder.filename())) folder = folder.parent_path();
    for (const std::string_view id : ids) {
        const std::optional<Path> inner = operationIn(folder, id);
        if (!inner) {
            throw Error("its values are those of {}, but {} has no operation {}", excerpt(reference), folder.string(),
                        excerpt(id));
        }
        folder = *inner;
    }
    Path file = folder / (name.starts_with("in") ? "before" : "after") / name;
    if (file == normalPath(from)) throw Error("{}", notSaved);
    return file;
}

AtbHeader headerWithValues(AtbHeader header, TensorFile& file) {
    for (size_t hops = 1; header.fields.contains("data"); ++hops) {
        if (hops > kMaxNesting) throw Error("its references to other tensors run in a circle");
        const Path path = referencedFile(header.file->path(), header.field("data"));
        file.touch(path);
        auto next = about(translated("its values lie in another file"),
                          [&] { return AtbHeader::read(std::make_shared<FileBytes>(path)); });
        if (!next) throw Error("its values lie in {}, which is no ATB tensor", path.string());
        header = std::move(*next);
    }
    return header;
}

void describeAtbLayout(int64_t code, StoredArray& array) {
    constexpr int64_t kRows = 16;
    dump::describeFormat(code, array);
    std::vector<int64_t> extents = array.shape->extents();
    const bool isMatrix = array.recorded.format && (*array.recorded.format)->family == Format::Family::Matrix;
    if (!isMatrix || extents.size() > 4) return;
    if (extents.size() < 4) {
        // Linear takes such weights under their logical dims.
        array.recorded.shape = std::exchange(array.shape, std::nullopt);
        return;
    }
    // [batch, column blocks, rows, C0], whose rows are not yet split into tiles.
    const int64_t height = extents[2] % kRows == 0 ? kRows : extents[2];
    extents[2] /= height;
    extents.insert(extents.begin() + 3, height);
    array.warnings.push_back(phrase("its dims {} are read as {}", array.shape->text(), Shape(extents).text()));
    array.shape = Shape(extents);
}

}  // namespace

std::optional<TensorFile> readAtb(const Opening& opening) {
    const auto header = AtbHeader::read(opening.file);
    if (!header) return std::nullopt;
    const std::string& dims = header->field("dims");
    const Shape shape =
        trimmed(dims).empty() ? Shape() : about(translated("its dims"), [&] { return Shape::parse(dims); });
    StoredArray array{.name = opening.stem(), .shape = shape};
    TensorFile file{.kind = FileKind::Atb, .holdsLoneTensor = true};
    const int64_t type = header->count("dtype", header->field("dtype"));
    if (const auto dtype = dump::graphTypeOf(type)) {
        array.setType(*dtype);
    } else {
        array.unknownType = phrase("type {}", type);
    }
    describeAtbLayout(header->count("format", header->field("format")), array);
    if (array.dtype) array.bytes = storedBytes(*array.dtype, shape.count());

    array.attempt([&] {
        const AtbHeader holder = headerWithValues(*header, file);
        const Range values = holder.values();
        if (array.dtype && values.size() < array.bytes)
            throw Error("{} {} takes {} bytes, found {}", nameOf(*array.dtype), shape.text(), array.bytes,
                        values.size());
        if (array.dtype && array.shape && values.size() > array.bytes) {
            array.warnings.push_back(
                phrase("its shape takes {} of its {} bytes; the rest are not read", array.bytes, values.size()));
        }
        array.bytes = values.size();
        array.lieAt(holder.file, values.begin);
    });
    file.arrays = {std::move(array)};
    return file;
}

std::string withoutProcessNumber(const std::string& name) {
    const std::vector<std::string_view> parts = split(name, '/');
    for (size_t i = 0; i + 2 < parts.size(); ++i) {
        const std::vector<std::string_view> numbers = split(parts[i], '_');
        if (numbers.size() != 2 || !parseDigits(numbers[0]) || !parseDigits(numbers[1]) || !parseDigits(parts[i + 1]) ||
            !isOperationFolder(std::string(parts[i + 2])))
            continue;
        return std::string(name).erase(numbers[1].data() - name.data(), numbers[1].size());
    }
    return name;
}

}  // namespace tilescope
