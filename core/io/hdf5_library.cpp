#include "core/io/hdf5_library.h"

#include <lzf.h>

#include <algorithm>
#include <cerrno>
#include <climits>

#include "core/base/error.h"

namespace tilescope::h5 {
namespace {

constexpr H5Z_filter_t kLzfFilter = 32000;

/// h5py's LZF filter, for reading. Its third parameter, if present, is the size of a chunk.
size_t inflateLzf(unsigned flags, size_t parameterCount, const unsigned* parameters, size_t bytes, size_t* capacity,
                  void** buffer) {
    if ((flags & H5Z_FLAG_REVERSE) == 0) return 0;
    constexpr size_t kBestRatio = 128;
    const size_t most = std::min<size_t>(bytes * kBestRatio, UINT_MAX);
    for (size_t size = parameterCount > 2 && parameters[2] > 0 ? parameters[2] : *capacity;; size *= 2) {
        size = std::clamp<size_t>(size, 1, std::max<size_t>(most, 1));
        void* plain = H5allocate_memory(size, false);
        if (plain == nullptr) return 0;
        const unsigned made = lzf_decompress(*buffer, bytes, plain, size);
        if (made > 0) {
            H5free_memory(std::exchange(*buffer, plain));
            *capacity = size;
            return made;
        }
        const bool tooSmall = errno == E2BIG && size < most;
        H5free_memory(plain);
        if (!tooSmall) return 0;
    }
}

herr_t keepInnermost(unsigned depth, const H5E_error2_t* error, void* reason) {
    if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(reason) = error->desc;
    return 0;
}

}  // namespace

std::unique_lock<std::mutex> lock() {
    static std::mutex mutex;
    std::unique_lock held(mutex);
    [[maybe_unused]] static const herr_t registered = [] {
        // Nothing stays open between calls, and the library's own clean-up can crash after a failed write.
        H5dont_atexit();
        const H5Z_class2_t lzf{H5Z_CLASS_T_VERS, kLzfFilter, 0, 1, "lzf", nullptr, nullptr, inflateLzf};
        return H5Zregister(&lzf);
    }();
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);  // The setting is per thread.
    return held;
}

void check(int64_t status, std::string_view doing) {
    if (status >= 0) return;
    std::string reason = "libhdf5 gives no reason";
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keepInnermost, &reason);
    throw Error("cannot {}: {}", doing, reason);
}

Handle accessWithoutLock() {
    Handle access(H5Pcreate(H5P_FILE_ACCESS), "start libhdf5");
    check(H5Pset_file_locking(*access, false, true), "start libhdf5");
    return access;
}

Handle dataspace(const Shape& shape) {
    const std::vector<hsize_t> dims(shape.extents().begin(), shape.extents().end());
    return {H5Screate_simple(static_cast<int>(dims.size()), dims.data(), nullptr), "describe the shape"};
}

}  // namespace tilescope::h5
