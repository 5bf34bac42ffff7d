#include "core/formats/npz.h"

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/formats/npy.h"
#include "core/formats/zip_writer.h"

namespace tilescope {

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
    ZipWriter archive(writing);
    for (size_t number = 0; number < writing.tensors.size(); ++number) {
        const OutputTensor& tensor = writing.tensors[number];
        const std::string header =
            about(tensor.name, [&] { return npyHeader(tensor.dtype, tensor.layout.storageShape(), writing.notes); });
        archive.add(tensor.name + ".npy", std::ssize(header) + tensor.bytes(), [&](int64_t offset) {
            writing.writeAt(offset, header);
            writing.fillAt(number, offset + std::ssize(header));
        });
    }
    archive.finish();
}

}  // namespace tilescope
