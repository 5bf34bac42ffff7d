#pragma once

#include <array>
#include <map>

#include "core/formats/overflow_record.h"
#include "core/io/folder.h"

namespace tilescope {

/// An overflow, and the dump of the operator that had it, if that lies beside the record.
struct BlamedOverflow {
    Overflow overflow;
    std::optional<FolderEntry> culprit;

    /// "Conv2D conv1 overflowed in AI Core (stream 5, task 2, status 0x20)".
    std::string text() const;
};

/// Finds the operators that the overflow records of one folder name by task, stream, context and thread.
class OverflowBlame {
public:
    /// The entries must outlive it.
    explicit OverflowBlame(std::span<const FolderEntry> entries);
    /// Empty for a record of no overflow. Throws on a damaged one.
    std::vector<BlamedOverflow> of(const TensorFile& record) const;

private:
    /// A task, and where the names have them its stream, its context and its thread.
    using Key = std::array<int64_t, 4>;
    static constexpr int64_t kUnnamed = -1;

    std::map<Key, std::map<int64_t, const FolderEntry*>> dumps_;  ///< Then by time.
};

bool isOverflowRecord(const TensorFile& file);
/// Lists the record's folder to do so.
std::vector<BlamedOverflow> blameOverflows(const TensorFile& record, const Task& task = {});

}  // namespace tilescope
