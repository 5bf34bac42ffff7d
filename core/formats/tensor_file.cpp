#include "core/formats/tensor_file.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/file/unique_names.h"
#include "core/formats/atb.h"
#include "core/formats/described_name.h"

#include "core/base/language.h"
#include "core/formats/dump_reader.h"
#include "core/formats/hdf5_reader.h"
#include "core/formats/kernel_data.h"
#include "core/formats/kernel_log.h"
#include "core/formats/limits.h"
#include "core/formats/mindspore.h"
#include "core/formats/name_mapping.h"
#include "core/formats/npy.h"
#include "core/formats/npz.h"
#include "core/formats/onnx.h"
#include "core/formats/polygraphy.h"
#include "core/formats/printed.h"
#include "core/formats/safetensors.h"
#include "core/formats/shards.h"
#include "core/formats/table_reader.h"
#include "core/formats/torch.h"

namespace tilescope {
namespace {

std::optional<TensorFile> readZip(const Opening& opening) {
    const auto archive = ZipArchive::open(opening.file, opening.task);
    if (!archive) return std::nullopt;
    std::optional<TensorFile> file = readTorch(archive, opening);
    if (!file) file = readNpz(archive, opening);
    file->problem = archive->problem();
    return file;
}

struct Reader {
    std::optional<TensorFile> (*read)(const Opening&);
    /// A file with one of these that no reader takes is refused, lest its header be read as raw values.
    std::string_view extensions;
    std::string_view refusal;
};

constexpr std::array kReaders{
    Reader{readNpy, ".npy", translatable("expected an npy file, but it does not start with \\x93NUMPY")},
    Reader{readZip, ".npz .pt .pth",
           translatable("expected a zip archive, as npz and PyTorch files are, but it is none")},
    Reader{readHdf5, ".h5 .hdf5", translatable("expected an HDF5 file, but it has no HDF5 signature")},
    Reader{readSafetensors, ".safetensors",
           translatable("expected a safetensors file, but no JSON header follows its length")},
    Reader{readAtb, "", ""},
    Reader{readOnnx, ".onnx", translatable("expected an ONNX model, but it has no graph")},
    Reader{readMindSpore, "", ""},
    Reader{readShards, "", ""},
    Reader{readPolygraphy, "", ""},
    Reader{readKernelLog, ".log", translatable("expected a log with 'DumpTensor:' lines, but it has none")},
    Reader{readPrinted, "", ""},
    Reader{readTable, kTableExtensions, translatable("expected text in UTF-8, but it has zero bytes, as UTF-16 has")},
    Reader{readDump, "", ""},
    Reader{readKernelData, "", ""},
    Reader{refuseOldTorch, "", ""},
};

TensorFile readAny(const Opening& opening) {
    for (const Reader& reader : kReaders) {
        if (auto file = reader.read(opening)) return std::move(*file);
    }
    for (const Reader& reader : kReaders) {
        if (opening.hasExtension(reader.extensions))
            throw Error("{}; if it is raw bytes, name it .bin", translated(reader.refusal));
    }
    StoredArray array{.name = opening.stem(), .bytes = opening.file->size()};
    array.lieAt(opening.file, 0);
    return loneTensor(FileKind::Raw, std::move(array));
}

/// A second tensor of one name could never be asked for.
void numberDuplicates(TensorFile& file) {
    if (file.arrays.size() < 2) return;
    UniqueNames names(UniqueNames::Rule::AnyText);
    for (StoredArray& array : file.arrays) {
        std::string name = names.claim(array.name);
        if (name != array.name) array.warnings.push_back(phrase("the file calls it '{}'", array.name));
        array.name = std::move(name);
    }
}

std::string nameList(const std::vector<StoredArray>& arrays) {
    constexpr size_t kMostListed = 40;
    std::vector<std::string> names;
    for (const StoredArray& array : arrays) names.push_back(array.name);
    return listed(names, kMostListed);
}

Problem absenceIn(const TensorFile& file) {
    if (file.leftOut.empty() && file.warnings.empty())
        return phrase("expected tensors in this {} file, found none", nameOf(file.kind));
    return phrase("expected tensors in this {} file, found none to read: {}", nameOf(file.kind),
                  file.labelledWarnings().front().message);
}

}  // namespace

std::string nameOf(FileKind kind) {
    constexpr std::array kNames{translatable("raw"),
                                "npy",
                                translatable("text table"),
                                translatable("printed tensor"),
                                translatable("ATB tensor"),
                                "HDF5",
                                translatable("operator dump"),
                                "npz",
                                "safetensors",
                                "PyTorch",
                                translatable("sharded checkpoint"),
                                translatable("MindSpore checkpoint"),
                                "ONNX",
                                "Polygraphy",
                                translatable("DumpTensor log"),
                                translatable("DumpTensor data"),
                                translatable("expression"),
                                translatable("array")};
    return translated(kNames[static_cast<size_t>(kind)]);
}

bool Opening::hasExtension(std::string_view extensions) const {
    return tilescope::hasExtension(name, extensions);
}

Path Opening::beside(const Path& relative) const {
    if (relative.is_absolute() || std::count(relative.begin(), relative.end(), "..") > 0)
        throw Error("it names {}, which is not beside it", excerpt(relative.string()));
    return file->path().parent_path() / relative;
}

std::string withoutExtension(const std::string& name) {
    const bool known = hasExtension(name, ".bin .raw") || std::ranges::any_of(kReaders, [&](const Reader& reader) {
                           return hasExtension(name, reader.extensions);
                       });
    return known ? name.substr(0, name.rfind('.')) : name;
}

std::shared_ptr<const TensorFile> TensorFile::open(const Path& path, const Task& task, const std::string& realName) {
    Warnings naming;
    const Opening opening{std::make_shared<FileBytes>(path), realName.empty() ? realNameOf(path, naming) : realName,
                          task};
    try {
        if (opening.file->size() == 0) throw Error("the file is empty");
        TensorFile file = readAny(opening);
        if (file.arrays.empty()) throwIfAny(file.problem);
        if (file.arrays.empty() && !file.leftOut.empty()) throw Error(absenceIn(file));
        if (file.arrays.empty() && file.kind != FileKind::Dump) throw NoTensors(absenceIn(file));
        if (file.kind == FileKind::Raw || file.kind == FileKind::Npy) applyDescribedName(opening.name, file.arrays[0]);
        numberDuplicates(file);
        std::ranges::move(naming, std::back_inserter(file.warnings));
        if (realName.empty() && opening.name != path.filename())
            file.touch(path.parent_path() / NameMapping::kFileName);
        file.path = path;
        file.stamp = opening.file->stamp();
        return std::make_shared<const TensorFile>(std::move(file));
    } catch (const NoTensors& error) {
        throw NoTensors(error.problem().about(path.string()));
    } catch (const Error& error) {
        throw error.about(path.string());
    }
}

Warnings TensorFile::labelledWarnings() const {
    Warnings all = warnings;
    for (const auto& [name, reason] : leftOut) all.emplace_back(phrase("'{}' is passed over: {}", name, reason));
    return warningsAbout(path.string(), std::move(all));
}

FileStamps TensorFile::stamps() const {
    FileStamps all = companions;
    all[path] = stamp;
    return all;
}

void TensorFile::admit(std::string name, const std::function<void(StoredArray&)>& describe) {
    checkTensorCount(arrays.size() + leftOut.size() + 1);
    StoredArray array{.name = std::move(name)};
    try {
        describe(array);
    } catch (const OnlyText& error) {
        return void(warnings.emplace_back(phrase("'{}' is passed over: {}", array.name, error.what())));
    } catch (const NoTensors& error) {
        return void(leftOut.emplace_back(array.name, error.what()));
    } catch (const Error& error) {
        array.problem = error.what();
    }
    arrays.push_back(std::move(array));
}

void TensorFile::checkAny() const {
    if (arrays.empty()) throw NoTensors(absenceIn(*this).about(path.string()));
}

void TensorFile::checkComplete() const {
    if (!problem.empty())
        throw Error("{}; name a tensor that is left: {}", problem, nameList(arrays)).about(path.string());
}

const StoredArray& TensorFile::find(std::string_view name) const {
    checkAny();
    if (name.empty()) {
        checkComplete();
        if (arrays.size() == 1) return arrays.front();
        throw Error("it holds {} tensors, so name one as PATH::NAME: {}", arrays.size(), nameList(arrays))
            .about(path.string());
    }
    if (kind == FileKind::Hdf5 && name.starts_with('/')) name.remove_prefix(1);
    const auto found = std::ranges::find(arrays, name, &StoredArray::name);
    if (found != arrays.end()) return *found;
    for (const auto& [other, reason] : leftOut) {
        if (other == name) throw Error(Problem(reason)).about(path.string() + "::" + other);
    }
    throw Error("it has no tensor '{}', only {}{}", name, nameList(arrays), problem.empty() ? "" : "; " + problem)
        .about(path.string());
}

const StoredArray& TensorFile::principal() const {
    checkAny();
    const auto output = std::ranges::find(arrays, "output.0", &StoredArray::name);
    return output != arrays.end() ? *output : arrays.front();
}

}  // namespace tilescope
