#include "app/cli/tensor_report.h"
#include "core/run/import.h"

namespace tilescope::cli {
namespace {

struct InfoOptions {
    std::string source;
    ReadOptions read;
    bool stats = false;
};

ExitCode run(const InfoOptions& options, Console& console) {
    if (isRunFolder(options.source)) return reportFolder(options.source, options.read, options.stats, console);
    const SourceName name = SourceName::parse(options.source);
    const auto opened = openListing(name.path, console.task());
    const TensorFile& file = *opened;
    const std::vector<Source> sources = file.arrays.empty() && name.tensor.empty()
                                            ? std::vector<Source>()
                                            : sourcesIn(opened, name.tensor, options.read, console);
    constexpr size_t kWidestColumn = 60;
    size_t nameWidth = 0;
    for (const Source& source : sources) nameWidth = std::clamp(source.array->name.size(), nameWidth, kWidestColumn);

    Json tensors = Json::array();
    std::string text = line("{}: {}{}", file.path.string(), nameOf(file.kind),
                            file.operatorName.empty() ? "" : " of " + file.operatorName);
    const Task task = console.task();
    for (const Source& source : sources) {
        TensorReport tensor =
            TensorReport::of(source, options.stats, task.step(std::ssize(tensors), std::ssize(sources)));
        if (sources.size() == 1) throwIfAny(tensor.problem);
        console.warn(tensor.warnings);
        text += tensor.lines(fmt::format("{:<{}}", source.array->name, nameWidth));
        tensors.push_back(std::move(tensor.json));
    }
    if (sources.empty()) text += line("  no tensors");
    Json report{{"file", file.path.string()}, {"format", nameOf(file.kind)}};
    if (!file.operatorName.empty()) report["operator"] = file.operatorName;
    report["tensors"] = std::move(tensors);
    if (isOverflowRecord(file)) reportOverflows(file, blameOverflows(file, task), report, text);
    console.result(std::move(report), text);
    if (name.tensor.empty()) file.checkComplete();
    return kSuccess;
}

}  // namespace

Action declareInfo(Arguments& arguments) {
    const auto options = std::make_shared<InfoOptions>();
    arguments.required("SOURCE", "", "A file, one tensor of it, or a folder",
                       [=](const std::string& text) { options->source = text; });
    arguments.flag("--stats",
                   "Read the values too: extremes, mean, NaN, infinities and padding. In a folder, name the first "
                   "operator that gives NaN or infinity",
                   options->stats);
    arguments.readOptions(options->read);
    return [options](Console& console) { return run(*options, console); };
}

}  // namespace tilescope::cli
