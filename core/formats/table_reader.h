#pragma once

#include "core/formats/tensor_file.h"

namespace tilescope {

constexpr std::string_view kTableExtensions = ".csv .tsv .txt";

/// A table of float64 as NumPy, a spreadsheet or a person writes it. It has no header, so listing reads all of it.
std::optional<TensorFile> readTable(const Opening& opening);

}  // namespace tilescope
