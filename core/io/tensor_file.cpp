#include "core/io/tensor_file.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/io/dump_reader.h"
#include "core/io/hdf5_reader.h"
#include "core/io/npy.h"

namespace tilescope {
namespace {

using File = std::shared_ptr<const FileBytes>;

std::optional<TensorFile> readRaw(const File& file) {
    // Reading these as raw bytes would take their headers or their text for values.
    const std::string extension = lowerCase(file->path().extension().string());
    if (std::ranges::count(split(".npz .safetensors .pt .pth .csv .tsv .txt", ' '), extension) > 0) {
        throw Error("{} files cannot be read; expected an operator dump, npy, HDF5 or raw bytes", extension);
    }
    StoredArray array{.name = file->path().stem(), .bytes = file->size()};
    array.lieAt(file, 0);
    return TensorFile{.kind = FileKind::Raw, .arrays = {std::move(array)}};
}

/// Each gives nothing for a file that is not its own, and throws on one that is its own but broken.
constexpr std::array kReaders{readNpy, readHdf5, readDump, readRaw};

std::string nameList(const std::vector<StoredArray>& arrays) {
    constexpr size_t kMostListed = 40;
    std::vector<std::string> names;
    for (size_t i = 0; i < std::min(arrays.size(), kMostListed); ++i) names.push_back(arrays[i].name);
    if (arrays.size() > kMostListed) names.push_back(fmt::format("and {} more", arrays.size() - kMostListed));
    return joined(names, ", ");
}

}  // namespace

void StoredArray::lieAt(const File& source, int64_t offset) {
    file = source->path();
    open = [source, offset](const Task&) { return bytesFrom(source, offset); };
    const int64_t needed =
        mayHaveSlack && shape && dtype ? std::min(bytes, storedBytes(*dtype, shape->count())) : bytes;
    if (const int64_t left = std::max<int64_t>(source->size() - offset, 0); left < needed) {
        problem = fmt::format("the file is cut short: expected {} bytes of values from byte {} on, found {}", needed,
                              offset, left);
    }
}

std::string_view nameOf(FileKind kind) {
    constexpr std::array kNames{"raw", "npy", "HDF5", "operator dump"};
    return kNames[static_cast<size_t>(kind)];
}

std::shared_ptr<const TensorFile> TensorFile::open(const Path& path) {
    const File bytes = std::make_shared<FileBytes>(path);
    return about(path.string(), [&] {
        if (bytes->size() == 0) throw Error("the file is empty");
        std::optional<TensorFile> file;
        for (const auto* reader = kReaders.begin(); !file; ++reader) file = (*reader)(bytes);
        if (file->arrays.empty()) throw Error("expected tensors in this {} file, found none", nameOf(file->kind));
        file->path = path;
        file->stamp = bytes->stamp();
        return std::make_shared<const TensorFile>(std::move(*file));
    });
}

const StoredArray& TensorFile::find(std::string_view name) const {
    if (name.empty()) {
        if (arrays.size() == 1) return arrays.front();
        throw Error("{}: it holds {} tensors, so name one as PATH::NAME: {}", path.string(), arrays.size(),
                    nameList(arrays));
    }
    if (kind == FileKind::Hdf5 && name.starts_with('/')) name.remove_prefix(1);
    const auto found = std::ranges::find(arrays, name, &StoredArray::name);
    if (found == arrays.end()) throw Error("{}: it has no tensor '{}', only {}", path.string(), name, nameList(arrays));
    return *found;
}

const StoredArray& TensorFile::principal() const {
    const auto output = std::ranges::find(arrays, "output.0", &StoredArray::name);
    return output != arrays.end() ? *output : arrays.front();
}

}  // namespace tilescope
