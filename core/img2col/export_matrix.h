#pragma once

#include "core/img2col/matrix.h"
#include "core/io/export.h"

namespace tilescope {

/// Writes the matrix in a layout of its shape, piece by piece. `source` is where its input came from, if from a file.
ExportResult exportMatrix(const Img2colMatrix& matrix, const Layout& layout, std::span<const Source> source,
                          const Path& output, const Task& task = {});

}  // namespace tilescope
