#pragma once

#include <map>

#include "core/io/source.h"

namespace tilescope {

/// What the user has said about tensors, files and folders.
struct OptionBook {
    /// A tensor that is compared with itself is read in two ways.
    enum class Reader : uint8_t { Usual, OwnExpected };

    std::map<std::pair<Reader, SourceName>, ReadOptions> entries;

    static Reader readerOf(size_t side, const SourceName& actual, const SourceName& expected) {
        return side == 1 && actual == expected ? Reader::OwnExpected : Reader::Usual;
    }
    void set(const SourceName& name, const ReadOptions& options, Reader reader = Reader::Usual) {
        entries[{reader, name}] = options;
    }
    /// A tensor's own entry, else its file's, else the nearest folder's.
    ReadOptions find(const SourceName& name, Reader reader = Reader::Usual) const;
    /// The entries that bear on a path, so that a request need not carry the others.
    OptionBook about(const Path& path) const;
    bool operator==(const OptionBook&) const = default;
};

/// Whether a path is a folder itself, or lies in or below it.
bool liesIn(const Path& path, const Path& folder);

}  // namespace tilescope
