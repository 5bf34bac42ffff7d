#pragma once

#include <QString>
#include <map>

#include "core/formats/dump_name.h"
#include "core/io/source.h"
#include "ui/support/jobs.h"

namespace tilescope::ui {

/// A folder, a file or a tensor in the tree.
struct SourceNode {
    enum class Kind : uint8_t { Folder, File, Tensor };
    using List = std::vector<std::unique_ptr<SourceNode>>;
    /// What is inside a folder or a file.
    struct Listing {
        FileStamps stamps;  ///< Of all that was looked at.
        List children;
        QString problem;
    };

    Kind kind = Kind::Folder;
    std::string key;  ///< Its path within its parent; the whole path for a root.
    QString name;
    QString detail;
    QString problem;
    std::optional<DumpName> dump;
    bool mayHaveChildren = true;
    bool isListedOnceChosen = false;  ///< Most files so named are no containers, but some are.
    bool listed = false;
    SourceNode* parent = nullptr;
    int row = 0;
    List children;
    std::unique_ptr<JobSlot> listing;

    SourceName source() const;
    /// Folders that each hold nothing but the next share a row, which stands for any of them.
    bool standsFor(const SourceName& name) const;

    /// These two touch the disk.
    static std::unique_ptr<SourceNode> rootFor(const Path& path);
    static Listing list(Kind kind, const Path& path, const Task& task);
};

/// Whether a path is a folder itself, or lies in or below it.
bool liesIn(const Path& path, const Path& folder);

}  // namespace tilescope::ui
