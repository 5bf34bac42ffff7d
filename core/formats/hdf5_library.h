#pragma once

#include <hdf5.h>

#include <mutex>
#include <string_view>
#include <utility>

#include "core/base/shape.h"
#include "core/file/child_process.h"
#include "core/file/file_bytes.h"

/// The least that makes libhdf5's C API safe to call from here.
namespace tilescope::h5 {

/// Every call into the library is made under this lock, since not every build of it is thread-safe.
std::unique_lock<std::mutex> lock();

/// The processor time after which a call that reads no values counts as hung.
constexpr std::chrono::milliseconds kTimeForOneCall{300};

/// "cannot …", with the library's own reason for the last failure. It translates `doing`.
std::string failure(std::string_view doing);
/// Throws an Error with that text if `status` is negative.
void check(int64_t status, std::string_view doing);

/// Owns an identifier of any kind.
class Handle {
public:
    /// May be invalid.
    explicit Handle(hid_t id = H5I_INVALID_HID) : id_(id) {}
    Handle(hid_t id, std::string_view doing) : id_(id) { check(id, doing); }
    Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Handle() {
        if (valid()) H5Idec_ref(id_);
    }

    bool valid() const { return id_ >= 0; }
    hid_t operator*() const { return id_; }
    hid_t release() { return std::exchange(id_, H5I_INVALID_HID); }

private:
    hid_t id_;
};

/// File access that takes no lock, so that a program still writing the file is not disturbed.
Handle accessWithoutLock();
Handle openFile(const Path& path);
Handle dataspace(const Shape& shape);
/// None for a dataset that has no space at all.
std::optional<Shape> shapeOfDataset(hid_t dataset);

}  // namespace tilescope::h5
