#pragma once

#include "core/session/address.h"
#include "core/session/document.h"

namespace tilescope {

/// What the user calls a session: all tabs of a window, as a `.tilescope` file holds them. It lies on the window's own
/// machine. docs/window.md describes the format.
struct SavedTabs {
    static constexpr const char* kExtension = ".tilescope";

    Address address;  ///< It comes from the file, so the user must agree before it is used.
    std::vector<Document> tabs;
    size_t current = 0;
    std::optional<size_t> beside;

    /// Throws, naming the file, if it is damaged or of a newer format.
    static SavedTabs read(const Path& path);
    /// Relative paths start from `folder`.
    static SavedTabs parse(std::string_view text, const Path& folder);
    void write(const Path& path) const;
};

}  // namespace tilescope
