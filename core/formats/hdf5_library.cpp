#include "core/formats/hdf5_library.h"

#include <array>

#include "core/base/error.h"
#include "core/base/language.h"

namespace tilescope::h5 {
namespace {

herr_t keepInnermost(unsigned depth, const H5E_error2_t* error, void* reason) {
    if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(reason) = error->desc;
    return 0;
}

}  // namespace

std::unique_lock<std::mutex> lock() {
    static std::mutex mutex;
    std::unique_lock held(mutex);
    // Nothing stays open between calls, and the library's own clean-up can crash after a failed write.
    [[maybe_unused]] static const herr_t once = H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);  // The setting is per thread.
    return held;
}

std::string failure(std::string_view doing) {
    std::string reason = translated("libhdf5 gives no reason");
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keepInnermost, &reason);
    return phrase("cannot {}: {}", translated(doing), reason);
}

void check(int64_t status, std::string_view doing) {
    if (status < 0) throw Error("{}", failure(doing));
}

Handle accessWithoutLock() {
    Handle access(H5Pcreate(H5P_FILE_ACCESS), translatable("start libhdf5"));
    check(H5Pset_file_locking(*access, false, true), translatable("start libhdf5"));
    return access;
}

Handle dataspace(const Shape& shape) {
    const std::vector<hsize_t> dims(shape.extents().begin(), shape.extents().end());
    return {H5Screate_simple(static_cast<int>(dims.size()), dims.data(), nullptr), translatable("describe the shape")};
}

Handle openFile(const Path& path) {
    const Handle access = accessWithoutLock();
    // As h5clear does, so that a file that is cut short opens. The library then reads zeros beyond its end.
    hbool_t yes = true;
    H5Pset(*access, "skip_eof_check", &yes);
    Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, *access));
    if (file.valid()) return file;
    const std::string reason = failure(translatable("open it as HDF5"));
    // A file that a writer still has open may need this flag, which others refuse.
    H5Pset_metadata_read_attempts(*access, 4);  // It sleeps twice as long before each, and would try a hundred.
    file = Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY | H5F_ACC_SWMR_READ, *access));
    if (!file.valid()) throw Error("{}", reason);
    return file;
}

std::optional<Shape> shapeOfDataset(hid_t dataset) {
    const Handle space(H5Dget_space(dataset), translatable("read a dataset's shape"));
    if (H5Sget_simple_extent_type(*space) == H5S_NULL) return std::nullopt;
    std::array<hsize_t, H5S_MAX_RANK> dims{};
    const int rank = H5Sget_simple_extent_dims(*space, dims.data(), nullptr);
    check(rank, translatable("read a dataset's shape"));
    return Shape({dims.begin(), dims.begin() + rank});
}

}  // namespace tilescope::h5
