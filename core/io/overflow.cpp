#include "core/io/overflow.h"

#include "core/base/language.h"

namespace tilescope {

std::string BlamedOverflow::text() const {
    return phrase("{} overflowed in {} (stream {}, task {}{})",
                  culprit ? culprit->dump->operatorType + " " + culprit->dump->operatorName
                          : translated("an operator whose dump is not in this folder"),
                  overflow.unit, overflow.stream, overflow.task,
                  overflow.status ? phrase(", status {:#x}", *overflow.status) : "");
}

OverflowBlame::OverflowBlame(std::span<const FolderEntry> entries) {
    for (const FolderEntry& entry : entries) {
        if (!entry.dump || !entry.dump->task || entry.dump->isOverflowRecord()) continue;
        const DumpName& name = *entry.dump;
        // Every thread of a context runs the same operator, so a dump also stands for the threads that left none.
        for (const int64_t thread : {name.thread.value_or(kUnnamed), kUnnamed}) {
            dumps_[{*name.task, name.stream.value_or(kUnnamed), name.context.value_or(kUnnamed), thread}].emplace(
                name.timestamp.value_or(0), &entry);
        }
    }
}

std::vector<BlamedOverflow> OverflowBlame::of(const TensorFile& record) const {
    const int64_t time = DumpName::parse(record.path.filename()).value_or(DumpName()).timestamp.value_or(0);
    std::vector<BlamedOverflow> blamed;
    for (const Overflow& overflow : readOverflows(record)) {
        blamed.push_back({overflow});
        const auto part = [](std::optional<uint64_t> number) {
            return number ? static_cast<int64_t>(*number) : kUnnamed;
        };
        Key key{part(overflow.task), part(overflow.stream), part(overflow.context), part(overflow.thread)};
        auto runs = dumps_.find(key);
        for (size_t known = key.size(); runs == dumps_.end() && known > 1; runs = dumps_.find(key))
            key[--known] = kUnnamed;
        if (runs == dumps_.end()) continue;
        // A task runs once in each iteration, and its dump is written at about the time of the record.
        auto nearest = runs->second.lower_bound(time);
        if (nearest == runs->second.end() ||
            (nearest != runs->second.begin() && time - std::prev(nearest)->first <= nearest->first - time)) {
            --nearest;
        }
        blamed.back().culprit = *nearest->second;
    }
    return blamed;
}

bool isOverflowRecord(const TensorFile& file) {
    return file.kind == FileKind::Dump &&
           (file.operatorName == "Node_OpDebug" || file.path.filename().string().starts_with("Opdebug."));
}

std::vector<BlamedOverflow> blameOverflows(const TensorFile& record, const Task& task) {
    Warnings ignored;
    return OverflowBlame(listFolder(normalPath(record.path).parent_path(), ignored, task)).of(record);
}

}  // namespace tilescope
