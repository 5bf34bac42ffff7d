#include "core/example/example.h"

#include "core/example/array.h"
#include "core/file/output_file.h"
#include "core/formats/dump_writer.h"
#include "core/formats/npy.h"

namespace tilescope {
namespace {

/// A window that shows the example watches its files, so they are not rewritten without need.
void writeIfChanged(const Path& path, const std::string& contents) {
    std::error_code error;
    create_directories(path.parent_path(), error);
    if (error) throw Error("cannot make the folder: {}", error.message()).about(path.parent_path().string());
    if (FileStamp::of(path).exists() && FileBytes(path).text(0, std::ssize(contents) + 1) == contents) return;
    writeWholeFile(path, contents);
}

}  // namespace

Example writePair(const Path& folder, const std::string& type, const std::string& name, const std::string& dump,
                  const Shape& shape, std::span<const float> golden, int64_t task) {
    Example example{
        {folder / "npu" / fmt::format("{}.{}.{}.5.{}", type, name, task, 1'700'000'000'000'000 + task), "output.0"},
        {folder / "golden" / (name + ".0.1700000000000001.npy"), ""}};
    writeIfChanged(example.actual.path, dump);
    Warnings none;
    writeIfChanged(example.expected.path,
                   npyHeader(DType::Float32, shape, none) +
                       std::string(reinterpret_cast<const char*>(golden.data()), golden.size_bytes()));
    return example;
}

Example writeExample(const Path& folder) {
    const example::Activations image = example::image();
    const example::Activations filter = example::filters();
    const example::Activations golden = convolved(image, filter, false);
    const std::string dump = encodeDump("conv1", {image.onDevice("NC1HWC0"), filter.onDevice("FRACTAL_Z")},
                                        {convolved(image, filter, true).onDevice("NC1HWC0")});
    return writePair(folder, "Conv2D", "conv1", dump, golden.shape, golden.values);
}

}  // namespace tilescope
