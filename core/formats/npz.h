#pragma once

#include "core/formats/tensor_file.h"
#include "core/formats/writing.h"
#include "core/formats/zip_archive.h"

namespace tilescope {

/// Members that are no arrays of numbers are passed over.
TensorFile readNpz(const std::shared_ptr<const ZipArchive>& archive, const Opening& opening);
/// Stored, as numpy.savez writes it.
void writeNpz(const Writing& writing);

}  // namespace tilescope
