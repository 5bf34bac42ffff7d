#include "core/formats/npz.h"

#include <zip.h>

#include <deque>

#include "core/base/text.h"

#include "core/base/language.h"
#include "core/formats/npy.h"

namespace tilescope {
namespace {

/// Gives libzip one member's bytes when it asks, so that only one tensor is made at a time.
struct Supplier {
    const Writing& writing;
    size_t number;
    std::string header;
    std::exception_ptr& failure;
    Bytes values;
    int64_t position = 0;

    int64_t size() const { return std::ssize(header) + writing.tensors[number].bytes(); }

    int64_t read(std::span<std::byte> into) {
        writing.task.check();
        const int64_t inValues = position - std::ssize(header);
        into = into.first(std::min(std::ssize(into), inValues < 0 ? -inValues : size() - position));
        if (inValues < 0) {
            std::ranges::copy(std::as_bytes(std::span(header)).subspan(position, into.size()), into.begin());
        } else {
            values->read(inValues, into);
        }
        position += std::ssize(into);
        return std::ssize(into);
    }

    zip_int64_t serve(void* data, zip_uint64_t length, zip_source_cmd_t command) {
        switch (command) {
            case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
            case ZIP_SOURCE_OPEN: values = writing.spooled(number); return 0;
            case ZIP_SOURCE_CLOSE: values.reset(); return 0;
            case ZIP_SOURCE_READ: return read({static_cast<std::byte*>(data), length});
            case ZIP_SOURCE_STAT:
                static_cast<zip_stat_t*>(data)->size = size();
                static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
                return 0;
            case ZIP_SOURCE_ERROR: {
                const zip_error_t error{ZIP_ER_READ, EIO};
                return zip_error_to_data(&error, data, length);
            }
            default: return 0;
        }
    }

    static zip_int64_t callback(void* self, void* data, zip_uint64_t length, zip_source_cmd_t command) {
        try {
            return static_cast<Supplier*>(self)->serve(data, length, command);
        } catch (...) {
            static_cast<Supplier*>(self)->failure = std::current_exception();
            return -1;
        }
    }
};

}  // namespace

TensorFile readNpz(const std::shared_ptr<const ZipArchive>& archive, const Opening& opening) {
    TensorFile file{.kind = FileKind::Npz};

    for (const ZipMember& member : archive->members()) {
        opening.task.check();
        if (member.name.starts_with("__MACOSX/")) continue;
        const bool namedNpy = hasExtension(member.name, ".npy");
        const NpyBytes npy{member.size, [&](int64_t length) { return archive->start(member, length); },
                           [archive, &member](const Task& task) { return archive->contents(member, task); }};
        if (member.name.ends_with('/')) continue;
        file.admit(namedNpy ? withoutExtension(member.name) : member.name, [&](StoredArray& array) {
            if (describeNpy(npy, array)) return;
            if (namedNpy) throw Error("it is damaged: it does not start with \\x93NUMPY");
            throw OnlyText("it is no npy file");
        });
    }

    return file;
}

void writeNpz(const Writing& writing) {
    std::exception_ptr failure;
    std::deque<Supplier> suppliers;
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
        zip_open(writing.file.temporaryPath().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
    const auto check = [&](bool succeeded) {
        if (failure) std::rethrow_exception(failure);
        if (!succeeded) throw Error("cannot write it: {}", archive ? zip_strerror(archive.get()) : systemError());
    };
    check(archive != nullptr);
    for (const OutputTensor& tensor : writing.tensors) {
        std::string header =
            about(tensor.name, [&] { return npyHeader(tensor.dtype, tensor.layout.storageShape(), writing.notes); });
        suppliers.push_back({writing, suppliers.size(), std::move(header), failure});
        zip_source_t* source = zip_source_function(archive.get(), Supplier::callback, &suppliers.back());
        const zip_int64_t member =
            zip_file_add(archive.get(), (tensor.name + ".npy").c_str(), source, ZIP_FL_ENC_UTF_8);
        if (member < 0) zip_source_free(source);
        check(member >= 0 && zip_set_file_compression(archive.get(), member, ZIP_CM_STORE, 0) == 0);
    }
    const bool closed = zip_close(archive.get()) == 0;
    if (closed) std::ignore = archive.release();
    check(closed);
}

}  // namespace tilescope
