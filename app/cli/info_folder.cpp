// `info` on a folder: every tensor in it, the overflows that it records, and where NaN first appears.

#include "app/cli/tensor_report.h"
#include "core/base/language.h"
#include "core/base/text.h"
#include "core/io/folder_tensors.h"

namespace tilescope::cli {
namespace {

struct FileReport {
    std::vector<TensorReport> tensors;
    Warnings warnings;
    std::string text;
    bool unreadable = false;
    /// The first of its outputs that holds NaN or infinity.
    std::optional<SourceName> nonFiniteOutput;
    std::string nonFiniteName;
    bool hasNonFiniteInput = false;
};

void addTensor(const FolderTensors::File& file, const Source& source, TensorReport tensor, FileReport& report) {
    const std::optional<DumpName>& dump = file.entry->dump;
    const std::string name = nameInFolder(*file.level, *file.entry, *source.file, *source.array);
    tensor.json["name"] = name;
    tensor.json["source"] = source.label();
    if (dump) tensor.json["operator"] = dump->operatorName;
    report.text += fmt::format("  {}  {}\n", name, tensor.text);
    report.unreadable = report.unreadable || !tensor.problem.empty();

    const bool isDump = source.file->kind == FileKind::Dump;
    const std::optional<Port> port = isDump ? Port{source.array->name} : dump ? dump->port : std::nullopt;
    if (tensor.nonFinite > 0 && port && !port->isOutput()) {
        report.hasNonFiniteInput = true;
    } else if (tensor.nonFinite > 0 && !report.nonFiniteOutput && !isOverflowRecord(*source.file)) {
        report.nonFiniteOutput = source.name();
        report.nonFiniteName = dump ? dump->operatorName : name;
    }
    report.tensors.push_back(std::move(tensor));
}

FileReport reportFile(const FolderTensors& folder, const FolderTensors::File& file, bool withStatistics,
                      const Task& task) {
    FileReport report;
    try {
        const std::vector<Source> sources = folder.open(file, task);
        for (const Source& source : sources)
            addTensor(file, source, TensorReport::of(source, withStatistics, task), report);
        if (sources.empty()) return report;
        report.warnings = sources.front().file->labelledWarnings();
        sources.front().file->checkComplete();
    } catch (const Error& error) {
        const std::string name = file.level->relative / file.entry->name;
        report.unreadable = true;
        report.text += fmt::format("  {}  unreadable\n", name);
        report.tensors.push_back(
            {.json = {{"name", name}, {"source", file.entry->path.string()}, {"error", error.what()}},
             .warnings = {error.problem()}});
    }
    return report;
}

/// NaN spreads from one device to the others, so among dumps the clock decides. Elsewhere the order of the list does.
std::optional<size_t> firstNonFinite(const FolderTensors& folder, const std::vector<FileReport>& reports) {
    const auto clockOf = [&](size_t number) {
        const std::optional<DumpName>& dump = folder.files()[number].entry->dump;
        return dump && !dump->isGolden() ? dump->timestamp : std::nullopt;
    };
    std::optional<size_t> first;
    for (size_t number = 0; number < reports.size(); ++number) {
        if (reports[number].nonFiniteOutput && (!first || (clockOf(number) && clockOf(number) < clockOf(*first))))
            first = number;
    }
    return first;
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
    const FolderTensors all(folder, options, warnings, task);
    console.warn(warnings);
    std::vector<FileReport> files(all.files().size());
    parallelFor(std::ssize(files), task, [&](int64_t number) {
        files[number] = reportFile(all, all.files()[number], withStatistics, {task.cancelled});
    });

    Json tensors = Json::array();
    std::string text = folder.string() + ": folder\n";
    for (FileReport& file : files) {
        text += file.text;
        console.warn(file.warnings);
        for (TensorReport& tensor : file.tensors) {
            console.warn(tensor.warnings);
            tensors.push_back(std::move(tensor.json));
        }
    }
    if (tensors.empty()) throw Error("expected tensor files in this folder, found none").about(folder.string());
    const int64_t unreadable = std::ranges::count(files, true, &FileReport::unreadable);
    Json report{
        {"file", folder.string()}, {"format", "folder"}, {"tensors", std::move(tensors)}, {"unreadable", unreadable}};
    if (unreadable > 0) text += fmt::format("{} could not be read whole\n", counted(unreadable, "file"));
    for (const FolderLevel& level : all.levels()) reportOverflowsIn(level, console, report, text);

    const std::optional<size_t> first = firstNonFinite(all, files);
    if (withStatistics) report["first_non_finite"] = first ? Json(files[*first].nonFiniteName) : Json();
    if (first) {
        const FileReport& file = files[*first];
        text += fmt::format("First NaN or infinity: {}{}\n  tilescope {}\n", file.nonFiniteName,
                            file.hasNonFiniteInput ? ", which has some in an input already" : "",
                            shellWord(file.nonFiniteOutput->text()));
    } else if (withStatistics) {
        text += fmt::format("No output {}holds NaN or infinity\n", unreadable > 0 ? "that could be read " : "");
    }
    console.result(std::move(report), text);
    return kSuccess;
}

}  // namespace tilescope::cli
