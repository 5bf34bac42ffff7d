#include "core/img2col/export_matrix.h"

namespace tilescope {

ExportResult exportMatrix(const Img2colMatrix& matrix, const Layout& layout, std::span<const Source> source,
                          const Path& output, const Task& task) {
    ExportResult result{.tensors = {{"matrix", matrix.input().dtype, layout}}};
    Inputs inputs;
    for (const Source& each : source) inputs.add(each.stamps());
    const auto fill = [&](size_t /*number*/, ByteSink& sink, const Task& step) {
        convert(*matrix.elements(), layout.mapping(), matrix.input().dtype, sink, step);
    };
    Destination(output).write(result.tensors, inputs, fill, result.warnings, task);
    return result;
}

}  // namespace tilescope
