#pragma once

#include <QString>
#include <map>

#include "core/formats/dump_name.h"
#include "core/io/source.h"
#include "core/session/folders.h"
#include "core/session/option_book.h"
#include "ui/support/jobs.h"

namespace tilescope::ui {

/// A folder, a file or a tensor in the tree.
struct SourceNode {
    using Kind = ListEntry::Kind;
    using List = std::vector<std::unique_ptr<SourceNode>>;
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

    static std::unique_ptr<SourceNode> rootOf(ListEntry entry);
    static List childrenOf(std::vector<ListEntry> entries);
};

}  // namespace tilescope::ui
