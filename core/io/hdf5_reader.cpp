#include "core/io/hdf5_reader.h"

#include <algorithm>
#include <array>

#include "core/base/buffer.h"
#include "core/base/pieces.h"
#include "core/base/text.h"
#include "core/io/hdf5_types.h"
#include "core/io/metadata.h"
#include "core/io/spool.h"

namespace tilescope {
namespace {

using File = std::shared_ptr<const FileBytes>;
using h5::Handle;

constexpr size_t kMaxNesting = 64;

/// The signature is at the start, or after a user block whose size is a power of two.
bool hasSignature(const FileBytes& file) {
    for (int64_t at = 0; at < file.size(); at = std::max<int64_t>(2 * at, 512)) {
        if (file.text(at, 8) == "\x89HDF\r\n\x1a\n") return true;
    }
    return false;
}

Handle openFile(const Path& path) {
    return {H5Fopen(path.c_str(), H5F_ACC_RDONLY, *h5::accessWithoutLock()), "open it as HDF5"};
}

std::optional<Shape> shapeOfDataset(hid_t dataset) {
    const Handle space(H5Dget_space(dataset), "read a dataset's shape");
    if (H5Sget_simple_extent_type(*space) == H5S_NULL) return std::nullopt;
    std::array<hsize_t, H5S_MAX_RANK> dims{};
    const int rank = H5Sget_simple_extent_dims(*space, dims.data(), nullptr);
    h5::check(rank, "read a dataset's shape");
    return Shape({dims.begin(), dims.begin() + rank});
}

std::string fileNameOf(hid_t object) {
    std::string name(std::max<ssize_t>(H5Fget_name(object, nullptr, 0), 0), '\0');
    H5Fget_name(object, name.data(), name.size() + 1);
    return name;
}

herr_t collectText(hid_t object, const char* name, const H5A_info_t* /*info*/, void* metadata) {
    const Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
    const Handle type(H5Aget_type(*attribute));
    if (H5Tget_class(*type) != H5T_STRING || H5Sget_simple_extent_npoints(*Handle(H5Aget_space(*attribute))) != 1)
        return 0;
    std::string& value = (*static_cast<Metadata*>(metadata))[name];
    if (H5Tis_variable_str(*type) > 0) {
        char* text = nullptr;
        if (H5Aread(*attribute, *type, static_cast<void*>(&text)) >= 0 && text != nullptr) value = text;
        H5free_memory(text);
    } else {
        value.resize(H5Tget_size(*type));
        H5Aread(*attribute, *type, value.data());
        std::erase(value, '\0');
    }
    return 0;
}

void checkFilters(hid_t creation) {
    for (int i = 0; i < H5Pget_nfilters(creation); ++i) {
        std::array<char, 80> name{};
        const H5Z_filter_t filter =
            H5Pget_filter2(creation, i, nullptr, nullptr, nullptr, name.size() - 1, name.data(), nullptr);
        if (H5Zfilter_avail(filter) <= 0) {
            throw Error("it needs the HDF5 filter {} '{}', which is not installed; repack it with gzip", filter,
                        name.data());
        }
    }
}

/// Whole chunks, so that each is inflated once, and enough of them to make a call worthwhile.
Shape unpackingBlock(hid_t dataset, const Shape& shape, int64_t width) {
    constexpr int64_t kBlockBytes = int64_t{8} << 20;
    constexpr int64_t kMostChunks = 1024;  // The library keeps kilobytes for each chunk of a read.
    std::vector<hsize_t> chunk(shape.rank(), 1);
    const Handle creation(H5Dget_create_plist(dataset), "read a dataset's chunks");
    const bool chunked = H5Pget_layout(*creation) == H5D_CHUNKED;
    if (chunked) H5Pget_chunk(*creation, static_cast<int>(chunk.size()), chunk.data());
    std::vector<int64_t> block(chunk.begin(), chunk.end());
    int64_t room = kBlockBytes / width / std::max<int64_t>(Shape(block).count(), 1);
    if (chunked) room = std::min(room, kMostChunks);
    for (size_t axis = shape.rank(); axis-- > 0 && room > 1;) {
        const int64_t chunks = std::clamp<int64_t>(ceilDiv(shape[axis], block[axis]), 1, room);
        block[axis] *= chunks;
        room /= chunks;
    }
    return Shape(block);
}

void unpack(const Path& path, const std::string& name, const Shape& shape, bool widen, ByteSink& sink,
            const Task& task) {
    const auto lock = h5::lock();
    const Handle file = openFile(path);
    const Handle dataset(H5Dopen2(*file, name.c_str(), H5P_DEFAULT), "open the dataset");
    Handle type(H5Dget_type(*dataset), "read the dataset's type");
    if (widen) type = Handle(H5Tget_native_type(*type, H5T_DIR_ASCEND), "read the dataset's type");
    const auto width = static_cast<int64_t>(H5Tget_size(*type));
    if (shapeOfDataset(*dataset) != shape) throw Error("it changed while it was read; try again once it is written");
    const Handle space(H5Dget_space(*dataset), "read the dataset's shape");
    const Pieces blocks(wholeBox(shape), unpackingBlock(*dataset, shape, width));
    for (int64_t number = 0; number < blocks.count(); ++number) {
        task.check();
        const Box box = blocks[number];
        const Index corner = cornerOf(box);
        const Shape size = shapeOf(box);
        const std::vector<hsize_t> start(corner.begin(), corner.end());
        const std::vector<hsize_t> count(size.extents().begin(), size.extents().end());
        if (!box.empty())
            h5::check(H5Sselect_hyperslab(*space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr),
                      "read the values");
        // The library leaves unwritten chunks untouched if the dataset has no fill value.
        const Buffer cells = Buffer::filled(size.count() * width, 0);
        h5::check(H5Dread(*dataset, *type, *h5::dataspace(size), *space, H5P_DEFAULT, cells.data()), "read the values");
        forEachRun(shape, box, [&](int64_t offset, int64_t done, int64_t length) {
            sink.write(offset * width, {cells.data() + done * width, static_cast<size_t>(length * width)});
        });
        task.report(static_cast<double>(number + 1) / static_cast<double>(blocks.count()));
    }
}

class Lister {
public:
    explicit Lister(File file) : file_(std::move(file)) {}

