#include "core/file/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/error.h"
#include "core/convert/convert.h"

namespace tilescope {
namespace {

std::shared_ptr<FileBytes> namelessFile(int64_t size, const Path& folder) {
    std::error_code unknown;
    if (const uintmax_t room = std::filesystem::space(folder, unknown).available; room < static_cast<uintmax_t>(size)) {
        throw Error("it takes {} bytes of scratch space, and {} has {}; make room, or point TMPDIR elsewhere", size,
                    folder.string(), room);
    }
    std::string name = folder / ".tilescope-XXXXXX";
    const int descriptor = ::mkostemp(name.data(), O_CLOEXEC);
    if (descriptor < 0) throw Error("cannot make a scratch file in {}: {}", folder.string(), systemError());
    ::unlink(name.c_str());
    return std::make_shared<FileBytes>(descriptor, name);
}

}  // namespace

Bytes spool(int64_t size, const std::function<void(ByteSink&)>& fill, const Path& folder) {
    constexpr int64_t kMaxInMemory = int64_t{16} << 20;
    const auto filled = [&](const auto& bytes) -> Bytes {
        fill(*bytes);
        return bytes;
    };
    if (size <= kMaxInMemory) return filled(std::make_shared<MemoryBytes>(size));
    return filled(namelessFile(size, folder.empty() ? std::filesystem::temp_directory_path() : folder));
}

Tensor storedFormOf(const ArrayPtr& array, const Task& task) {
    if (array->stored() != nullptr) return *array->stored();
    const Shape& shape = array->shape();
    const DType dtype = array->dtype();
    const int64_t width = cellBytes(dtype);
    const Layout layout = array->layout();
    const Bytes cells = spool(shape.count() * width, [&](ByteSink& sink) {
        if (shape.count() == 0) return;
        const Pieces pieces = array->piecesOf(wholeBox(shape));
        parallelFor(pieces.count(), task, [&](int64_t number) {
            const Box box = pieces[number];
            const Buffer values = array->read(box, {task.cancelled}).values;
            forEachRun(shape, box, [&](int64_t offset, int64_t done, int64_t count) {
                sink.write(offset * width, {values.data() + done * width, static_cast<size_t>(count * width)});
            });
        });
    });
    if (bitsOf(dtype) != 4) return {dtype, layout, cells};
    const Tensor codes{DType::UInt8, layout, cells};
    const ArrayPtr unpacked = computedArray(
        dtype, shape, {},
        [&](const Box& box) {
            return Cells{dtype, codes.readWindow(box)};
        },
        [&](const Box& box) { return transferEffort(shape, box); });
    return {dtype, layout, spool(storedBytes(dtype, shape.count()), [&](ByteSink& sink) {
                convert(*unpacked, layout.mapping(), dtype, sink);
            })};
}

}  // namespace tilescope
