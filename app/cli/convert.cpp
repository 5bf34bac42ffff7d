#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/io/export.h"
#include "core/io/folder.h"

namespace tilescope::cli {
namespace {

struct ConvertOptions {
    std::string source;
    Path output;
    ReadOptions read;
    TargetOptions target;
    std::optional<std::string> format;
    bool skipsUnreadable = false;
};

ExportResult convertSource(const ConvertOptions& options, const Destination& output, Console& console) {
    const Unreadable unreadable = options.skipsUnreadable ? Unreadable::LeaveOut : Unreadable::Refuse;
    if (isFolder(options.source))
        return exportFolder(options.source, options.read, options.target, output, console.task(), unreadable);
    const SourceName name = SourceName::parse(options.source);
    const std::vector<Source> sources = openSources(name, options.read, console);
    if (const TensorFile& file = *sources.front().file; name.tensor.empty() && !file.problem.empty()) {
        if (!options.skipsUnreadable) file.checkComplete();
        console.warn({file.path.string() + ": " + file.problem});
    }
    return exportTensors(sources, options.target, output, console.task(), unreadable);
}

ExitCode run(const ConvertOptions& options, Console& console) {
    const Destination output(options.output, options.format);
    const ExportResult result = convertSource(options, output, console);
    console.warn(result.warnings);
    Json report{{"output", options.output.string()}, {"tensors", Json::array()}};
    std::string text;
    for (const OutputTensor& tensor : result.tensors) {
        const SourceName place = output.placeOf(tensor, result.tensors.size() == 1);
        Json json{{"name", tensor.name}, {"source", place.text()}};
        json.update(describe(tensor.dtype, tensor.layout));
        report["tensors"].push_back(std::move(json));
        text += line("{}: {}", place.text(), description(tensor.dtype, tensor.layout));
    }
    if (options.target.cast) {
        report["cast"] = {
            {"overflowed", result.losses.overflowed}, {"flushed", result.losses.flushed}, {"nan", result.losses.nan}};
    }
    console.result(std::move(report), text);
    return kSuccess;
}

}  // namespace

Action declareConvert(Arguments& arguments) {
    const auto options = std::make_shared<ConvertOptions>();
    TargetOptions* target = &options->target;
    using Text = const std::string&;
    arguments.required("SOURCE", "", "One tensor, a whole file or a folder",
                       [=](Text text) { options->source = text; });
    arguments.required("-o,--output", "OUT",
                       "Ends in .npy, .bin or .csv for one tensor; in .npz, .h5, .safetensors or / for any number",
                       [=](Text text) { options->output = text; });
    arguments.option("--to", "LAYOUT", "The target layout; 'same' keeps each tensor's own. Default: the logical tensor",
                     [=](Text text) {
                         target->keepLayout = lowerCase(text) == "same";
                         if (!target->keepLayout) target->format = Format::parse(text);
                     });
    arguments.option("--to-c0", "N", "The target's tile width. Default: by the output type",
                     [=](Text text) { target->tiles.c0 = requireCount(text); });
    arguments.option("--to-m0", "N", "The target's tile height. Default: 16",
                     [=](Text text) { target->tiles.m0 = requireCount(text); });
    arguments.option("--to-groups", "N", "The target's groups. Default: the source's",
                     [=](Text text) { target->tiles.groups = requireCount(text); });
    arguments.option("--cast", "DTYPE", "Round the values to another type",
                     [=](Text text) { target->cast = parseDType(text); });
    arguments.flag("--bits", "Write each value's code as an unsigned integer", target->bits);
    arguments.option("--format", "EXTENSION", "Of the files in an output folder. Default: npy",
                     [=](Text text) { options->format = text.substr(text.starts_with('.') ? 1 : 0); });
    arguments.flag("--skip-unreadable", "Among several tensors, leave out those that cannot be read",
                   options->skipsUnreadable);
    arguments.readOptions(options->read);
    return [options](Console& console) { return run(*options, console); };
}

}  // namespace tilescope::cli