    std::vector<StoredArray> list() {
        const Handle file = openFile(file_->path());
        visit(*Handle(H5Gopen2(*file, "/", H5P_DEFAULT), "open the root group"), "");
        return std::move(arrays_);
    }

private:
    using ObjectId = std::pair<unsigned long, haddr_t>;
    struct Link {
        std::string name;
        bool hard;
    };

    static std::vector<Link> linksOf(hid_t group) {
        std::vector<Link> links;
        const auto collect = [](hid_t, const char* name, const H5L_info_t* info, void* all) {
            static_cast<std::vector<Link>*>(all)->push_back({name, info->type == H5L_TYPE_HARD});
            return herr_t{0};
        };
        h5::check(H5Literate(group, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, collect, &links), "list a group");
        std::ranges::sort(links, naturalLess, &Link::name);
        return links;
    }

    void visit(hid_t group, const std::string& prefix) {
        // A group shows under each of its names, but links to links to it could multiply without end.
        constexpr int kMostNames = 16;
        H5O_info_t info{};
        h5::check(H5Oget_info2(group, &info, H5O_INFO_BASIC), "read a group");
        const ObjectId id{info.fileno, info.addr};
        if (std::ranges::count(ancestors_, id) > 0 || ++visits_[id] > kMostNames) return;
        if (ancestors_.size() > kMaxNesting) throw Error("its groups nest deeper than the limit of {}", kMaxNesting);
        ancestors_.push_back(id);
        for (const Link& link : linksOf(group)) {
            const Handle object(H5Oopen(group, link.name.c_str(), H5P_DEFAULT));
            if (!object.valid() && !link.hard) continue;
            if (object.valid() && H5Iget_type(*object) == H5I_GROUP) {
                visit(*object, prefix + link.name + "/");
            } else if (!object.valid() || H5Iget_type(*object) == H5I_DATASET) {
                add(*object, prefix + link.name);
            }
        }
        ancestors_.pop_back();
    }

