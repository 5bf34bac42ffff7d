#pragma once

#include "core/formats/dump_name.h"
#include "core/formats/stored_array.h"

namespace tilescope {

/// A file name in which MindSpore, msaccucmp or msprobe says which tensor it holds, and perhaps how.
struct DescribedName {
    std::string owner;  ///< All that comes before the port.
    Port port;
    std::optional<Shape> shape;
    bool onlyCounts = false;  ///< The shape is one number, which stands for any shape of that many cells.
    std::optional<DType> dtype;
    std::optional<Format> format;
    std::string unknownFormat;

    static std::optional<DescribedName> parse(const std::string& fileName);
};

/// A file's name, given without its extension, without the layout, type and shape that a converted copy would belie.
std::string withoutDescription(const std::string& stem);

/// Adds what its file's name says to raw bytes or to an npy array, whose own header wins.
void applyDescribedName(const std::string& fileName, StoredArray& array);

}  // namespace tilescope
