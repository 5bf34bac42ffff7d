#include "core/io/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "core/base/error.h"
#include "core/io/file_bytes.h"

namespace tilescope {

Bytes spool(int64_t size, const std::function<void(ByteSink&)>& fill) {
    constexpr int64_t kMaxInMemory = int64_t{16} << 20;
    if (size <= kMaxInMemory) {
        const auto memory = std::make_shared<MemoryBytes>(size);
        fill(*memory);
        return memory;
    }
    const Path folder = std::filesystem::temp_directory_path();
    if (const uintmax_t room = std::filesystem::space(folder).available; room < static_cast<uintmax_t>(size)) {
        throw Error("unpacking it takes {} bytes, and {} has {}; point TMPDIR elsewhere", size, folder.string(), room);
    }
    std::string name = folder / "tilescope-XXXXXX";
    const int descriptor = ::mkostemp(name.data(), O_CLOEXEC);
    if (descriptor < 0) throw Error("cannot unpack it into {}: {}", folder.string(), systemError());
    ::unlink(name.c_str());
    const auto file = std::make_shared<FileBytes>(descriptor, name);
    fill(*file);
    return file;
}

}  // namespace tilescope