    void add(hid_t dataset, const std::string& name) {
        if (arrays_.size() == kMaxTensors) throw Error("it holds more tensors than the limit of {}", kMaxTensors);
        StoredArray array{.name = name, .file = file_->path()};
        try {
            h5::check(dataset, "open the dataset");
            if (!describe(dataset, array)) return;
        } catch (const Error& error) {
            array.problem = error.what();
        }
        arrays_.push_back(std::move(array));
    }

    /// False for a dataset that is no tensor.
    bool describe(hid_t dataset, StoredArray& array) const {
        const Handle type(H5Dget_type(dataset), "read the dataset's type");
        const auto cells = h5::cellTypeOf(*type);
        const auto shape = cells ? shapeOfDataset(dataset) : std::nullopt;
        if (!cells || !shape) return false;
        array.shape = shape;
        if (!cells->dtype && !cells->opaque)
            throw Error("its number type of {} bytes is none that we read", H5Tget_size(*type));
        array.cellBits = 8;
        if (cells->dtype) array.setType(*cells->dtype);
        if (cells->dtype && cells->opaque)
            array.typeWarning = "its type is 2 opaque bytes, read as bfloat16; --dtype names another";
        array.bytes = shape->count() * (array.cellBits / 8);
        locateValues(dataset, *shape, *cells, array);

        if (H5Aexists(dataset, kMetadataVersionKey) > 0) {
            Metadata metadata;
            h5::check(H5Aiterate2(dataset, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, collectText, &metadata),
                      "read the attributes");
            applyMetadata(metadata, array);
        }
        return true;
    }

    void locateValues(hid_t dataset, const Shape& shape, const h5::CellType& cells, StoredArray& array) const {
        const Handle creation(H5Dget_create_plist(dataset), "read how the dataset is stored");
        checkFilters(*creation);
        array.file = fileNameOf(dataset);
        const bool liesAsItIs = array.file == file_->path() && !cells.needsWidening &&
                                H5Pget_layout(*creation) == H5D_CONTIGUOUS && H5Pget_external_count(*creation) == 0 &&
                                H5Dget_storage_size(dataset) > 0;
        if (liesAsItIs) {
            if (const hsize_t stored = H5Dget_storage_size(dataset); stored < static_cast<hsize_t>(array.bytes)) {
                throw Error("its shape {} takes {} bytes, found {}", shape.text(), array.bytes, stored);
            }
            array.lieAt(file_, static_cast<int64_t>(std::min<haddr_t>(H5Dget_offset(dataset), file_->size())));
        } else {
            array.open = [file = file_, name = array.name, shape, bytes = array.bytes,
                          widen = cells.needsWidening](const Task& task) {
                Bytes unpacked =
                    spool(bytes, [&](ByteSink& sink) { unpack(file->path(), name, shape, widen, sink, task); });
                if (FileStamp::of(file->path()) != file->stamp())
                    throw Error("it changed while it was read; try again once it is written");
                return unpacked;
            };
        }
        if (cells.bigEndian && cells.dtype) {
            array.open = [stored = array.open, width = cellBytes(componentOf(*cells.dtype))](const Task& task) {
                return byteSwapped(stored(task), width);
            };
        }
    }

    File file_;
    std::vector<StoredArray> arrays_;
    std::vector<ObjectId> ancestors_;
    std::map<ObjectId, int> visits_;
};

}  // namespace

std::optional<TensorFile> readHdf5(const File& file) {
    if (!hasSignature(*file)) {
        const std::string extension = lowerCase(file->path().extension().string());
        if (extension != ".h5" && extension != ".hdf5") return std::nullopt;
        throw Error("expected an HDF5 file, but it has no HDF5 signature; if it is raw bytes, name it .bin");
    }
    const auto lock = h5::lock();
    return TensorFile{.kind = FileKind::Hdf5, .arrays = Lister(file).list()};
}

}  // namespace tilescope
