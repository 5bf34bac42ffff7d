#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/io/export.h"

namespace tilescope::cli {
namespace {

struct ConvertOptions {
    std::string source;
    Path output;
    ReadOptions read;
    TargetOptions target;
};

ExitCode run(const ConvertOptions& options, Console& console) {
    const ExportResult result =
        exportTensors(openSources(options.source, options.read), options.target, options.output, console.task());
    console.warn(result.warnings);
    Json report{{"output", options.output.string()}, {"tensors", Json::array()}};
    std::string text;
    for (const OutputTensor& tensor : result.tensors) {
        Json json{{"name", tensor.name}};
        json.update(describe(tensor.dtype, tensor.layout));
        report["tensors"].push_back(std::move(json));
        text += fmt::format("{}: {}\n", SourceName{options.output, result.tensors.size() > 1 ? tensor.name : ""}.text(),
                            description(tensor.dtype, tensor.layout));
    }
    if (options.target.cast) {
        report["cast"] = {
            {"overflowed", result.losses.overflowed}, {"flushed", result.losses.flushed}, {"nan", result.losses.nan}};
    }
    console.result(std::move(report), text);
    return kSuccess;
}

}  // namespace

Run declareConvert(Arguments& arguments) {
    const auto options = std::make_shared<ConvertOptions>();
    TargetOptions* target = &options->target;
    using Text = const std::string&;
    arguments.required("SOURCE", "", "One tensor, or a whole file", [=](Text text) { options->source = text; });
    arguments.required("-o,--output", "FILE", "Ends in .npy, .bin or .h5; only .h5 holds several tensors",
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
    arguments.readOptions(options->read);
    return [options](Console& console) { return run(*options, console); };
}

}  // namespace tilescope::cli
