// `info` on a folder: every tensor in it, the overflows that it records, and where NaN first appears.

#include <set>
#include "app/cli/tensor_report.h"
#include "core/base/language.h"
#include "core/base/text.h"
#include "core/io/folder_tensors.h"
#include "core/run/import.h"

namespace tilescope::cli {
namespace {

struct FileReport {
    std::vector<TensorReport> tensors;
    Warnings warnings;
    std::string text;
    bool unreadable = false;
    bool isPassedOver = false;
    std::vector<SourceName> nonFinite;
};

void addTensor(const FolderTensors::File& file, const Source& source, TensorReport tensor, FileReport& report) {
    const std::optional<DumpName>& dump = file.entry->dump;
    const std::string name = nameInFolder(*file.level, *file.entry, *source.file, *source.array);
    tensor.json["name"] = name;
    tensor.json["source"] = source.label();
    if (dump) tensor.json["operator"] = dump->operatorName;
    report.text += tensor.lines(name);
    report.unreadable = report.unreadable || !tensor.problem.empty();
    if (tensor.showsNonFinite && !isOverflowRecord(*source.file)) report.nonFinite.push_back(source.name());
    report.tensors.push_back(std::move(tensor));
}

FileReport reportFile(const FolderTensors& folder, const FolderTensors::File& file, bool withStatistics,
                      const Task& task) {
    FileReport report;
    try {
        const std::vector<Source> sources = folder.open(file, task);
        for (const Source& source : sources)
            addTensor(file, source, TensorReport::of(source, withStatistics, task), report);
        report.isPassedOver = sources.empty();
        if (sources.empty()) return report;
        report.warnings = sources.front().file->labelledWarnings();
        sources.front().file->checkComplete();
    } catch (const Error& error) {
        const std::string name = file.level->relative / file.entry->name;
        report.unreadable = true;
        report.text += line("  {}  unreadable", name);
        report.tensors.push_back(
            {.json = {{"name", name}, {"source", file.entry->path.string()}, {"error", error.what()}},
             .warnings = {error.problem()}});
    }
    return report;
}

/// The tensors of which msprobe has saved only the statistics.
void listDigests(const Run& run, bool withStatistics, Json& tensors, std::string& text) {
    for (const Call& call : run.calls) {
        const std::string& folder = run.places[call.place].folder;
        for (const Operand& operand : call.operands) {
            if (operand.file || !operand.shape) continue;
            const std::string name = Path(folder) / (call.name + "." + operand.port.name);
            const std::string_view dtype = operand.dtype ? nameOf(*operand.dtype) : "unknown";
            Json tensor{{"name", name},
                        {"operator", call.name},
                        {"dtype", dtype},
                        {"layout", "ND"},
                        {"origin", "ND"},
                        {"shape", operand.shape->extents()},
                        {"storage_shape", operand.shape->extents()}};
            text += line("  {}  {} {}, statistics only", name, dtype, operand.shape->text());
            if (const std::optional<Digest>& digest = operand.digest; digest && withStatistics)
                tensor["stats"] = {{"min", orNull(digest->min)},
                                   {"max", orNull(digest->max)},
                                   {"mean", orNull(digest->mean)},
                                   {"norm", orNull(digest->norm)}};
            tensors.push_back(std::move(tensor));
        }
    }
}

void reportFirstNonFinite(const Run& run, const std::vector<FileReport>& files, bool hasUnreadable, Json& report,
                          std::string& text) {
    std::set<SourceName> found;
    for (const FileReport& file : files) {
        for (const SourceName& source : file.nonFinite) found.insert({normalPath(source.path), source.tensor});
    }
    const auto shows = [&](const Operand& operand) {
        if (operand.digest && operand.digest->showsNonFinite()) return true;
        return operand.file && !found.empty() &&
               found.contains({normalPath(operand.file->source.path), operand.file->source.tensor});
    };
    const std::optional<OperandId> first = run.firstResult(shows);
    report["first_non_finite"] = first ? Json(run[first->call].name) : Json();
    if (!first) {
        text += line("No output {}holds NaN or infinity", hasUnreadable ? "that could be read " : "");
        return;
    }
    const Call& call = run[first->call];
    const bool takesSome = std::ranges::any_of(
        call.operands, [&](const Operand& each) { return each.role == Operand::Role::Input && shows(each); });
    const Call* module = run.moduleOf(call);
    text += line("First NaN or infinity: {}{}{}", call.name,
                 module != nullptr && module != &call ? " in " + module->module : "",
                 takesSome ? ", which has some in an input already" : "");
    if (run[*first].file) text += line("  tilescope {}", shellWord(run[*first].file->source.text()));
}

void reportOverflowsIn(const FolderLevel& level, Console& console, Json& report, std::string& text) {
    std::optional<OverflowBlame> blame;
    for (const FolderEntry& entry : level.files) {
        if (!entry.dump || !entry.dump->isOverflowRecord() || entry.dump->port) continue;
        if (!blame) blame.emplace(level.files);
        try {
            const auto record = TensorFile::open(entry.path, console.task(), entry.name);
            reportOverflows(*record, blame->of(*record), report, text);
        } catch (const Error& error) {
            console.warn({error.problem()});
        }
    }
}

}  // namespace

ExitCode reportFolder(const Path& folder, const ReadOptions& options, bool withStatistics, Console& console) {
    const Task task = console.task();
    Warnings warnings;
    const FolderTensors all(isFolder(folder) ? folder : normalPath(folder).parent_path(), options, warnings, task);
    console.warn(warnings);
    std::vector<FileReport> files(all.files().size());
    parallelFor(std::ssize(files), task, [&](int64_t number) {
        files[number] = reportFile(all, all.files()[number], withStatistics, {task.cancelled});
    });

    Json tensors = Json::array();
    std::string text = line("{}: folder", folder.string());
    std::vector<FolderTensors::File> passedOver;
    for (FileReport& file : files) {
        if (file.isPassedOver) passedOver.push_back(all.files()[&file - files.data()]);
        text += file.text;
        console.warn(file.warnings);
        for (TensorReport& tensor : file.tensors) {
            console.warn(tensor.warnings);
            tensors.push_back(std::move(tensor.json));
        }
    }
    warnings.clear();
    all.warnOfPassedOver(passedOver, warnings);
    console.warn(warnings);
    const Run run = withStatistics || tensors.empty() ? importRun(folder, options, task) : Run();
    if (run.isOfFramework()) listDigests(run, withStatistics, tensors, text);
    for (const Place& place : run.places) {
        if (!place.damage.empty()) console.warn({place.damage});
    }
    if (tensors.empty()) throw Error("expected tensor files in this folder, found none").about(folder.string());
    const int64_t unreadable = std::ranges::count(files, true, &FileReport::unreadable);
    Json report{
        {"file", folder.string()}, {"format", "folder"}, {"tensors", std::move(tensors)}, {"unreadable", unreadable}};
    if (unreadable > 0) text += line("{} could not be read whole", counted(unreadable, "file"));
    for (const FolderLevel& level : all.levels()) reportOverflowsIn(level, console, report, text);

    if (withStatistics) reportFirstNonFinite(run, files, unreadable > 0, report, text);
    console.result(std::move(report), text);
    return kSuccess;
}

}  // namespace tilescope::cli
