#include "core/img2col/export_matrix.h"

namespace tilescope {

ExportResult exportMatrix(const Img2colMatrix& matrix, const Layout& layout, std::span<const Source> source,
                          const Path& output, const Task& task) {
    ExportResult result{.tensors = {{"matrix", matrix.input().dtype, layout}}};
    writeTensors(result, source, output, task, [&](size_t /*number*/, ByteSink& sink, const Task& step) {
        return convert(matrix.producer(), layout.mapping(), matrix.input().dtype, sink, step);
    });
    return result;
}

}  // namespace tilescope
