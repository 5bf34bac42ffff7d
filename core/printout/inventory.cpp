#include "core/printout/inventory.h"

#include <set>
#include "core/base/language.h"
#include "core/base/text.h"
#include "core/io/folder_tensors.h"
#include "core/printout/tensor_report.h"
#include "core/run/import.h"

namespace tilescope {
namespace {

void addWarnings(Warnings& warnings, const Warnings& more) {
    warnings.insert(warnings.end(), more.begin(), more.end());
}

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

void reportOverflowsIn(const FolderLevel& level, Json& report, std::string& text, Warnings& warnings,
                       const Task& task) {
    std::optional<OverflowBlame> blame;
    for (const FolderEntry& entry : level.files) {
        if (!entry.dump || !entry.dump->isOverflowRecord() || entry.dump->port) continue;
        if (!blame) blame.emplace(level.files);
        try {
            const auto record = TensorFile::open(entry.path, task, entry.name);
            reportOverflows(*record, blame->of(*record), report, text);
        } catch (const Error& error) {
            warnings.push_back(error.problem());
        }
    }
}

}  // namespace

Printout filePrintout(const TensorFile& file, const std::vector<Source>& sources, bool withStatistics,
                      Warnings& warnings, const Task& task) {
    constexpr size_t kWidestColumn = 60;
    size_t nameWidth = 0;
    for (const Source& source : sources) nameWidth = std::clamp(source.array->name.size(), nameWidth, kWidestColumn);

    Json tensors = Json::array();
    std::string text = line("{}: {}{}", file.path.string(), nameOf(file.kind),
                            file.operatorName.empty() ? "" : " of " + file.operatorName);

    for (const Source& source : sources) {
        TensorReport tensor =
            TensorReport::of(source, withStatistics, task.step(std::ssize(tensors), std::ssize(sources)));
        if (sources.size() == 1) throwIfAny(tensor.problem);
        addWarnings(warnings, tensor.warnings);
        text += tensor.lines(fmt::format("{:<{}}", source.array->name, nameWidth));
        tensors.push_back(std::move(tensor.json));
    }
    if (sources.empty()) text += line("  no tensors");
    Json report{{"file", file.path.string()}, {"format", nameOf(file.kind)}};
    if (!file.operatorName.empty()) report["operator"] = file.operatorName;
    report["tensors"] = std::move(tensors);
    if (isOverflowRecord(file)) reportOverflows(file, blameOverflows(file, task), report, text);
    return {std::move(report), text};
}

Printout folderPrintout(const Path& folder, const ReadOptions& options, bool withStatistics, Warnings& warnings,
                        const Task& task) {
    const FolderTensors all(isFolder(folder) ? folder : normalPath(folder).parent_path(), options, warnings, task);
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
        addWarnings(warnings, file.warnings);
        for (TensorReport& tensor : file.tensors) {
            addWarnings(warnings, tensor.warnings);
            tensors.push_back(std::move(tensor.json));
        }
    }

    all.warnOfPassedOver(passedOver, warnings);
    const Run run = withStatistics || tensors.empty() ? importRun(folder, options, task) : Run();
    if (run.isOfFramework()) listDigests(run, withStatistics, tensors, text);
    for (const Place& place : run.places) {
        if (!place.damage.empty()) warnings.push_back(place.damage);
    }
    if (tensors.empty()) throw Error("expected tensor files in this folder, found none").about(folder.string());
    const int64_t unreadable = std::ranges::count(files, true, &FileReport::unreadable);
    Json report{
        {"file", folder.string()}, {"format", "folder"}, {"tensors", std::move(tensors)}, {"unreadable", unreadable}};
    if (unreadable > 0) text += line("{} could not be read whole", counted(unreadable, "file"));
    for (const FolderLevel& level : all.levels()) reportOverflowsIn(level, report, text, warnings, task);

    if (withStatistics) reportFirstNonFinite(run, files, unreadable > 0, report, text);
    return {std::move(report), text};
}

}  // namespace tilescope
