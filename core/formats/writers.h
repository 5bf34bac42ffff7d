#pragma once

#include "core/file/unique_names.h"
#include "core/formats/writing.h"

namespace tilescope {

struct Writer {
    std::string_view extensions;  ///< The usual one first.
    void (*write)(const Writing&);
    /// How it names its tensors. None if it holds only one.
    std::optional<UniqueNames::Rule> names;

    std::string_view extension() const { return extensions.substr(0, extensions.find(' ')); }
};

/// By the extension. Null if we write no such files.
const Writer* findWriter(const Path& output);
/// The same, but throws.
const Writer& writerFor(const Path& output);

}  // namespace tilescope
