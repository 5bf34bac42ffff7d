#include "core/formats/hdf5_reader.h"

#include <algorithm>

#include "core/base/language.h"
#include "core/formats/hdf5_unpacking.h"

namespace tilescope {
namespace {

/// The signature is at the start, or after a user block whose size is a power of two.
bool hasHdf5Signature(const FileBytes& file) {
    for (int64_t at = 0; at < file.size(); at = std::max<int64_t>(2 * at, 512)) {
        if (file.text(at, 8) == "\x89HDF\r\n\x1a\n") return true;
    }
    return false;
}

void describeValues(const h5::Dataset& dataset, const SharedFile& file, const std::shared_ptr<h5::Unpacker>& unpacker,
                    StoredArray& array) {
    const h5::CellType& cells = dataset.cells;
    if (dataset.content == h5::Dataset::Content::Text) throw OnlyText(Problem(dataset.problem));
    if (dataset.content == h5::Dataset::Content::Other) throw NoTensors(Problem(dataset.problem));
    if (dataset.extents) array.setShape(Shape(*dataset.extents));
    throwIfAny(dataset.problem);

    array.cellBits = 8;
    if (cells.dtype) array.setType(*cells.dtype);
    if (cells.dtype && cells.opaque) array.guessBFloat16();
    if (cells.needsConverting && cells.dtype == DType::Float64)
        array.warnings.emplace_back(translated("its float type is none of ours, so it is rounded to float64"));
    array.bytes = array.shape->count() * (array.cellBits / 8);

    if (dataset.offset >= 0 && dataset.file == file->path()) {
        array.lieAt(file, dataset.offset);
    } else {
        FileStamps stamps{{file->path(), file->stamp()}};
        for (const std::string& path : dataset.touched) stamps.emplace(path, FileStamp::of(path));
        array.open = [stamps, unpacker, number = unpacker->add(dataset, array.bytes)](const Task& task) {
            Bytes unpacked = unpacker->values(number, task);
            if (!areCurrent(stamps)) throw changedWhileRead();
            return unpacked;
        };
    }
    if (cells.bigEndian) array.swapBytes();
    if (!dataset.metadata.empty()) applyMetadata(dataset.metadata, array);
}

}  // namespace

std::optional<TensorFile> readHdf5(const Opening& opening) {
    if (!hasHdf5Signature(*opening.file)) return std::nullopt;
    const h5::Listing listing = h5::listDatasets(opening.file->path(), opening.task);
    TensorFile file{.kind = FileKind::Hdf5, .problem = listing.problem};
    const auto unpacker = std::make_shared<h5::Unpacker>();
    for (const h5::Dataset& dataset : listing.datasets) {
        for (const std::string& path : dataset.touched) file.touch(path);
        if (!dataset.file.empty() && dataset.file != opening.file->path()) file.touch(dataset.file);
        file.admit(dataset.name, [&](StoredArray& array) { describeValues(dataset, opening.file, unpacker, array); });
    }
    for (const std::string& path : listing.touched) file.touch(path);
    return file;
}

}  // namespace tilescope
