#pragma once

#include "core/formats/tensor_file.h"
#include "core/formats/zip_archive.h"

namespace tilescope {

/// The tensors and NumPy arrays that torch.save wrote. None if the archive has no data.pkl.
std::optional<TensorFile> readTorch(const std::shared_ptr<const ZipArchive>& archive, const Opening& opening);

/// Throws on the form that torch.save wrote before it used zip, and gives nothing on any other file.
std::optional<TensorFile> refuseOldTorch(const Opening& opening);

}  // namespace tilescope
