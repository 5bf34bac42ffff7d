#include "core/run/msprobe_folders.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "core/base/text.h"
#include "core/formats/json.h"
#include "core/formats/name_mapping.h"
#include "core/io/folder.h"
#include "core/run/msprobe_rank.h"
#include "core/run/routing.h"

namespace tilescope {
namespace {

constexpr std::string_view kTensorFolder = "dump_tensor_data";

/// The 3 of "step3".
std::optional<int64_t> numberAfter(std::string_view word, const Path& folder) {
    const std::string name = folder.filename();
    return name.starts_with(word) ? parseDigits(name.substr(word.size())) : std::nullopt;
}

std::vector<std::string> namesIn(const Path& folder) {
    std::vector<std::string> names;
    std::error_code unlisted;  // Whatever is not found is reported as missing.
    for (std::filesystem::directory_iterator at(folder, unlisted), end; !unlisted && at != end; at.increment(unlisted))
        names.push_back(at->path().filename());
    return names;
}

bool isNamedAsRank(const Path& folder) {
    const Path whole = normalPath(folder);
    return (numberAfter("rank", whole) || numberAfter("proc", whole)) && numberAfter("step", whole.parent_path());
}

bool hasCompanionsOfIndex(const Path& folder) {
    const auto has = [&](std::string_view name) { return FileStamp::of(folder / name).exists(); };
    return has("construct.json") || has("stack.json") || has(kTensorFolder);
}

/// The folders that hold a dump.json, or should.
void findRanks(const Path& folder, int depth, std::vector<Path>& ranks) {
    if (FileStamp::of(folder / kMsprobeIndex).exists() || (isNamedAsRank(folder) && hasCompanionsOfIndex(folder)))
        return ranks.push_back(folder);
    if (depth == 0) return;
    std::vector<std::string> names;
    std::error_code unlisted;
    for (std::filesystem::directory_iterator at(folder, unlisted), end; !unlisted && at != end;
         at.increment(unlisted)) {
        std::error_code dangling;
        if (at->is_directory(dangling) && !at->path().filename().string().starts_with('.'))
            names.push_back(at->path().filename());
    }
    std::ranges::sort(names, naturalLess);
    for (const std::string& name : names) findRanks(folder / name, depth - 1, ranks);
}

/// For a dump.json that only lists its calls, as scripts of one's own write it.
void takeOperandsFromNames(const Path& tensors, Run& rank) {
    if (!isFolder(tensors)) return;
    std::unordered_map<std::string_view, Call*> calls;
    for (Call& call : rank.calls) calls.emplace(call.name, &call);
    Warnings known;
    for (const FolderEntry& entry : listFolder(tensors, known)) {
        if (!entry.dump || !entry.dump->port || !calls.contains(entry.dump->operatorName)) continue;
        const Port& port = *entry.dump->port;
        const Operand::Role role = port.isOutput()                       ? Operand::Role::Output
                                   : port.name.starts_with("parameters") ? Operand::Role::Parameter
                                                                         : Operand::Role::Input;
        std::vector<Operand>& operands = calls.at(entry.dump->operatorName)->operands;
        operands.insert(std::ranges::upper_bound(operands, role, {}, &Operand::role),
                        {.port = port,
                         .role = role,
                         .file = std::make_shared<const OperandFile>(OperandFile{.realName = entry.name})});
    }
}

/// Points the operands at their files, which long names give numbers.
void findFiles(const Path& tensors, Run& rank) {
    std::unordered_map<std::string, std::string> onDisk;
    const NameMapping mapping(tensors, rank.warnings);
    for (const std::string& name : namesIn(tensors)) {
        onDisk.emplace(mapping.realName(name), name);
        onDisk.emplace(name, name);
    }
    if (onDisk.contains(std::string(NameMapping::kFileName))) rank.files.push_back(tensors / NameMapping::kFileName);
    if (std::ranges::all_of(rank.calls, [](const Call& call) { return call.operands.empty(); }))
        takeOperandsFromNames(tensors, rank);
    for (Call& call : rank.calls) {
        for (Operand& operand : call.operands) {
            if (!operand.file) continue;
            OperandFile file = *operand.file;
            const auto found = onDisk.find(file.realName);
            const bool isThere = found != onDisk.end();
            file.source.path = tensors / (isThere ? found->second : Path(file.realName).filename().string());
            if (isThere) rank.files.push_back(file.source.path);
            if (!isThere) file.problem = translated("dump.json names this file, but it is missing");
            // msprobe names a file for an empty tensor and for one in FRACTAL_NZ, but saves neither.
            const bool wasNeverSaved =
                !isThere && (operand.digest == Digest() || (operand.shape && operand.shape->count() == 0));
            operand.file = wasNeverSaved ? nullptr : std::make_shared<const OperandFile>(std::move(file));
        }
    }
}

Run importRank(const Path& folder, const Path& root, const Task& task) {
    Run rank;
    const auto textOf = [&](std::string_view name) -> MsprobeText {
        const Path path = folder / name;
        rank.files.push_back(path);
        if (name != kMsprobeIndex && !FileStamp::of(path).exists()) return {};
        return {path, [path] { return readJsonText(path); }};
    };
    readMsprobeRank({textOf(kMsprobeIndex), textOf("construct.json"), textOf("stack.json")}, rank, task);
    findFiles(folder / kTensorFolder, rank);
    markRouting(rank);
    const Path whole = normalPath(folder);
    Place& place = rank.places.front();
    // It stands in the run as a file that cannot be read.
    if (!place.damage.empty()) {
        const OperandFile index{.source = {folder / kMsprobeIndex}, .problem = place.damage.message};
        rank.calls.push_back(
            {.name = std::string(kMsprobeIndex), .operands = {{.file = std::make_shared<const OperandFile>(index)}}});
    }
    place.step = numberAfter("step", whole.parent_path());
    place.rank = numberAfter("rank", whole);
    place.folder = folder == root ? Path() : folder.lexically_relative(root);
    if (FileStamp::of(folder / "dump_error_info.log").exists())
        rank.warnings.push_back(
            Problem(translated("msprobe met an error here, which dump_error_info.log describes")).about(folder));
    return rank;
}

/// Moves a run of one place to the end of another.
void append(Run& rank, Run& run) {
    const auto shift = [first = run.calls.size()](CallId& id) {
        id = static_cast<CallId>(static_cast<size_t>(id) + first);
    };
    const auto firstSite = static_cast<uint32_t>(run.sites.size());
    for (Site& site : rank.sites) {
        if (site.caller) *site.caller += firstSite;
        run.sites.push_back(std::move(site));
    }
    for (Call& call : rank.calls) {
        call.place = static_cast<uint32_t>(run.places.size());
        if (call.site) *call.site += firstSite;
        if (call.parent) shift(*call.parent);
        if (call.forward) shift(*call.forward);
        std::ranges::for_each(call.children, shift);
        run.calls.push_back(std::move(call));
    }
    run.places.push_back(std::move(rank.places.front()));
    std::ranges::move(rank.files, std::back_inserter(run.files));
    std::ranges::move(rank.warnings, std::back_inserter(run.warnings));
    rank = {};
}

/// Every rank runs the same program, and so gives its calls the same names.
void linkRanks(Run& run) {
    if (std::ranges::none_of(run.places, [](const Place& place) { return place.rank > 0; })) return;
    std::map<std::optional<int64_t>, std::unordered_map<std::string_view, CallId>> firsts;
    for (Call& call : run.calls) {
        const Place& place = run.places[call.place];
        if (!place.rank) continue;
        const auto [first, isNew] = firsts[place.step].emplace(call.name, run.idOf(call));
        if (isNew) continue;
        call.nextRank = run[first->second].nextRank.value_or(first->second);
        run[first->second].nextRank = run.idOf(call);
    }
}

}  // namespace

bool importMsprobe(Run& run, const Task& task) {
    constexpr int kDeepest = 4;  // As in "out/pynative/step0/rank0".
    Path root = run.path;
    if (root.filename() == kMsprobeIndex && FileStamp::of(root).exists())
        root = root.has_parent_path() ? root.parent_path() : ".";
    if (normalPath(root).filename() == kTensorFolder && FileStamp::of(root / ".." / kMsprobeIndex).exists())
        root = (root / "..").lexically_normal();
    std::vector<Path> folders;
    if (isFolder(root)) findRanks(root, kDeepest, folders);
    if (folders.empty()) return false;

    std::vector<Run> ranks(folders.size());
    parallelFor(std::ssize(folders), task,
                [&](int64_t number) { ranks[number] = importRank(folders[number], root, {task.cancelled}); });
    // Other tools have a dump.json too, such as the one that tells a graph what to dump.
    const auto isForeign = [&](const Run& rank) {
        if (rank.places.front().damage.empty()) return rank.calls.empty();
        const Path folder = root / rank.places.front().folder;
        return rank.calls.size() == 1 && isFolder(run.path) && !isNamedAsRank(folder) && !hasCompanionsOfIndex(folder);
    };
    if (std::ranges::all_of(ranks, isForeign)) return false;
    size_t count = 0;
    for (const Run& rank : ranks) count += rank.calls.size();
    run.calls.reserve(count);
    for (Run& rank : ranks) append(rank, run);
    linkRanks(run);
    return true;
}

}  // namespace tilescope
