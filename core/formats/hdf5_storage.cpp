#include "core/formats/hdf5_storage.h"

#include <array>
#include <climits>
#include <cstdlib>

#include "core/base/text.h"
#include "core/formats/limits.h"
#include "core/formats/little_endian.h"

namespace tilescope::h5 {
namespace {

/// For the library's functions that are asked first for a text's length, and then for the text.
template <class Get>
std::string textFrom(const Get& get) {
    std::string text(std::max<ssize_t>(get(nullptr, 0), 0), '\0');
    get(text.data(), text.size() + 1);
    return text;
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

/// The library finds each chunk by a walk from the first, so a dataset of many is not even tried.
bool chunksLieWithin(hid_t dataset, int64_t size) {
    constexpr hsize_t kMostChunks = 1024;
    const Handle space(H5Dget_space(dataset), translatable("read a dataset's shape"));
    hsize_t count = 0;
    if (H5Dget_num_chunks(dataset, *space, &count) < 0 || count > kMostChunks) return false;
    for (hsize_t chunk = 0; chunk < count; ++chunk) {
        haddr_t address = 0;
        hsize_t length = 0;
        const herr_t status = H5Dget_chunk_info(dataset, *space, chunk, nullptr, nullptr, &address, &length);
        if (status < 0 || boundedSize(address) + boundedSize(length) > size) return false;
    }
    return true;
}

/// For values that the library will read, and would give as zeros where the file has ended.
void checkNotCut(hid_t dataset, H5D_layout_t layout, hsize_t stored) {
    const std::string shortfall = shortfallOf(dataset);
    if (shortfall.empty()) return;
    const Handle file(H5Iget_file_id(dataset), translatable("read the file's size"));
    hsize_t userBlock = 0;
    H5Pget_userblock(*Handle(H5Fget_create_plist(*file), translatable("read the file's size")), &userBlock);
    const int64_t size = FileStamp::of(fileNameOf(dataset)).size;
    const bool isWhole = layout == H5D_CHUNKED ? chunksLieWithin(dataset, size - boundedSize(userBlock))
                                               : boundedSize(H5Dget_offset(dataset)) + boundedSize(stored) <= size;
    if (!isWhole) throw Error("{}", shortfall);
}

/// A relative name means a file beside the HDF5 file if there is one. The library would take the current folder, and
/// so read the same bytes for two copies of a run.
void checkExternal(hid_t object, hid_t creation, Dataset& dataset) {
    const Handle access(H5Dget_access_plist(object), translatable("read how the dataset is stored"));
    const Path prefix = textFrom([&](char* text, size_t size) { return H5Pget_efile_prefix(*access, text, size); });
    const Path folder = normalPath(fileNameOf(object)).parent_path();
    const Handle type(H5Dget_type(object), translatable("read the dataset's type"));
    int64_t left = shapeOfDataset(object).value_or(Shape{0}).count() * static_cast<int64_t>(H5Tget_size(*type));
    for (int part = 0; part < H5Pget_external_count(creation); ++part) {
        std::array<char, PATH_MAX> name{};
        off_t offset = 0;
        hsize_t room = 0;
        check(H5Pget_external(creation, part, name.size() - 1, name.data(), &offset, &room),
              translatable("read how the dataset is stored"));
        if (part == 0 && prefix.empty() && FileStamp::of(folder / name.data()).exists()) dataset.folder = folder;
        const Path path = dataset.folder / prefix / name.data();
        dataset.touched.insert(path);
        const int64_t length = std::min(left, boundedSize(room));
        const int64_t size =
            about(translated("its values lie in another file"), [&] { return FileBytes(path).size(); });
        if (length > 0 && boundedSize(offset) + length > size)
            throw Error("the file is cut short: expected {} bytes, found {}", boundedSize(offset) + length, size)
                .about(path);
        left -= length;
    }
}

/// The first that exists of the places where the library looks for a source.
std::optional<Path> findSource(const Path& name, const Path& parent) {
    if (name == ".") return parent;
    const Path folder = normalPath(parent).parent_path();
    const Path bare = name.is_absolute() ? name.filename() : name;
    std::vector<Path> places{name.is_absolute() ? name : Path()};
    const char* const prefixes = std::getenv("HDF5_VDS_PREFIX");  // NOLINT(concurrency-mt-unsafe)
    for (const std::string_view prefix : split(prefixes == nullptr ? "" : prefixes, ':')) {
        constexpr std::string_view kOrigin = "${ORIGIN}";
        if (prefix.starts_with(kOrigin))
            places.push_back((folder.string() + std::string(prefix.substr(kOrigin.size()))) / bare);
        if (!prefix.empty()) places.push_back(prefix / bare);
    }
    std::error_code missing;
    places.insert(places.end(), {folder / bare, bare, weakly_canonical(parent, missing).parent_path() / bare});
    const auto found = std::ranges::find_if(places, [](const Path& place) { return FileStamp::of(place).exists(); });
    return found == places.end() ? std::nullopt : std::optional(*found);
}

/// With a block's number for "%b", and a percent sign for "%%".
std::string nameOfBlock(std::string_view pattern, int64_t block) {
    std::string name;
    for (size_t at = 0; at < pattern.size(); ++at) {
        const bool isField = pattern[at] == '%' && ++at < pattern.size() && pattern[at] == 'b';
        name += isField ? std::to_string(block) : std::string(pattern.substr(at, 1));
    }
    return name;
}

void checkSource(const Path& path, const std::string& name, hid_t selection, Dataset& dataset, size_t depth) {
    dataset.touched.insert(path);
    ChildProcess::Line::allow(kTimeForOneCall);
    about(phrase("its source {}", path.string() + "::" + name), [&] {
        const Handle source = openObject(*openFile(path), name, dataset);
        check(*source, translatable("open the dataset"));
        const Shape shape = shapeOfDataset(*source).value_or(Shape{0});
        std::array<hsize_t, H5S_MAX_RANK> first{};
        std::array<hsize_t, H5S_MAX_RANK> last{};
        const bool isBounded = H5Sget_select_type(selection) == H5S_SEL_HYPERSLABS &&
                               H5Sget_select_npoints(selection) > 0 &&
                               H5Sget_select_bounds(selection, first.data(), last.data()) >= 0;
        for (size_t axis = 0; isBounded && axis < shape.rank(); ++axis) {
            if (last[axis] != H5S_UNLIMITED && boundedSize(last[axis]) >= shape[axis])
                throw Error("its shape {} is smaller than the part that is taken from it", shape.text());
        }
        checkStorage(*source, dataset, depth + 1);
    });
}

void checkVirtual(hid_t object, hid_t creation, Dataset& dataset, size_t depth) {
    size_t count = 0;
    check(H5Pget_virtual_count(creation, &count), translatable("read how the dataset is stored"));
    std::optional<Error> firstError;
    for (size_t part = 0; part < count; ++part) {
        const std::string file =
            textFrom([&](char* text, size_t size) { return H5Pget_virtual_filename(creation, part, text, size); });
        const std::string name =
            textFrom([&](char* text, size_t size) { return H5Pget_virtual_dsetname(creation, part, text, size); });
        const Handle selection(H5Pget_virtual_srcspace(creation, part));
        // A numbered series of sources ends at the first that is missing.
        const bool isSeries = nameOfBlock(file + name, 0) != nameOfBlock(file + name, 1);
        for (int64_t block = 0; block == 0 || isSeries; ++block) {
            try {
                const std::optional<Path> path = findSource(nameOfBlock(file, block), fileNameOf(object));
                if (!path) throw Error("its source {} is missing", nameOfBlock(file, block));
                checkSource(*path, nameOfBlock(name, block), *selection, dataset, depth);
            } catch (const Error& error) {
                // The later sources are inputs all the same.
                if (!firstError && block == 0) firstError = error;
                break;
            }
        }
    }
    if (firstError) throw Error(firstError->problem());
}

}  // namespace

std::string fileNameOf(hid_t object) {
    return textFrom([&](char* text, size_t size) { return H5Fget_name(object, text, size); });
}

std::string shortfallOf(hid_t object) {
    haddr_t promised = 0;
    check(H5Fget_eoa(*Handle(H5Iget_file_id(object), translatable("read the file's size")), &promised),
          translatable("read the file's size"));
    const int64_t size = FileStamp::of(fileNameOf(object)).size;
    return boundedSize(promised) <= size ? ""
                                         : phrase("the file is cut short: expected {} bytes, found {}", promised, size);
}

Handle openObject(hid_t parent, const std::string& name, Dataset& dataset) {
    const Handle access(H5Pcreate(H5P_LINK_ACCESS));
    const auto note = [](const char* from, const char*, const char*, const char*, unsigned*, hid_t, void* touched) {
        static_cast<std::set<std::string>*>(touched)->insert(from);
        return herr_t{0};
    };
    H5Pset_elink_cb(*access, note, &dataset.touched);
    return Handle(H5Oopen(parent, name.c_str(), *access));
}

void checkStorage(hid_t object, Dataset& dataset, size_t depth) {
    checkNesting(depth);
    if (depth > 0) dataset.touched.insert(fileNameOf(object));
    const Handle creation(H5Dget_create_plist(object), translatable("read how the dataset is stored"));
    const H5D_layout_t layout = H5Pget_layout(*creation);
    if (layout == H5D_VIRTUAL) return checkVirtual(object, *creation, dataset, depth);
    if (H5Pget_external_count(*creation) > 0) return checkExternal(object, *creation, dataset);
    checkFilters(*creation);
    checkNotCut(object, layout, layout == H5D_CHUNKED ? 0 : H5Dget_storage_size(object));
}

}  // namespace tilescope::h5
