#include "app/cli/command.h"

#include "core/session/exports.h"

namespace tilescope::cli {
namespace {

struct ConvertOptions {
    requests::Export::Tensors tensors{};
    Path output;
};

ExitCode run(const ConvertOptions& options, Console& console) {
    const Exported result = console.ask(requests::Export{options.tensors, options.output});
    console.warn(result.warnings);
    Json report{{"output", options.output.string()}, {"tensors", Json::array()}};
    std::string text;
    for (const auto& [tensor, place] : result.tensors) {
        Json json{{"name", tensor.name}, {"source", place.text()}};
        json.update(describe(tensor.dtype, tensor.layout));
        report["tensors"].push_back(std::move(json));
        text += line("{}: {}", place.text(), description(tensor.dtype, tensor.layout));
    }
    if (options.tensors.target.cast) {
        report["cast"] = {
            {"overflowed", result.losses.overflowed}, {"flushed", result.losses.flushed}, {"nan", result.losses.nan}};
    }
    console.result({std::move(report), text});
    return kSuccess;
}

}  // namespace

Action declareConvert(Arguments& arguments) {
    const auto options = std::make_shared<ConvertOptions>();
    TargetOptions* target = &options->tensors.target;
    using Text = const std::string&;
    arguments.required("SOURCE", "", "One tensor, a whole file or a folder",
                       [=](Text text) { options->tensors.source.name = {text}; });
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
                     [=](Text text) { options->tensors.extension = text.substr(text.starts_with('.') ? 1 : 0); });
    arguments.flag("--skip-unreadable", "Among several tensors, leave out those that cannot be read",
                   options->tensors.skipsUnreadable);
    arguments.readOptions(options->tensors.source.options);
    return [options](Console& console) { return run(*options, console); };
}

}  // namespace tilescope::cli
