#include "core/io/export.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/convert/convert.h"
#include "core/io/npy.h"
#include "core/io/reading.h"

namespace tilescope {
namespace {

using Offsets = std::vector<int64_t>;

struct Writer {
    std::string_view extensions;
    bool holdsSeveral;
    /// Writes all but the values, and says where each tensor's go.
    Offsets (*layOut)(OutputFile&, std::span<const OutputTensor>, Warnings&);
};

Offsets layOutNpy(OutputFile& file, std::span<const OutputTensor> tensors, Warnings& notes) {
    const std::string header = npyHeader(tensors[0].dtype, tensors[0].layout.storageShape(), notes);
    file.sink().write(0, std::as_bytes(std::span(header)));
    return {std::ssize(header)};
}

constexpr std::array kWriters{
    Writer{".npy", false, layOutNpy},
    Writer{
        ".h5 .hdf5", true,
        [](OutputFile& file, std::span<const OutputTensor> tensors, Warnings&) { return layOutHdf5(file, tensors); }},
    Writer{".bin .raw", false, [](OutputFile&, std::span<const OutputTensor>, Warnings&) { return Offsets{0}; }},
};

const Writer& writerFor(const Path& output) {
    const std::string extension = lowerCase(output.extension().string());
    for (const Writer& writer : kWriters) {
        if (std::ranges::count(split(writer.extensions, ' '), extension) > 0) return writer;
    }
    throw Error("{}: expected a name that ends in .npy, .h5 or .bin, which chooses the format", output.string());
}

class SinkFrom final : public ByteSink {
public:
    SinkFrom(ByteSink& sink, int64_t start) : sink_(sink), start_(start) {}
    void write(int64_t offset, std::span<const std::byte> bytes) override { sink_.write(start_ + offset, bytes); }

private:
    ByteSink& sink_;
    int64_t start_;
};

/// Among several tensors, one that the target cannot hold stops nothing.
Layout layoutAmongSeveral(const Reading& reading, const TargetOptions& target, Warnings& notes) {
    try {
        return targetLayout(reading.layout, reading.dtype, target);
    } catch (const Error& error) {
        notes.push_back(fmt::format("it goes out in its own axis order, because {}", error.what()));
        return Layout::plain(reading.layout.shape(), reading.layout.axes());
    }
}

OutputTensor planOutput(const Source& source, const Reading& reading, const TargetOptions& target, bool alone,
                        Warnings& notes) {
    if (!source.array->problem.empty()) throw Error("{}", source.array->problem);
    const DType dtype = target.cast.value_or(reading.dtype);
    checkCast(reading.dtype, dtype);
    const Layout layout =
        alone ? targetLayout(reading.layout, reading.dtype, target) : layoutAmongSeveral(reading, target, notes);
    if (alone) std::ranges::copy(unusedTileOptions(layout, target), std::back_inserter(notes));
    return {source.array->name, target.bits ? codeTypeOf(dtype) : dtype, layout};
}

}  // namespace

void writeTensors(ExportResult& result, std::span<const Source> inputs, const Path& output, const Task& task,
                  const std::function<CastLosses(size_t, ByteSink&, const Task&)>& fill) {
    const Writer& writer = writerFor(output);
    for (const Source& input : inputs) {
        checkIsNotInput(output, input.file->path);
        checkIsNotInput(output, input.array->file);
    }
    OutputFile file(output);
    const Offsets offsets =
        about(output.string(), [&] { return writer.layOut(file, result.tensors, result.warnings); });
    for (size_t i = 0; i < offsets.size(); ++i) {
        SinkFrom sink(file.sink(), offsets[i]);
        result.losses += fill(i, sink, task.step(static_cast<int64_t>(i), std::ssize(offsets)));
    }
    task.check();
    file.commit();
}

ExportResult exportTensors(std::span<const Source> sources, const TargetOptions& target, const Path& output,
                           const Task& task) {
    if (sources.size() > 1 && !writerFor(output).holdsSeveral) sources[0].file->find("");  // Throws, with the names.
    ExportResult result;
    std::vector<Reading> readings;
    for (const Source& source : sources) {
        const Reading& reading = readings.emplace_back(interpret(source));
        Warnings notes = reading.warnings;
        result.tensors.push_back(
            about(source.label(), [&] { return planOutput(source, reading, target, sources.size() == 1, notes); }));
        for (const std::string& note : notes) result.warnings.push_back(source.label() + ": " + note);
    }
    writeTensors(result, sources, output, task, [&](size_t i, ByteSink& sink, const Task& step) {
        const Tensor tensor = load(sources[i], readings[i], step);
        return convert(tensor, result.tensors[i].layout.mapping(), target.cast.value_or(tensor.dtype), sink, step,
                       target.bits ? Nibbles::OnePerByte : Nibbles::Packed);
    });
    if (target.cast && result.losses.any()) {
        result.warnings.push_back(fmt::format("in the cast to {}, {}", nameOf(*target.cast), result.losses.text()));
    }
    return result;
}

}  // namespace tilescope
